// Where the boxes of a tree go. A node has a `width`, a `height` and `children`.

const gapAcross = 22;
const gapDown = 36;

/** For each level of a subtree, how far it reaches to the left and the right of its root's centre. */
function outlineOf(node) {
  const below = [];
  for (const child of node.children) {
    const outline = outlineOf(child);
    const clearances = outline.slice(0, below.length).map(({ left }, level) => below[level].right + gapAcross - left);
    child.offset = Math.max(0, ...clearances);
    outline.forEach(({ left, right }, level) => {
      below[level] = { left: below[level]?.left ?? left + child.offset, right: right + child.offset };
    });
  }
  const middle = (node.children.at(-1)?.offset ?? 0) / 2;
  for (const child of node.children) {
    child.offset -= middle;
  }
  const own = { left: -node.width / 2, right: node.width / 2 };
  return [own, ...below.map(({ left, right }) => ({ left: left - middle, right: right - middle }))];
}

/** Sets the `x` of each node's centre and the `y` of its top, with subtrees as close as they fit. Gives the bounds. */
export function layOut(root) {
  const outline = outlineOf(root);
  let top = 0;
  root.x = 0;
  for (let level = [root]; level.length > 0; level = level.flatMap((node) => node.children)) {
    for (const node of level) {
      node.y = top;
      for (const child of node.children) {
        child.x = node.x + child.offset;
      }
    }
    top += Math.max(...level.map((node) => node.height)) + gapDown;
  }
  const left = Math.min(...outline.map((reach) => reach.left));
  const right = Math.max(...outline.map((reach) => reach.right));
  return { left, width: right - left, height: top - gapDown };
}
