// Draws one chunk: its place and size, its text with the overlap marked, and the cut after it.

const hues = new Map(data.timeline?.speakers.map((speaker, index) => [speaker, `hue-${index}`]));

/** Builds a chunk. An element that shows one of `highlights` has its number as `data-highlight`. */
function chunkElement(chunk, highlights) {
  const cut = element("p", "cut", [data.chunks[chunk].cut]);
  const article = element("article", data.timeline ? "chunk spoken" : "chunk written", [
    chunkHeader(chunk),
    element("div", "body", chunkBody(chunk, highlights)),
    cut,
  ]);
  const number = firstPast(highlights.length, (n) => highlights[n].chunk >= chunk);
  const highlight = highlights[number];
  if (highlight?.chunk === chunk && highlight.start === undefined) {
    (highlight.isCut ? cut : article).dataset.highlight = number;
  }
  article.querySelector(".overlap")?.classList.add("first");
  article.id = `chunk-${chunk + 1}`;
  article.dataset.chunk = chunk;
  article.tabIndex = -1;
  return article;
}

/** Returns the target, the nearest ceiling and any other that is fuller or passed, fullest first. */
function limitsToShow(chunk) {
  const fill = ({ maximum, sizes }) => (maximum ? sizes[chunk] / maximum : 0);
  const fullestFirst = (one, other) => fill(other) - fill(one);
  const [target, ...ceilings] = data.gauges;
  const threshold = target.maximum ? Math.min(fill(target), 1) : 1;
  const near = ceilings.sort(fullestFirst).filter((ceiling, n) => n === 0 || fill(ceiling) > threshold);
  return [target, ...near].sort(fullestFirst).map((gauge) => ({ gauge, isPassed: fill(gauge) > 1 }));
}

function chunkHeader(chunk) {
  const { place, location } = data.chunks[chunk];
  const link = element("a", "", [`Chunk ${chunk + 1}`]);
  link.href = `#chunk-${chunk + 1}`;
  return element("header", "", [
    element("h3", "", [link]),
    ...limitsToShow(chunk).map(({ gauge, isPassed }) =>
      element("p", isPassed ? "size passed" : "size", [sizeText(chunk, gauge)])),
    ...[...place, location].map((fact) => element("p", "", [element("bdi", "", [fact])])),
  ]);
}

function chunkBody(chunk, highlights) {
  const labelled = (kind, title, text) =>
    text ? [Object.assign(element("span", kind, [text]), { title })] : [];
  const turns = rowsOf(chunk).map((row) => {
    const text = element("div", "said", stretchesOf(row).map((stretch) => {
      const overlap = labelled("overlap", "Overlap, repeated from the chunk before", stretch.repeated);
      const words = element("p", "words", [...overlap, ...highlightedText(stretch, highlights)]);
      return Object.assign(words, { dir: stretch.dir });
    }));
    if (!data.timeline) return text;
    return element("div", row.isHeading ? "turn topic" : "turn", [speakerAndTime(row, highlights), text]);
  });
  const { context } = data.chunks[chunk];
  return [...labelled("context", "Context, put in front of the text", context), ...turns];
}

/** Builds a turn's speaker and time: the time picked on the timeline, or else its stamp. */
function speakerAndTime(row, highlights) {
  const number = firstPast(highlights.length, (n) => highlights[n].start >= row.start);
  const highlight = highlights[number]?.start < row.end ? highlights[number] : {};
  const name = highlight.isName ? highlightElement(number, row.speaker) : row.speaker;
  return element("p", "who", [
    element("bdi", hues.get(row.speaker), [name]),
    highlight.time >= 0 ? pickedTime(highlight) : element("time", "", [row.stamp]),
  ]);
}

function pickedTime({ time, isEstimate }) {
  const node = element("time", "picked", [isEstimate ? `≈${clock(time)}` : clock(time)]);
  if (isEstimate) node.title = "Estimated from the nearest stored times";
  return node;
}

/** Returns a stretch of new text as nodes, with the highlights in it marked. */
function highlightedText(stretch, highlights) {
  const words = [];
  let at = stretch.start;
  let number = firstPast(highlights.length, (n) => highlights[n].start >= stretch.start);
  // A phrase may run into this stretch from an earlier one, past the names between them.
  const previous = highlights[number - 1]?.isName ? number - 2 : number - 1;
  if (highlights[previous]?.end > stretch.start) number = previous;
  for (; highlights[number]?.start < stretch.end; number++) {
    const from = Math.max(highlights[number].start, at);
    const to = Math.min(highlights[number].end, stretch.end);
    if (to <= from) continue;
    words.push(wholeText.slice(at, from), highlightElement(number, wholeText.slice(from, to)));
    at = to;
  }
  return [...words, wholeText.slice(at, stretch.end)];
}

function highlightElement(number, text) {
  const mark = element("mark", "", [text]);
  mark.dataset.highlight = number;
  return mark;
}
