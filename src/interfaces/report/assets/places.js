// The whole text once, without overlap or context. A place is `{ chunk, start, end }` in it.

const chunkStarts = [];
const wholeText = data.chunks.reduce((text, { rows, joined }) => {
  chunkStarts.push(text.length);
  return text + rows.map(([, , , fresh]) => fresh).join("\n") + (joined ? "" : "\n");
}, "");

/** The first of `length` items for which `isPast` holds, given that it holds for all later ones. */
function firstPast(length, isPast) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

const chunkAt = (offset) => firstPast(chunkStarts.length, (n) => chunkStarts[n] > offset) - 1;

/** Addresses count characters, and a script's strings count some of those twice. */
function advanced(offset, characters, text = wholeText) {
  for (; characters > 0 && offset < text.length; characters--) {
    offset += text.codePointAt(offset) > 0xffff ? 2 : 1;
  }
  return offset;
}

/** The place from `offset` in a chunk's new text: `length` characters, or the rest of the line. */
function placeIn(chunk, offset, length) {
  const start = advanced(chunkStarts[chunk], offset);
  const lineEnd = wholeText.indexOf("\n", start + 1);
  return { chunk, start, end: length ? advanced(start, length) : lineEnd };
}

/** Each row of a chunk, with where its new text starts in the whole. */
function rowsOf(chunk) {
  let next = chunkStarts[chunk];
  return data.chunks[chunk].rows.map(([stamp, speaker, repeated, fresh, isHeading, flips]) => {
    const start = next;
    next += fresh.length + 1;
    return { stamp, speaker, repeated, isHeading, flips, start, end: start + fresh.length };
  });
}

/** The stretches of a row that each run one way, with their part of the overlap and the new text. */
function stretchesOf({ repeated, flips, start, end }) {
  const text = repeated + wholeText.slice(start, end);
  const edges = [0];
  flips.forEach((flip, n) => edges.push(advanced(edges[n], flip - (flips[n - 1] ?? 0), text)));
  const inWhole = (edge) => start + Math.max(edge - repeated.length, 0);
  return edges.flatMap((from, n) => {
    const to = edges[n + 1] ?? text.length;
    return from === to && flips.length ? [] : [{
      dir: n % 2 ? "rtl" : "ltr",
      repeated: repeated.slice(from, to),
      start: inWhole(from),
      end: inWhole(to),
    }];
  });
}
