// Line icons on a 24-unit square. They are decoration: the words beside them carry the meaning.

import { svg } from "./dom.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const box = (x, y, width, height) =>
  `M${x + 2} ${y}h${width - 4}q2 0 2 2v${height - 4}q0 2-2 2h${4 - width}q-2 0-2-2v${4 - height}q0-2 2-2z`;
const CAMERA_PATH = `M3 9q0-2 2-2h2.5l1.5-2.5h6l1.5 2.5h2.5q2 0 2 2v8q0 2-2 2h-14q-2 0-2-2z${ring(12, 13, 3.2)}`;
const SPEAKER_PATH = "M4 9.5h3.5l4.5-4v13l-4.5-4h-3.5z";

const ICON_PATHS = {
  back: "M14.5 5.5l-6.5 6.5l6.5 6.5",
  camera: CAMERA_PATH,
  "camera-off": `${CAMERA_PATH}M3 3l18 18`,
  check: "M5 12.5l4.5 4.5l9.5-10",
  copy: `${box(9, 9, 11, 11)}M5 15q-1 0-1-2v-7q0-2 2-2h7q2 0 2 1`,
  cross: "M6 6l12 12M18 6l-12 12",
  die: `${box(4, 4, 16, 16)}M8.5 8.5v.1M15.5 8.5v.1M12 12v.1M8.5 15.5v.1M15.5 15.5v.1`,
  download: "M12 4v11M7.5 11l4.5 4.5l4.5-4.5M5 19.5h14",
  draw: `${box(4, 3.5, 9, 17)}M4 12h9M18.5 9v6M15.5 12h6`,
  edit: "M4.5 19.5l1-4.5l10.5-10.5l3.5 3.5l-10.5 10.5zM13.5 7l3.5 3.5",
  eye: `M2.5 12q9.5-13 19 0q-9.5 13-19 0z${ring(12, 12, 2.6)}`,
  first: "M17 5.5l-6.5 6.5l6.5 6.5M6.5 5.5v13",
  flag: "M5.5 21v-17h13l-3 4.5l3 4.5h-13",
  forward: "M9.5 5.5l6.5 6.5l-6.5 6.5",
  grid: box(4, 4, 6.5, 6.5) + box(13.5, 4, 6.5, 6.5) + box(4, 13.5, 6.5, 6.5) + box(13.5, 13.5, 6.5, 6.5),
  hand: "M8 13v-7.5M11.5 11v-7.5M15 11v-6.5M18.5 7.5v7.5q0 6-6.5 6q-3.5 0-5.5-3.5l-2.5-4.5",
  history: `${ring(12, 12, 8.5)}M12 7.5v4.5l3 2`,
  last: "M7 5.5l6.5 6.5l-6.5 6.5M17.5 5.5v13",
  menu: "M4.5 7h15M4.5 12h15M4.5 17h15",
  mute: `${SPEAKER_PATH}M16 9.5l5 5M21 9.5l-5 5`,
  pass: "M5 6l6 6l-6 6M13 6l6 6l-6 6",
  pause: "M8.5 5.5v13M15.5 5.5v13",
  people: `${ring(9, 8.5, 3.2)}M3 19.5q0-5 6-5t6 5M15.5 5.5a3.2 3.2 0 0 1 0 6M18 14.8q3 1.2 3 4.7`,
  play: "M8 5l11 7l-11 7z",
  plus: "M12 5v14M5 12h14",
  print: "M7 9v-5h10v5M7 17h-3v-8h16v8h-3M7 14h10v6h-10z",
  question: "M8.5 8.5c0-5 7.5-5 7.5 0c0 3-4 2.5-4 6M12 18.5v.1",
  repeat: "M19.5 12a7.5 7.5 0 1 1-2.5-5.6M17.5 2.5v4.5h-4.5",
  school: "M2.5 9.5l9.5-4.5l9.5 4.5l-9.5 4.5zM6.5 12v4.5q5.5 4 11 0v-4.5M21.5 9.5v5.5",
  share: `${box(4, 4, 6.5, 6.5) + box(13.5, 4, 6.5, 6.5) + box(4, 13.5, 6.5, 6.5)}M14 14h2.5v3h3.5M20 14v.1M14 20h.1M17.5 20h2.5`,
  sound: `${SPEAKER_PATH}M15.5 9q2.5 3 0 6M18.5 6.5q4.5 5.5 0 11`,
  star: "M12 3.5l2.6 5.6l6 .7l-4.4 4.2l1.1 6l-5.3-3l-5.3 3l1.1-6l-4.4-4.2l6-.7z",
  tile: `${box(2.5, 7, 19, 10)}M12 7v10M7.2 12v.1M15.5 10.5v.1M18 13.5v.1`,
  trash: "M4.5 7h15M9.5 7v-3h5v3M6.5 7l1 13h9l1-13",
  trophy: "M7.5 4h9v6a4.5 4.5 0 0 1-9 0zM7.5 6h-3.5q0 5 3.5 5M16.5 6h3.5q0 5-3.5 5M12 14.5v5.5M8.5 20h7",
  tv: `${box(3, 4.5, 18, 12)}M8 20h8`,
  undo: "M8.5 4.5l-4.5 4.5l4.5 4.5M4 9h10.5a5.2 5.2 0 0 1 0 10.4h-4",
  upload: "M12 15.5v-11M7.5 8.5l4.5-4.5l4.5 4.5M5 19.5h14",
  warning: "M12 4l9 15.5h-18zM12 10v4M12 16.8v.1",
};

export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICON_PATHS[name] }),
  );
}
