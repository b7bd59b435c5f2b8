// Every jump goes through the address, so that a place can be linked to and Back returns from it.

/** What the page showed when each entry of the history was left, by the entry's state. */
const savedViews = new Map();
let entry;

/**
 * Goes to `#show-KEY`, or to `#chunk-N` with an optional `-at-OFFSET`, `-for-LENGTH` and a time:
 * `-ms-TIME`, or `-about-TIME` for an estimate.
 */
function followAddress() {
  entry = Math.random();
  history.replaceState(entry, "");
  const key = location.hash.match(/^#show-(.+)$/)?.[1];
  if (Object.hasOwn(data.selections, key)) {
    select(key);
    stepButtons[1].focus({ preventScroll: true });
  }
  const [, number, offset, length, timeKind, time] =
    location.hash.match(/^#chunk-(\d+)(?:-at-(\d+)(?:-for-(\d+)(?:-(ms|about)-(\d+))?)?)?$/) ?? [];
  const chunk = number - 1;
  if (!data.chunks[chunk]) return;
  const place = offset ? placeIn(chunk, Number(offset), Number(length)) : { chunk };
  showAllAt({ ...place, time: Number(time), isEstimate: timeKind === "about" });
  articleOf(chunk).focus({ preventScroll: true });
}

function saveView() {
  savedViews.set(entry, {
    shown: { ...view },
    controls: { ...state },
    query: searchBox.value,
    selection: selector.value,
    scrolled: scrollY,
    focused: document.activeElement,
  });
}

function restoreView({ shown, controls, query, selection, scrolled, focused }) {
  entry = history.state;
  [searchBox.value, selector.value] = [query, selection];
  Object.assign(view, shown);
  draw(shown.first, shown.last);
  scrollTo(0, scrolled);
  Object.assign(state, controls);
  updateToolbar();
  // What had the focus may have been drawn anew. Then Enter goes on to the next highlight.
  const toFocus = focused.isConnected && focused !== document.body ? focused : stepButtons[1];
  // Firefox clears the focus just after this event.
  setTimeout(() => toFocus.focus({ preventScroll: true }));
}

function goTo(address) {
  saveView();
  history.pushState(null, "", address);
  followAddress();
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#chunk-'], a[href^='#show-']");
  if (!link || hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  goTo(link.hash);
});
addEventListener("popstate", () => {
  saveView();
  if (savedViews.has(history.state)) restoreView(savedViews.get(history.state));
  else followAddress();
});

// The browser cannot know which chunks were drawn at a position that it remembers.
history.scrollRestoration = "manual";
drawAround(0);
followAddress();
