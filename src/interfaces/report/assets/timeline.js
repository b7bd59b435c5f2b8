// Lets the pointer and the keyboard pick speech by its time.

const LONGEST_MARK = 400;
/** In milliseconds, or in words where there are no times. */
const MINUTE = data.timeline?.isTimed ? 60_000 : 150;

const minuteOf = (time) => Math.floor(time / MINUTE);
const everyMoment = data.timeline?.moments.map(([from, to, chunk, offset, size, lane]) =>
  ({ from, to, chunk, offset, size, lane }));

function operateTimeline(chart) {
  const { speakers, start, length, isTimed } = data.timeline;
  const [firstLane, lanes] = chart.dataset.lanes.split(" ").map(Number);
  // The keys of the chart that is folded away stay with its own speakers.
  const moments = firstLane ? everyMoment.filter(({ lane }) => lane >= firstLane) : everyMoment;
  let moment = leastBy(moments, ({ from }) => from);
  let time = moment.from;

  function describe() {
    const when = isTimed ? clock(time) : `Word ${grouped(time)}`;
    const facts = [when, speakers[moment.lane], `Chunk ${moment.chunk + 1}`].filter(Boolean);
    Object.assign(chart, {
      ariaValueMin: minuteOf(start),
      ariaValueMax: minuteOf(start + length),
      ariaValueNow: minuteOf(time),
      ariaValueText: facts.join(" · "),
    });
    return facts;
  }

  function pickSpeech(speech, near) {
    [moment, time] = [speech, Math.round(clamp(near, speech.from, speech.to))];
    pick(moment.chunk);
    const needle = chart.querySelector(".needle");
    needle.hidden = false;
    needle.style.left = `${((time - start) / length) * 100}%`;
    const facts = describe().flatMap((fact) => [" · ", element("bdi", "", [fact])]);
    readoutOf(chart).replaceChildren(...facts.slice(1));
  }

  /** The last instant of speech. One that ends on the minute has no part in the next. */
  const lastOf = ({ from, to }) => Math.max(from, to - 1);
  const firstFrom = (since) => {
    const ahead = moments.filter((speech) => lastOf(speech) >= since);
    return ahead.length ? leastBy(ahead, ({ from }) => Math.max(from, since)) : undefined;
  };

  operate(chart, {
    /** The speech nearest to the pointer: in its lane if some is within reach, or else in any. */
    pointAt({ x, y, width }) {
      const [lane, pointed] = [firstLane + Math.floor(y * lanes), start + x * length];
      const distance = ({ from, to }) => Math.max(from - pointed, pointed - to, 0);
      const near = moments.filter((speech) => speech.lane === lane && distance(speech) < length / width);
      pickSpeech(leastBy(near.length ? near : everyMoment, distance), pointed);
    },
    /** To the first speech of another minute. Silent minutes are passed over. */
    move(key) {
      const [first, now] = [minuteOf(start), minuteOf(time)];
      let minute = first + moved(key, now - first, minuteOf(start + length) - first + 1);
      if (Number.isNaN(minute)) return false;
      const before = moments.filter(({ from }) => minuteOf(from) <= minute);
      if (before.length && (minute < now || !firstFrom(minute * MINUTE))) {
        minute = Math.min(minute, minuteOf(lastOf(leastBy(before, (speech) => -lastOf(speech)))));
      }
      pickSpeech(firstFrom(minute * MINUTE), minute * MINUTE);
      return true;
    },
    address() {
      const { from, to, chunk, offset, size } = moment;
      // Long speech is taken to run at an even pace.
      const marked = Math.min(size, LONGEST_MARK);
      const within = clamp((size * (time - from)) / (to - from || 1) - marked / 2, 0, size - marked);
      const when = isTimed ? `-ms-${time}` : "";
      return `#chunk-${chunk + 1}-at-${offset + Math.round(within)}-for-${marked}${when}`;
    },
  });
  chart.addEventListener("focus", () => {
    const inPicked = moment.chunk !== picked && moments.find(({ chunk }) => chunk === picked);
    pickSpeech(inPicked || moment, inPicked ? inPicked.from : time);
  });
  describe();
}

if (everyMoment?.length) all("#timeline .chart").forEach(operateTimeline);
