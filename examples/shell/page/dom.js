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
  items.forEach((item, index) => {
    const previous = items.at(index - 1);
    const next = items[(index + 1) % items.length];
    const moves = {
      ArrowLeft: previous, ArrowUp: previous, ArrowRight: next, ArrowDown: next, Home: items[0], End: items.at(-1),
    };
    item.addEventListener("focus", () => setTabStop(items, item));
    item.addEventListener("keydown", (event) => followKey(event, moves));
  });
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
