// Joins the editors, the data, the exercises and the tabs.

import { ask } from "./api.js";
import { DataPicker } from "./data_picker.js";
import { byId, copyButton, counted, html, message, note, showDialog } from "./dom.js";
import { Editor } from "./editor.js";
import { Exercises } from "./exercises.js";
import { remember, showHistory } from "./history.js";
import { fragmentOf, readFragment } from "./link.js";
import { clearResults, linkResults, markIfStale, openTab, showResults } from "./results.js";
import { rowCount, rowsView } from "./rows.js";
import { schemaView } from "./schema.js";
import { keep, recall } from "./storage.js";
import { cancel, start } from "./tasks.js";
import { markView, verdictView } from "./verdict.js";

const rowsOfResult = 1000;
const rowsOfPreview = 100;

/** What each request carries. Undefined for the server's own tables. */
let data;

function runQuery() {
  if (!exercises.question) {
    editor.takeExample();
  }
  const request = { ...editor.query, data };
  remember(request);
  clearResults("Running…");
  start("result", (signal) => ask("query", { ...request, max_rows: rowsOfResult }, signal), {
    done: (answer) => {
      editor.showWarnings(answer.warnings);
      if (answer.rows) {
        showResults(request, answer);
        markIfStale(editor.query);
      } else {
        clearResults("The statement has run. It gives no rows.", `${counted(answer.changed, "row")} changed`);
        picker.recordChange(request.query);
      }
    },
    failed: (failure) => {
      clearResults("The query did not run.");
      editor.showFailure(failure, request);
    },
  });
}

function showVerdict(id, elements) {
  byId(id).replaceChildren(...elements);
  byId(id).scrollIntoView({ block: "nearest" });
}

function compareQueries() {
  const pair = { a: editor.query, b: otherEditor.query };
  byId("verdict").replaceChildren(note("Searching for a database on which they differ…"));
  start("verdict", (signal) => ask("compare", { ...pair, data }, signal), {
    done: (reply) => showVerdict("verdict", verdictView(reply)),
    failed: (failure) => {
      byId("verdict").replaceChildren();
      (failure.side === "a" ? editor : otherEditor).showFailure(failure, pair[failure.side ?? "b"]);
    },
  });
}

function checkAnswer() {
  const answer = editor.query;
  const request = { ...answer, question: exercises.question.name, data: data && { ...data, changes: "" } };
  remember(answer);
  openTab("marking");
  byId("marking").replaceChildren(note("Searching for a mistake…"));
  start("marking", (signal) => ask("check", request, signal), {
    done: (reply) => {
      exercises.keepAnswer(answer, reply.verdict === "pass");
      showVerdict("marking", markView(reply));
    },
    failed: (failure) => {
      byId("marking").replaceChildren(note("The answer was not checked."));
      editor.showFailure(failure, answer);
    },
  });
}

function clearComparison() {
  cancel("verdict");
  byId("verdict").replaceChildren(note("Compare searches for a small database on which the two queries differ."));
}

/** Takes away, or marks, all that was said of the editor's earlier query. */
function queryChanged() {
  const { query } = editor;
  markIfStale(query);
  clearComparison();
  cancel("marking");
  byId("marking").replaceChildren(note("Press Check to have this answer checked."));
  if (otherEditor.query.query === "") {
    otherEditor.query = { ...query, query: "" };
  }
}

function queryEdited() {
  if (exercises.question) {
    exercises.keepAnswer(editor.query);
  } else {
    keep("draft", editor.query);
  }
  queryChanged();
}

/** The editor holds the answer to the present question, or else the draft. */
function restoreQuery() {
  const draft = recall("draft") ?? { query: "", language: settings.language };
  editor.query = exercises.question ? exercises.answer(editor.query.language) : draft;
  if (!exercises.question && !byId("marking").hidden) {
    openTab("result");
  }
  queryChanged();
}

