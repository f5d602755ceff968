// Work that takes time, which the Stop button or newer work of its kind cuts short.

const running = new Map();
const stopButton = document.getElementById("stop");

/** Drops the task of that kind, if one runs, and nothing is told. */
export function cancel(kind) {
  running.get(kind)?.abort();
  running.delete(kind);
  stopButton.hidden = running.size === 0;
}

/** `work` is given a signal. Unless the task is cancelled, its result goes to `done`, or its error to `failed`. */
export async function start(kind, work, { done, failed }) {
  cancel(kind);
  const controller = new AbortController();
  running.set(kind, controller);
  stopButton.hidden = false;
  const report = await work(controller.signal).then((result) => () => done(result), (error) => () => failed(error));
  if (running.get(kind) === controller) {
    cancel(kind);
    report();
  }
}

stopButton.addEventListener("click", () => running.forEach((controller) => controller.abort(new Error("Stopped."))));
