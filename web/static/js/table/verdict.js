// The latest ruling, with its reason and its arithmetic.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { facesOf, tileIcon } from "../tiles.js";
import { nameOf } from "./players.js";

const TONE_SYMBOLS = { legal: "check", scoring: "star", foul: "cross", quiet: "tile" };
const KIND_SYMBOLS = { draw: "draw", pass: "pass", shows: "hand", adjust: "edit" };

export function toneOf(move) {
  if (!move.legal) return "foul";
  if (move.kind !== "play") return "quiet";
  return move.points > 0 ? "scoring" : "legal";
}

export function toneIcon(tone) {
  return icon(TONE_SYMBOLS[tone]);
}

/** The words for what has happened to a move since it was ruled. */
export function amendments(move) {
  return ["undone", "corrected", "overruled", "taken_back", "unsure", "seat_guessed", "order_guessed"]
    .filter((flag) => move[flag])
    .map((flag) => t(`move.${flag}`));
}

/** A foul that still lies on the table matters more than whatever came after it. */
export function shownMove(game) {
  const move = game.fouls.at(-1) ?? game.verdict;
  return move?.round === game.round ? move : null;
}

/** The banner. `actions` are the buttons that go with it, on a page that has any. */
export function verdictBanner(game, actions = null) {
  const { key, tone, symbol, title, sentence, working = [], move } = verdictOf(game);
  return h(
    "section",
    { key: "verdict", class: ["verdict", `tone-${tone}`], "aria-label": t("verdict.label") },
    h("div", { key, class: "verdict-sign" }, symbol ? icon(symbol) : toneIcon(tone)),
    h(
      "div",
      { class: "verdict-words", role: "status" },
      h(
        "p",
        { class: "verdict-title" },
        h("strong", {}, title),
        move?.tile && tileIcon(move.faces ?? facesOf(move.tile), game.setup.marking),
        move && amendments(move).map((word) => h("span", { class: "badge tone-quiet" }, word)),
      ),
      h("p", { class: "verdict-sentence" }, sentence),
      working.length > 0 &&
        h(
          "p",
          { class: "verdict-working" },
          working.map((line) => h("span", {}, line.replace(/\.$/, ""))),
        ),
      move?.again &&
        game.turn === move.seat &&
        h("p", { class: "verdict-aside" }, icon("repeat"), t("verdict.again", { name: nameOf(game, move.seat) })),
      move?.false_passes.map((seat) =>
        h(
          "p",
          { class: "verdict-aside" },
          icon("flag"),
          t("verdict.false-pass", { name: nameOf(game, seat) }),
        ),
      ),
    ),
    actions && h("div", { key: "actions", class: "verdict-actions" }, actions),
  );
}

function verdictOf(game) {
  if (game.asks) {
    const move = game.verdict;
    const [title, sentence] = [nameOf(game, move.seat), t(`classroom.${game.asks}`)];
    return { key: `asks ${move.id}`, tone: "question", symbol: "question", title, sentence, move };
  }
  if (game.unconfirmed_win?.is_latest) {
    const said = game.result ? ending(game) : game.verdict.message;
    const sentence = `${said} ${game.unconfirmed_win.sentence}`;
    return {
      key: "win",
      tone: "question",
      symbol: "question",
      title: t("verdict.unconfirmed-win"),
      sentence,
    };
  }
  if (game.result) {
    const title = t(`verdict.${game.phase}`, { round: game.round });
    if (game.result.incomplete || game.result.guessed) {
      const doubt = t(game.result.incomplete ? "score.incomplete" : "score.guessed");
      return {
        key: "doubt",
        tone: "question",
        symbol: "hand",
        title: `${title} · ${doubt}`,
        sentence: ending(game),
      };
    }
    return { key: game.phase, tone: "scoring", symbol: "trophy", title, sentence: ending(game) };
  }
  if (game.proposal) {
    return {
      key: "proposal",
      tone: "question",
      symbol: "flag",
      title: t("verdict.proposed-end"),
      sentence: game.proposal.sentence,
    };
  }
  if (game.phase === "counting") {
    return {
      key: "counting",
      tone: "question",
      symbol: "hand",
      title: t("verdict.counting"),
      sentence: `${game.verdict.message} ${t("verdict.counting.help")}`,
    };
  }
  const move = shownMove(game);
  if (!move || move.kind === "next-round") {
    return {
      key: "ready",
      tone: "quiet",
      title: t("verdict.ready"),
      sentence: game.lead ?? t("verdict.ready.help"),
    };
  }
  return moveVerdict(game, move);
}

/** A tile that ends a round or the game is still ruled on, and a game's last round is still counted. */
function ending({ verdict, result }) {
  const isTheEnd = (verdict?.game_result ?? verdict?.round_result)?.message === result.message;
  if (!isTheEnd) return result.message;
  const parts = [verdict.kind === "play" && verdict, verdict.round_result, verdict.game_result];
  return parts
    .filter(Boolean)
    .map((part) => part.message)
    .join(" ");
}

function moveVerdict(game, move) {
  const key = `move ${move.id} ${move.revision}`;
  if (!move.legal) {
    const title =
      move.seat === null ? t("verdict.foul") : t("verdict.foul-by", { name: nameOf(game, move.seat) });
    return {
      key,
      tone: move.taken_back ? "quiet" : "foul",
      symbol: move.taken_back && "undo",
      title,
      move,
      sentence: move.message,
    };
  }
  const tone = toneOf(move);
  const title = tone === "quiet" ? t(`move.${move.kind}`) : t(`verdict.${tone}`, { points: move.points });
  return {
    key,
    tone,
    symbol: KIND_SYMBOLS[move.kind],
    title,
    move,
    sentence: move.headline,
    working: move.working,
  };
}
