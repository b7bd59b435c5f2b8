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
  article.querySelector(".overlap")?.classList.add("first");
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
    const text = element("div", "said", stretchesOf(row).map((stretch) => {
      const overlap = labelled("overlap", "Overlap, repeated from the chunk before", stretch.repeated);
      const words = element("p", "words", [...overlap, ...marked(stretch, stops)]);
      return Object.assign(words, { dir: stretch.dir });
    }));
    if (!data.timeline) return text;
    return element("div", row.isHeading ? "turn topic" : "turn", [whoAndWhen(row, stops), text]);
  });
  const { context } = data.chunks[chunk];
  return [...labelled("context", "Context, put in front of the text", context), ...turns];
}

/** A turn's speaker, and its time: the one picked on the timeline, or else its stamp. */
function whoAndWhen(row, stops) {
  const number = firstPast(stops.length, (n) => stops[n].start >= row.start);
  const stop = stops[number]?.start < row.end ? stops[number] : {};
  return element("p", "who", [
    element("bdi", hues.get(row.speaker), [stop.isName ? stopElement(number, row.speaker) : row.speaker]),
    stop.time >= 0 ? element("time", "picked", [clock(stop.time)]) : element("time", "", [row.stamp]),
  ]);
}

/** A stretch of new text as nodes, with the stops in it marked. */
function marked(stretch, stops) {
  const words = [];
  let at = stretch.start;
  let number = firstPast(stops.length, (n) => stops[n].start >= stretch.start);
  // A phrase may run into this stretch from an earlier one, past the names between them.
  const runsIn = stops[number - 1]?.isName ? number - 2 : number - 1;
  if (stops[runsIn]?.end > stretch.start) number = runsIn;
  for (; stops[number]?.start < stretch.end; number++) {
    const [from, to] = [Math.max(stops[number].start, at), Math.min(stops[number].end, stretch.end)];
    if (to <= from) continue;
    words.push(wholeText.slice(at, from), stopElement(number, wholeText.slice(from, to)));
    at = to;
  }
  return [...words, wholeText.slice(at, stretch.end)];
}

function stopElement(number, text) {
  const mark = element("mark", "", [text]);
  mark.dataset.stop = number;
  return mark;
}
