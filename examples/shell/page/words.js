// The words of a query, for colouring and completing them. Only the engine decides what they mean.

import { html } from "./dom.js";

const keywords = new Set(`all and antijoin as asc between by case cross desc distinct else end except exists false from
  full gamma group having in inner intersect is join left like limit natural not null on or order outer over pi rho right
  select sigma tau then true union using values when where with`.split(/\s+/));

const patterns = {
  comment: String.raw`--.*|/\*[^]*?(?:\*/|$)`,
  string: "'[^']*'?",
  word: String.raw`"[^"\n]*"|[\p{L}_][\p{L}\p{N}_$]*`,
  number: String.raw`\d+(?:\.\d+)?`,
};
const signs = String.raw`\\[a-z]+|[σπργτδℑ](?![\p{sc=Greek}])|[⨯×⋈⨝⟕⟖⟗⋉⋊▷÷∪∩∧∨¬∃∀∈←→]`;
const groups = Object.entries({ keyword: signs, ...patterns }).map(([kind, pattern]) => `(?<${kind}>${pattern})`);
const token = new RegExp([...groups, String.raw`\s+|[^]`].join("|"), "gu");

function tokensOf(text) {
  return [...text.matchAll(token)].map((match) =>
    ({ text: match[0], kind: Object.keys(match.groups).find((kind) => match.groups[kind]) }));
}

/** Text nodes and spans. `names` are those of the tables and columns, as a query spells them. */
export function coloured(text, names) {
  const known = new Set(names.map((name) => name.toLowerCase()));
  const kindOfWord = (word) => (known.has(word) ? "name" : keywords.has(word) && "keyword");
  const fragment = document.createDocumentFragment();
  for (const { text: part, kind } of tokensOf(text)) {
    const shown = kind === "word" ? kindOfWord(part.toLowerCase()) : kind;
    fragment.append(shown ? html("span", { class: shown }, part) : part);
  }
  return fragment;
}

/** The word that ends `text`, or "" if something else does. */
export function lastWord(text) {
  const last = tokensOf(text).at(-1);
  return last?.kind === "word" ? last.text : "";
}

/** The `names` that `start` could become. None once it is whole, so that the Tab key then leaves the editor. */
export function completions(start, names) {
  const small = start.toLowerCase();
  const fits = names.filter((name) => name.toLowerCase().replace(/^"/, "").startsWith(small));
  const isWhole = keywords.has(small) || fits.some((name) => name.toLowerCase() === small);
  return start === "" || isWhole ? [] : [...new Set(fits)].slice(0, 6);
}
