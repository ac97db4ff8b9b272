
// Moving from step to step.

let timer = 0;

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
  if (Math.abs(step - at) > 100) forgetFit();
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
  n: () => goToLine(data.Sites[data.Steps[at].l], 1), p: () => goToLine(data.Sites[data.Steps[at].l], -1),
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
  element("memory").onscroll = () => drawArrows(drawing); // the boxes on the right stay in sight
  window.onresize = () => {
    forgetFit();
    show(at);
  };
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
  document.body.classList.toggle("silent", !data.Output.length);
  buildTree();
  if (data.Steps.length) listen(); else element("caption").textContent = "No statement ran.";
}

const started = start();
