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
function advanced(offset, characters) {
  for (; characters > 0 && offset < wholeText.length; characters--) {
    offset += wholeText.codePointAt(offset) > 0xffff ? 2 : 1;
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
  return data.chunks[chunk].rows.map(([stamp, speaker, repeated, fresh, isHeading]) => {
    const start = next;
    next += fresh.length + 1;
    return { stamp, speaker, repeated, isHeading, start, end: start + fresh.length };
  });
}
