// The bar at the top of every page.

import { request } from "./api.js";
import { h } from "./dom.js";
import { LANGUAGES, chooseLanguage, language, t } from "./i18n.js";
import { icon } from "./icons.js";
import { recordingBadge } from "./video/recording.js";

const PLACES = [
  { name: "table", path: "/", symbol: "tile" },
  { name: "tables", path: "/tables", symbol: "grid" },
  { name: "tournaments", path: "/tournaments", symbol: "trophy" },
  { name: "class", path: "/class", symbol: "school" },
  { name: "history", path: "/history", symbol: "history" },
];
/** These hear from the tables, and say for themselves which are being recorded. */
const LIVE_PLACES = ["table", "tables"];
const RECORDING_POLL_MS = 5000;

let isRecording = null;

/** `current` names one of the places; `tools` are the page's own buttons. */
export function pageHeader(current, ...tools) {
  const link = ({ name, path, symbol }) =>
    h(
      "a",
      {
        href: name === "table" && current === name ? location.href : path,
        "aria-current": name === current ? "page" : null,
        title: t(`nav.${name}`),
      },
      icon(symbol),
      h("span", {}, t(`nav.${name}`)),
    );
  return h(
    "header",
    { class: "page-header" },
    h(
      "span",
      { class: "brand" },
      h("img", { src: "/static/icon.svg", alt: "" }),
      h("span", {}, "domino", h("em", {}, "ref")),
    ),
    h("nav", { "aria-label": t("nav.label") }, PLACES.map(link)),
    h("div", { class: "header-tools" }, !LIVE_PLACES.includes(current) && anyRecording(), tools, languageChoice()),
  );
}

function anyRecording() {
  const ask = async () => {
    const server = await request("/server").catch(() => null);
    isRecording = server?.recording.length > 0;
    document.querySelector(".page-header .recording")?.toggleAttribute("hidden", !isRecording);
    setTimeout(ask, RECORDING_POLL_MS);
  };
  if (isRecording === null) ask();
  isRecording ??= false;
  return recordingBadge(isRecording);
}

function languageChoice() {
  return h(
    "select",
    {
      class: "language",
      "aria-label": t("nav.language"),
      value: language,
      onchange: (event) => chooseLanguage(event.target.value),
    },
    Object.entries(LANGUAGES).map(([code, name]) =>
      h("option", { value: code, lang: code, "aria-label": name }, code.toUpperCase()),
    ),
  );
}
