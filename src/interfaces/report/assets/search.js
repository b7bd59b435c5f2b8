// Finds a phrase whatever its case, accents, quotes, hyphens and spacing, also across a cut.

const NOT_ASCII = /[^\0-\x7f][\p{M}\u1160-\u11ff\uff9e\uff9f]*/gu;
const UNSPACED = new RegExp(`${data.unspaced}|[。、]`, "u");
/** Only here are a hyphen and a space alike. In `-1`, `a -1` or `-->` the hyphen is meant. */
const BETWEEN_WORDS = /(?<=[\p{L}\p{M}\p{N}])(?:\s+|-)(?=[\p{L}\p{N}])/u;
const SLICE_LENGTH = 50_000;
const plainForms = new Map();

function plainForm(letter) {
  if (!plainForms.has(letter)) {
    const parts = [...letter.normalize("NFKD").toLowerCase()];
    plainForms.set(letter, parts.map((part) => data.plainLetters[part] ?? part).join("").normalize());
  }
  return plainForms.get(letter);
}

/** Keeps `text` in the plain form that is searched, and maps offsets in that back to `text`. */
class PlainText {
  plain = "";
  #converted = 0;
  /** The letters whose plain form has another length. */
  #changes = [];

  constructor(text) {
    this.text = text;
  }

  /** Converts at least `length` more of the text, and returns whether any is left. */
  convert(length = Infinity) {
    const first = this.#converted;
    const lineEnd = this.text.indexOf("\n", first + length);
    this.#converted = lineEnd < 0 ? this.text.length : lineEnd;
    let shift = first - this.plain.length;
    this.plain += this.text.slice(first, this.#converted).replace(NOT_ASCII, (letter, offset) => {
      const [form, at] = [plainForm(letter), first + offset];
      if (form.length !== letter.length) {
        this.#changes.push({ from: at - shift, to: at - shift + form.length, at, after: at + letter.length });
        shift += letter.length - form.length;
      }
      return form;
    }).toLowerCase();
    return this.#converted < this.text.length;
  }

  originalOffset(offset, { isEnd }) {
    const changes = this.#changes;
    const change = changes[firstPast(changes.length, (n) => changes[n].from > offset) - 1];
    if (!change) return offset;
    if (offset >= change.to) return change.after + offset - change.to;
    return isEnd && offset > change.from ? change.after : change.at;
  }
}

function toPlain(text) {
  const converter = new PlainText(text);
  converter.convert();
  return converter.plain;
}

function patternFor(query) {
  const plain = toPlain(query).trim();
  // A line or a cut may fall between any two letters of a script that has no spaces.
  const literal = (word) => [...word].map((letter, n, letters) =>
    (n > 0 && (UNSPACED.test(letter) || UNSPACED.test(letters[n - 1])) ? "\\s*" : "")
    + letter.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&")).join("");
  const exact = (part) => part.split(/\s+/).map(literal).join("\\s+");
  return plain ? new RegExp(plain.split(BETWEEN_WORDS).map(exact).join("[\\s-]+"), "gu") : null;
}

const searchedText = new PlainText(wholeText);

/** Converts the text a slice at a time, so that the first search need not wait for all of it. */
function prepareSearch() {
  if (searchedText.convert(SLICE_LENGTH)) setTimeout(prepareSearch);
}
setTimeout(prepareSearch);

/**
 * Returns the places that match in order, or `null` if there are more than `limit`.
 * A match in a speaker's name is placed at the start of the turn.
 */
function matchesOf(pattern, limit) {
  searchedText.convert();
  const matches = [];
  for (const match of searchedText.plain.matchAll(pattern)) {
    if (matches.length === limit) return null;
    const start = searchedText.originalOffset(match.index, { isEnd: false });
    const end = searchedText.originalOffset(match.index + match[0].length, { isEnd: true });
    matches.push({ chunk: chunkAt(start), start, end });
  }
  const names = new Set(data.timeline?.speakers.filter(
    (name) => name && toPlain(name).search(pattern) >= 0));
  if (!names.size) return matches;
  const inNames = data.chunks.flatMap((_, chunk) => rowsOf(chunk)
    .filter(({ speaker, start, end }) => names.has(speaker) && end > start)
    .map(({ start }) => ({ chunk, start, end: start, isName: true })));
  if (inNames.length + matches.length > limit) return null;
  return [...inNames, ...matches].sort((one, other) => one.start - other.start);
}
