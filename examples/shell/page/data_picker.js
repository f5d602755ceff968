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

  /** `onLoaded` is given what `load` gives, or no tables where that fails, and whether a statement was the cause. */
  constructor({ bundled, serverHasTables, onLoaded }) {
    this.#fixedSources = new Map([...(serverHasTables ? [[served, {}]] : []), ...bundled.map((set) => [set.title, set])]);
    this.#onLoaded = onLoaded;
    // A server's own tables come first at each visit, since they are what it was started for.
    const last = recall("data");
    this.#title = !serverHasTables && this.#titles.includes(last) ? last : this.#titles[0];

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

  get source() {
    const files = this.#fixedSources.get(this.#title) ?? recall(`source ${this.#title}`);
    return { ...files, ...recall(`state ${this.#title}`) };
  }

  /** A link to a bundled set as it comes selects that set. */
  follow(source) {
    const isPlain = source.files.length === 0 && !source.group && !source.changes;
    const [title] = [...this.#fixedSources].find(([name, { paths }]) =>
      isPlain && String(paths) === String(source.paths) && !recall(`state ${name}`)?.changes) ?? [];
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

  #choose(title, notices) {
    this.#title = title;
    keep("data", title);
    return this.reload(notices);
  }

  #adjust(state, isChange) {
    keep(`state ${this.#title}`, { ...recall(`state ${this.#title}`), ...state });
    return this.reload([], isChange);
  }

  #replace(title, source) {
    const isKept = keep(`source ${title}`, source);
    keep(`state ${title}`, {});
    return this.#choose(title, isKept ? [] : ["The browser cannot store these files, so open them again next time."]);
  }

  /** The files replace those that were opened before. */
  async #open(chosen) {
    try {
      await this.#replace(own, { files: await Promise.all(chosen.map((file) => textFile(file.name, file))) });
    } catch (failure) {
      byId("data-messages").replaceChildren(message("error", failure.message));
    }
  }
}
