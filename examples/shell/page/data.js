// From a source of data to the tables that the API makes of it.
// A source has `paths` beside the page, `files` with a name and a text, a `group` and `changes`.
// One with neither paths nor files is the server's own tables.

import { ask } from "./api.js";

const largestFile = 64 << 20;
const home = new URL(".", location);

export async function textFile(name, blob) {
  if (blob.size > largestFile) {
    throw new Error(`${name} is larger than 64 MiB.`);
  }
  const bytes = await blob.arrayBuffer();
  try {
    return { name, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    throw new Error(`${name} is not text in UTF-8. From a spreadsheet, save it as "CSV UTF-8".`);
  }
}

/** A link may name any path, so only those in the page's own folder are fetched. */
async function fetched(name, base, signal) {
  const address = new URL(name.replace(/[%#?]/g, encodeURIComponent), base);
  if (!address.href.startsWith(home.href)) {
    throw new Error(`${name} is not beside this page.`);
  }
  const response = await fetch(address, { signal, cache: "no-cache" });
  if (!response.ok) {
    throw new Error(`There is no file ${name} beside this page.`);
  }
  return textFile(name, await response.blob());
}

/** Gives the reply to `load`, with the `data` that later requests carry. */
export async function load({ paths = [], files = [], group = "", changes = "" }, signal) {
  if (paths.length + files.length === 0) {
    return ask("load", {}, signal);
  }
  const fetchAll = (names, base) => Promise.all(names.map((name) => fetched(name, base, signal)));
  const data = { files: [...files, ...(await fetchAll(paths, home))], group, changes };
  let reply = await ask("load", { data }, signal);
  const assignmentPath = paths.find((path) => /\.toml$/i.test(path));
  if (reply.missing && assignmentPath) {
    data.files.push(...(await fetchAll(reply.missing, new URL(assignmentPath, home))));
    reply = await ask("load", { data }, signal);
  }
  if (reply.missing) {
    throw new Error(`Open these files together with the assignment: ${reply.missing.join(", ")}`);
  }
  return { ...reply, data };
}
