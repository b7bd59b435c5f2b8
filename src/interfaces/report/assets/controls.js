// Runs the search box and the filter list, which decide which chunks are shown.

// Marking more matches than this on each key would hold up the typing, so they wait for Enter.
const MOST_MATCHES_WHILE_TYPING = 2_000;

const searchBox = document.getElementById("search");
const selector = document.getElementById("selection");
const stepButtons = all(".steps button");
const state = {
  /** Where the reader last went by scrolling, stepping or a link. A failed search returns here. */
  readingPlace: { chunk: 0 },
  /** Where to stay when the search is cleared: `readingPlace`, or the match that typing showed. */
  shownPlace: { chunk: 0 },
  hasTooManyMatches: false,
  query: "",
  scrolled: 0,
};

const isNarrowed = () => view.chunks !== everyChunk;

function countText() {
  const { highlights, current } = view;
  if (state.hasTooManyMatches) return `Over ${grouped(MOST_MATCHES_WHILE_TYPING)} matches`;
  if (!isNarrowed()) return searchBox.value.trim() ? "No match" : "";
  if (current < 0) return counted(highlights.length, "match", "matches");
  return `${grouped(current + 1)} of ${grouped(highlights.length)}`;
}

/** Updates the count and the buttons, and notes the query and scroll position that go with them. */
function updateToolbar() {
  document.getElementById("found").value = countText();
  for (const button of stepButtons) button.hidden = !isNarrowed() && !state.hasTooManyMatches;
  Object.assign(state, { query: searchBox.value, scrolled: scrollY });
}

function rememberPlace(place) {
  Object.assign(state, { readingPlace: place, shownPlace: place });
}

function rememberScrolling() {
  const place = scrollY !== state.scrolled || !isNarrowed() ? placeInSight() : undefined;
  if (place) rememberPlace(place);
}

function showAllAt(place) {
  searchBox.value = selector.value = "";
  state.hasTooManyMatches = false;
  widenTo(place);
  rememberPlace(place);
  updateToolbar();
}

function step(by) {
  if (state.hasTooManyMatches) search(Infinity);
  if (!isNarrowed()) return;
  const { highlights, current } = view;
  goToHighlight(((current < 0 && by < 0 ? 0 : current) + by + highlights.length) % highlights.length);
  rememberPlace(placeInSight() ?? highlights[view.current]);
  updateToolbar();
}

function search(limit) {
  rememberScrolling();
  const pattern = patternFor(searchBox.value);
  const matches = pattern ? matchesOf(pattern, limit) : [];
  // Deleting a search letter by letter must not lose the place that it found.
  const isDeleting = state.query.startsWith(searchBox.value);
  state.hasTooManyMatches = matches === null;
  if (matches?.length) {
    selector.value = "matches";
    narrowTo(matches);
    textPanel.scrollIntoView();
    if (!isDeleting) state.shownPlace = matches[0];
  } else {
    selector.value = "";
    if (pattern && !isDeleting) state.shownPlace = state.readingPlace;
    // An earlier match is marked again only when the box is empty, or it would pass for a new one.
    const { chunk, top } = state.shownPlace;
    if (isNarrowed()) widenTo(pattern ? { chunk, top } : state.shownPlace);
  }
  if (isNarrowed() || state.hasTooManyMatches) pinToolbar();
  updateToolbar();
}

function select(key) {
  const [chunks, isCut] = data.selections[key];
  searchBox.value = "";
  selector.value = key;
  state.hasTooManyMatches = false;
  narrowTo(chunks.map((chunk) => ({ chunk, isCut })));
  step(1);
}

/** Whether Enter has ended the query, so that `/` starts another though the box has the focus. */
let isQueryEnded = false;

searchBox.addEventListener("input", () => search(MOST_MATCHES_WHILE_TYPING));
for (const edit of ["input", "pointerdown"]) {
  searchBox.addEventListener(edit, () => { isQueryEnded = false; });
}
searchBox.addEventListener("keydown", (event) => {
  const isEnter = event.key === "Enter" && !event.isComposing;
  if (isEnter) step(event.shiftKey ? -1 : 1);
  if (event.key !== "/" && event.key !== "Shift") isQueryEnded = isEnter;
});
selector.addEventListener("change", () => {
  rememberScrolling();
  if (selector.value) select(selector.value);
  else showAllAt(state.shownPlace);
});
for (const button of stepButtons) button.addEventListener("click", () => step(Number(button.value)));
addEventListener("keydown", (event) => {
  if (event.key !== "/" || hasModifier(event) || (event.target === searchBox && !isQueryEnded)) return;
  event.preventDefault();
  isQueryEnded = false;
  searchBox.focus();
  searchBox.select();
});
