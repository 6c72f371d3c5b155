// A wake lock lapses whenever the page is hidden, so it is asked for again and again.

let lock = null;
let asking = null;

/** Keep the screen on. False if the browser will not. */
export async function stayAwake() {
  // Safari grants it only just after a tap.
  document.addEventListener("click", stayAwake);
  if (lock && !lock.released) return true;
  asking ??= navigator.wakeLock?.request("screen").catch(() => null);
  lock = await asking;
  asking = null;
  return Boolean(lock);
}

/** For a page that nobody touches during a game. Browsers allow it only on loopback or over HTTPS. */
export function stayAwakeWhileShown() {
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}

export function allowSleep() {
  document.removeEventListener("click", stayAwake);
  lock?.release();
}
