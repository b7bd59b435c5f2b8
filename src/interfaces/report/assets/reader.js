// Shows some of the chunks, and steps through places in them. Only those near the reader are
// drawn, so that thousands stay quick.

const DRAWN_CHUNKS = 40;
const DRAWN_CHARACTERS = 100_000;

const textPanel = document.getElementById("text");
const chunkList = document.getElementById("chunks");
const [earlier, later] = all(".more");
const everyChunk = [...data.chunks.keys()];
/**
 * `chunks` pass the search or filter, and those from index `first` to `last` are drawn.
 * `highlights` are the places that Next and Previous go through, and `current` is an index into them.
 */
const view = { chunks: everyChunk, highlights: [], current: -1, first: 0, last: -1 };

const lengthOf = (chunk) => (chunkStarts[chunk + 1] ?? wholeText.length) - chunkStarts[chunk];
const indexInView = (chunk) => firstPast(view.chunks.length, (n) => view.chunks[n] >= chunk);

/** Draws `view.chunks[index]`, with at least one neighbour on each side. */
function drawAround(index) {
  const { chunks } = view;
  let [first, last] = [index, Math.min(index, chunks.length - 1)];
  let characters = 0;
  while (last - first + 1 < Math.min(DRAWN_CHUNKS, chunks.length) && characters < DRAWN_CHARACTERS) {
    if (first > 0) characters += lengthOf(chunks[--first]);
    if (last < chunks.length - 1) characters += lengthOf(chunks[++last]);
  }
  draw(first, last);
}

function draw(first, last) {
  const { chunks, highlights } = Object.assign(view, { first, last });
  chunkList.replaceChildren();
  chunks.slice(first, last + 1).forEach((chunk, n, drawn) => {
    const skipped = n > 0 ? chunk - drawn[n - 1] - 1 : 0;
    if (skipped) chunkList.append(element("p", "gap note", [`${counted(skipped, "chunk")} not shown`]));
    chunkList.append(chunkElement(chunk, highlights));
  });
  earlier.hidden = first === 0;
  later.hidden = last >= chunks.length - 1;
  markCurrent();
}

/** Marks the elements of the current highlight, and returns the first. */
function markCurrent() {
  for (const node of all(".current", chunkList)) node.classList.remove("current");
  const nodes = all(`[data-highlight="${view.current}"]`, chunkList);
  for (const node of nodes) node.classList.add("current");
  return nodes[0];
}

/** Narrows the view to the chunks that `highlights` touch. A cut touches the chunk on each side. */
function narrowTo(highlights) {
  const chunks = new Set();
  for (const { chunk, end, isCut } of highlights) {
    const last = isCut ? chunk + 1 : end > chunkStarts[chunk + 1] ? chunkAt(end - 1) : chunk;
    for (let touched = chunk; touched <= last; touched++) chunks.add(touched);
  }
  Object.assign(view, { chunks: [...chunks], highlights, current: -1 });
  drawAround(0);
}

/** Shows all chunks, at `place`. If that has a `top`, its chunk goes back to that height. */
function widenTo(place) {
  Object.assign(view, { chunks: everyChunk, highlights: [place] });
  drawAround(place.chunk);
  goToHighlight(0);
  if (place.top === undefined) return;
  scrollBy(0, articleOf(place.chunk).getBoundingClientRect().top - place.top);
  pinToolbar();
}

function goToHighlight(number) {
  const index = indexInView(view.highlights[number].chunk);
  const isDrawn = Math.max(index - 1, 0) >= view.first
    && Math.min(index + 1, view.chunks.length - 1) <= view.last;
  if (!isDrawn) drawAround(index);
  view.current = number;
  reveal(markCurrent() ?? articleOf(view.highlights[number].chunk));
  pinToolbar();
}

/** Scrolls down until the toolbar sticks to the top, where further steps do not move its buttons. */
function pinToolbar() {
  const distance = textPanel.getBoundingClientRect().top + textPanel.clientTop;
  if (distance > 0) scrollBy(0, Math.ceil(distance));
}

const articleOf = (chunk) => document.getElementById(`chunk-${chunk + 1}`);

/** Scrolls a chunk to the top of the screen, and anything in a chunk to a little above the middle. */
function reveal(node) {
  if (node.matches(".chunk")) node.scrollIntoView();
  else scrollBy(0, node.getBoundingClientRect().top - innerHeight * 0.4);
}

/** Returns a highlight on the screen, or else the topmost chunk, with its chunk's height as `top`. */
function placeInSight() {
  const top = document.querySelector(".toolbar").getBoundingClientRect().bottom;
  const isInSight = (node) => {
    const box = node.getBoundingClientRect();
    return box.bottom > top && box.top < innerHeight;
  };
  const highlight = [".current", "[data-highlight]"].flatMap((kind) => all(kind, chunkList)).find(isInSight);
  const article = all(".chunk", chunkList).find(isInSight);
  if (!article) return undefined;
  const place = highlight
    ? view.highlights[highlight.dataset.highlight]
    : { chunk: Number(article.dataset.chunk) };
  return { ...place, top: articleOf(place.chunk)?.getBoundingClientRect().top };
}

// The focus leaves these buttons, or Space would press them again and not scroll.
earlier.addEventListener("click", () => {
  const chunk = view.chunks[view.first];
  drawAround(view.first - 1);
  articleOf(chunk).querySelector("h3").scrollIntoView({ block: "end" });
  articleOf(chunk).focus({ preventScroll: true });
});
later.addEventListener("click", () => {
  const chunk = view.chunks[view.last + 1];
  drawAround(view.last + 1);
  reveal(articleOf(chunk));
  articleOf(chunk).focus({ preventScroll: true });
});

addEventListener("beforeprint", () => {
  const [{ first, last }, scrolled] = [view, scrollY];
  draw(0, view.chunks.length - 1);
  addEventListener("afterprint", () => {
    draw(first, last);
    scrollTo(0, scrolled);
  }, { once: true });
});
