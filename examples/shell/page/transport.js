// How the page reaches the API: over HTTP. The site has a file of its own in this one's place.

/** Gives a `Response`, unless `signal` aborts first. It is a POST if there is a `body`, and otherwise a GET. */
export async function send(route, body, signal) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return fetch(route, { ...(body && post), signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Is relalg serve still running?");
  });
}
