// The button that gives a TV view the whole screen.

import { iconButton } from "./controls.js";
import { t } from "./i18n.js";

export function fullScreenButton() {
  return document.fullscreenEnabled && iconButton(t("tv.full-screen"), "tv", toggleFullScreen);
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}
