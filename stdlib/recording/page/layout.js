
// Where each box goes, and the way of each arrow. As in package structure, a box hangs
// from one of the links to it, lists run from left to right and trees from the top down.

// forks returns how many of a box's fields can lead on to another of its type.
function forks(box) {
  const fields = (box.isArray ? [] : box.type?.Fields ?? []).filter(f => !backLinks.test(f.Name));
  const names = fields.map(f => data.Types[f.Type].Name).filter(name => name.endsWith("*" + box.type.Name));
  return names.reduce((n, name) => n + (name[0] === "*" ? 1 : 2), 0);
}

const isChild = (field, type) => data.Types[field.Type].Name === "*" + type.Name && !backLinks.test(field.Name);
const leadsOn = link => link.from.isFrame || !backLinks.test(link.name);
const joinsNodes = ({from, to}) => from.type && from.type === to.type && !from.isArray && !to.isArray;
const hanging = box => box.links.filter(link => link.to.hangs === link);

// rankLists keeps the nodes of a list in the order of their ranks, so that they stay
// while the arrows turn round, unless the arrows would be a tangle.
function rankLists({boxes, links}) {
  const rank = box => data.Ranks[box.start];
  const lists = Map.groupBy([...boxes.values()].filter(box => !box.isArray && rank(box)), box => rank(box).List);
  for (const nodes of lists.values()) {
    nodes.sort((a, b) => rank(a).Index - rank(b).Index);
    const isTangle = link => {
      const from = nodes.indexOf(link.from), to = nodes.indexOf(link.to);
      return (from < 0) !== (to < 0) || Math.abs(from - to) > 2;
    };
    if (links.filter(link => joinsNodes(link) && leadsOn(link)).some(isTangle)) continue;
    for (const node of nodes) node.ranked = nodes;
  }
}

// arrange returns the elements of all boxes but the frames. A box in the middle of a list
// or a tree stays there, even if a variable points to it.
function arrange(drawing) {
  rankLists(drawing);
  const isFromOutside = link => link.from !== link.to && !link.to.ranked?.includes(link.from);
  const inner = new Set(drawing.links.filter(link => !link.from.isFrame && leadsOn(link) && isFromOutside(link)).map(link => link.to));
  const hang = first => {
    const queue = [first];
    for (const link of queue) {
      if (link.to.isFrame || link.to.taken) continue;
      link.to.hangs = link;
      for (const box of link.to.ranked ?? [link.to]) {
        box.taken = true;
        queue.push(...box.links.filter(leadsOn));
      }
    }
  };
  for (const wanted of [l => !l.dot, l => l.from.isFrame && !inner.has(l.to), l => l.from.isFrame, l => l.from.taken]) {
    for (const link of drawing.links) if (wanted(link)) hang(link);
  }
  return groups(drawing.frames.flatMap(hanging));
}

const groups = links => links.map(link => group(link.to));

// group returns the element of a box with all that hangs from it.
function group(box) {
  const holdsChildren = box.isArray && forks(box.hangs.from) > 1;
  if (forks(box) > 1 || holdsChildren) return tree(box);
  if (forks(box) === 1) return list(box);
  if (box.isArray && box.links.length) return tree(box);
  return make("div", "beside", box.element, ...hanging(box).length ? [make("div", "under", ...groups(hanging(box)))] : []);
}

function tree(box) {
  const children = hanging(box), row = make("div", "children", ...groups(children));
  for (const link of children) link.down = true;
  // An only child shows which side it is on.
  const fields = box.type.Fields?.filter(f => isChild(f, box.type)) ?? [];
  if (children.length === 1 && fields.length === 2) row.style[children[0].name === fields[0].Name ? "paddingRight" : "paddingLeft"] = "4em";
  return children.length ? make("div", "tree", box.element, row) : box.element;
}

function list(first) {
  const nodes = first.ranked ?? [first];
  for (const node of first.ranked ? [] : nodes) nodes.push(...hanging(node).filter(link => joinsNodes(link) && leadsOn(link)).map(link => link.to));
  const upright = isPhone(); // where a list that wrapped would be a tangle
  return make("div", upright ? "list upright" : "list", ...nodes.map(node => {
    const others = hanging(node).filter(link => !nodes.includes(link.to));
    for (const link of others) link.down = !upright;
    node[upright ? "column" : "list"] = nodes;
    return make("div", upright ? "beside" : "under", node.element, ...groups(others));
  }));
}

