// The outline is one stop for the Tab key, however many sections it has.

const sections = all("a.section");
const outline = document.querySelector(".sections");
if (outline) sections[0].tabIndex = 0;
outline?.addEventListener("keydown", (event) => {
  const next = sections[positionAfterKey(event.key, sections.indexOf(event.target), sections.length)];
  if (!next || hasModifier(event)) return;
  event.preventDefault();
  outline.querySelector("[tabindex='0']").tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
});
