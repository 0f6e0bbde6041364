// Requests to the server.

import { sentence } from "./words.js";

/** The reply, or an error with a message for people. A body is posted: text as it is, anything else as JSON. */
export async function request(path, body, signal) {
  const isText = typeof body === "string";
  const posting = body !== undefined && {
    method: "POST",
    headers: { "Content-Type": isText ? "text/plain; charset=utf-8" : "application/json" },
    body: isText ? body : JSON.stringify(body),
  };
  const response = await fetch(`/api/v1/${path}`, { ...posting, signal }).catch(() => {
    throw new Error("The server does not answer. Is qfish serve still running?");
  });
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  const message = sentence(reply?.error ?? `the server answered ${response.status} ${response.statusText}`);
  throw Object.assign(new Error(message), { status: response.status, reply });
}
