// The tables and their columns. Each name is a button that types it.

import { html, linkByArrows, note } from "./dom.js";

export function schemaView(tables, type) {
  const button = (kind, { name, quoted }, ...more) =>
    html("button", { class: kind, click: () => type(quoted) }, html("span", {}, name), ...more);
  const groups = tables.map((table) =>
    html("div", { role: "group", "aria-label": table.name },
      button("table", table),
      ...table.columns.map((column) => button("column", column, html("small", {}, column.type))),
      ...(table.error ? [note(table.error)] : [])));
  linkByArrows(groups.flatMap((group) => [...group.querySelectorAll("button")]));
  return groups.length > 0 ? groups : [note("There are no tables. Name some files when you start relalg serve.")];
}
