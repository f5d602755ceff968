// A link's fragment, which docs/page.md describes. A browser never sends a fragment to the host.

const version = "1";
const longestLink = 60_000;
const mostBytes = 2 << 20;

async function packed(value) {
  const stream = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({
    transform: (chunk, output) => ((size += chunk.length) > mostBytes ? output.error() : output.enqueue(chunk)),
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json();
}

async function filesIn(text) {
  try {
    const files = await unpacked(text);
    return files.map((file) => ({ name: String(file.name), text: String(file.text) }));
  } catch {
    throw new Error("The link's data is damaged or too large. Was the link cut short?");
  }
}

/** The fragment for a query and a source of data, with its `#`. */
export async function fragmentOf({ query, language }, { paths = [], files = [], group, changes }) {
  const tooLarge = new Error("This is too much for a link. Put the files beside the page, and link to them there.");
  if (new Blob([JSON.stringify(files)]).size > mostBytes) {
    throw tooLarge;
  }
  const parts = [
    ["v", version], ["language", language], ["query", query], ...paths.map((path) => ["data", path]),
    ["files", files.length > 0 && (await packed(files))], ["group", group], ["changes", changes],
  ];
  const fragment = `#${new URLSearchParams(parts.filter(([, value]) => value))}`;
  if (fragment.length > longestLink) {
    throw tooLarge;
  }
  return fragment;
}

/** Gives the `query`, the `language` and the `source`, each where the link has it. Null if it is no link of ours. */
export async function readFragment(fragment) {
  if (fragment.length > longestLink) {
    throw new Error("The link is too long.");
  }
  const parts = new URLSearchParams(fragment.slice(1));
  if (!["v", "query", "data", "files"].some((name) => parts.has(name))) {
    return null;
  }
  if ((parts.get("v") ?? version) !== version) {
    throw new Error("The link is from a later version of this page.");
  }
  const source = {
    paths: parts.getAll("data"),
    files: parts.has("files") ? await filesIn(parts.get("files")) : [],
    group: parts.get("group") ?? "",
    changes: parts.get("changes") ?? "",
  };
  const hasData = source.paths.length + source.files.length > 0;
  return { query: parts.get("query"), language: parts.get("language"), source: hasData ? source : null };
}
