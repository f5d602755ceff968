// What comparing two queries found.

import { counted, html, note } from "./dom.js";
import { caption, rowCount, rowsView } from "./rows.js";

/** Tells the rows for which `others` has no copy left. It only guides the eye: the verdict is the server's. */
function lackedBy(others = []) {
  const keyOf = (row) => JSON.stringify(row.map((value) => value && String(value).replace(/^(-?\d+)\.0$/, "$1")));
  const unmatched = others.map(keyOf);
  return (row) => {
    const index = unmatched.indexOf(keyOf(row));
    if (index >= 0) {
      unmatched.splice(index, 1);
    }
    return index < 0;
  };
}

const differences = {
  rows: "A marked row has no match in the other result.",
  order: "They sort the same rows in different orders.",
  columns: "They have different numbers of columns.",
  error: "One of them fails.",
};

function tableFigure(title, table, isMarked) {
  return html("figure", {}, caption(title, rowCount(table)), rowsView(table, isMarked));
}

function outcomeFigure(title, outcome, other) {
  return outcome.error
    ? html("figure", {}, caption(title, "fails"), html("p", { class: "error" }, outcome.error))
    : tableFigure(title, outcome, lackedBy(other.rows));
}

export function verdictView({ differ, databases_tried, difference, tables, a, b }) {
  if (!differ) {
    return [
      html("p", { class: "verdict same" }, `No difference found in ${counted(databases_tried, "database")}.`),
      note("That is evidence, and not a proof that the queries are equivalent."),
    ];
  }
  const filled = tables.filter((table) => table.row_count > 0);
  const empty = tables.filter((table) => table.row_count === 0).map((table) => table.name);
  return [
    html("p", { class: "verdict differ" }, "The queries differ on this database. ",
      html("small", {}, differences[difference])),
    html("div", { class: "figures tables" },
      ...filled.map((table) => tableFigure(table.name, table)),
      ...(empty.length > 0 ? [note(`No rows in ${empty.join(", ")}.`)] : [])),
    html("div", { class: "figures outcomes" }, outcomeFigure("First query", a, b), outcomeFigure("Second query", b, a)),
  ];
}
