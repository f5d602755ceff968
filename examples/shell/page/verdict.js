// What comparing two queries found.

import { counted, html, message, note } from "./dom.js";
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

const causes = {
  duplicates: "They differ only in duplicates.",
  column_order: "They differ only in the order of their columns.",
  ties: "One leaves open how tied or unsorted rows come, and they may come like this.",
  missing_sort: "The rows must be sorted.",
};

function tableFigure(title, table, isMarked) {
  return html("figure", {}, caption(title, rowCount(table)), rowsView(table, isMarked));
}

function outcomeFigure(title, outcome, other) {
  return outcome.error
    ? html("figure", {}, caption(title, "fails"), message("error", outcome.error))
    : tableFigure(title, outcome, lackedBy(other.rows));
}

function assumptionsView(assumed) {
  const summary = html("summary", {}, "The data declares no keys, so those that its rows obey were assumed.");
  return assumed.length > 0 ? [html("details", { class: "note" }, summary, ...assumed.map(note))] : [];
}

function counterexampleView(headline, [first, second], { difference, cause, tables, a, b, assumed }) {
  const filled = tables.filter((table) => table.row_count > 0);
  const empty = tables.filter((table) => table.row_count === 0).map((table) => table.name);
  return [
    html("p", { class: "verdict differ" }, `${headline} `, html("small", {}, causes[cause] ?? differences[difference])),
    html("div", { class: "figures tables" },
      ...filled.map((table) => tableFigure(table.name, table)),
      ...(empty.length > 0 ? [note(`No rows in ${empty.join(", ")}.`)] : [])),
    html("div", { class: "figures outcomes" }, outcomeFigure(first, a, b), outcomeFigure(second, b, a)),
    ...assumptionsView(assumed),
  ];
}

/** The reply to `compare`. */
export function verdictView(reply) {
  if (reply.differ) {
    return counterexampleView("The queries differ on this made-up database.", ["First query", "Second query"], reply);
  }
  return [
    html("p", { class: "verdict same" }, `No difference found in ${counted(reply.databases_tried, "database")}.`),
    note("That is evidence, and not a proof that the queries are equivalent."),
    ...assumptionsView(reply.assumed),
  ];
}

/** The reply to `check`. */
export function markView(reply) {
  if (reply.differ) {
    return counterexampleView("Not right on this made-up database.", ["Expected", "Your answer"], reply);
  }
  if (reply.verdict !== "pass") {
    return [html("p", { class: "verdict differ" }, "Not accepted."), message("error", reply.reason)];
  }
  return [
    html("p", { class: "verdict same" }, "Right."),
    note(`Against the teacher's answer, ${reply.reason}.`),
    ...assumptionsView(reply.assumed),
  ];
}
