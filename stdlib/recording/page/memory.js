"use strict";
// The page of a recording. pageData in export.go describes the data. Text from the
// program only ever reaches the page as text nodes.
//
//	memory.js     the values at the current step
//	boxes.js      those as boxes, with the links between them
//	layout.js     where each box goes, and the way of each arrow
//	panes.js      the source, the call tree, the output and the boxes
//	controls.js   moving from step to step

const element = id => document.getElementById(id);
const isPhone = () => innerWidth <= 700; // as in page.html

function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

let data, at = -1;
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
