// What the tabs show of a query. Each function asks the server, and gives the panel's elements.

import { ask } from "./api.js";
import { counted, html, linkAsTabs, note } from "./dom.js";
import { caption, rowCount, rowsView } from "./rows.js";
import { treeView } from "./tree.js";

const rowsOfStep = 100;

function stepView(step) {
  return step.error
    ? [caption(step.label, "fails when it runs alone"), html("p", { class: "error" }, step.error)]
    : [caption(step.label, rowCount(step)), rowsView(step)];
}

export async function stepsPanel(query) {
  const { steps } = await ask("steps", { ...query, max_rows: rowsOfStep });
  const detail = html("div", { class: "step" });
  const show = (step) => detail.replaceChildren(...stepView(step));
  const tree = html("div", { class: "frame" }, treeView(steps, { show }));
  return [html("figure", {}, tree, note("Click an operator, or use the arrow keys, to see its rows.")), detail];
}

function planFigure(title, rows, steps, beside) {
  return html("figure", {},
    caption(title, counted(rows, "intermediate row")),
    html("div", { class: "frame" }, treeView(steps, { beside })));
}

function lawTab({ law, rows_before, rows_after }) {
  const change = `${rows_before.toLocaleString("en")} → ${counted(rows_after, "row")}`;
  return html("button", { role: "tab" }, law, html("small", {}, change));
}

export async function rewritesPanel(query) {
  const countsOnly = { ...query, max_rows: 0 };
  const [written, { rewrites }] = await Promise.all([ask("steps", countsOnly), ask("rewrites", countsOnly)]);
  if (rewrites.length === 0) {
    return [note("No rule changes this query.")];
  }
  const tabs = rewrites.map(lawTab);
  const detail = html("div", { class: "rewrite", role: "tabpanel" });
  linkAsTabs(tabs, (index) => {
    const { formula, steps, rows_before, rows_after } = rewrites[index];
    const earlier = (rewrites[index - 1] ?? written).steps;
    detail.replaceChildren(
      html("p", { class: "formula" }, formula),
      planFigure("Before", rows_before, earlier, steps),
      planFigure("After", rows_after, steps, earlier));
  });
  const list = { class: "laws", role: "tablist", "aria-orientation": "vertical", "aria-label": "Rewrites" };
  return [html("div", list, ...tabs), detail];
}

const notations = { unicode: "Algebra", ascii: "ASCII", latex: "LaTeX", tree: "Text tree", dot: "Graphviz DOT" };

/** The focus selects the text, ready to be copied. */
function printedView(notation, text) {
  const focus = (event) => getSelection().selectAllChildren(event.target);
  return [html("h2", {}, notations[notation]), html("pre", { class: notation, tabindex: 0, focus }, text)];
}

export async function notationsPanel(query) {
  const print = async (notation) => printedView(notation, (await ask("print", { ...query, notation })).text);
  return (await Promise.all(Object.keys(notations).map(print))).flat();
}
