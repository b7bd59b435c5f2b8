// Helpers for all of the scripts. Text only ever enters the page as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const grouped = new Intl.NumberFormat("en").format;
const counted = (count, one, many = `${one}s`) => `${grouped(count)} ${count === 1 ? one : many}`;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const leastBy = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best));
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function element(tag, className, children = []) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children) node.append(child);
  return node;
}

function sizeText(chunk, gauge) {
  const limit = gauge.maximum ? ` of ${grouped(gauge.maximum)}` : "";
  return `${grouped(gauge.sizes[chunk])}${limit} ${gauge.unit}`;
}

function clock(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

/** Returns the position that `key` moves to among `length` items, or `undefined` for other keys. */
function positionAfterKey(key, position, length) {
  const leap = Math.ceil(length / 10);
  const step = {
    ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1,
    PageUp: -leap, PageDown: leap, Home: -length, End: length,
  }[key];
  return step ? clamp(position + step, 0, length - 1) : undefined;
}

const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey;
