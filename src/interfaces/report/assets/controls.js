// The search box and the list of selections, which decide what the view holds.

const searchBox = document.getElementById("search");
const selector = document.getElementById("selection");
const textPanel = document.getElementById("text");
const stepButtons = all(".steps button");
/** Where to stay when the view widens again, and how far the page was scrolled when that was so. */
const bookmark = { place: { chunk: 0 }, scrolled: 0, query: "" };

const isNarrowed = () => view.chunks !== everyChunk;

function settle(place = bookmark.place) {
  Object.assign(bookmark, { place, scrolled: scrollY, query: searchBox.value });
  const { stops, current } = view;
  const count = current >= 0 ? `${grouped(current + 1)} of ${grouped(stops.length)}`
    : stops.length ? counted(stops.length, "match", "matches") : "No match";
  document.getElementById("found").value = isNarrowed() ? count : "";
  for (const button of stepButtons) button.hidden = !isNarrowed() || !stops.length;
}

function followReader() {
  if (scrollY !== bookmark.scrolled) bookmark.place = placeInSight() ?? bookmark.place;
}

function showAmongAll(place) {
  searchBox.value = selector.value = "";
  widenTo(place);
  settle(place);
}

function step(by) {
  const { stops, current } = view;
  if (!isNarrowed() || !stops.length) return;
  goToStop(((current < 0 && by < 0 ? 0 : current) + by + stops.length) % stops.length);
  settle(stops[view.current]);
}

function search() {
  followReader();
  const pattern = patternFor(searchBox.value);
  if (!pattern) return isNarrowed() && showAmongAll(bookmark.place);
  selector.value = "matches";
  narrowTo(matchesOf(pattern));
  if (textPanel.getBoundingClientRect().top < 0) textPanel.scrollIntoView();
  // Deleting a search letter by letter must not lose the place that it found.
  settle(bookmark.query.startsWith(searchBox.value) ? bookmark.place : view.stops[0]);
}

function select(key) {
  const [chunks, isCut] = data.selections[key];
  searchBox.value = "";
  selector.value = key;
  narrowTo(chunks.map((chunk) => ({ chunk, isCut })));
  step(1);
}

/** Whether Enter has ended the query, so that `/` starts another though the box has the focus. */
let isQueryEnded = false;

searchBox.addEventListener("input", search);
for (const edit of ["input", "pointerdown"]) {
  searchBox.addEventListener(edit, () => { isQueryEnded = false; });
}
searchBox.addEventListener("keydown", (event) => {
  const isEnter = event.key === "Enter" && !event.isComposing;
  if (isEnter) step(event.shiftKey ? -1 : 1);
  if (event.key !== "/" && event.key !== "Shift") isQueryEnded = isEnter;
});
selector.addEventListener("change", () => {
  followReader();
  if (selector.value) select(selector.value);
  else showAmongAll(bookmark.place);
});
for (const button of stepButtons) button.addEventListener("click", () => step(Number(button.value)));
addEventListener("keydown", (event) => {
  if (event.key !== "/" || hasModifier(event) || (event.target === searchBox && !isQueryEnded)) return;
  event.preventDefault();
  isQueryEnded = false;
  searchBox.focus();
  searchBox.select();
});
