"use strict";
// The page of a recording. pageData in page.go describes the data. Text from the
// program only ever reaches the page as text nodes.

const element = id => document.getElementById(id);

function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

let data, at = -1, timer = 0;

// ---- Memory at the current step ----

const memory = new Map(); // each leaf's value, by its address

// Swapping a step's values with those in memory makes the step, or undoes it.
function swap(step) {
  const changes = step.m ?? [];
  for (let i = 0; i < changes.length; i += 2) {
    const old = memory.get(changes[i]);
    memory.set(changes[i], changes[i + 1]);
    changes[i + 1] = old;
  }
}

function seek(step) {
  while (at < step) swap(data.Steps[++at]);
  while (at > step) swap(data.Steps[at--]);
}

const valueAt = (address, type) => (type.Size && memory.get(address)) || type.Zero;

function overlaps(ranges = [], address, size) {
  for (let i = 0; i < ranges.length; i += 2) {
    if (ranges[i] < address + size && address < ranges[i] + ranges[i + 1]) return true;
  }
  return false;
}

function markOf(address, size) {
  const step = data.Steps[at];
  return overlaps(step.w, address, size) ? "written" : overlaps(step.r, address, size) ? "read" : "";
}

function regionOf(address) {
  let low = 0, high = data.Regions.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (data.Regions[middle][0] <= address) low = middle; else high = middle - 1;
  }
  const [start, type, count] = data.Regions[low];
  return {start, type: data.Types[type], count};
}

function variablesOf(last) {
  const list = [];
  for (let i = last; i >= 0; i = data.Variables[i].b) list.unshift(data.Variables[i]);
  return list;
}

// stackAt returns the step at which each call in progress is, outermost first.
function stackAt(step) {
  const stack = [step];
  for (let call = data.Calls[step.c]; call.c >= 0; call = data.Calls[call.c]) stack.push(data.Steps[call.f]);
  return stack.reverse();
}

// ---- One step's memory as boxes and arrows ----

const most = {frames: 12, objects: 200, entries: 40, elements: 32, window: 16};
const backLinks = /^(prev|previous|parent|par|back)$/i;

// lastUsed returns the indexes of the elements that the latest step to use an array did.
function lastUsed(arrays, size, count) {
  for (let i = at; i >= Math.max(at - 60, 0); i--) {
    const ranges = (data.Steps[i].w ?? []).concat(data.Steps[i].r ?? []).slice(0, 200), used = [];
    for (let k = 0; k < ranges.length; k += 2) {
      const start = arrays.find(start => start <= ranges[k] && ranges[k] < start + size * count);
      if (start) used.push(Math.floor((ranges[k] - start) / size));
    }
    if (used.length) return used.slice(0, most.window);
  }
  return [];
}

// shownOf returns the indexes to show of some arrays that are alike, with -1 for a gap.
function shownOf(arrays, size, count, also = []) {
  if (count <= most.elements) return [...Array(count).keys()];
  const used = lastUsed(arrays, size, count), half = most.window / 2;
  const first = Math.max(0, Math.min(Math.floor(Math.max(0, ...used) / half) * half - half, count - most.window));
  const shown = new Set([0, count - 1, ...used, ...also, ...[...Array(most.window).keys()].map(i => first + i)]);
  return [...shown].sort((a, b) => a - b).flatMap((index, i, all) => i > 0 && index > all[i - 1] + 1 ? [-1, index] : [index]);
}

// A Drawing first makes a box for each thing that the frames lead to, and then
// chooses where each goes.
class Drawing {
  boxes = new Map();  // by region, map or closure
  queue = [];
  links = [];         // {from: box, dot, value, name, to: box}
  cells = new Map();  // by address
  framed = [];        // the variables that the frames show

  constructor() {
    const step = data.Steps[at], stack = stackAt(step), hidden = stack.length - most.frames;
    if (hidden > 0) stack.splice(1, hidden);
    const globals = new Map(data.Globals.filter(([, since]) => since <= at).map(([v]) => [data.Variables[v].n, data.Variables[v]]));
    const frames = [{name: "globals", variables: [...globals.values()], optional: true}];
    for (const s of stack) {
      const call = data.Calls[s.c], results = s === step && s.e ? variablesOf(call.v) : [];
      const title = s === stack[1] && hidden > 0 ? `${call.n}, after ${hidden} more` : call.n || "cell";
      frames.push({name: title, variables: variablesOf(s.v).concat(results), results, optional: !call.n});
    }
    for (const frame of frames) {
      frame.variables = frame.variables.filter(v => !v.c || !this.inFrame(v.a));
      this.framed.push(...frame.variables);
    }
    this.frames = frames.filter(frame => frame.variables.length || !frame.optional).map(frame => this.frame(frame));
    for (const fill of this.queue) fill();
    this.mergeTables();
    for (const box of this.boxes.values()) box.addBars?.();
  }

