// The queries that were run, or that something else replaced in the editor. The latest comes first.

import { byId, html, note, showDialog } from "./dom.js";
import { keep, recall } from "./storage.js";

const mostEntries = 200;

export function remember({ query, language }) {
  if (query.trim() !== "") {
    const others = (recall("history") ?? []).filter((entry) => entry.query !== query || entry.language !== language);
    keep("history", [{ query, language }, ...others].slice(0, mostEntries));
  }
}

/** `choose` is given the entry that is clicked. */
export function showHistory(choose) {
  const button = (entry) => {
    const click = () => {
      byId("dialog").close();
      choose(entry);
    };
    return html("button", { class: "entry", click }, html("small", {}, entry.language), html("code", {}, entry.query));
  };
  const entries = recall("history") ?? [];
  showDialog("History", ...(entries.length > 0 ? entries.map(button) : [note("The queries that you run are kept here.")]));
}
