// The steps of a query, drawn as an operator tree. Lengths are those of a page whose text is 16 pixels high.

import { counted, followKey, setTabStop, svg } from "./dom.js";
import { layOut } from "./layout.js";

const fontSizes = { sign: 24, words: 16, count: 14 };
const lineHeight = 20;
const padding = 10;
const margin = 8;
const longestLine = 36;
const mostLines = 4;
const scales = { least: 0.65, most: 1.3 };

const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text, part) {
  ruler.font = `${part === "words" ? 500 : 700} ${fontSizes[part]}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

function text(part, x, y, content) {
  return svg("text", { class: part, x, y, "font-size": fontSizes[part] }, content);
}

/** A line ends between two conditions or items if it can, else between words, and else where it must. */
const lineEnds = ["$", "(?= [∧∨] )", "(?<=[,;])(?= )", "(?= )", ""];
const wrappedLine = new RegExp(lineEnds.map((end) => `\\S.{0,${longestLine - 1}}${end}`).join("|"), "gu");

function wrapped(words) {
  const lines = words.match(wrappedLine) ?? [];
  return lines.length > mostLines ? [...lines.slice(0, mostLines - 1), `${lines[mostLines - 1]} …`] : lines;
}

/** An operator's label starts with its sign, which is drawn large. */
function boxOf(step) {
  const [sign = ""] = (step.inputs.length > 0 && step.label.replace(/^-/, "−").match(/^\P{ASCII}(?= |$)/u)) || [];
  const lines = wrapped(step.label.slice(sign.length));
  const count = step.error ? "?" : step.row_count.toLocaleString("en");
  const wordsLeft = padding + (sign ? widthOf(sign, "sign") : 0) + (sign && lines.length > 0 ? padding * 0.7 : 0);
  const countLeft = wordsLeft + Math.max(0, ...lines.map((line) => widthOf(line, "words"))) + padding;
  const width = countLeft + widthOf(count, "count") + 2 * padding;
  const height = Math.max(1, lines.length) * lineHeight + 1.6 * padding;
  return { sign, lines, count, wordsLeft, countLeft, width, height };
}

/** The nodes in the order of evaluation, the root last. A step that is read twice has its inputs drawn once. */
function nodesOf(steps) {
  const nodes = [];
  const drawn = new Set();
  const add = (step) => {
    const inputs = drawn.has(step) ? [] : step.inputs;
    drawn.add(step);
    const node = { step, ...boxOf(step), children: inputs.map((input) => add(steps[input])) };
    for (const child of node.children) {
      child.parent = node;
    }
    nodes.push(node);
    return node;
  };
  add(steps.at(-1));
  return nodes;
}

/** The more rows pass along an edge, the thicker it is. */
function edgeAbove(node, mostRows) {
  const { parent } = node;
  const from = parent.y + parent.height;
  const middle = (from + node.y) / 2;
  const start = parent.x + Math.sign(node.offset) * Math.min(parent.width / 5, Math.abs(node.offset));
  return svg("path", {
    class: "edge",
    d: `M${start},${from} C${start},${middle} ${node.x},${middle} ${node.x},${node.y}`,
    "stroke-width": 1.5 + 8 * Math.sqrt(node.step.row_count / mostRows),
  });
}

function drawing(node) {
  const { step, width, height, countLeft } = node;
  const lineTop = (height - (node.lines.length - 1) * lineHeight) / 2;
  const attributes = {
    class: `node${step.inputs.length > 0 ? "" : " leaf"}${step.keeps_duplicates ? " bag" : ""}`,
    transform: `translate(${node.x - width / 2},${node.y})`,
  };
  return svg("g", attributes,
    svg("title", {}, `${step.label}: ${step.error ?? counted(step.row_count, "row")}`),
    svg("rect", { class: "box", width, height, rx: 9 }),
    svg("rect", { class: "tally", x: countLeft, y: height / 2 - 12, width: width - countLeft - 6, height: 24, rx: 12 }),
    text("sign", padding, height / 2 - 1, node.sign),
    ...node.lines.map((line, i) => text("words", node.wordsLeft, lineTop + i * lineHeight, line)),
    text("count", (countLeft + width - 6) / 2, height / 2, node.count));
}

/** Up and Down follow the edges. Left and Right follow the order of evaluation. */
function makeSelectable(nodes, show) {
  const elements = nodes.map((node) => node.element);
  const select = (node) => {
    setTabStop(elements, node.element);
    elements.forEach((element) => element.setAttribute("aria-selected", element === node.element));
    show(node.step);
  };
  nodes.forEach((node, index) => {
    const moves = {
      ArrowUp: node.parent?.element,
      ArrowDown: node.children[0]?.element,
      ArrowLeft: elements[index - 1],
      ArrowRight: elements[index + 1],
      Home: elements[0],
      End: elements.at(-1),
    };
    node.element.setAttribute("role", "option");
    node.element.addEventListener("focus", () => select(node));
    node.element.addEventListener("keydown", (event) => followKey(event, moves));
  });
  select(nodes.at(-1));
}

/**
 * With `show`, a node can be selected, and `show` is given its step. With the steps of a tree that stands `beside` it,
 * the two have one scale, and what that one lacks is marked.
 */
export function treeView(steps, { show, beside = steps }) {
  const nodes = nodesOf(steps);
  const bounds = layOut(nodes.at(-1));
  const otherBounds = layOut(nodesOf(beside).at(-1));
  const mostRows = Math.max(1, ...[...steps, ...beside].map((step) => step.row_count));
  const isBeside = (step) => beside.some((other) => other.label === step.label && other.row_count === step.row_count);
  for (const node of nodes) {
    node.element = drawing(node);
    node.element.classList.toggle("marked", !isBeside(node.step));
  }
  if (show) {
    makeSelectable(nodes, show);
  }

  const width = Math.max(bounds.width, otherBounds.width) + 2 * margin;
  const height = Math.max(bounds.height, otherBounds.height) + 2 * margin;
  const attributes = {
    class: "tree",
    role: show ? "listbox" : "group",
    "aria-label": "Operator tree",
    viewBox: `${bounds.left - (width - bounds.width) / 2} ${-margin} ${width} ${height}`,
    preserveAspectRatio: "xMidYMin",
  };
  const edges = nodes.filter((node) => node.parent).map((node) => edgeAbove(node, mostRows));
  const picture = svg("svg", attributes, ...edges, ...nodes.map((node) => node.element));
  // It fills its frame while it stays legible, and past that the frame scrolls.
  Object.assign(picture.style, {
    minWidth: `${(width * scales.least) / 16}rem`,
    minHeight: `${(height * scales.least) / 16}rem`,
    maxHeight: `${(height * scales.most) / 16}rem`,
  });
  return picture;
}
