// Finds a phrase whatever its case, accents, quotes, hyphens and spacing, also across a cut.

const NOT_ASCII = /[^\0-\x7f][\p{M}\u1160-\u11ff\uff9e\uff9f]*/gu;
const UNSPACED = new RegExp(`${data.unspaced}|[。、]`, "u");
/** Only here are a hyphen and a space alike. In `-1`, `a -1` or `-->` the hyphen is meant. */
const BETWEEN_WORDS = /(?<=[\p{L}\p{M}\p{N}])(?:\s+|-)(?=[\p{L}\p{N}])/u;
const plainForms = new Map();

function plainForm(letter) {
  if (!plainForms.has(letter)) {
    const parts = [...letter.normalize("NFKD").toLowerCase()];
    plainForms.set(letter, parts.map((part) => data.plainLetters[part] ?? part).join("").normalize());
  }
  return plainForms.get(letter);
}

/** `text` in its plain form, and a function from a span of that to the span of `text`. */
function folded(text) {
  const changes = [];
  let shift = 0;
  const plain = text.replace(NOT_ASCII, (letter, at) => {
    const form = plainForm(letter);
    if (form.length !== letter.length) {
      changes.push({ from: at - shift, to: at - shift + form.length, at, after: at + letter.length });
      shift += letter.length - form.length;
    }
    return form;
  }).toLowerCase();
  const original = (offset, isEnd) => {
    const change = changes[firstPast(changes.length, (n) => changes[n].from > offset) - 1];
    if (!change) return offset;
    if (offset >= change.to) return change.after + offset - change.to;
    return isEnd && offset > change.from ? change.after : change.at;
  };
  return { plain, spanOf: (start, end) => [original(start, false), original(end, true)] };
}

function patternFor(query) {
  const plain = folded(query).plain.trim();
  // A line or a cut may fall between any two letters of a script that has no spaces.
  const literal = (word) => [...word].map((letter, n, letters) =>
    (n && (UNSPACED.test(letter) || UNSPACED.test(letters[n - 1])) ? "\\s*" : "")
    + letter.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&")).join("");
  const exact = (part) => part.split(/\s+/).map(literal).join("\\s+");
  return plain ? new RegExp(plain.split(BETWEEN_WORDS).map(exact).join("[\\s-]+"), "gu") : null;
}

let foldedText;

/** The places that match, in order. One in a speaker's name stands where their turn starts. */
function matchesOf(pattern) {
  foldedText ??= folded(wholeText);
  const inText = Array.from(foldedText.plain.matchAll(pattern), (match) => {
    const [start, end] = foldedText.spanOf(match.index, match.index + match[0].length);
    return { chunk: chunkAt(start), start, end };
  });
  const names = new Set(data.timeline?.speakers.filter(
    (name) => name && folded(name).plain.search(pattern) >= 0));
  if (!names.size) return inText;
  const inNames = data.chunks.flatMap((_, chunk) => rowsOf(chunk)
    .filter(({ speaker, start, end }) => names.has(speaker) && end > start)
    .map(({ start }) => ({ chunk, start, end: start, isName: true })));
  return [...inNames, ...inText].sort((one, other) => one.start - other.start);
}