function replaceQuery(query) {
  remember(editor.query);
  editor.query = query;
  queryEdited();
  editor.focus();
}

function restoreAnswers(text) {
  exercises.restore(text).forEach(remember);
  restoreQuery();
}

function previewTable(name) {
  const request = { query: `SELECT * FROM ${name}`, language: "sql", max_rows: rowsOfPreview, data };
  start("preview", (signal) => ask("query", request, signal), {
    done: (table) => showDialog(name, note(rowCount(table)), rowsView(table)),
    failed: (failure) => showDialog(name, message("error", failure.message)),
  });
}

function dataLoaded(loaded, byStatement) {
  data = loaded.data;
  editor.tables = loaded.tables;
  otherEditor.tables = loaded.tables;
  byId("schema").replaceChildren(...schemaView(loaded.tables, {
    typeTable: (name) => lastUsedEditor.type(name),
    typeColumn: (name) => lastUsedEditor.typeColumn(name),
    preview: previewTable,
  }));
  exercises.assignment = loaded.assignment;
  if (!byStatement) {
    clearResults("Write a query and run it. The buttons above, and the names of tables and columns, type for you.");
    restoreQuery();
  }
}

async function showLink() {
  try {
    const query = exercises.question ? {} : editor.query; // An answer is not handed out with its question.
    const link = html("pre", { id: "link-text" }, new URL(await fragmentOf(query, picker.source), location).href);
    showDialog(exercises.question ? "A link to these questions" : "A link to this query and its data", copyButton(link), link);
  } catch (failure) {
    showDialog("No link", message("error", failure.message));
  }
}

/** A link's query is only put in the editor. The address then drops it, so that a reload keeps later edits. */
async function followLink() {
  const link = await readFragment(location.hash).catch((failure) => showDialog("The link", message("error", failure.message)));
  if (link) {
    history.replaceState(null, "", location.pathname + location.search);
  }
  await (link?.source ? picker.follow(link.source) : picker.reload());
  if (link?.query) {
    exercises.leave();
    restoreQuery();
    replaceQuery(link);
  } else if (link?.language && editor.query.query === "") {
    replaceQuery({ ...link, query: "" });
  }
}

const editor = new Editor(byId("editor"), { label: "Query", action: "Run", submit: runQuery, edited: queryEdited });
const otherEditor = new Editor(byId("other-editor"), {
  label: "Second query",
  action: "Compare",
  submit: compareQueries,
  edited: () => {
    keep("second draft", otherEditor.query);
    clearComparison();
  },
});
let lastUsedEditor = editor;
const exercises = new Exercises(restoreQuery);
linkResults(() => (lastUsedEditor = editor));

const [settings, served, bundled] =
  await Promise.all([ask("settings"), ask("load", {}), fetch("data_sets.json").then((response) => response.json())])
    .catch((failure) => {
      byId("data-messages").replaceChildren(message("error", failure.message));
      throw failure;
    });
const serverHasTables = settings.writable || served.tables.length > 0;
const picker = new DataPicker({ bundled, serverHasTables, onLoaded: dataLoaded, onAnswers: restoreAnswers });
otherEditor.query = recall("second draft") ?? { query: "" };
editor.query = { query: "", language: settings.language };

byId("editor").addEventListener("focusin", () => (lastUsedEditor = editor));
byId("other-editor").addEventListener("focusin", () => (lastUsedEditor = otherEditor));
byId("check").addEventListener("click", checkAnswer);
byId("link").addEventListener("click", showLink);
byId("history").addEventListener("click", () => showHistory(replaceQuery));
byId("help").addEventListener("click", () => showDialog("Help", byId("help-text").content.cloneNode(true)));
byId("close").addEventListener("click", () => byId("dialog").close());
addEventListener("hashchange", followLink);
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    (lastUsedEditor === editor ? runQuery : compareQueries)();
  }
});

await followLink();
editor.focus();
document.body.removeAttribute("aria-busy");
