// Lets the pointer and the keyboard pick a chunk by its size, or speech by its time.

const FINGER_PIXELS = 6;
const LONGEST_MARK = 400;

const chunkCount = data.chunks.length;
const evenEdges = Array.from({ length: chunkCount + 1 }, (_, edge) => edge / chunkCount);
const charts = all(".chart");
const isTimeline = (chart) => "lanes" in chart.dataset;
const chosenGauge = () => Number(document.querySelector(".gauge :checked").value);
const medians = data.gauges.map(({ sizes }) => sizes.toSorted((a, b) => a - b)[chunkCount >> 1]);
let picked = 0;

function describe(chunk) {
  picked = chunk;
  for (const chart of charts) {
    const facts = isTimeline(chart)
      ? data.chunks[chunk].place : [sizeOf(chunk, data.gauges[chosenGauge()])];
    Object.assign(chart, {
      ariaValueMin: 1,
      ariaValueMax: chunkCount,
      ariaValueNow: chunk + 1,
      ariaValueText: [`Chunk ${chunk + 1}`, ...facts].join(" · "),
    });
  }
}

const readoutOf = (chart) => chart.closest(".panel").querySelector(".readout");

function pick(chunk) {
  describe(chunk);
  for (const needle of all(".needle")) needle.hidden = true;
  for (const chart of charts) {
    const edges = isTimeline(chart) ? data.timeline.edges : evenEdges;
    readoutOf(chart).textContent = chart.ariaValueText;
    Object.assign(chart.querySelector(".band").style, {
      display: "block",
      left: `${edges[chunk] * 100}%`,
      width: `${(edges[chunk + 1] - edges[chunk]) * 100}%`,
    });
  }
}

const leastBy = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best));

/** Of the chunks in the bars under the pointer, one over the limit, or else the most unusual. */
function pointAtSizes(chart, { x, width }) {
  const run = data.chunksPerBar;
  const reach = Math.max(FINGER_PIXELS / width - run / chunkCount, 0) / 2;
  const [first, last] = [x - reach, x + reach].map((share) =>
    Math.floor(clamp(share * chunkCount, 0, chunkCount - 1) / run) * run);
  const { sizes, maximum } = data.gauges[chosenGauge()];
  const median = medians[chosenGauge()];
  const under = everyChunk.slice(first, last + run);
  const over = under.filter((chunk) => maximum && sizes[chunk] > maximum);
  pick(leastBy(over.length ? over : under, (chunk) => -Math.abs(sizes[chunk] - median)));
  return `#chunk-${picked + 1}`;
}

/** The speech nearest to the pointer: in its lane if some is within reach, or else in any. */
function pointAtTimeline(chart, { x, y, width }) {
  const { moments, speakers, start, length, isTimed } = data.timeline;
  const [firstLane, lanes] = chart.dataset.lanes.split(" ").map(Number);
  const [lane, pointed] = [firstLane + Math.floor(y * lanes), start + x * length];
  const distance = ([from, to]) => Math.max(from - pointed, pointed - to, 0);
  const near = moments.filter((moment) => moment[5] === lane && distance(moment) < length / width);
  const [from, to, chunk, offset, size, speaker] = leastBy(near.length ? near : moments, distance);
  const time = clamp(pointed, from, to);
  pick(chunk);
  const needle = chart.querySelector(".needle");
  needle.hidden = false;
  needle.style.left = `${((time - start) / length) * 100}%`;
  const facts = [isTimed ? clock(time) : `Word ${grouped(Math.round(time))}`, speakers[speaker]];
  readoutOf(chart).replaceChildren(...facts.filter(Boolean).flatMap((fact) =>
    [element("bdi", "", [fact]), " · "]), `Chunk ${chunk + 1}`);
  // Long speech is taken to run at an even pace.
  const marked = Math.min(size, LONGEST_MARK);
  const within = clamp((size * (time - from)) / (to - from || 1) - marked / 2, 0, size - marked);
  return `#chunk-${chunk + 1}-at-${offset + Math.round(within)}-for-${marked}`;
}

function clock(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

for (const chart of charts) {
  /** Picks what is under the pointer, and gives its address. */
  const point = ({ clientX, clientY }) => {
    const { left, top, width, height } = chart.getBoundingClientRect();
    // A click comes in whole pixels, and must open what the move before it described.
    const [x, y] = [Math.floor(clientX) - left, Math.floor(clientY) - top];
    const pointer = { x: x / width, y: y / height, width };
    return (isTimeline(chart) ? pointAtTimeline : pointAtSizes)(chart, pointer);
  };
  chart.addEventListener("pointermove", point);
  chart.addEventListener("focus", () => pick(picked));
  chart.addEventListener("click", (event) => goTo(point(event)));
  chart.addEventListener("keydown", (event) => {
    const chunk = moved(event.key, picked, chunkCount);
    if (event.key === "Enter") goTo(`#chunk-${picked + 1}`);
    if (chunk === undefined || hasModifier(event)) return;
    event.preventDefault();
    pick(chunk);
  });
}

document.querySelector(".gauges").addEventListener("change", () => {
  all(".plot").forEach((plot, gauge) => plot.classList.toggle("shown", gauge === chosenGauge()));
  pick(picked);
});

describe(0);