  inFrame(address) {
    return this.framed.find(v => v.a <= address && address < v.a + data.Types[v.t].Size);
  }

  frame({name, variables, results}) {
    const box = {isFrame: true, links: []};
    box.element = this.record(box, name, variables.map(v => [v.n, v.a, data.Types[v.t]]));
    box.element.classList.add("frame");
    for (const v of results ?? []) this.cells.get(v.a)?.classList.add("written");
    return box;
  }

  record(box, title, rows) {
    const body = make("tbody");
    const add = (name, address, type) => {
      if (type?.Fields && !this.isShort(type)) {
        for (const f of type.Fields) add(name ? `${name}.${f.Name}` : f.Name, address + f.Offset, data.Types[f.Type]);
      } else {
        body.append(make("tr", "", make("th", "", name), type ? this.cell(box, name, address, type) : make("td", "nil", address)));
      }
    };
    for (const row of rows) add(...row);
    if (!rows.length) body.append(make("tr", "", make("td", "", " ")));
    return make("table", "record", make("caption", "", title), body);
  }

  isShort(type) {
    return type.Fields.length <= 3 && type.Fields.every(f => ["0", "false"].includes(data.Types[f.Type].Zero));
  }

  cell(box, name, address, type) {
    const cell = make("td", "cell");
    if (type.Len) {
      cell.append(this.array(box, name, address, data.Types[type.Elem], type.Len, ""));
      return cell;
    }
    if (type.Fields && !this.isShort(type)) {
      cell.append(this.record(box, "", [["", address, type]]));
      return cell;
    }
    const value = type.Fields ? `{${type.Fields.map(f => valueAt(address + f.Offset, data.Types[f.Type])).join(" ")}}` : valueAt(address, type);
    cell.className += " " + markOf(address, type.Size || 1) + (value === "nil" ? " nil" : "");
    this.cells.set(address, cell);
    if (typeof value === "string") {
      cell.append(value);
    } else if (value.d) {
      cell.append(Object.assign(make("img"), {alt: value.x, src: "data:image/svg+xml," + encodeURIComponent(data.Drawings[value.d - 1]), onload: () => this.drawArrows()}));
    } else {
      this.link(box, name, cell, value, address);
    }
    return cell;
  }

  link(from, name, cell, value, address) {
    if (value.k) cell.append(`len ${value.n ?? 0} cap ${value.k}`);
    let to;
    if (value.f) {
      const closure = data.Closures[value.f - 1], captured = closure.Variables.map(v => data.Variables[v]).filter(v => v.a !== address);
      const own = captured.filter(v => !this.inFrame(v.a)), shared = captured.filter(v => this.inFrame(v.a)).map(v => v.n).join(", ");
      if (!own.length) return cell.append(shared ? "func using " + shared : closure.Name);
      const rows = own.map(v => [v.n, v.a, data.Types[v.t]]).concat(shared ? [["also uses", shared]] : []);
      to = this.box("f" + value.f, box => this.record(box, closure.Name, rows));
    } else if (value.m) {
      to = this.box("m" + value.m, box => this.map(box, data.Maps[value.m - 1]));
    } else {
      to = this.inFrame(value.a) ? {isFrame: true} : this.region(value);
    }
    if (!to) return cell.append(" ...");
    const link = {from, to, name, value, dot: make("span", value.k ? "dot slice" : "dot")};
    cell.append(link.dot);
    this.links.push(link);
    from.links.push(link);
  }

  box(key, draw) {
    if (!this.boxes.has(key) && this.boxes.size < most.objects) {
      const box = {links: []};
      this.boxes.set(key, box);
      this.queue.push(() => box.element = draw(box));
    }
    return this.boxes.get(key);
  }

