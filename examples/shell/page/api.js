// The JSON API, which docs/serve.md describes.

import { send } from "./transport.js";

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

async function answered(route, body, signal) {
  const response = await send(route, body, signal);
  if (!response.ok) {
    throw new Failure(await response.json());
  }
  return response;
}

export async function ask(route, body, signal) {
  const response = await answered(route, body, signal);
  return parseExactly(await response.text());
}

export async function askForCsv(query, signal) {
  const response = await answered("query", { ...query, format: "csv" }, signal);
  return new Blob([await response.arrayBuffer()], { type: "text/csv" });
}
