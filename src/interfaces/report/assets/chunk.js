// Draws one chunk: its place and size, its text with the overlap marked, and the cut after it.

const hues = new Map(data.timeline?.speakers.map((speaker, rank) => [speaker, `hue-${rank}`]));

/** `stops` are the places to mark. What shows one of them has its number as `data-stop`. */
function chunkElement(chunk, stops) {
  const cut = element("p", "cut", [data.chunks[chunk].cut]);
  const article = element("article", data.timeline ? "chunk spoken" : "chunk written", [
    chunkHeader(chunk),
    element("div", "body", chunkBody(chunk, stops)),
    cut,
  ]);
  const number = firstPast(stops.length, (n) => stops[n].chunk >= chunk);
  const stop = stops[number];
  if (stop?.chunk === chunk && stop.start === undefined) {
    (stop.isCut ? cut : article).dataset.stop = number;
  }
  article.id = `chunk-${chunk + 1}`;
  article.dataset.chunk = chunk;
  article.tabIndex = -1;
  return article;
}

function chunkHeader(chunk) {
  const { place, location } = data.chunks[chunk];
  const link = element("a", "", [`Chunk ${chunk + 1}`]);
  link.href = `#chunk-${chunk + 1}`;
  const passed = data.gauges.filter(({ maximum, sizes }) => maximum && sizes[chunk] > maximum);
  return element("header", "", [
    element("h3", "", [link]),
    ...[...new Set([data.gauges[0], ...passed])].map((gauge) =>
      element("p", passed.includes(gauge) ? "passed" : "", [sizeOf(chunk, gauge)])),
    ...[...place, location].map((fact) => element("p", "", [element("bdi", "", [fact])])),
  ]);
}

function chunkBody(chunk, stops) {
  const labelled = (kind, title, text) =>
    text ? [Object.assign(element("span", kind, [text]), { title })] : [];
  const turns = rowsOf(chunk).map((row) => {
    const { words, name } = marked(row, stops);
    const overlap = labelled("overlap", "Overlap, repeated from the chunk before", row.repeated);
    const text = element("p", "words", [...overlap, ...words]);
    if (!data.timeline) return text;
    const who = [element("bdi", hues.get(row.speaker), [name]), element("time", "", [row.stamp])];
    return element("div", row.isHeading ? "turn topic" : "turn", [element("p", "who", who), text]);
  });
  const { context } = data.chunks[chunk];
  return [...labelled("context", "Context, put in front of the text", context), ...turns];
}

/** A row's new text and its speaker's name as nodes, with the stops in them marked. */
function marked(row, stops) {
  const words = [];
  let [name, at] = [row.speaker, row.start];
  let number = firstPast(stops.length, (n) => stops[n].start >= row.start);
  // A phrase may run into this row from an earlier one, past the names between them.
  const runsIn = stops[number - 1]?.isName ? number - 2 : number - 1;
  if (stops[runsIn]?.end > row.start) number = runsIn;
  for (; stops[number]?.start < row.end; number++) {
    const { start, end, isName } = stops[number];
    const [from, to] = [Math.max(start, at), Math.min(end, row.end)];
    if (isName && start === row.start) name = stopElement(number, row.speaker);
    if (to <= from) continue;
    words.push(wholeText.slice(at, from), stopElement(number, wholeText.slice(from, to)));
    at = to;
  }
  return { words: [...words, wholeText.slice(at, row.end)], name };
}

function stopElement(number, text) {
  const mark = element("mark", "", [text]);
  mark.dataset.stop = number;
  return mark;
}