  region(value) {
    let {start, type, count} = regionOf(value.a);
    const isArray = count > 1 || type.Len || value.k && data.Types[value.t ?? 0] === type;
    if (count === 1 && type.Len && !(value.k && data.Types[value.t ?? 0] === type)) [type, count] = [data.Types[type.Elem], type.Len];
    return this.box(start, box => {
      Object.assign(box, {start, type, count, isArray});
      if (isArray) return this.array(box, "", start, type, count, `[${count}]${type.Name}`);
      return this.record(box, type.Name, type.Fields?.map(f => [f.Name, start + f.Offset, data.Types[f.Type]]) ?? [["", start, type]]);
    });
  }

  map(box, {Name, Elem, Entries}) {
    const type = data.Types[Elem], present = Entries.filter(e => memory.get(e.Present) === "true");
    const shown = present.filter((e, i) => i < most.entries || markOf(e.Value || e.Present, 1)).slice(0, 2 * most.entries);
    const rest = present.length > shown.length ? [["...", `${present.length - shown.length} more`]] : [];
    return this.record(box, Name, shown.map(e => [e.Key, e.Value, type]).concat(rest));
  }

  // array draws a row of elements, or a table if those are arrays themselves.
  array(box, name, start, type, count, title) {
    if (type.Len && data.Types[type.Elem].Zero) {
      const rows = shownOf([start], type.Size, count).map(i => i < 0 ? null : {index: i, start: start + i * type.Size, count: type.Len});
      return this.table(box, title, rows, data.Types[type.Elem]);
    }
    const windows = () => this.links.filter(l => l.value.k && data.Types[l.value.t ?? 0] === type && start <= l.value.a && l.value.a < start + count * type.Size);
    const indexOf = link => (link.value.a - start) / type.Size;
    const shown = shownOf([start], type.Size, count, windows().flatMap(l => [indexOf(l), indexOf(l) + Math.max((l.value.n ?? 0) - 1, 0)]));
    const body = make("tbody", "",
      make("tr", "", ...shown.map(i => i < 0 ? make("td", "nil", "...") : this.cell(box, `${name}[${i}]`, start + i * type.Size, type))),
      make("tr", "", ...shown.map(i => make("th", "", i < 0 ? "" : i))));
    const earlier = box.addBars;
    box.addBars = () => {
      earlier?.();
      for (const link of windows().slice(0, 12).reverse()) {
        const columns = end => shown.filter((i, k) => (i < 0 ? shown[k - 1] + 1 : i) < indexOf(link) + end).length;
        const spans = [["", columns(0)], ["bar", columns(link.value.n ?? 0) - columns(0)], ["bar spare", columns(link.value.k) - columns(link.value.n ?? 0)]];
        const cells = spans.filter(([, span]) => span).map(([kind, colSpan]) => Object.assign(make("td", kind), {colSpan}));
        link.end = cells.find(cell => cell.className);
        link.end?.append(link.name);
        body.prepend(make("tr", "", ...cells));
      }
    };
    return make("table", "array", make("caption", "", title), body);
  }

  table(box, title, rows, type) {
    const real = rows.filter(Boolean), shown = shownOf(real.map(row => row.start), type.Size, Math.max(...real.map(row => row.count)));
    const cell = (row, i) => i >= (row?.count ?? Infinity) ? make("td") : !row || i < 0 ? make("td", "nil", "...") : this.cell(box, `[${row.index}][${i}]`, row.start + i * type.Size, type);
    return make("table", "array", make("caption", "", title), make("tbody", "",
      make("tr", "", make("th"), ...shown.map(i => make("th", "", i < 0 ? "" : i))),
      ...rows.map(row => make("tr", "", make("th", "", row?.index ?? ""), ...shown.map(i => cell(row, i))))));
  }

  // mergeTables draws a slice of slices as one table, unless that would hide sharing.
  mergeTables() {
    const arrivals = Map.groupBy(this.links, link => link.to);
    for (const box of [...this.boxes.values()]) {
      const isRow = ({to, value}) => value.k && to.isArray && !to.links.length && !to.type.Len && value.a === to.start && arrivals.get(to).length === 1;
      const views = arrivals.get(box) ?? [], length = views[0]?.value.n ?? box.count;
      if (!box.isArray || !box.type.Zero || !box.links.length || !box.links.every(isRow) || views.some(l => l.value.a !== box.start || (l.value.n ?? box.count) !== length)) continue;
      const rows = shownOf([box.start], box.type.Size, length).map(index => {
        const value = index >= 0 && valueAt(box.start + index * box.type.Size, box.type);
        return value && {index, start: value.a ?? 0, count: value.n ?? 0};
      });
      const type = box.links[0].to.type;
      for (const link of box.links) this.boxes.delete(link.to.start);
      this.links = this.links.filter(link => link.from !== box);
      Object.assign(box, {links: [], addBars: null});
      box.element = this.table(box, `[${box.count}]${box.type.Name}`, rows, type);
    }
  }

