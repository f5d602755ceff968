// Answers the page's requests on a thread of its own, so that the page stays alive.

import { send } from "./engine.js";

onmessage = async ({ data: { id, route, body } }) => {
  try {
    const response = await send(route, body);
    postMessage({ id, status: response.status, bytes: await response.arrayBuffer() });
  } catch (failure) {
    postMessage({ id, status: 500, bytes: JSON.stringify({ error: `The engine did not start: ${failure.message}` }) });
  }
};
