// Requests to our own server.

import { CSV_SEPARATOR, language, t } from "./i18n.js";

const REQUEST_TIMEOUT_MS = 30_000;

/** A refusal, with the server's code ("stale", "invalid"…) and sentence; or "offline". */
export class ApiError extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** The address of `path` under /api/v1, in the page's language. Empty parameters are left out. */
export function apiUrl(path, parameters = {}) {
  const given = Object.entries({ language, ...parameters }).filter(([, value]) => (value ?? "") !== "");
  return `/api/v1${path}?${new URLSearchParams(given)}`;
}

/** The address of a CSV that this device's spreadsheet will open. */
export function csvUrl(path, parameters) {
  return apiUrl(path, { ...parameters, separator: CSV_SEPARATOR });
}

/** For `catch`: a refusal as `{ problem }`, for a page that shows it in place of its content. */
export function asProblem(error) {
  if (!(error instanceof ApiError)) throw error;
  return { problem: error.message, code: error.code };
}

/** The JSON answer, or an ApiError. A Blob or File is sent as it is, and any other body as JSON. */
export async function request(path, { method = "GET", body, parameters, timeout = REQUEST_TIMEOUT_MS } = {}) {
  const raw = body instanceof Blob;
  let response;
  try {
    response = await fetch(apiUrl(path, parameters), {
      method,
      body: raw ? body : JSON.stringify(body),
      headers: body && { "Content-Type": raw ? "application/octet-stream" : "application/json" },
      signal: AbortSignal.timeout(timeout),
    });
  } catch {
    throw new ApiError("offline", t("connection.unreachable"));
  }
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  throw new ApiError(answer?.error?.code ?? "failed", answer?.error?.message ?? t("connection.failed"));
}
