// The search box, the list of selections and the address, which all decide what the view holds.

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

/** `#show-KEY`, or `#chunk-N` with an optional `-at-OFFSET` and `-for-LENGTH`. */
function followAddress() {
  const key = location.hash.match(/^#show-(.+)$/)?.[1];
  if (Object.hasOwn(data.selections, key)) {
    select(key);
    stepButtons[1].focus({ preventScroll: true });
  }
  const [, number, offset, length] =
    location.hash.match(/^#chunk-(\d+)(?:-at-(\d+)(?:-for-(\d+))?)?$/) ?? [];
  const chunk = number - 1;
  if (!data.chunks[chunk]) return;
  showAmongAll(offset ? placeIn(chunk, Number(offset), Number(length)) : { chunk });
  articleOf(chunk).focus({ preventScroll: true });
}

/** Goes through the address, so that a place can be linked to and Back returns to the charts. */
function goTo(address) {
  if (location.hash !== address) {
    history.replaceState({ scrolled: scrollY }, "");
    history.pushState(null, "", address);
  }
  followAddress();
}

searchBox.addEventListener("input", search);
searchBox.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing) step(event.shiftKey ? -1 : 1);
});
selector.addEventListener("change", () => {
  followReader();
  if (selector.value) select(selector.value);
  else showAmongAll(bookmark.place);
});
for (const button of stepButtons) button.addEventListener("click", () => step(Number(button.value)));
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === searchBox || hasModifier(event)) return;
  event.preventDefault();
  searchBox.focus();
});
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#chunk-'], a[href^='#show-']");
  if (!link || hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  goTo(link.hash);
});
addEventListener("hashchange", () => {
  followAddress();
  if (history.state) scrollTo(0, history.state.scrolled);
});

drawAround(0);
followAddress();
