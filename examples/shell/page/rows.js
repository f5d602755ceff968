// A table of the API as a table on the page.

import { counted, html } from "./dom.js";

const numericTypes = ["integer", "decimal", "double"];

function cell(value, alignment) {
  return value === null
    ? html("td", { class: `${alignment} null` }, "NULL")
    : html("td", { class: alignment }, String(value));
}

/** A qualifier stands above its name, to keep the column narrow. */
function headingCell(name, type, alignment) {
  const [, qualifier = "", rest] = name.match(/^([\p{L}\p{N}_]+\.(?=[\p{L}_][\p{L}\p{N}_]*$))?(.*)/su);
  return html("th", { scope: "col", class: alignment, title: type }, html("small", {}, qualifier), rest);
}

/** How many rows there are, and how many of them came. */
export function rowCount({ rows, row_count }) {
  const all = counted(row_count, "row");
  return rows.length < row_count ? `first ${rows.length.toLocaleString("en")} of ${all}` : all;
}

/** `isMarked` is asked once about each row, in order. */
export function rowsView({ columns, types, rows }, isMarked = () => false) {
  const alignments = types.map((type) => (numericTypes.includes(type) ? "number" : "words"));
  const heading = columns.map((name, i) => headingCell(name, types[i], alignments[i]));
  const body = rows.map((row) =>
    html("tr", isMarked(row) ? { class: "marked" } : {}, ...row.map((value, i) => cell(value, alignments[i]))));
  return html("div", { class: "rows", tabindex: 0, role: "group", "aria-label": "Rows" },
    html("table", {}, html("thead", {}, html("tr", {}, ...heading)), html("tbody", {}, ...body)));
}

/** A heading with a remark beside it, such as a row count. */
export function caption(title, remark) {
  return html("h2", {}, html("span", {}, title), " ", html("small", {}, remark));
}