  // arrange hangs each box from one of the slots that point to it. A box in the middle
  // of a list or a tree stays there, even if a variable points to it.
  arrange() {
    const onwards = link => !backLinks.test(link.name) || link.from.isFrame;
    const inner = new Set(this.links.filter(l => !l.from.isFrame && l.from !== l.to && onwards(l)).map(l => l.to));
    const take = link => !link.to.isFrame && !link.to.hangs && (link.to.hangs = link);
    const spread = box => {
      const queue = [box];
      for (const each of queue) queue.push(...each.links.filter(l => onwards(l) && take(l)).map(l => l.to));
    };
    for (const wanted of [l => l.from.isFrame && !inner.has(l.to), l => l.from.isFrame, l => l.from.hangs]) {
      for (const link of this.links) if (wanted(link) && take(link)) spread(link.to);
    }
    return this.frames.map(frame => this.group(frame));
  }

  // forks returns how many of a box's fields can lead on to another of its type.
  forks(box) {
    const names = (box.isArray ? [] : box.type?.Fields ?? []).filter(f => !backLinks.test(f.Name)).map(f => data.Types[f.Type].Name);
    return names.filter(name => name.endsWith("*" + box.type.Name)).reduce((n, name) => n + (name[0] === "*" ? 1 : 2), 0);
  }

  group(box) {
    const hanging = each => each.links.filter(link => link.to.hangs === link);
    const groups = links => links.map(link => this.group(link.to));
    const isKids = box.isArray && box.hangs && this.forks(box.hangs.from) > 1;
    if (this.forks(box) > 1 || isKids) {
      const children = hanging(box);
      for (const link of children) link.down = true;
      const row = make("div", "children", ...groups(children));
      // An only child shows which side it is on.
      const fields = box.type.Fields?.filter(f => data.Types[f.Type].Name === "*" + box.type.Name && !backLinks.test(f.Name)) ?? [];
      if (children.length === 1 && fields.length === 2) row.style[children[0].name === fields[0].Name ? "paddingRight" : "paddingLeft"] = "4em";
      return children.length ? make("div", "tree", box.element, row) : box.element;
    }
    if (this.forks(box) === 1) {
      const list = make("div", "list");
      for (let node = box; node;) {
        const next = hanging(node).find(link => link.to.type === box.type && !link.to.isArray);
        list.append(make("div", "under", node.element, ...groups(hanging(node).filter(link => link !== next))));
        node = next?.to;
      }
      return list;
    }
    return make("div", "beside", box.element, make("div", "under", ...groups(hanging(box))));
  }

  drawArrows() {
    if (this !== drawing) return;
    const sheet = element("sheet").getBoundingClientRect();
    const shape = (d, color, fill) => {
      const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
      for (const [name, value] of Object.entries({d, stroke: color, fill})) path.setAttribute(name, value);
      return path;
    };
    element("arrows").replaceChildren(...this.links.flatMap(link => {
      const {to, value} = link, isPart = to.isFrame || value.a > to.start || to.isArray && !value.k && data.Types[value.t ?? 0] === to.type;
      const target = link.end ?? (isPart && this.cells.get(value.a) || to.element?.tBodies[0]);
      if (!target) return [];
      const dot = link.dot.getBoundingClientRect(), end = target.getBoundingClientRect();
      const x0 = dot.x + dot.width / 2 - sheet.x, y0 = dot.y + dot.height / 2 - sheet.y;
      const left = end.left - sheet.x, right = end.right - sheet.x, top = end.top - sheet.y, bottom = end.bottom - sheet.y;
      // It ends at x, y, heading along dx, dy.
      const side = link.end ? bottom - 2 : Math.min(top + 11, bottom);
      const [x, y, dx, dy] = link.down ? [(left + right) / 2 + 12, top, 0, 1]
        : isPart && to.isArray && !link.end ? [(left + right) / 2, top, 0, 1]
        : left > x0 + 70 && !link.end && link.from.isFrame && to.hangs !== link && y0 < bottom + 60 && y0 > top - 30 ? [left + 14, bottom, 0, -1]
        : left > x0 || link.end ? [left, side, 1, 0]
        : right < x0 - 30 && top > y0 + 10 ? [left + 12, top, 0, 1] : [right, side, -1, 0];
      const bend = Math.min(60, 16 + Math.hypot(x - x0, y - y0) / 4), color = value.k ? "#009e73" : backLinks.test(link.name) && !link.from.isFrame ? "#8b95a3" : "#0072b2";
      const [sx, sy] = link.down ? [0, bend / 2] : [x < x0 - 30 && !link.from.isFrame ? 0 : bend, x < x0 - 30 && !link.from.isFrame ? bend : 0];
      return [
        shape(`M${x0} ${y0}C${x0 + sx} ${y0 + sy} ${x - dx * bend} ${y - dy * bend} ${x - dx * 6} ${y - dy * 6}`, color, "none"),
        shape(`M${x} ${y}l${-8 * dx - 3.5 * dy} ${-8 * dy - 3.5 * dx}l${7 * dy} ${7 * dx}z`, color, color),
      ];
    }));
  }
}

