// Joins the chunks into one text, without overlap or context. A place is `{ chunk, start, end }` in it.

const chunkStarts = [];
const wholeText = data.chunks.reduce((text, { rows, joined }) => {
  chunkStarts.push(text.length);
  return text + rows.map(([, , , newText]) => newText).join("\n") + (joined ? "" : "\n");
}, "");

/** Finds by binary search the first of `length` items for which `isPast` holds. */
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

/** Moves `offset` on by whole characters, which take one or two units of a JavaScript string. */
function advance(offset, characters, text = wholeText) {
  for (; characters > 0 && offset < text.length; characters--) {
    offset += text.codePointAt(offset) > 0xffff ? 2 : 1;
  }
  return offset;
}

/** Returns the place from `offset` in a chunk's new text: `length` characters, or the rest of the line. */
function placeIn(chunk, offset, length) {
  const start = advance(chunkStarts[chunk], offset);
  const lineEnd = wholeText.indexOf("\n", start + 1);
  return { chunk, start, end: length ? advance(start, length) : lineEnd };
}

/** Returns the rows of a chunk, each with the span of its new text in `wholeText`. */
function rowsOf(chunk) {
  let next = chunkStarts[chunk];
  return data.chunks[chunk].rows.map(([stamp, speaker, repeated, newText, isHeading, directionChanges]) => {
    const start = next;
    next += newText.length + 1;
    return { stamp, speaker, repeated, isHeading, directionChanges, start, end: start + newText.length };
  });
}

/** Splits a row where its direction changes. Each stretch has its part of the overlap. */
function stretchesOf({ repeated, directionChanges, start, end }) {
  const text = repeated + wholeText.slice(start, end);
  const edges = [0];
  directionChanges.forEach((change, n) => {
    edges.push(advance(edges[n], change - (directionChanges[n - 1] ?? 0), text));
  });
  const inWhole = (edge) => start + Math.max(edge - repeated.length, 0);
  return edges.flatMap((from, n) => {
    const to = edges[n + 1] ?? text.length;
    return from === to && directionChanges.length ? [] : [{
      dir: n % 2 ? "rtl" : "ltr",
      repeated: repeated.slice(from, to),
      start: inWhole(from),
      end: inWhole(to),
    }];
  });
}
