import { addStrings } from "../i18n.js";

addStrings({
  en: {
    "tile.wild": "wild",
    "layout.mexican": "M",
    "layout.label": { one: "The layout: {count} tile", other: "The layout: {count} tiles" },
    "layout.foul": "{tile}, a foul",
    "layout.unsure": "{tile}, not sure",
  },
  es: {
    "tile.wild": "comodín",
    "layout.mexican": "M",
    "layout.label": { one: "La mesa: {count} ficha", other: "La mesa: {count} fichas" },
    "layout.foul": "{tile}, falta",
    "layout.unsure": "{tile}, dudosa",
  },
  fr: {
    "tile.wild": "joker",
    "layout.mexican": "M",
    "layout.label": { one: "Le jeu : {count} domino", other: "Le jeu : {count} dominos" },
    "layout.foul": "{tile}, faute",
    "layout.unsure": "{tile}, incertain",
  },
});
