// Frames go by plain requests: iOS refuses a WebSocket under a certificate that was only clicked through.

const TIMEOUT_MS = 5000;
const STATE_BY_STATUS = { 204: "sending", 401: "expired", 403: "expired", 404: "expired", 409: "taken" };

/** Send one frame, and name the state that the answer puts the page in. `onRecording` hears if it is kept. */
export async function send(frame, onRecording) {
  const link = new URLSearchParams(location.hash.slice(1));
  const camera = encodeURIComponent(link.get("camera") ?? "1");
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
  try {
    const reply = await fetch(`/api/v1/cameras/${camera}/frames`, {
      method: "POST",
      headers: { Authorization: `Bearer ${link.get("token") ?? ""}`, "Content-Type": "image/jpeg" },
      body: frame,
      signal: abort.signal,
    });
    onRecording(reply.headers.has("X-Recording"));
    return STATE_BY_STATUS[reply.status] ?? "reconnecting";
  } catch {
    return "reconnecting";
  } finally {
    clearTimeout(timer);
  }
}
