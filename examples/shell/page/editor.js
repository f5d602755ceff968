// A query's text and language, its operator buttons, and the messages about it.

import { html, linkByArrows } from "./dom.js";
import { operators, placeholders } from "./operators.js";

/** The server counts lines and code points from 1, and JavaScript counts UTF-16 units from 0. */
function offsetOf(text, line, column) {
  const lines = text.split("\n");
  const lead = [...(lines[line - 1] ?? "")].slice(0, column - 1).join("");
  return [...lines.slice(0, line - 1), lead].join("\n").length;
}

/** An error has only a start, so its mark covers the word, quotation or sign that is there. */
const markedPart = /^(?:\\?[\p{L}\p{N}_.]+|"[^"\n]*"|'[^'\n]*'|.)?/u;

/** The error's text ends with its line and a caret, for a terminal. Here the mark does that job. */
const excerptAndCaret = /\n.*\n *\^$/;

export class Editor {
  #root;
  #textarea;
  #marks;
  #messages;

  /** `action` is the face of the button that calls `submit`. The text survives a reload of the page. */
  constructor(root, { label, action, language, submit }) {
    root.classList.add("editor");
    root.append(document.getElementById("editor-parts").content.cloneNode(true));
    this.#root = root;
    this.#textarea = root.querySelector("textarea");
    this.#marks = root.querySelector(".marks");
    this.#messages = root.querySelector(".messages");

    const draft = JSON.parse(sessionStorage.getItem(root.id)) ?? { query: "", language };
    this.#textarea.value = draft.query;
    this.#textarea.setAttribute("aria-label", label);
    for (const choice of root.querySelectorAll(".languages input")) {
      choice.name = `${root.id}-language`;
      choice.checked = choice.value === draft.language;
      choice.addEventListener("change", () => this.#showOperators());
      choice.addEventListener("click", (event) => event.detail > 0 && this.focus()); // An arrow key clicks 0 times.
    }
    root.querySelector(".submit span").textContent = action;
    root.querySelector(".submit").addEventListener("click", submit);
    root.addEventListener("input", () => this.#edited());
    this.#showOperators();
    this.#edited();
  }

  /** As the API takes it. */
  get query() {
    return { query: this.#textarea.value, language: this.#root.querySelector(".languages :checked").value };
  }

  focus() {
    this.#textarea.focus();
  }

  /** Types at the caret. A selection is replaced, or is enclosed if there is an `after`. */
  type(before, after = "") {
    const { value, selectionStart, selectionEnd } = this.#textarea;
    const gap = /[^\s({.]$/.test(value.slice(0, selectionStart)) ? " " : "";
    const lead = gap + before + (after ? value.slice(selectionStart, selectionEnd) : "");
    this.focus();
    document.execCommand("insertText", false, lead + after); // Unlike setRangeText, this can be undone.
    this.#textarea.setSelectionRange(selectionStart + lead.length, selectionStart + lead.length);
  }

  showWarnings(warnings) {
    this.#removeMark();
    this.#messages.replaceChildren(...warnings.map((text) => html("p", { class: "warning" }, text)));
  }

  /** Marks the failure's place and puts the caret there, unless the text is no longer that of `asked`. */
  showFailure(failure, asked) {
    this.#messages.replaceChildren(html("p", { class: "error" }, failure.message.replace(excerptAndCaret, "")));
    const text = this.#textarea.value;
    if (!failure.line || text !== asked.query) {
      return;
    }
    const start = offsetOf(text, failure.line, failure.column);
    const [part] = text.slice(start).match(markedPart);
    const mark = html("mark", {}, part);
    this.#marks.replaceChildren(text.slice(0, start), mark, text.slice(start + part.length));
    this.#textarea.setAttribute("aria-invalid", true);
    this.#textarea.setSelectionRange(start, start);
    this.focus();
    mark.scrollIntoView({ block: "nearest" });
  }

  #edited() {
    this.#removeMark();
    sessionStorage.setItem(this.#root.id, JSON.stringify(this.query));
  }

  /** The layer of marks lies under the text and holds a copy of it, which also gives the editor its height. */
  #removeMark() {
    this.#marks.textContent = this.#textarea.value;
    this.#textarea.removeAttribute("aria-invalid");
  }

  #showOperators() {
    const { language } = this.query;
    const buttons = operators[language].map(([face, meaning, before = `${face} `, after]) =>
      html("button", { title: meaning, click: () => this.type(before, after) }, face));
    linkByArrows(buttons);
    this.#root.dataset.language = language;
    this.#root.querySelector(".operators").replaceChildren(...buttons);
    this.#textarea.placeholder = placeholders[language];
  }
}
