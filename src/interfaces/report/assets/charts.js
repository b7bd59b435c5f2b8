// Lets the pointer and the keyboard pick a chunk by its size. The timeline shows the same chunk.

const FINGER_PIXELS = 6;

const chunkCount = data.chunks.length;
const evenEdges = Array.from({ length: chunkCount + 1 }, (_, edge) => edge / chunkCount);
const sizeChart = document.querySelector("#sizes .chart");
const chosenGauge = () => Number(document.querySelector(".gauge :checked").value);
const medians = data.gauges.map(({ sizes }) => sizes.toSorted((a, b) => a - b)[Math.floor(chunkCount / 2)]);
const readoutOf = (chart) => chart.closest(".panel").querySelector(".readout");
let picked = 0;

function describeSize() {
  Object.assign(sizeChart, {
    ariaValueMin: 1,
    ariaValueMax: chunkCount,
    ariaValueNow: picked + 1,
    ariaValueText: `Chunk ${picked + 1} · ${sizeText(picked, data.gauges[chosenGauge()])}`,
  });
}

function pick(chunk) {
  picked = chunk;
  describeSize();
  for (const needle of all(".needle")) needle.hidden = true;
  for (const chart of all(".chart")) {
    const [edges, facts] = chart === sizeChart
      ? [evenEdges, [sizeChart.ariaValueText]]
      : [data.timeline.edges, [`Chunk ${chunk + 1}`, ...data.chunks[chunk].place]];
    readoutOf(chart).textContent = facts.join(" · ");
    Object.assign(chart.querySelector(".band").style, {
      display: "block",
      left: `${edges[chunk] * 100}%`,
      width: `${(edges[chunk + 1] - edges[chunk]) * 100}%`,
    });
  }
}

/**
 * Connects a chart to the pointer and the keyboard. `pointAt` picks what is under the pointer,
 * `move` handles a key and returns whether it did, and `address` links to what is picked.
 */
function makeInteractive(chart, { pointAt, move, address }) {
  const point = ({ clientX, clientY }) => {
    const { left, top, width, height } = chart.getBoundingClientRect();
    // A click comes in whole pixels, and must open what the move before it described.
    const [x, y] = [Math.floor(clientX) - left, Math.floor(clientY) - top];
    pointAt({ x: x / width, y: y / height, width });
  };
  chart.addEventListener("pointermove", point);
  chart.addEventListener("click", (event) => {
    point(event);
    goTo(address());
  });
  chart.addEventListener("keydown", (event) => {
    if (event.key === "Enter") goTo(address());
    else if (!hasModifier(event) && move(event.key)) event.preventDefault();
  });
}

makeInteractive(sizeChart, {
  /** Picks a chunk under the pointer: one over the limit, or else the furthest from the median. */
  pointAt({ x, width }) {
    const run = data.chunksPerBar;
    const reach = Math.max(FINGER_PIXELS / width - run / chunkCount, 0) / 2;
    const [first, last] = [x - reach, x + reach].map((share) =>
      Math.floor(clamp(share * chunkCount, 0, chunkCount - 1) / run) * run);
    const { sizes, maximum } = data.gauges[chosenGauge()];
    const median = medians[chosenGauge()];
    const under = everyChunk.slice(first, last + run);
    const over = under.filter((chunk) => maximum && sizes[chunk] > maximum);
    pick(leastBy(over.length ? over : under, (chunk) => -Math.abs(sizes[chunk] - median)));
  },
  move(key) {
    const chunk = positionAfterKey(key, picked, chunkCount);
    if (chunk !== undefined) pick(chunk);
    return chunk !== undefined;
  },
  address: () => `#chunk-${picked + 1}`,
});
sizeChart.addEventListener("focus", () => pick(picked));

document.querySelector(".gauges").addEventListener("change", () => {
  all(".plot").forEach((plot, gauge) => plot.classList.toggle("shown", gauge === chosenGauge()));
  pick(picked);
});

describeSize();
