// Joins the editors, the tabs and the schema.

import { ask, askForCsv } from "./api.js";
import { counted, html, linkAsTabs, note } from "./dom.js";
import { Editor } from "./editor.js";
import { notationsPanel, rewritesPanel, stepsPanel } from "./panels.js";
import { rowCount, rowsView } from "./rows.js";
import { schemaView } from "./schema.js";
import { verdictView } from "./verdict.js";

const rowsOfResult = 1000;
const byId = (id) => document.getElementById(id);
const panels = [...document.querySelectorAll("main > [role=tabpanel]")];

/** These panels cost the server more work, so each is filled when it is first seen. */
const lazyPanels = { steps: stepsPanel, rewrites: rewritesPanel, notations: notationsPanel };

/** The last run, with its `query` once that has given rows. An answer that comes for an earlier one is dropped. */
let latest = {};
let latestComparison = {};

/** Forgets the last run, and puts a note in place of what it showed. */
function reset(text) {
  latest = { filled: new Set() };
  for (const id of ["result", ...Object.keys(lazyPanels)]) {
    byId(id).replaceChildren(note(text));
  }
  byId("status").textContent = "";
  byId("download").disabled = true;
  return latest;
}

async function fillOpenPanel() {
  const panel = panels.find((each) => !each.hidden);
  const run = latest;
  if (!run.query || !(panel.id in lazyPanels) || run.filled.has(panel)) {
    return;
  }
  run.filled.add(panel);
  const elements = await lazyPanels[panel.id](run.query)
    .catch((failure) => [html("p", { class: "error" }, failure.message)]);
  if (run === latest) {
    panel.replaceChildren(...elements);
  }
}

async function showAnswer(query, answer) {
  editor.showWarnings(answer.warnings);
  if (answer.rows) {
    latest.query = query;
    byId("result").replaceChildren(rowsView(answer));
    byId("status").textContent = rowCount(answer);
    byId("download").disabled = false;
  } else {
    reset("The statement has run. It gives no rows.");
    byId("status").textContent = `${counted(answer.changed, "row")} changed`;
  }
  await Promise.all([fillOpenPanel(), settings.writable && showSchema()]);
}

async function runQuery() {
  const { query } = editor;
  const run = reset("Running…");
  try {
    const answer = await ask("query", { ...query, max_rows: rowsOfResult });
    if (run === latest) {
      await showAnswer(query, answer);
    }
  } catch (failure) {
    if (run === latest) {
      reset("The query did not run.");
      editor.showFailure(failure, query);
    }
  }
}

async function compareQueries() {
  const pair = { a: editor.query, b: otherEditor.query };
  latestComparison = pair;
  editor.showWarnings([]);
  otherEditor.showWarnings([]);
  byId("verdict").replaceChildren(note("Searching for a database on which they differ…"));
  try {
    const answer = await ask("compare", pair);
    if (pair === latestComparison) {
      byId("verdict").replaceChildren(...verdictView(answer));
    }
  } catch (failure) {
    if (pair === latestComparison) {
      byId("verdict").replaceChildren();
      (failure.side === "a" ? editor : otherEditor).showFailure(failure, pair[failure.side ?? "b"]);
    }
  }
}

async function download() {
  const { query } = latest;
  try {
    const address = URL.createObjectURL(await askForCsv(query));
    html("a", { href: address, download: "result.csv" }).click();
    URL.revokeObjectURL(address);
  } catch (failure) {
    editor.showFailure(failure, query);
  }
}

async function showSchema() {
  const { tables } = await ask("tables");
  byId("schema").replaceChildren(...schemaView(tables, (name) => lastUsedEditor.type(name)));
}

function openPanel(index) {
  panels.forEach((panel, other) => (panel.hidden = other !== index));
  lastUsedEditor = editor;
  fillOpenPanel();
}

const settings = await ask("settings");
const { language } = settings;
const editor = new Editor(byId("editor"), { label: "Query", action: "Run", language, submit: runQuery });
const otherEditor =
  new Editor(byId("other-editor"), { label: "Second query", action: "Compare", language, submit: compareQueries });
let lastUsedEditor = editor;

byId("editor").addEventListener("focusin", () => (lastUsedEditor = editor));
byId("other-editor").addEventListener("focusin", () => (lastUsedEditor = otherEditor));
byId("download").addEventListener("click", download);
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    (lastUsedEditor === editor ? runQuery : compareQueries)();
  }
});

reset("Write a query and run it. The buttons above, and the names of tables and columns, type for you.");
byId("verdict").append(note("Write a second query, to search for a small database on which the two give other rows."));
linkAsTabs([...byId("tabs").children], openPanel);
editor.focus();
await showSchema();
