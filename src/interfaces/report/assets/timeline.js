// Lets the pointer and the keyboard pick speech by its time.

const LONGEST_MARK = 400;
/** In milliseconds, or in words where there are no times. */
const MINUTE = data.timeline?.isTimed ? 60_000 : 150;

const minuteOf = (time) => Math.floor(time / MINUTE);
const everySpan = data.timeline?.spans.map(([from, to, knownUntil, chunk, offset, size, lane]) =>
  ({ from, to, knownUntil, chunk, offset, size, lane }));

function setUpTimeline(chart) {
  const { speakers, start, length, isTimed } = data.timeline;
  const [firstLane, lanes] = chart.dataset.lanes.split(" ").map(Number);
  // The keys of the chart that is folded away stay with its own speakers.
  const spans = firstLane ? everySpan.filter(({ lane }) => lane >= firstLane) : everySpan;
  let span = leastBy(spans, ({ from }) => from);
  let time = span.from;

  const isEstimate = () => span.knownUntil === null || time > span.knownUntil;

  function describe() {
    const when = isTimed ? clock(time) : `Word ${grouped(time)}`;
    const who = speakers[span.lane];
    const said = isEstimate() ? [`About ${when}`, who && `probably ${who}`] : [when, who];
    const facts = [...said, `Chunk ${span.chunk + 1}`].filter(Boolean);
    Object.assign(chart, {
      ariaValueMin: minuteOf(start),
      ariaValueMax: minuteOf(start + length),
      ariaValueNow: minuteOf(time),
      ariaValueText: facts.join(" · "),
    });
    return facts;
  }

  function pickSpeech(speech, near) {
    [span, time] = [speech, Math.round(clamp(near, speech.from, speech.to))];
    pick(span.chunk);
    const needle = chart.querySelector(".needle");
    needle.hidden = false;
    needle.style.left = `${((time - start) / length) * 100}%`;
    const facts = describe().flatMap((fact) => [" · ", element("bdi", "", [fact])]);
    readoutOf(chart).replaceChildren(...facts.slice(1));
  }

  /** Returns the last instant of a span. One that ends on the minute has no part in the next. */
  const lastInstant = ({ from, to }) => Math.max(from, to - 1);
  const firstSpanFrom = (since) => {
    const ahead = spans.filter((speech) => lastInstant(speech) >= since);
    return ahead.length ? leastBy(ahead, ({ from }) => Math.max(from, since)) : undefined;
  };

  makeInteractive(chart, {
    /** Picks the nearest speech: in the pointer's lane if some is within reach, or else in any. */
    pointAt({ x, y, width }) {
      const [lane, pointed] = [firstLane + Math.floor(y * lanes), start + x * length];
      const distance = ({ from, to }) => Math.max(from - pointed, pointed - to, 0);
      const near = spans.filter((speech) => speech.lane === lane && distance(speech) < length / width);
      pickSpeech(leastBy(near.length ? near : everySpan, distance), pointed);
    },
    /** Picks the first speech of another minute, and passes over silent minutes. */
    move(key) {
      const [first, now] = [minuteOf(start), minuteOf(time)];
      let minute = first + positionAfterKey(key, now - first, minuteOf(start + length) - first + 1);
      if (Number.isNaN(minute)) return false;
      const before = spans.filter(({ from }) => minuteOf(from) <= minute);
      if (before.length && (minute < now || !firstSpanFrom(minute * MINUTE))) {
        minute = Math.min(minute, minuteOf(lastInstant(leastBy(before, (speech) => -lastInstant(speech)))));
      }
      pickSpeech(firstSpanFrom(minute * MINUTE), minute * MINUTE);
      return true;
    },
    address() {
      const { from, to, chunk, offset, size } = span;
      // Long speech is taken to run at an even pace.
      const markedLength = Math.min(size, LONGEST_MARK);
      const middle = (size * (time - from)) / (to - from || 1);
      const within = clamp(middle - markedLength / 2, 0, size - markedLength);
      const when = isTimed ? `-${isEstimate() ? "about" : "ms"}-${time}` : "";
      return `#chunk-${chunk + 1}-at-${offset + Math.round(within)}-for-${markedLength}${when}`;
    },
  });
  chart.addEventListener("focus", () => {
    const inPicked = span.chunk !== picked && spans.find(({ chunk }) => chunk === picked);
    pickSpeech(inPicked || span, inPicked ? inPicked.from : time);
  });
  describe();
}

if (everySpan?.length) all("#timeline .chart").forEach(setUpTimeline);
