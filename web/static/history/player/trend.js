// A player's points and win rate over time, as line charts, and the same figures as a table.

import { h, svg } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { region, startOf } from "../summary.js";
import { average, averageScore, decimal, percentage } from "./figures.js";

const CHART = { width: 420, height: 210, left: 46, right: 408, top: 12, bottom: 182 };
const MOST_DOTS = 30;
/** Single games swing too widely to show a trend, so a line follows this many at a time. */
const GAMES_IN_FORM = 10;
const DATE_STYLES = {
  game: { dateStyle: "medium" },
  day: { dateStyle: "medium" },
  month: { year: "numeric", month: "short" },
  year: { year: "numeric" },
};

export function trendCharts({ period, trend }) {
  const format = new Intl.DateTimeFormat(region, DATE_STYLES[period]);
  // A month or a year is named by the start of a date, such as "2026-03".
  const labels = trend.map(({ name }) =>
    format.format(startOf({ started: name + "0000-01-01".slice(name.length) })),
  );
  const form = runningTotals(trend, period === "game" ? GAMES_IN_FORM : 1);
  const points = ["points_for", "points_against"].map((name) => ({
    name,
    values: form.map((each) => average(each, name)),
    dots: trend.map((each) => average(each, name)),
  }));
  const rates = form.map(({ wins, games }) => wins / games);
  const winRate = [{ name: "win-rate", values: rates, dots: rates }];
  const [pointsNote, rateNote] = (period === "game" ? ["game", "form"] : [period, period]).map((code) =>
    t(`trend.${code}`, { count: GAMES_IN_FORM }),
  );
  return [
    h(
      "div",
      { key: "trend", class: "chart-pair" },
      trend.some(({ scored }) => scored) &&
        chartCard(
          t("trend.points"),
          pointsNote,
          lineChart(points, labels, levelsFor(points), decimal),
          points,
        ),
      chartCard(
        t("player.win-rate"),
        rateNote,
        lineChart(winRate, labels, [0, 0.25, 0.5, 0.75, 1], percentage),
        [],
      ),
    ),
    h(
      "details",
      { key: "figures", class: "screen-only" },
      h("summary", { class: "muted small" }, t("trend.table")),
      trendTable(trend, labels),
    ),
  ];
}

/** Each period's figures, added to those before it up to `span` in all. */
function runningTotals(trend, span) {
  return trend.map((_, index) => {
    const latest = trend.slice(Math.max(index + 1 - span, 0), index + 1);
    const total = (name) => [name, latest.reduce((sum, each) => sum + each[name], 0)];
    return Object.fromEntries(["games", "wins", "scored", "points_for", "points_against"].map(total));
  });
}

function chartCard(title, note, chart, keyed) {
  const key = ({ name }) =>
    h(
      "span",
      { class: "chart-key" },
      svg("svg", { class: name, viewBox: "0 0 24 8", "aria-hidden": true }, svg("path", { d: "M1 4H23" })),
      t(`player.${name}`),
    );
  chart.setAttribute("aria-label", `${title}. ${note}`);
  return h(
    "section",
    { key: title, class: "card stack" },
    h("h2", {}, title),
    h("p", { class: "muted small" }, note),
    chart,
    keyed.length > 0 && h("p", { class: "row muted small chart-keys" }, keyed.map(key)),
  );
}

/** Round numbers from at most 0 to past the highest value, about four steps apart. */
function levelsFor(series) {
  const values = series.flatMap((each) => each.dots).filter((value) => value !== null);
  const [lowest, highest] = [Math.min(0, ...values), Math.max(1, ...values)];
  const least = Math.max((highest - lowest) / 5, 1);
  const step = [1, 2, 5, 10]
    .map((each) => each * 10 ** Math.floor(Math.log10(least)))
    .find((each) => each >= least);
  const [first, last] = [Math.floor(lowest / step), Math.ceil(highest / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

function lineChart(series, labels, levels, format) {
  const { width, height, left, right, top, bottom } = CHART;
  const last = labels.length - 1;
  const x = (index) => (left + 6 + (right - left - 12) * (last ? index / last : 0.5)).toFixed(1);
  const y = (value) =>
    Math.round(bottom - ((bottom - top) * (value - levels[0])) / (levels.at(-1) - levels[0]));
  const level = (value) => [
    svg("path", { class: "rule", d: `M${left} ${y(value)}H${right}` }),
    svg("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, format(value)),
  ];
  const line = ({ name, values, dots }) => {
    const [known, dotted] = [values, dots].map((all) => [...all.entries()].filter(([, value]) => value !== null));
    const dot = ([index, value]) =>
      svg(
        "circle",
        { cx: x(index), cy: y(value), r: dotted.length > MOST_DOTS ? 2 : 3.5 },
        svg("title", {}, `${labels[index]}: ${format(value)}`),
      );
    return svg(
      "g",
      { class: name },
      svg("path", { d: `M${known.map(([index, value]) => `${x(index)} ${y(value)}`).join("L")}` }),
      dotted.map(dot),
    );
  };
  const dates =
    labels[0] === labels[last]
      ? [[0, "middle", (left + right) / 2]]
      : [
          [0, "start", left],
          [last, "end", right],
        ];
  return svg(
    "svg",
    { class: "line-chart", viewBox: `0 0 ${width} ${height}`, role: "img" },
    levels.map(level),
    dates.map(([index, anchor, at]) =>
      svg("text", { x: at, y: bottom + 21, "text-anchor": anchor }, labels[index]),
    ),
    series.map(line),
  );
}

function trendTable(trend, labels) {
  const row = (each, index) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, labels[index]),
      h("td", {}, `${each.wins} – ${each.losses}`),
      h("td", {}, averageScore(each)),
    );
  return h(
    "table",
    { class: "data-table" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        [t("trend.when"), t("player.won-lost"), t("players.average")].map((label) =>
          h("th", { scope: "col" }, label),
        ),
      ),
    ),
    h("tbody", {}, trend.map(row)),
  );
}
