// The exported file, which carries its game and its photos inside it.

import { t } from "../../js/i18n.js";
import { showReplay } from "./viewer.js";

const { replay, pictures, rounds } = JSON.parse(document.getElementById("game").textContent);

showReplay(replay, { pictureUrl: (id) => pictures[id], hindsight: (round) => rounds[round] ?? t("hands.not-over") });
