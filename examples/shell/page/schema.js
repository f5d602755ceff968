// The tables and their columns. Each name is a button that types it.

import { html, linkByArrows, note } from "./dom.js";

const keyAttributes = { class: "column key", title: "Part of the key" };

/** Each of the three actions is given a name as a query spells it. */
export function schemaView(tables, { typeTable, typeColumn, preview }) {
  const columnButton = ({ name, quoted, type }, isKey) =>
    html("button", { class: "column", ...(isKey && keyAttributes), click: () => typeColumn(quoted) },
      html("span", {}, name), html("small", {}, type));
  const groups = tables.map(({ name, quoted, columns, key = [], error }) =>
    html("div", { role: "group", "aria-label": name },
      html("div", { class: "heading" },
        html("button", { class: "table", click: () => typeTable(quoted) }, html("span", {}, name)),
        html("button", { class: "preview", "aria-label": `Rows of ${name}`, click: () => preview(quoted) }, "rows")),
      ...columns.map((column, position) => columnButton(column, key.includes(position))),
      ...(error ? [note(error)] : [])));
  linkByArrows(groups.flatMap((group) => [...group.querySelectorAll("button")]));
  return groups.length > 0 ? groups : [note("There are no tables. Open CSV files, a RelaX data set or a SQL script.")];
}
