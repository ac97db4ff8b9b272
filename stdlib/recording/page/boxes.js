
// A box for each call in progress, and for each thing that their variables lead to.

const most = {frames: 12, objects: 200, entries: 40, bars: 12};

// How much of an array is shown: all up to some length, or else a window. showMemory
// takes the first of these that fits.
const details = [{whole: 32, window: 12}, {whole: 20, window: 8}, {whole: 12, window: 4}];
let detail = details[0];

const backLinks = /^(prev|previous|parent|par|back)$/i;

// lastUsed returns the indexes of the elements that the latest step to use an array did.
function lastUsed(arrays, size, count) {
  for (let i = at; i >= Math.max(at - 60, 0); i--) {
    const ranges = (data.Steps[i].w ?? []).concat(data.Steps[i].r ?? []).slice(0, 200), used = [];
    for (let k = 0; k < ranges.length; k += 2) {
      const start = arrays.find(start => start <= ranges[k] && ranges[k] < start + size * count);
      if (start) used.push(Math.floor((ranges[k] - start) / size));
    }
    if (used.length) return used.slice(0, detail.window);
  }
  return [];
}

const upTo = n => [...Array(n).keys()];

// shownOf returns the indexes to show of some arrays that are alike, with -1 for a gap.
function shownOf(arrays, size, count, also = []) {
  if (count <= detail.whole) return upTo(count);
  const used = lastUsed(arrays, size, count), half = detail.window / 2;
  const first = Math.max(0, Math.min(Math.floor(Math.max(0, ...used) / half) * half - half, count - detail.window));
  const shown = new Set([0, count - 1, ...used, ...also, ...upTo(detail.window).map(i => first + i)]);
  return [...shown].sort((a, b) => a - b).flatMap((index, i, all) => i > 0 && index > all[i - 1] + 1 ? [-1, index] : [index]);
}

// reword makes the cells of an array look like the board or the text that they are.
function reword(table, type) {
  const cells = [...table.querySelectorAll(".cell")], codes = cells.map(cell => Number(cell.textContent)).filter(Boolean);
  const isText = codes.every(code => code >= 32 && code <= 126) &&
    (type.Kind === "uint8" || type.Kind === "int32" && /[a-z]/i.test(String.fromCharCode(...codes)));
  for (const cell of cells) {
    if (cell.textContent === "0" || cell.textContent === "false") cell.classList.add("zero");
    else if (isText) cell.textContent = `'${String.fromCharCode(cell.textContent)}'`;
    else if (cell.textContent === "true") cell.classList.add("true");
  }
  return table;
}

// A link is a pointer, a slice, a map or a closure: {from: box, to: box, name, value, dot}.
// One with no dot is an array variable, whose elements have a box of their own.
class Boxes {
  boxes = new Map();  // by region, map or closure
  queue = [];         // of what fills them, nearest first
  links = [];
  cells = new Map();  // by address
  framed = [];        // the variables that the frames show

  constructor() {
    const step = data.Steps[at], stack = stackAt(step), hidden = stack.length - most.frames;
    if (hidden > 0) stack.splice(1, hidden);
    const globals = new Map(data.Globals.filter(([, since]) => since <= at).map(([v]) => [data.Variables[v].n, data.Variables[v]]));
    const frames = [{name: "globals", variables: [...globals.values()], optional: true}];
    for (const s of stack) {
      const call = data.Calls[s.c], results = s === step && s.e ? variablesOf(call.v) : [];
      const name = s === stack[1] && hidden > 0 ? `${call.n}, after ${hidden} more` : call.n || "cell";
      frames.push({name, variables: variablesOf(s.v).concat(results), results, closure: data.Variables[call.k], optional: !call.n, state: s === step ? "now" : "waiting"});
    }
    for (const frame of frames) {
      frame.variables = frame.variables.filter(v => !v.c || !this.inFrame(v.a));
      // What a call has captured from one that has returned is in the box of its closure.
      if (frame.closure && frame.variables.some(v => v.c)) frame.variables = [frame.closure, ...frame.variables.filter(v => !v.c)];
      this.framed.push(...frame.variables);
    }
    this.frames = frames.filter(frame => frame.variables.length || !frame.optional).map(frame => this.frame(frame));
    for (const fill of this.queue) fill();
    this.mergeTables();
    for (const box of [...this.frames, ...this.boxes.values()]) box.addBars?.();
    this.addTags();
  }

  inFrame(address) {
    return this.framed.find(v => v.a <= address && address < v.a + data.Types[v.t].Size);
  }

  frame({name, variables, results, state}) {
    const box = {isFrame: true, state, links: []};
    box.element = this.record(box, name, variables.map(v => {
      const type = data.Types[v.t], to = type.Len && this.region({a: v.a}, v.n);
      if (!to) return [v.n, v.a, type];
      this.addLink({from: box, to, name: v.n, value: {a: v.a}});
      return [v.n, type.Name];
    }));
    box.element.classList.add("frame", state ?? "globals");
    for (const v of results ?? []) this.cells.get(v.a)?.classList.add("written");
    return box;
  }

