// A query's text and language, its operator buttons, and the messages about it.

import { html, linkByArrows, message } from "./dom.js";
import { exampleQuery, operators } from "./operators.js";
import { coloured, completions, lastWord } from "./words.js";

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
  #suggestions;
  #tables = [];

  /** `action` is the face of the button that calls `submit`. `edited` is called when the user changes the query. */
  constructor(root, { label, action, submit, edited }) {
    root.classList.add("editor");
    root.append(document.getElementById("editor-parts").content.cloneNode(true));
    this.#root = root;
    this.#textarea = root.querySelector("textarea");
    this.#marks = root.querySelector(".marks");
    this.#messages = root.querySelector(".messages");
    this.#suggestions = root.querySelector(".suggestions");

    this.#textarea.setAttribute("aria-label", label);
    for (const choice of root.querySelectorAll(".languages input")) {
      choice.name = `${root.id}-language`;
      choice.addEventListener("change", () => this.#showLanguage());
      choice.addEventListener("click", (event) => event.detail > 0 && this.focus()); // An arrow key clicks 0 times.
    }
    root.querySelector(".submit span").textContent = action;
    root.querySelector(".submit").addEventListener("click", submit);
    root.addEventListener("input", () => {
      this.showWarnings([]);
      edited();
    });
    this.#textarea.addEventListener("input", () => this.#suggest());
    this.#textarea.addEventListener("keydown", (event) => this.#completeOnTab(event));
    for (const leaving of ["blur", "click"]) {
      this.#textarea.addEventListener(leaving, () => this.#suggestions.replaceChildren());
    }
    this.#suggestions.addEventListener("mousedown", (event) => event.preventDefault()); // The text keeps the focus.
  }

  /** As the API takes it. */
  get query() {
    return { query: this.#textarea.value, language: this.#root.querySelector(".languages :checked").value };
  }

  /** An unknown language leaves the present one. */
  set query({ query, language }) {
    this.#textarea.value = query;
    for (const choice of this.#root.querySelectorAll(".languages input")) {
      choice.checked ||= choice.value === language;
    }
    this.#showLanguage();
    this.showWarnings([]);
  }

  /** As `load` describes them. */
  set tables(tables) {
    this.#tables = tables;
    this.#showLanguage();
    this.#removeMark();
  }

  get #names() {
    return this.#tables.flatMap((table) => [table, ...table.columns]).map(({ quoted }) => quoted);
  }

  get #beforeCaret() {
    return this.#textarea.value.slice(0, this.#textarea.selectionStart);
  }

  focus() {
    this.#textarea.focus();
  }

  /** Types the example that an empty editor shows. */
  takeExample() {
    if (this.#textarea.value === "") {
      this.type(this.#textarea.placeholder);
    }
  }

  /** Types at the caret. A selection is replaced, or is enclosed if there is an `after`. */
  type(before, after = "") {
    const { value, selectionStart, selectionEnd } = this.#textarea;
    const gap = /[^\s({.]$/.test(this.#beforeCaret) && !before.startsWith(",") ? " " : "";
    const lead = gap + before + (after ? value.slice(selectionStart, selectionEnd) : "");
    this.#insert(lead + after);
    this.#textarea.setSelectionRange(selectionStart + lead.length, selectionStart + lead.length);
  }

  /** Types the name of a column, with a comma if it directly follows another. */
  typeColumn(name) {
    const previous = lastWord(this.#beforeCaret);
    const followsColumn = this.#tables.some(({ columns }) => columns.some(({ quoted }) => quoted === previous));
    this.type(followsColumn ? `, ${name}` : name);
  }

  showWarnings(warnings) {
    this.#removeMark();
    this.#messages.replaceChildren(...warnings.map((text) => message("warning", text)));
  }

  /** Marks the failure's place and puts the caret there, unless the text is no longer that of `asked`. */
  showFailure(failure, asked) {
    const text = this.#textarea.value;
    if (text !== asked.query) {
      return;
    }
    this.#messages.replaceChildren(message("error", failure.message.replace(excerptAndCaret, "")));
    if (!failure.line) {
      return;
    }
    const start = offsetOf(text, failure.line, failure.column);
    const [part] = text.slice(start).match(markedPart);
    const mark = html("mark", {}, part);
    const names = this.#names;
    this.#marks.replaceChildren(coloured(text.slice(0, start), names), mark, coloured(text.slice(start + part.length), names));
    this.#textarea.setAttribute("aria-invalid", true);
    this.#textarea.setSelectionRange(start, start);
    this.focus();
    mark.scrollIntoView({ block: "nearest" });
  }

  #insert(text) {
    this.focus();
    document.execCommand("insertText", false, text); // Unlike setRangeText, this can be undone.
  }

  #suggest() {
    const { value, selectionStart } = this.#textarea;
    const start = /^[\p{L}\p{N}_]/u.test(value.slice(selectionStart)) ? "" : lastWord(this.#beforeCaret);
    const complete = (name) => {
      this.#textarea.setSelectionRange(selectionStart - start.length, selectionStart);
      this.#insert(name);
    };
    this.#suggestions.replaceChildren(...completions(start, this.#names).map((name) =>
      html("button", { tabindex: -1, click: () => complete(name) }, name)));
  }

  /** Tab takes the first suggestion, and any other key drops them. */
  #completeOnTab(event) {
    const first = this.#suggestions.firstChild;
    if (first && event.key === "Tab" && !event.shiftKey) {
      event.preventDefault();
      first.click();
    } else {
      this.#suggestions.replaceChildren();
    }
  }

  /** The layer of marks lies under the invisible text. It shows it in colour, and gives the editor its height. */
  #removeMark() {
    this.#marks.replaceChildren(coloured(this.#textarea.value, this.#names));
    this.#textarea.removeAttribute("aria-invalid");
  }

  #showLanguage() {
    const { language } = this.query;
    const buttons = operators[language].map(([face, meaning, before = `${face} `, after]) =>
      html("button", { title: meaning, click: () => this.type(before, after) }, face));
    linkByArrows(buttons);
    this.#root.dataset.language = language;
    this.#root.querySelector(".operators").replaceChildren(...buttons);
    this.#textarea.placeholder = exampleQuery(language, this.#tables);
  }
}
