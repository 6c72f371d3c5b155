// Each train's owner, tip and state, and a double that has to be played on first.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { tileIcon } from "../tiles.js";
import { nameOf, seatDot } from "./players.js";

const MEXICAN = "mexican";

export function trainName(game, train) {
  return train === MEXICAN ? t("train.mexican") : t("train.own", { name: nameOf(game, train) });
}

export function trainList(game) {
  return (
    game.trains.length > 0 &&
    h(
      "ul",
      { key: "trains", class: "trains plain-list", "aria-label": t("train.list") },
      game.trains.map((train) => trainCard(game, train)),
    )
  );
}

function trainCard(game, { train, tip, tiles, open, double }) {
  const isMexican = train === MEXICAN;
  const isDue = game.open_double?.train === train;
  const state = (double && "double") || (open ? "open" : "closed");
  return h(
    "li",
    { key: train, class: ["train", `is-${state}`, isDue && "is-due", !isMexican && `seat-${train}`] },
    // A numeral, since twelve pips cannot be counted at a glance.
    h("span", { class: "train-tip", role: "img", "aria-label": t("train.tip", { tip }) }, tip),
    h(
      "span",
      { class: "train-owner" },
      isMexican ? h("span", { class: "seat-dot", "aria-hidden": true }, t("layout.mexican")) : seatDot(train),
      h("span", { class: "clipped" }, isMexican ? t("train.mexican.short") : nameOf(game, train)),
    ),
    h(
      "span",
      { class: "train-state clipped" },
      h("strong", {}, t(open ? "train.open" : "train.closed")),
      " · ",
      double ? h("strong", { class: "train-double" }, t("train.double")) : t("train.tiles", { count: tiles }),
    ),
  );
}

export function openDoubleNotice(game) {
  if (!game.open_double) return null;
  const { value, needs, train } = game.open_double;
  const sentence = train
    ? t("double.cover", { value, train: trainName(game, train) })
    : t("double.needs", { value, count: needs });
  return h(
    "p",
    { key: "open double", class: "open-double notice tone-scoring" },
    icon("warning"),
    h("span", {}, sentence),
    h("span", { "aria-hidden": true }, tileIcon([value, value], game.setup.marking)),
  );
}