let drawing;

function showMemory() {
  drawing = new Drawing();
  element("objects").replaceChildren(...drawing.arrange());
  drawing.drawArrows();
  const marked = [...element("objects").querySelectorAll(".written")].at(-1) ?? drawing.frames.at(-1)?.element.caption;
  marked?.scrollIntoView({block: "nearest", inline: "nearest"});
}

// ---- The source, the call tree and the output ----

const siteKey = site => `${site.File}:${site.Line}`;
let shownFile, lines = new Map();

function showSource() {
  const step = data.Steps[at], {File} = data.Sites[step.l];
  if (File !== shownFile) {
    element("file").textContent = shownFile = File;
    lines = new Map(data.Source.filter(line => line.File === File).map((line, i, all) => {
      const row = make("div", "line", make("b", "", line.Line), line.Text);
      row.classList.toggle("gap", i > 0 && line.Line > all[i - 1].Line + 1);
      row.onclick = event => goToLine(line, event.shiftKey ? -1 : 1);
      return [siteKey(line), row];
    }));
    element("source").replaceChildren(...lines.values());
  }
  for (const row of element("source").querySelectorAll(".now, .waiting")) row.classList.remove("now", "waiting");
  for (const site of new Set(stackAt(step).map(s => s.l))) lines.get(siteKey(data.Sites[site]))?.classList.add(site === step.l ? "now" : "waiting");
  element("source").querySelector(".now")?.scrollIntoView({block: "nearest"});
}

const roots = [], opened = new Map(); // by the user

function buildTree() {
  for (const call of data.Calls) {
    Object.assign(call, {children: [], inside: 0, depth: call.c < 0 ? 0 : data.Calls[call.c].depth + 1});
    const siblings = call.c >= 0 && data.Calls[call.c].n ? data.Calls[call.c].children : roots;
    if (call.n) call.index = siblings.push(call) - 1;
  }
  for (const call of data.Calls.toReversed()) if (call.c >= 0) data.Calls[call.c].inside += call.inside + 1;
}

// showCalls opens the calls in progress, and all of a small tree. Of many calls side
// by side, or one within another, it shows those near the current step.
function showCalls() {
  const stack = stackAt(data.Steps[at]).map(s => data.Calls[s.c]), active = new Set(stack), rows = [], around = 40;
  const gap = (n, indent, call) => rows.push(Object.assign(make("div", "call later", `${indent}  ${n} more`), {onclick: () => go(call.s)}));
  const add = (calls, indent) => {
    const near = Math.max(calls.findLastIndex(call => call.s <= at), 0), reach = rows.length > 300 ? 1 : around;
    const first = Math.max(near - reach, 0), end = Math.min(near + reach + 1, calls.length);
    if (first > 0) gap(first, indent, calls[first - 1]);
    for (const call of calls.slice(first, end)) {
      const open = opened.get(call) ?? (active.has(call) || data.Calls.length <= 100);
      const fold = make("button", "", call.children.length ? open ? "\u25be" : "\u25b8" : "");
      fold.onclick = event => { event.stopPropagation(); opened.set(call, !open); showCalls(); };
      const state = call === stack.at(-1) ? "now" : active.has(call) ? "waiting" : call.s > at ? "later" : "";
      const row = make("div", "call " + state, indent, fold, call.t, call.r ? make("mark", "", "repeat") : "", !open && call.inside ? `  (${call.inside} inside)` : "");
      row.onclick = () => go(call.s);
      rows.push(row);
      if (open) add(call.children, indent + "  ");
    }
    if (end < calls.length) gap(calls.length - end, indent, calls[end]);
  };
  const top = stack.at(-around);
  if (top && top.depth > 1) gap(top.depth, "", data.Calls[top.c]);
  add(top && top.depth > 1 ? [top] : roots, "");
  element("calls").replaceChildren(...rows);
}

