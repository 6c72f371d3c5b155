// Saying where a tile goes: at an end of a line, or on two cells of a grid.

import { button } from "../controls.js";
import { h, svg } from "../dom.js";
import { t } from "../i18n.js";
import { facesOf, tileCode, tileIcon, tileName } from "../tiles.js";
import { board } from "./board.js";
import { change } from "./session.js";
import { trainName } from "./trains.js";

const NEIGHBOURS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const PLACE_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/**
 * A function that draws the choice. `tiles` is the layout that `tile` joins, and `places` are the server's.
 * It keeps its own state, since a place on a grid takes two taps.
 */
export function placeChooser(game, { tile, tiles, places }, onPlace) {
  if (game.setup.layout !== "grid") return () => linePlaces(game, tile, tiles, places, onPlace);
  let firstCell = null;
  requestAnimationFrame(centreGrid);
  const onCell = change((cell) => (firstCell ? onPlace({ cells: [firstCell, cell] }) : (firstCell = cell)));
  const again = change(() => (firstCell = null));
  return () => gridPlaces(game, { tile, tiles, places, firstCell }, onCell, again);
}

function linePlaces(game, tile, tiles, places, onPlace) {
  // A matador goes on the same end either way round.
  const turned = (place) =>
    game.fit_anywhere.includes(tileCode(facesOf(tile)?.toSorted((a, b) => b - a))) &&
    ` · ${t("place.leaving", { value: facesOf(tile)[1 - place.own_half] })}`;
  const letter = (index) => PLACE_LETTERS[index] ?? String(index + 1);
  const isFirstAtItsEnd = (place, index) => places.findIndex((each) => sameEnd(each.place, place)) === index;
  const extras = places.map(({ place, centres, legal }, index) => ({
    at: centres[isFirstAtItsEnd(place, index) ? place.own_half : 1 - place.own_half],
    // The buttons below say the same, for a keyboard or a screen reader.
    node: svg(
      "g",
      { class: ["target", legal && "fits"], "aria-hidden": true, onclick: () => onPlace(place) },
      targetFace(letter(index)),
    ),
  }));
  const choice = ({ place, legal, points, train }, index) => {
    const joined = tiles.find((tile) => tile.id === place.on);
    return button(
      [
        h("span", { class: ["place-letter", legal && "fits"] }, letter(index)),
        h(
          "span",
          { class: "place-words" },
          train ? trainWords(game, place, train) : placeWords(place, joined),
          turned(place),
        ),
        joined && h("span", { "aria-hidden": true }, tileIcon(joined.faces, game.setup.marking)),
        !legal && h("span", { class: "badge tone-foul" }, t("verdict.foul")),
        points > 0 && !game.setup.classroom && h("span", { class: "badge tone-scoring" }, `+${points}`),
      ],
      () => onPlace(place),
      { look: "place" },
    );
  };
  return [
    tiles.length > 0 && h("div", { class: "place-board felt" }, board(game, { tiles, extras })),
    h("div", { class: "place-list" }, places.map(choice)),
  ];
}

function sameEnd(one, other) {
  return ["on", "half", "end", "train"].every((key) => one[key] === other[key]);
}

function trainWords(game, place, train) {
  return t(place.train ? "train.start" : "train.on", { train: trainName(game, train) });
}

function placeWords(place, joined) {
  if (!joined) return t("place.first");
  const tile = tileName(joined.faces);
  if (place.end) return t("place.on-end", { tile });
  return joined.faces
    ? t("place.on-half", { tile, value: joined.faces[place.half] })
    : t("place.on", { tile });
}

function gridPlaces(game, { tile, tiles, places, firstCell }, onCell, again) {
  const half = firstCell ? 1 : 0;
  const value = facesOf(tile)[half];
  const taken = new Set(tiles.flatMap((each) => each.centres.map(String)));
  const freeRound = (cells) =>
    uniqueCells(cells.flatMap(([x, y]) => NEIGHBOURS.map(([dx, dy]) => [x + dx, y + dy]))).filter(
      (cell) => !taken.has(String(cell)),
    );
  const touching = tiles.length ? freeRound(tiles.flatMap((each) => each.centres)) : [[0, 0]];
  const reachable = uniqueCells([...touching, ...freeRound(touching)]);
  // In a classroom, finding the equation is the lesson.
  const hinted = game.setup.classroom
    ? []
    : places.filter(
        ({ legal, place }) => legal && (!firstCell || String(place.cells[0]) === String(firstCell)),
      );
  const fits = new Set(hinted.map(({ place }) => String(place.cells[half])));
  const open = firstCell ? freeRound([firstCell]) : reachable;
  const target = (cell) => ({
    at: cell,
    node: cellButton(cell, fits.has(String(cell)), value, () => onCell(cell)),
  });
  const chosen = firstCell && {
    at: firstCell,
    node: svg("g", { class: "target chosen" }, targetFace(facesOf(tile)[0])),
  };
  // The cells that are not on offer keep their room, so that the drawing holds still between the two taps.
  const offered = new Set([...open, firstCell].map(String));
  const spare = reachable.filter((cell) => !offered.has(String(cell))).map((at) => ({ at, node: null }));
  const span = (axis) => new Set(reachable.map((cell) => cell[axis])).size + 1;
  return [
    h(
      "div",
      { class: "row spread" },
      h("p", { role: "status" }, t("place.cell", { value })),
      button(t("place.again"), again, { symbol: "undo", look: "quiet", disabled: !firstCell }),
    ),
    h(
      "div",
      { class: "place-board grid felt", style: { "--cells-across": span(0), "--cells-down": span(1) } },
      board(game, { tiles, extras: [...open.map(target), ...spare, chosen].filter(Boolean) }),
    ),
  ];
}

function centreGrid() {
  const grid = document.querySelector(".place-board.grid");
  grid?.scrollTo((grid.scrollWidth - grid.clientWidth) / 2, (grid.scrollHeight - grid.clientHeight) / 2);
}

function uniqueCells(cells) {
  return [...new Map(cells.map((cell) => [String(cell), cell])).values()].sort(
    (a, b) => a[1] - b[1] || a[0] - b[0],
  );
}

function cellButton([x, y], fits, value, onclick) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onclick();
  };
  const label = t(fits ? "place.cell-fits" : "place.cell-name", { x, y });
  return svg(
    "g",
    {
      class: ["target", fits && "fits"],
      role: "button",
      tabindex: 0,
      "aria-label": label,
      onclick,
      onkeydown,
    },
    targetFace(fits ? value : ""),
  );
}

function targetFace(text) {
  return [svg("rect", { x: -44, y: -44, width: 88, height: 88, rx: 16 }), svg("text", { y: 16 }, text)];
}
