// A tree on the page as a file of its own.

const properties = [
  "fill", "stroke", "stroke-width", "stroke-dasharray", "font-family", "font-weight", "text-anchor", "dominant-baseline",
];

/** SVG that carries its styles as attributes, with no node selected. */
export function pictureOf(tree) {
  const copy = tree.cloneNode(true);
  const elements = [...copy.querySelectorAll("*")];
  elements.forEach((element) => element.removeAttribute("aria-selected"));
  document.body.append(copy); // Only an element in the page has styles.
  for (const element of elements) {
    const style = getComputedStyle(element);
    properties.forEach((name) => element.setAttribute(name, style.getPropertyValue(name)));
  }
  copy.remove();
  copy.removeAttribute("style");
  copy.setAttribute("width", copy.viewBox.baseVal.width);
  copy.setAttribute("height", copy.viewBox.baseVal.height);
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}
