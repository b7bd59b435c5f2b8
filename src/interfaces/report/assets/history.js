// Every jump goes through the address, so that a place can be linked to and Back returns from it.

/** What the page showed when each entry of the history was left, by the entry's state. */
const leftAt = new Map();
let entry;

/** `#show-KEY`, or `#chunk-N` with an optional `-at-OFFSET`, `-for-LENGTH` and `-ms-TIME`. */
function followAddress() {
  entry = Math.random();
  history.replaceState(entry, "");
  const key = location.hash.match(/^#show-(.+)$/)?.[1];
  if (Object.hasOwn(data.selections, key)) {
    select(key);
    stepButtons[1].focus({ preventScroll: true });
  }
  const [, number, offset, length, time] =
    location.hash.match(/^#chunk-(\d+)(?:-at-(\d+)(?:-for-(\d+)(?:-ms-(\d+))?)?)?$/) ?? [];
  const chunk = number - 1;
  if (!data.chunks[chunk]) return;
  const place = offset ? placeIn(chunk, Number(offset), Number(length)) : { chunk };
  showAmongAll({ ...place, time: Number(time) });
  articleOf(chunk).focus({ preventScroll: true });
}

function leave() {
  leftAt.set(entry, {
    shown: { ...view },
    place: bookmark.place,
    query: searchBox.value,
    selection: selector.value,
    scrolled: scrollY,
    focused: document.activeElement,
  });
}

function returnTo({ shown, place, query, selection, scrolled, focused }) {
  entry = history.state;
  [searchBox.value, selector.value] = [query, selection];
  Object.assign(view, shown);
  draw(shown.first, shown.last);
  scrollTo(0, scrolled);
  settle(place);
  // What had the focus may have been drawn anew. Then Enter goes on to the next stop.
  const heir = focused.isConnected && focused !== document.body ? focused : stepButtons[1];
  // Firefox clears the focus just after this event.
  setTimeout(() => heir.focus({ preventScroll: true }));
}

function goTo(address) {
  leave();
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
  leave();
  if (leftAt.has(history.state)) returnTo(leftAt.get(history.state));
  else followAddress();
});

// The browser cannot know which chunks were drawn at a position that it remembers.
history.scrollRestoration = "manual";
drawAround(0);
followAddress();
