// The games on offer, as the server describes them.

import { request } from "../api.js";
import { problemCard } from "../connection.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { redraw } from "../table/session.js";
import { tileIcon } from "../tiles.js";

/** A tile that says what each game is about. A game with none gets a plain one. */
const EMBLEMS = {
  "double-six": [[6, 6]],
  "double-nine": [[9, 9]],
  wild: [null],
  multiple: [[4, 4]],
  "gone-dotty": [[7, 4], "dots"],
  mathable: [[40, 8], "numerals"],
  block: [[6, 0]],
  draw: [[4, 1]],
  "all-fives": [[5, 5]],
  partners: [[2, 2]],
  cuban: [[9, 8]],
  "fives-and-threes": [[5, 3]],
  "mexican-train": [[12, 12]],
  "chicken-foot": [[9, 3]],
  bergen: [[3, 3]],
  matador: [[4, 3]],
  muggins: [[6, 4]],
  sebastopol: [[6, 6]],
  cross: [[1, 1]],
  dominican: [[5, 2]],
  "puerto-rican": [[0, 0]],
  jamaican: [[6, 0]],
  venezuelan: [[6, 1]],
  federation: [[6, 5]],
};
const PLAIN_EMBLEM = [[3, 2]];

const GROUPS = ["family", "trains", "club", "points", "classroom", "other"];
const RECENT_GAMES_READ = 60;
const MOST_RECENT_VARIANTS = 3;

export const catalogue = { variants: null, recent: [], loading: false, failure: null };

export async function loadVariants() {
  if (catalogue.variants || catalogue.loading) return;
  Object.assign(catalogue, { loading: true, failure: null });
  try {
    catalogue.variants = (await request("/variants")).variants;
  } catch (error) {
    catalogue.failure = error.message;
  }
  catalogue.loading = false;
  redraw();
}

/** The page works without these, so a failure is not worth a word. */
export async function loadRecent() {
  const answer = await request("/games", { parameters: { limit: RECENT_GAMES_READ } }).catch(() => null);
  catalogue.recent = [...new Set(answer?.games.map((game) => game.variant))];
  redraw();
}

export function variantNamed(name) {
  return catalogue.variants?.find((variant) => variant.name === name);
}

/** `[group, its variants]`, in the order in which they are offered. */
export function inGroups(variants) {
  const groupOf = (variant) => (GROUPS.includes(variant.group) ? variant.group : "other");
  return GROUPS.map((name) => [name, variants.filter((variant) => groupOf(variant) === name)]);
}

/** In place of a form whose games have not come. */
export function catalogueState() {
  if (!catalogue.failure) return h("p", { class: "empty", role: "status" }, t("setup.loading"));
  return problemCard(catalogue.failure, button(t("setup.retry"), loadVariants));
}

export function variantCards(chosen, onChoose) {
  const card = (variant) => {
    const { min_players: fewest, max_players: most } = variant;
    return h(
      "label",
      { key: variant.name, class: "variant" },
      h("input", {
        type: "radio",
        name: "variant",
        class: "visually-hidden",
        value: variant.name,
        checked: variant === chosen,
        onchange: () => onChoose(variant),
      }),
      h(
        "span",
        { class: "variant-emblem", "aria-hidden": true },
        tileIcon(...(EMBLEMS[variant.name] ?? PLAIN_EMBLEM)),
      ),
      h("strong", {}, variant.title),
      h(
        "span",
        { class: "muted small" },
        fewest === most
          ? t("setup.player-count", { count: most })
          : t("setup.player-range", { fewest, most }),
      ),
    );
  };
  const recent = catalogue.recent.map(variantNamed).filter(Boolean).slice(0, MOST_RECENT_VARIANTS);
  const groups = inGroups(catalogue.variants.filter((variant) => !recent.includes(variant)));
  const group = ([name, variants]) =>
    variants.length > 0 &&
    h(
      "div",
      { key: name, class: "variant-group", role: "group", "aria-label": t(`group.${name}`) },
      h("h3", {}, t(`group.${name}`)),
      h("div", { class: "variants" }, variants.map(card)),
    );
  return h(
    "div",
    { class: "variant-groups", role: "radiogroup", "aria-label": t("setup.game") },
    [["recent", recent], ...groups].map(group),
  );
}

/** The variant as these options make it: with `teams`, that decides who may play. */
export function withOptions(variant, chosen) {
  const option = variant.options.find(({ name }) => name === "teams");
  if (!option) return variant;
  const teams = chosen.teams ?? option.default;
  return { ...variant, teams, min_players: teams ? 4 : 2 };
}

export function rulesInShort(variant) {
  return h("p", { class: "rules" }, variant.summary);
}
