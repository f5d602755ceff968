// What survives closing the tab. Each item is kept as {version, value}, for this page's address alone.

const version = 1;
const unsaved = new Map();
const keyOf = (name) => `relalg ${new URL(".", location).pathname} ${name}`;

function storedItem(name) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)));
  } catch {
    return null; // The browser forbids storage.
  }
}

export function recall(name) {
  const item = storedItem(name);
  return unsaved.has(name) ? unsaved.get(name) : item?.version === version ? item.value : undefined;
}

/** False where it lasts only as long as the tab: storage is full or forbidden, or holds a later page's item. */
export function keep(name, value) {
  unsaved.set(name, value);
  if (storedItem(name)?.version > version) {
    return false;
  }
  try {
    localStorage.setItem(keyOf(name), JSON.stringify({ version, value }));
    return unsaved.delete(name);
  } catch {
    return false;
  }
}