  // A row is a name with an address and a type, or a name with a remark.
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
    return make("table", "record", make("caption", "", title), body);
  }

  isShort(type) {
    return type.Fields.length <= 3 && type.Fields.every(f => ["0", "false"].includes(data.Types[f.Type].Zero));
  }

  cell(box, name, address, type) {
    if (type.Len) return make("td", "holder", this.array(box, name, address, data.Types[type.Elem], type.Len, ""));
    if (type.Fields && !this.isShort(type)) return make("td", "holder", this.record(box, "", [[name, address, type]]));
    const value = type.Fields ? `{${type.Fields.map(f => valueAt(address + f.Offset, data.Types[f.Type])).join(" ")}}` : valueAt(address, type);
    const cell = make("td", `cell ${markOf(address, type.Size || 1)} ${value === "nil" ? "nil" : ""}`);
    this.cells.set(address, cell);
    if (typeof value === "string") {
      cell.append(value);
    } else if (value.d) {
      const [width, height] = data.Drawings[value.d - 1].match(/viewBox="0 0 (\S+) (\S+)"/).slice(1);
      const src = "data:image/svg+xml," + encodeURIComponent(data.Drawings[value.d - 1]);
      const picture = Object.assign(make("img"), {alt: value.x, src});
      Object.assign(picture.style, {width: Math.min(width / 30, 26) + "em", aspectRatio: width / height});
      cell.append(picture);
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
      const variable = this.inFrame(value.a);
      to = variable && !data.Types[variable.t].Len ? {isFrame: true} : this.region(value);
    }
    if (!to) return cell.append(" ...");
    const dot = make("span", value.k ? "dot slice" : "dot");
    cell.append(dot);
    this.addLink({from, to, name, value, dot});
  }

  addLink(link) {
    this.links.push(link);
    link.from.links.push(link);
  }

  box(key, draw) {
    if (!this.boxes.has(key) && this.boxes.size < most.objects) {
      const box = {links: []};
      this.boxes.set(key, box);
      this.queue.push(() => box.element = draw(box));
    }
    return this.boxes.get(key);
  }

  // region returns the box of what a pointer or a slice leads into.
  region(value, title) {
    let {start, type, count} = regionOf(value.a);
    const isSliceOfType = value.k && data.Types[value.t ?? 0] === type, isArray = count > 1 || type.Len || isSliceOfType;
    if (count === 1 && type.Len && !isSliceOfType) [type, count] = [data.Types[type.Elem], type.Len];
    return this.box(start, box => {
      Object.assign(box, {start, type, count, isArray, title: title ?? `[${count}]${type.Name}`});
      if (isArray) return this.array(box, "", start, type, count, box.title);
      if (forks(box) > 1) return this.treeNode(box);
      return this.record(box, type.Name, type.Fields?.map(f => [f.Name, start + f.Offset, data.Types[f.Type]]) ?? [["", start, type]]);
    });
  }

  // treeNode draws a small box, with the pointers to its children along the bottom.
  treeNode(box) {
    const [children, own] = [true, false].map(wanted => box.type.Fields.filter(f => isChild(f, box.type) === wanted));
    const table = this.record(box, "", own.map(f => [f.Name, box.start + f.Offset, data.Types[f.Type]]));
    const cells = children.map(f => Object.assign(this.cell(box, f.Name, box.start + f.Offset, data.Types[f.Type]), {title: f.Name}));
    if (cells.length) table.tBodies[0].append(make("tr", "", Object.assign(make("td", "kids", make("div", "", ...cells)), {colSpan: 2})));
    table.caption.append("\u00a0");
    table.title = box.type.Name;
    return table;
  }

  map(box, {Name, Elem, Entries}) {
    const type = data.Types[Elem], present = Entries.filter(e => memory.get(e.Present) === "true");
    const shown = present.filter((e, i) => i < most.entries || markOf(e.Value || e.Present, 1)).slice(0, 2 * most.entries);
    Object.assign(box, {title: Name, rows: type.Kind === "slice" && present.length === shown.length && shown.map(e => [e.Key, valueAt(e.Value, type)])});
    const rest = present.length > shown.length ? [["...", `${present.length - shown.length} more`]] : [];
    return this.record(box, Name, present.length ? shown.map(e => [e.Key, e.Value, type]).concat(rest) : [["", "empty"]]);
  }

  // array draws a column for each element, or a table if those are arrays themselves.
  array(box, name, start, type, count, title) {
    if (type.Len && data.Types[type.Elem].Zero) {
      const rows = shownOf([start], type.Size, count).map(i => i < 0 ? null : {index: i, start: start + i * type.Size, count: type.Len});
      return this.table(box, title, rows, data.Types[type.Elem]);
    }
    const slices = () => this.links.filter(l => l.value.k && data.Types[l.value.t ?? 0] === type && start <= l.value.a && l.value.a < start + count * type.Size);
    const indexOf = link => (link.value.a - start) / type.Size;
    const shown = shownOf([start], type.Size, count, slices().flatMap(l => [indexOf(l), indexOf(l) + Math.max((l.value.n ?? 0) - 1, 0)]));
    const parts = type.Fields?.map(f => ({...f, type: data.Types[f.Type]})) ?? [{Name: "", Offset: 0, type}];
    const cell = (i, part) => i < 0 ? make("td", "nil", "...") : this.cell(box, `${name}[${i}]`, start + i * type.Size + part.Offset, part.type);
    const body = make("tbody", "",
      ...parts.map(part => make("tr", "", ...shown.map(i => cell(i, part)), make("th", "name", part.Name))),
      make("tr", "", ...shown.map(i => make("th", "", i < 0 ? "" : i))));
    const earlier = box.addBars;
    box.addBars = () => {
      earlier?.();
      const bars = Map.groupBy(slices(), ({value}) => [value.a, value.n, value.k].join());
      body.prepend(...[...bars.values()].slice(0, most.bars).map(links => this.bar(links, shown, indexOf(links[0]))));
    };
    return reword(make("table", "array", make("caption", "", title), body), type);
  }

  // bar draws the window of some slices that are alike, with their own indexes if
  // those are not the array's.
  bar(links, shown, first) {
    const {n = 0, k} = links[0].value;
    const cells = shown.map((i, column) => {
      const own = (i < 0 ? shown[column - 1] + 1 : i) - first;
      if (own < 0 || own >= k) return make("td");
      return own < n ? make("td", "bar", make("div", "", first > 0 && i >= 0 ? own : "")) : make("td", "bar spare", make("div"));
    });
    for (const link of links) link.end = cells.find(cell => cell.className);
    return make("tr", "", ...cells, make("th", "name slice", [...new Set(links.map(link => link.name))].join(", ")));
  }

  table(box, title, rows, type) {
    const real = rows.filter(Boolean), shown = shownOf(real.map(row => row.start), type.Size, Math.max(...real.map(row => row.count)));
    const cell = (row, i) => {
      if (row && i >= row.count) return make("td");
      return !row || i < 0 ? make("td", "nil", "...") : this.cell(box, `[${row.index}][${i}]`, row.start + i * type.Size, type);
    };
    return reword(make("table", "array", make("caption", "", title), make("tbody", "",
      make("tr", "", make("th"), ...shown.map(i => make("th", "", i < 0 ? "" : i))),
      ...rows.map(row => make("tr", "", make("th", "", row?.index ?? ""), ...shown.map(i => cell(row, i)))))), type);
  }

  // mergeTables draws a slice or a map of slices as one table, unless that would hide sharing.
  mergeTables() {
    const arrivals = Map.groupBy(this.links, link => link.to);
    const isRow = ({to, value}) => value.k && to.isArray && to.type.Zero && !to.links.length && value.a === to.start && arrivals.get(to).length === 1;
    for (const box of [...this.boxes.values()]) {
      const views = arrivals.get(box) ?? [], canMerge = views.length && box.links.length && box.links.every(isRow);
      const rows = canMerge && (box.isArray ? this.rowsOf(box, views) : box.rows);
      if (!rows) continue;
      const type = box.links[0].to.type, title = views[0].dot ? `${views[0].name} ${box.title}` : box.title;
      for (const link of box.links) this.boxes.delete(link.to.start);
      this.links = this.links.filter(link => link.from !== box);
      Object.assign(box, {links: [], addBars: null});
      box.element = this.table(box, title, rows.map(row => row && {index: row[0], start: row[1].a ?? 0, count: row[1].n ?? 0}), type);
    }
  }

  // rowsOf returns the index and the value of an array's slices, if all its views are alike.
  rowsOf(box, views) {
    const lengthOf = ({value}) => value.k ? value.n ?? 0 : box.count, length = lengthOf(views[0]);
    if (box.type.Kind !== "slice" || !length || views.some(link => link.value.a !== box.start || lengthOf(link) !== length)) return null;
    return shownOf([box.start], box.type.Size, length).map(i => i >= 0 && [i, valueAt(box.start + i * box.type.Size, box.type)]);
  }

  // addTags writes over each struct the names that the current call has for it.
  addTags() {
    const links = this.frames.at(-1)?.links.filter(({to, value}) => to.type?.Fields && !to.isArray && value.a === to.start) ?? [];
    for (const [box, same] of Map.groupBy(links, link => link.to)) {
      box.element.caption.replaceChildren("\u00a0", make("span", "tag", same.map(link => link.name).join(", ")));
      box.element.title = box.type.Name;
    }
  }
}
