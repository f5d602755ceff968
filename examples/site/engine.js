// The API of docs/serve.md, answered by WebAssembly. It runs in a page, a worker or Node.

import instantiate from "./relalg.js";

function call(module, route, body) {
  const texts = [`/${route}`, JSON.stringify(body ?? {})].map((text) => module.stringToNewUTF8(text));
  const status = module._relalg_answer(...texts);
  texts.forEach((text) => module._free(text));
  const start = module._relalg_reply();
  return new Response(module.HEAPU8.slice(start, start + module._relalg_reply_size()), { status });
}

let instance;

/** Gives the `Response` that `relalg serve` would. The thread is busy until then. */
export async function send(route, body) {
  const module = await (instance ??= instantiate());
  try {
    return call(module, route, body);
  } catch (trap) {
    instance = undefined; // Its memory can no longer be trusted. Requests carry their data, so nothing is lost.
    return Response.json({ error: `the query is too large to run here (${trap.message})`, kind: "limit" }, { status: 422 });
  }
}
