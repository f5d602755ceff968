// How the site's page reaches the API: through a worker.

const pending = new Map();
let lastId = 0;
let worker;

/** A busy worker hears no message, so the only way to stop a query is to replace the worker. */
function replaceWorker() {
  worker?.terminate();
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data: { id, status, bytes } }) => {
    pending.get(id)?.resolve(new Response(bytes, { status }));
    pending.delete(id);
  };
  worker.onerror = () => {
    pending.forEach(({ reject }) => reject(new Error("The engine did not start. Reload the page, or update the browser.")));
    pending.clear();
    worker = undefined;
  };
  pending.forEach(({ request }) => worker.postMessage(request));
}

/** Gives a `Response`, unless `signal` aborts first. */
export function send(route, body, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = { id: ++lastId, route, body };
    pending.set(request.id, { request, resolve, reject });
    signal?.addEventListener("abort", () => {
      if (pending.delete(request.id)) {
        reject(signal.reason);
        replaceWorker();
      }
    });
    if (worker) {
      worker.postMessage(request);
    } else {
      replaceWorker();
    }
  });
}