function showOutput() {
  const end = data.Steps[at].o ?? 0, before = Math.max(data.Steps[at - 1]?.o ?? 0, end - 20000);
  const text = (from, to) => new TextDecoder().decode(data.Output.subarray(Math.max(from, 0), to));
  element("output").replaceChildren(text(before - 4000, before), make("span", "written", text(before, end)));
  element("output").scrollTop = element("output").scrollHeight;
}

// ---- Moving ----

function show(step) {
  seek(Math.max(0, Math.min(data.Steps.length - 1, step)));
  const now = data.Steps[at];
  element("caption").textContent = `${siteKey(data.Sites[now.l])}\u00a0 ${now.t ?? ""}`;
  element("counter").textContent = `Step ${at + 1} of ${data.Steps.length}`;
  element("slider").value = at;
  showSource();
  showCalls();
  element("calls").querySelector(".now")?.scrollIntoView({block: "nearest"});
  showOutput();
  showMemory();
}

function pause() {
  clearInterval(timer);
  timer = 0;
  element("play").textContent = "Play";
}

function go(step) {
  pause();
  show(step);
}

function toggle() {
  if (timer) return pause();
  show(at === data.Steps.length - 1 ? 0 : at + 1);
  element("play").textContent = "Pause";
  timer = setInterval(() => at === data.Steps.length - 1 ? pause() : show(at + 1), Math.max(60, Math.min(800, 60000 / data.Steps.length)));
}

// find returns the nearest step in a direction that passes a test, or -1.
function find(direction, test) {
  for (let i = at + direction; data.Steps[i]; i += direction) if (test(data.Steps[i])) return i;
  return -1;
}

// goOver goes to the nearest step of a call in progress, leaving out so many of the innermost.
function goOver(direction, skipped) {
  const stack = stackAt(data.Steps[at]), calls = new Set(stack.slice(0, stack.length - skipped).map(s => s.c));
  const found = find(direction, step => calls.has(step.c));
  go(found >= 0 ? found : direction * Infinity);
}

function goToLine(line, direction) {
  const site = data.Sites.findIndex(site => siteKey(site) === siteKey(line));
  const found = find(direction, step => step.l === site && !step.u);
  if (found >= 0) return go(found);
  element("caption").textContent = `Line ${line.Line} ` + (site < 0 ? "never runs." : direction > 0 ? "does not run again." : "has not run before.");
}

const keys = {
  ArrowRight: () => go(at + 1), PageDown: () => go(at + 1), ArrowLeft: () => go(at - 1), PageUp: () => go(at - 1),
  ArrowDown: () => goOver(1, 0), ArrowUp: () => goOver(-1, 0), o: () => goOver(1, 1),
  Home: () => go(0), End: () => go(Infinity), " ": toggle,
};

function listen() {
  document.addEventListener("keydown", event => {
    const action = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === " " && event.target instanceof HTMLButtonElement) return; // it presses the button
    event.preventDefault();
    action();
  });
  for (const [id, action] of [["play", toggle], ["back", keys.ArrowLeft], ["next", keys.ArrowRight], ["over", keys.ArrowDown], ["out", keys.o]]) {
    element(id).onclick = event => { action(); if (event.detail) event.target.blur(); };
  }
  element("slider").max = data.Steps.length - 1;
  element("slider").oninput = event => go(Number(event.target.value));
  window.onresize = () => drawing.drawArrows();
  // page.html#7 opens at the seventh step.
  window.onhashchange = () => go((parseInt(location.hash.slice(1)) || data.Opening || 1) - 1);
  window.onhashchange();
}

const bytesOf = base64 => Uint8Array.from(atob(base64), c => c.charCodeAt(0));

async function start() {
  data = await new Response(new Blob([bytesOf(element("data").textContent)]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  data.Output = bytesOf(data.Output ?? "");
  for (const list of ["Globals", "Calls", "Steps", "Source"]) data[list] ??= [];
  element("note").textContent = data.Note;
  buildTree();
  if (data.Steps.length) listen(); else element("caption").textContent = "No statement ran.";
}

const started = start();
