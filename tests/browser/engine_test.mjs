// The site's engine in Node. Give it the site's folder.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

const engine = pathToFileURL(`${process.argv[2]}/engine.js`);

// [node]
const { send } = await import(engine);
const data = { files: [{ name: "t.csv", text: "a,b\n1,x\n2,y\n" }] };
const response = await send("query", { query: "π b σ a > 1 t", language: "relax", data });
assert.deepEqual((await response.json()).rows, [["y"]]);
// [/node]

const sql = async (query) => (await send("query", { query, language: "sql", data })).text();
assert.match(await sql("SELECT 9007199254740993 + a, 0.1e0 + 0.2e0 FROM t WHERE a = 2"), /9007199254740995,0\.30000000000000004/);
assert.match(await sql("SELECT c FROM t"), /"line":1,"column":8/);
assert.match(await sql(`SELECT ${"(".repeat(150)}1${")".repeat(150)}`), /"rows":\[\[1\]\]/);
assert.match(await sql("SELECT * FROM generate_series(1, 30000) x, generate_series(1, 30000) y"), /"kind":"limit"/);
assert.match(await sql("SELECT count(*) FROM t"), /"rows":\[\[2\]\]/);
assert.equal((await send("nothing", {})).status, 404);
