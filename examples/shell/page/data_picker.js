// Choosing the data: the server's, a bundled set, the user's files, or a link's.

import { load, textFile } from "./data.js";
import { byId, html, message } from "./dom.js";
import { keep, recall } from "./storage.js";
import { start } from "./tasks.js";

const served = "The server's tables";
const own = "Your files";
const linked = "From a link";

export class DataPicker {
  #fixedSources;
  #title;
  #onLoaded;
  #onAnswers;

  /** This tab's own, since another tab may replace what is stored. */
  source;

  /**
   * `onLoaded` is given what `load` gives, or no tables where that fails, and whether a statement was the cause.
   * `onAnswers` is given the text of an opened file of answers.
   */
  constructor({ bundled, serverHasTables, onLoaded, onAnswers }) {
    this.#fixedSources = new Map([...(serverHasTables ? [[served, {}]] : []), ...bundled.map((set) => [set.title, set])]);
    this.#onLoaded = onLoaded;
    this.#onAnswers = onAnswers;
    // A server's own tables come first at each visit, since they are what it was started for.
    const last = recall("data");
    this.#title = !serverHasTables && this.#titles.includes(last) ? last : this.#titles[0];
    this.source = this.#stored(this.#title);

    byId("data-set").addEventListener("change", ({ target }) => this.#choose(target.value));
    byId("group").addEventListener("change", ({ target }) => this.#adjust({ group: target.value, changes: "" }));
    byId("undo").addEventListener("click", () => this.#adjust({ changes: "" }));
    byId("open").addEventListener("click", () => byId("files").click());
    byId("files").addEventListener("change", ({ target }) => this.#open([...target.files]).then(() => (target.value = "")));
    document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
    document.addEventListener("drop", (event) => {
      if (event.dataTransfer.files.length > 0) {
        event.preventDefault();
        this.#open([...event.dataTransfer.files]);
      }
    });
  }

  get #titles() {
    return [...this.#fixedSources.keys(), ...[own, linked].filter((title) => recall(`source ${title}`))];
  }

  #stored(title) {
    return { ...recall(`source ${title}`), ...this.#fixedSources.get(title) };
  }

  /** A link to a bundled set as it comes selects that set. */
  follow(source) {
    const isPlain = source.files.length === 0 && !source.group && !source.changes;
    const [title] = [...this.#fixedSources].find(([name, { paths }]) =>
      isPlain && String(paths) === String(source.paths) && !this.#stored(name).changes) ?? [];
    return title ? this.#choose(title) : this.#replace(linked, source);
  }

  /** Notes a statement that has changed the tables, unless they are the server's, which keeps them itself. */
  recordChange(statement) {
    const { changes = "" } = this.source;
    return this.#title === served ? this.reload([], true) : this.#adjust({ changes: `${changes}${statement}\n;\n` }, true);
  }

  reload(notices = [], isChange = false) {
    const { source } = this;
    byId("data-set").replaceChildren(...this.#titles.map((title) => new Option(title, title, false, title === this.#title)));
    byId("undo").hidden = !source.changes;
    const show = (loaded, messages) => {
      const { groups = [] } = loaded;
      byId("group").replaceChildren(...groups.map((name) => new Option(name, name, false, name === source.group)));
      byId("group").hidden = groups.length < 2;
      byId("data-messages").replaceChildren(...messages);
      this.#onLoaded(loaded, isChange);
    };
    byId("data-messages").replaceChildren(html("p", { class: "note" }, "Loading…"));
    return start("load", (signal) => load(source, signal), {
      done: (loaded) => show(loaded, [...notices, ...loaded.warnings].map((text) => message("warning", text))),
      failed: (failure) => show({ tables: [], data: { files: [] } }, [message("error", failure.message)]),
    });
  }

  #choose(title, source = this.#stored(title), notices = []) {
    this.#title = title;
    this.source = source;
    keep("data", title);
    return this.reload(notices);
  }

  /** Gives a notice if that fails. */
  #store(title, source) {
    return keep(`source ${title}`, source) ? [] : ["The browser cannot store this data, so it lasts only as long as the tab."];
  }

  #adjust(state, isChange) {
    this.source = { ...this.source, ...state };
    return this.reload(this.#store(this.#title, this.source), isChange);
  }

  #replace(title, source) {
    return this.#choose(title, source, this.#store(title, source));
  }

  /** Files of data replace those that were opened before. */
  async #open(chosen) {
    try {
      const all = await Promise.all(chosen.map((file) => textFile(file.name, file)));
      const holdsAnswers = ({ name }) => /\.json$/i.test(name);
      const files = all.filter((file) => !holdsAnswers(file));
      if (files.length > 0) {
        await this.#replace(own, { files });
      }
      all.filter(holdsAnswers).forEach(({ text }) => this.#onAnswers(text));
    } catch (failure) {
      byId("data-messages").replaceChildren(message("error", failure.message));
    }
  }
}
