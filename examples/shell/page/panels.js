// What the tabs show of a query. Each function asks the API, and gives the panel's elements.

import { ask } from "./api.js";
import { copyButton, counted, html, linkAsTabs, message, note, saveAs } from "./dom.js";
import { pictureOf } from "./picture.js";
import { caption, rowCount, rowsView } from "./rows.js";
import { treeView } from "./tree.js";

const rowsOfStep = 100;

function stepView(step) {
  return step.error
    ? [caption(step.label, "fails when it runs alone"), message("error", step.error)]
    : [caption(step.label, rowCount(step)), rowsView(step)];
}

export async function stepsPanel(query, signal) {
  const { steps } = await ask("steps", { ...query, max_rows: rowsOfStep }, signal);
  const detail = html("div", { class: "step" });
  const show = (step) => detail.replaceChildren(...stepView(step));
  const tree = treeView(steps, { show });
  const save = html("button", { class: "plain", click: () => saveAs("tree.svg", pictureOf(tree)) }, "Save picture");
  const bags = steps.some((step) => step.keeps_duplicates) ? " A dashed one keeps duplicates." : "";
  const legend = html("figcaption", {}, note(`Choose an operator to see its rows.${bags}`), save);
  return [html("figure", {}, html("div", { class: "frame" }, tree), legend), detail];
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

export async function rewritesPanel(query, signal) {
  const countsOnly = { ...query, max_rows: 0 };
  const [written, { rewrites }] = await Promise.all(["steps", "rewrites"].map((route) => ask(route, countsOnly, signal)));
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

function printedView(notation, text) {
  const printed = html("pre", { class: notation }, text);
  return [html("h2", {}, notations[notation]), printed, copyButton(printed)];
}

export async function notationsPanel(query, signal) {
  const print = async (notation) => printedView(notation, (await ask("print", { ...query, notation }, signal)).text);
  return (await Promise.all(Object.keys(notations).map(print))).flat();
}
