// Making elements. Strings only ever become text nodes and attribute values, so no name or value can become markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else {
      element.setAttribute(name, value);
    }
  }
  element.append(...children);
  return element;
}

/** An attribute whose value is a function listens to the event of its name. */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const byId = (id) => document.getElementById(id);

/** `kind` is "error" or "warning". */
export function message(kind, text) {
  return html("p", { class: kind }, text);
}

/** Copies the text of `source`. Unlike `navigator.clipboard`, this also works on a page that came by plain HTTP. */
export function copyButton(source) {
  const copy = ({ target }) => {
    getSelection().selectAllChildren(source);
    target.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  };
  return html("button", { class: "plain copy", click: copy, blur: ({ target }) => (target.textContent = "Copy") }, "Copy");
}

export function saveAs(name, blob) {
  const address = URL.createObjectURL(blob);
  html("a", { href: address, download: name }).click();
  URL.revokeObjectURL(address);
}

export function showDialog(title, ...content) {
  byId("dialog-title").textContent = title;
  byId("dialog-content").replaceChildren(...content);
  if (!byId("dialog").open) {
    byId("dialog").showModal();
  }
}

export function note(text) {
  return html("p", { class: "note" }, text);
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Makes `chosen` the only one of `items` at which the Tab key stops. */
export function setTabStop(items, chosen) {
  for (const item of items) {
    item.tabIndex = item === chosen ? 0 : -1;
  }
}

/** Makes `items` one stop for the Tab key, within which the arrow keys, Home and End move. */
export function linkByArrows(items) {
  setTabStop(items, items[0]);
  for (const item of items) {
    item.addEventListener("focus", () => setTabStop(items, item));
    item.addEventListener("keydown", (event) => {
      const shown = items.filter((each) => !each.hidden);
      const previous = shown.at(shown.indexOf(item) - 1);
      const next = shown[(shown.indexOf(item) + 1) % shown.length];
      followKey(event, {
        ArrowLeft: previous, ArrowUp: previous, ArrowRight: next, ArrowDown: next, Home: shown[0], End: shown.at(-1),
      });
    });
  }
}

/** Moves the focus to the element that `moves` has for the key. The browser keeps its own shortcuts. */
export function followKey(event, moves) {
  if (event.key in moves && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    moves[event.key]?.focus();
  }
}

/** Selects the first of `tabs`, and later whichever gets the focus or a click. `show` is given its index. */
export function linkAsTabs(tabs, show) {
  const select = (index) => {
    if (tabs[index].getAttribute("aria-selected") !== "true") {
      tabs.forEach((tab, other) => tab.setAttribute("aria-selected", other === index));
      show(index);
    }
  };
  linkByArrows(tabs);
  tabs.forEach((tab, index) => {
    tab.addEventListener("focus", () => select(index));
    tab.addEventListener("click", () => select(index));
  });
  select(0);
}
