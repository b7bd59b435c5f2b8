// Shows some of the chunks, and steps through places in them. Only those near the reader are
// drawn, so that thousands stay quick.

const DRAWN_CHUNKS = 40;
const DRAWN_CHARACTERS = 100_000;

const chunkList = document.getElementById("chunks");
const [earlier, later] = all(".more");
const everyChunk = [...data.chunks.keys()];
/** `first` and `last` are the ends of what is drawn of `chunks`. `current` is one of `stops`. */
const view = { chunks: everyChunk, stops: [], current: -1, first: 0, last: -1 };

const lengthOf = (chunk) => (chunkStarts[chunk + 1] ?? wholeText.length) - chunkStarts[chunk];
const rankOf = (chunk) => firstPast(view.chunks.length, (n) => view.chunks[n] >= chunk);

/** Draws the chunk of that rank in the view, with at least one neighbour on each side. */
function drawAround(rank) {
  const { chunks } = view;
  let [first, last] = [rank, Math.min(rank, chunks.length - 1)];
  let characters = 0;
  while (last - first + 1 < Math.min(DRAWN_CHUNKS, chunks.length) && characters < DRAWN_CHARACTERS) {
    if (first > 0) characters += lengthOf(chunks[--first]);
    if (last < chunks.length - 1) characters += lengthOf(chunks[++last]);
  }
  draw(first, last);
}

function draw(first, last) {
  const { chunks, stops } = Object.assign(view, { first, last });
  chunkList.replaceChildren();
  chunks.slice(first, last + 1).forEach((chunk, n, drawn) => {
    const skipped = n && chunk - drawn[n - 1] - 1;
    if (skipped) chunkList.append(element("p", "gap note", [`${counted(skipped, "chunk")} not shown`]));
    chunkList.append(chunkElement(chunk, stops));
  });
  earlier.hidden = first === 0;
  later.hidden = last >= chunks.length - 1;
  markCurrent();
}

/** Marks what shows the current stop, and gives the first of it. */
function markCurrent() {
  for (const node of all(".current", chunkList)) node.classList.remove("current");
  const nodes = all(`[data-stop="${view.current}"]`, chunkList);
  for (const node of nodes) node.classList.add("current");
  return nodes[0];
}

/** Narrows the view to the chunks that `stops` touch. A cut touches the chunk on each side. */
function narrowTo(stops) {
  const chunks = new Set();
  for (const { chunk, end, isCut } of stops) {
    const last = isCut ? chunk + 1 : end > chunkStarts[chunk + 1] ? chunkAt(end - 1) : chunk;
    for (let touched = chunk; touched <= last; touched++) chunks.add(touched);
  }
  Object.assign(view, { chunks: [...chunks], stops, current: -1 });
  drawAround(0);
}

/** Shows `place` among all its neighbours. */
function widenTo(place) {
  Object.assign(view, { chunks: everyChunk, stops: [place] });
  drawAround(place.chunk);
  goToStop(0);
}

function goToStop(number) {
  const rank = rankOf(view.stops[number].chunk);
  const isDrawn = Math.max(rank - 1, 0) >= view.first
    && Math.min(rank + 1, view.chunks.length - 1) <= view.last;
  if (!isDrawn) drawAround(rank);
  view.current = number;
  reveal(markCurrent() ?? articleOf(view.stops[number].chunk));
}

const articleOf = (chunk) => document.getElementById(`chunk-${chunk + 1}`);

/** A chunk goes to the top. Anything in one starts a little above the middle, however long it is. */
function reveal(node) {
  if (node.matches(".chunk")) node.scrollIntoView();
  else scrollBy(0, node.getBoundingClientRect().top - innerHeight * 0.4);
}

/** What the reader is looking at: a stop if one is on the screen, or else the topmost chunk. */
function placeInSight() {
  const top = document.querySelector(".toolbar").getBoundingClientRect().bottom;
  const isInSight = (node) => {
    const box = node.getBoundingClientRect();
    return box.bottom > top && box.top < innerHeight;
  };
  const stop = [".current", "[data-stop]"].flatMap((kind) => all(kind, chunkList)).find(isInSight);
  if (stop) return view.stops[stop.dataset.stop];
  const article = all(".chunk", chunkList).find(isInSight);
  return article && { chunk: Number(article.dataset.chunk) };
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
