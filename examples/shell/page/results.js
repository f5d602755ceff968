// The tabs, and what they show of the query that was last run.

import { askForCsv } from "./api.js";
import { byId, linkAsTabs, message, note, saveAs } from "./dom.js";
import { notationsPanel, rewritesPanel, stepsPanel } from "./panels.js";
import { rowCount, rowsView } from "./rows.js";
import { cancel, start } from "./tasks.js";

const panels = [...document.querySelectorAll("main > [role=tabpanel]")];

/** These panels cost more work, so each is filled when it is first seen. */
const lazyPanels = { steps: stepsPanel, rewrites: rewritesPanel, notations: notationsPanel };
const resultPanels = ["result", ...Object.keys(lazyPanels)];

/** The `request` that gave the rows on show, its `status` line, and the panels that are `filled` from it. */
let shown = {};

function fillOpenPanel() {
  const panel = panels.find((each) => !each.hidden);
  const { request, filled } = shown;
  if (!request || !(panel.id in lazyPanels) || filled.has(panel)) {
    return;
  }
  filled.add(panel);
  panel.replaceChildren(note("Working…"));
  start(panel.id, (signal) => lazyPanels[panel.id](request, signal), {
    done: (elements) => panel.replaceChildren(...elements),
    failed: (failure) => {
      filled.delete(panel);
      panel.replaceChildren(message("error", failure.message));
    },
  });
}

/** Says so if what is on show came from another query than the editor's. */
export function markIfStale({ query, language }) {
  const { request, status = "" } = shown;
  const isStale = Boolean(request) && (request.query !== query || request.language !== language);
  resultPanels.forEach((id) => byId(id).classList.toggle("stale", isStale));
  byId("status").textContent = isStale ? "From an earlier query. Run this one." : status;
  byId("download").disabled = !request || isStale;
}

/** Forgets the last run, and puts a note in place of what it showed. */
export function clearResults(text, status = "") {
  shown = { status };
  for (const id of resultPanels) {
    cancel(id);
    byId(id).replaceChildren(note(text));
  }
  markIfStale({});
}

export function showResults(request, answer) {
  shown = { request, status: rowCount(answer), filled: new Set() };
  byId("result").replaceChildren(rowsView(answer));
  if (!byId("marking").hidden) {
    openTab("result");
  }
  fillOpenPanel();
}

export function openTab(id) {
  byId(`${id}-tab`).click();
}

/** `opened` is called when a tab is. */
export function linkResults(opened) {
  linkAsTabs([...byId("tabs").children], (index) => {
    panels.forEach((panel, other) => (panel.hidden = other !== index));
    opened();
    fillOpenPanel();
  });
  byId("download").addEventListener("click", () => start("download", (signal) => askForCsv(shown.request, signal), {
    done: (blob) => saveAs("result.csv", blob),
    failed: (failure) => (byId("status").textContent = failure.message),
  }));
}
