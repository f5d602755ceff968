// Damages links at random for so many seconds. Reading one must give well-formed parts, or one of the page's messages.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

// The page's folder has no package.json to say that its files are modules.
const code = readFileSync(new URL("../../examples/shell/page/link.js", import.meta.url), "base64");
const { fragmentOf, readFragment } = await import(`data:text/javascript;base64,${code}`);

const pieces = [..."%=&#-_+Aaé\0z9[]{}:,\"\\", "\ud800", "null", "&v=2", "&data=", "&files=", '"__proto__"', '{"toString":1}'];
const below = (end) => Math.floor(Math.random() * end);

function damaged(text) {
  const characters = [...text];
  for (let edits = below(4); edits >= 0; --edits) {
    characters.splice(below(characters.length), below(3), pieces[below(pieces.length)]);
  }
  return characters.join("");
}

async function check(fragment) {
  let link;
  try {
    link = await readFragment(fragment);
  } catch (failure) {
    assert.match(failure.message, /^The link/, fragment);
    return;
  }
  for (const file of link?.source?.files ?? []) {
    assert.deepEqual(Object.values(file).map((part) => typeof part), ["string", "string"], fragment);
  }
}

const files = [{ name: "t.csv", text: "a,b\n1,é\n" }];
const source = { files, paths: ["x y.csv"], group: "g", changes: "DELETE FROM t" };
const whole = await fragmentOf({ query: "π a & b # 😀", language: "relax" }, source);

let runs = 0;
for (const end = Date.now() + 1000 * process.argv[2]; Date.now() < end; runs += 2) {
  await check(damaged(whole));
  await check(`#v=1&files=${deflateSync(damaged(JSON.stringify(files))).toString("base64url")}`);
}
console.log(`Read ${runs} links`);
