// The server's JSON API, which docs/serve.md describes.

/** What the server refused, with its `line`, `column` and `side` where it gave them. */
export class Failure extends Error {
  constructor({ error, line, column, side }) {
    super(error);
    Object.assign(this, { line, column, side });
  }
}

const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** A number that JavaScript would round or respell, such as 9007199254740993 or 24.0, becomes a string. */
function parseExactly(text) {
  const isKept = (token) => token.startsWith('"') || String(Number(token)) === token;
  return JSON.parse(text.replace(stringOrNumber, (token) => (isKept(token) ? token : `"${token}"`)));
}

async function send(route, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(route, body ? post : {}).catch(() => {
    throw new Failure({ error: "The server does not answer. Is relalg serve still running?" });
  });
  if (!response.ok) {
    throw new Failure(await response.json());
  }
  return response;
}

/** A POST if there is a `body`, and otherwise a GET. */
export async function ask(route, body) {
  const response = await send(route, body);
  return parseExactly(await response.text());
}

export async function askForCsv(query) {
  const response = await send("query", { ...query, format: "csv" });
  return response.blob();
}
