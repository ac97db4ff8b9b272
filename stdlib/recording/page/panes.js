
// The four panes.

const siteKey = site => `${site.File}:${site.Line}`;
let shownFile, lines = new Map();

function showSource() {
  const step = data.Steps[at], {File} = data.Sites[step.l];
  if (File !== shownFile) {
    element("file").textContent = shownFile = File;
    lines = new Map(data.Source.filter(line => line.File === File).map((line, i, all) => {
      const text = line.Text.trimStart(), indent = line.Text.slice(0, line.Text.length - text.length).replaceAll("\t", "  ");
      const row = make("div", "line", make("b", "", line.Line), make("span", "indent", indent), make("span", "", text));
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
  const gap = (n, indent, call) => rows.push(Object.assign(make("div", "call later", make("span", "indent", indent + "  "), `${n} more`), {onclick: () => go(call.s)}));
  const add = (calls, indent) => {
    const near = Math.max(calls.findLastIndex(call => call.s <= at), 0), reach = rows.length > 300 ? 1 : around;
    const first = Math.max(near - reach, 0), end = Math.min(near + reach + 1, calls.length);
    if (first > 0) gap(first, indent, calls[first - 1]);
    for (const call of calls.slice(first, end)) {
      const open = opened.get(call) ?? (active.has(call) || data.Calls.length <= 100);
      const fold = make(call.children.length ? "button" : "span", "fold", call.children.length ? open ? "\u25be" : "\u25b8" : "");
      fold.onclick = event => { event.stopPropagation(); opened.set(call, !open); showCalls(); };
      const state = call === stack.at(-1) ? "now" : active.has(call) ? "waiting" : call.s > at ? "later" : "";
      const text = make("span", "", call.t, call.r ? make("mark", "", "repeat") : "", !open && call.inside ? ` (${call.inside} inside)` : "");
      const row = make("div", "call " + state, make("span", "indent", indent), fold, text);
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

let drawing, textSize = Infinity;

function forgetFit() {
  textSize = Infinity;
  detail = details[0];
}

// showMemory makes the boxes as large as fits. They do not grow again, so that a run of
// steps keeps still.
function showMemory() {
  const pane = element("memory"), sheet = element("sheet"), [least, most] = isPhone() ? [10, 14] : [13, 20];
  drawing = new Boxes();
  element("frames").replaceChildren(...drawing.frames.map(frame => frame.element));
  element("objects").replaceChildren(...arrange(drawing));
  element("arrows").replaceChildren();
  textSize = Math.min(textSize, most);
  sheet.style.fontSize = textSize + "px";
  const share = Math.min((pane.clientWidth - 28) / sheet.offsetWidth, (pane.clientHeight - 10) / sheet.offsetHeight);
  if (share < 1) textSize = Math.max(least, Math.floor(textSize * share));
  sheet.style.fontSize = textSize + "px";
  const less = details[details.indexOf(detail) + 1];
  if (less && sheet.offsetWidth > pane.clientWidth) {
    detail = less;
    return showMemory();
  }
  drawing.frames.at(-1)?.element.scrollIntoView({block: "nearest", inline: "nearest"});
  [...sheet.querySelectorAll(".read"), ...sheet.querySelectorAll(".written")].at(-1)?.scrollIntoView({block: "nearest", inline: "nearest"});
  drawArrows(drawing);
}