function drawArrows(drawing) {
  const sheet = element("sheet").getBoundingClientRect(), lanes = new Map();
  const boundsOf = e => {
    const r = e.getBoundingClientRect(), left = r.left - sheet.x, top = r.top - sheet.y;
    return {left, top, right: left + r.width, bottom: top + r.height, x: left + r.width / 2, y: top + r.height / 2};
  };
  const shape = (tag, attributes) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  };
  const nextLane = list => (lanes.set(list, (lanes.get(list) ?? -1) + 1).get(list) % 4) * 0.4 + 1;
  const arrows = drawing.links.filter(link => link.dot).map(link => [link, way(link, drawing, boundsOf, nextLane)]).filter(([, found]) => found);
  element("arrows").replaceChildren(...arrows.map(([link, {from, d, tip: [x, y, dx, dy]}]) => {
    const color = link.value.k ? "#009e73" : leadsOn(link) ? "#0072b2" : "#8b95a3";
    // An arrow into the middle of a tree crosses it, and its tag or its box says as much.
    const crosses = link.to.hangs?.down && link.to.hangs !== link;
    const arrow = shape("g", {stroke: color, fill: color, opacity: crosses ? 0.25 : link.from.state === "waiting" ? 0.55 : 1});
    arrow.append(
      shape("circle", {cx: from.x, cy: from.y, r: textSize / 5}),
      shape("path", {d: `M${from.x} ${from.y}${d}L${x - 6 * dx} ${y - 6 * dy}`, fill: "none"}),
      shape("path", {d: `M${x - dx} ${y - dy}l${-8 * dx - 3.5 * dy} ${-8 * dy - 3.5 * dx}l${7 * dy} ${7 * dx}z`}));
    return arrow;
  }));
}

// way returns where an arrow starts, its path from there, and its tip with the direction there.
function way(link, drawing, boundsOf, nextLane) {
  const {to, value} = link, em = textSize;
  const isPart = !link.end && (to.isFrame || value.a > to.start || to.isArray && !value.k && data.Types[value.t ?? 0] === to.type);
  const target = link.end?.firstChild ?? (isPart && drawing.cells.get(value.a) || (to.element?.className === "array" ? to.element.caption : to.element?.tBodies[0]));
  if (!target) return null;
  const from = boundsOf(link.dot), end = boundsOf(target), firstRow = Math.min(end.top + 0.75 * em, end.y);
  const curveTo = (x, y) => `C${(from.x + x) / 2} ${from.y} ${(from.x + x) / 2} ${y} ${x} ${y}`;
  if (link.down && !link.end) {
    const x = from.x < end.left ? end.left + em / 2 : end.right - em / 2;
    return {from, d: `C${from.x} ${from.y + 1.5 * em} ${x} ${end.top - 1.5 * em} ${x} ${end.top - 8}`, tip: [x, end.top, 0, 1]};
  }
  if (link.end) {
    const edge = boundsOf(link.end.parentNode).left - 10;
    const d = edge > from.x + em ? curveTo(edge, end.y) : `C${from.x} ${(from.y + end.y) / 2 + em} ${edge - em} ${end.y - 2 * em} ${edge - 4} ${end.y - 6}Q${edge - 2} ${end.y} ${edge + 3} ${end.y}`;
    return {from, d, tip: [end.left, end.y, 1, 0]};
  }
  if (to.column && to.column[to.column.indexOf(to) - 1] === link.from && !isPart) return {from, d: "", tip: [from.x, end.top, 0, 1]};
  if (to.list && !isPart) {
    const own = boundsOf(link.from.element.tBodies[0]), apart = to.list.indexOf(to) - to.list.indexOf(link.from);
    const areNeighbours = to.list === link.from.list && Math.abs(apart) === 1 && Math.abs(own.top - end.top) < em;
    if (areNeighbours && apart > 0) return {from, d: "", tip: [end.left, from.y, 1, 0]};
    if (areNeighbours) {
      link.dot.classList.add("leftwards");
      return {from: {x: own.left, y: from.y}, d: "", tip: [end.right, from.y, -1, 0]};
    }
    if (to.list === link.from.list && end.top > own.bottom) { // on to a later line
      const y = own.bottom + em / 2;
      return {from, d: `H${own.right}q${em / 2} 0 ${em / 2} ${em / 2}V${y - em / 4}q0 ${em / 4} ${-em / 2} ${em / 4}H${end.right - em / 2}q${-em / 2} 0 ${-em / 2} ${em / 2}`, tip: [end.right - em, end.top, 0, 1]};
    }
    const edge = boundsOf(to.list[0].element).left;
    if (end.left > edge + em || from.x > edge) { // under the nodes between
      const y = end.bottom + nextLane(to.list) * em, side = Math.sign(end.x - from.x) * em / 2;
      const start = from.x < edge ? curveTo(edge, y) : `C${from.x} ${y} ${from.x} ${y} ${from.x + 2 * side} ${y}`;
      return {from, d: `${start}H${end.x - side}q${side} 0 ${side} ${-em / 2}`, tip: [end.x, end.bottom, 0, -1]};
    }
  }
  if (isPart && to.isArray) {
    return {from, d: `C${from.x + 3 * em} ${from.y} ${end.x} ${end.bottom + 4 * em} ${end.x} ${end.bottom + 8}`, tip: [end.x, end.bottom, 0, -1]};
  }
  if (end.left > from.x + em) return {from, d: curveTo(end.left - 8, firstRow), tip: [end.left, firstRow, 1, 0]};
  const turn = Math.max(from.x, end.right) + 2.5 * em;
  return {from, d: `C${turn} ${from.y} ${turn} ${firstRow} ${end.right + 8} ${firstRow}`, tip: [end.right, firstRow, -1, 0]};
}
