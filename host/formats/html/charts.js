// Chart.js, set up for logarithmic axes, intervals and the page's colours.
const dashes = [[], [6, 4], [2, 3], [10, 3, 2, 3]];

/** A shape and its rotation. All of them can be drawn hollow. */
const markers = [
  ['circle', 0],
  ['rect', 0],
  ['triangle', 0],
  ['rectRot', 0],
  ['triangle', 180],
  ['triangle', 90],
  ['triangle', 270],
  ['rectRounded', 20],
];

function applyTheme() {
  palette = cssValue('--series').split(/\s+/);
  Chart.defaults.color = cssValue('--muted');
  Chart.defaults.borderColor = cssValue('--line');
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  Chart.defaults.animation = false;
  Chart.defaults.maintainAspectRatio = false;
  Chart.defaults.plugins.legend.display = false;
}

/** Replaces what `holder` shows. A chart lives on until it is destroyed. */
function refill(holder, ...children) {
  for (const canvas of holder.querySelectorAll('canvas')) Chart.getChart(canvas)?.destroy();
  holder.replaceChildren(...children.flat().filter(Boolean));
}

/** The chart is drawn once the card is in the page, and has a size. */
function chartCard(title, config, ...below) {
  const canvas = element('canvas', {role: 'img', ariaLabel: title});
  queueMicrotask(() => canvas.isConnected && new Chart(canvas, config));
  return box('card', element('h3', {}, title), box('plot', canvas), below);
}

function extent(values) {
  return values.reduce(
    ([low, high], value) => [Math.min(low, value), Math.max(high, value)],
    [Infinity, 0],
  );
}

function roundTicks(min, max) {
  const decades = Math.log10(max / min);
  const steps = decades > 2.5 ? [1] : decades > 0.9 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 7];
  const ticks = [];
  for (let power = Math.floor(Math.log10(min)); 10 ** power <= max; ++power) {
    ticks.push(...steps.map(step => step * 10 ** power).filter(tick => tick >= min && tick <= max));
  }
  return ticks;
}

/** A log axis around `values`, with ticks at `wanted` or at round numbers, where they fit. */
function logAxis(values, format, title, wanted) {
  const [low, high] = extent(values.filter(value => value > 0));
  const margin = Math.max(1.35, (high / low) ** 0.04);
  const [min, max] = high > 0 ? [low / margin, high * margin] : [1, 10];
  return {
    type: 'logarithmic',
    min,
    max,
    title: {display: Boolean(title), text: title},
    ticks: {callback: value => format(value), autoSkip: false, maxRotation: 0},
    afterBuildTicks(axis) {
      const room = axis.isHorizontal() ? axis.chart.width / 62 : axis.chart.height / 26;
      const leastStep = (max / min) ** (1 / room);
      axis.ticks = [];
      for (const value of wanted ?? roundTicks(min, max)) {
        if (value >= (axis.ticks.at(-1)?.value ?? 0) * leastStep) axis.ticks.push({value});
      }
    },
  };
}

function stroke(context, colour, dash, [x0, y0], [x1, y1]) {
  context.save();
  context.strokeStyle = colour;
  context.lineWidth = 1.25;
  context.setLineDash(dash);
  context.beginPath();
  context.moveTo(x0, y0);
  context.lineTo(x1, y1);
  context.stroke();
  context.restore();
}

/** Draws each point's `low` to `high` as a whisker. */
const whiskers = {
  id: 'whiskers',
  afterDatasetDraw({ctx, data: {datasets}, scales, chartArea}, {index}) {
    const {data: points, borderColor} = datasets[index];
    for (const point of points.filter(each => each.low > 0)) {
      const x = scales.x.getPixelForValue(point.x);
      const ends = [point.low, point.high].map(value => scales.y.getPixelForValue(value));
      const inside = ends.map(y => Math.min(Math.max(y, chartArea.top), chartArea.bottom));
      stroke(ctx, borderColor, [], [x, inside[0]], [x, inside[1]]);
      for (const y of ends.filter((end, i) => end === inside[i])) {
        stroke(ctx, borderColor, [], [x - 3, y], [x + 3, y]);
      }
    }
  },
};

/** Draws the level at which two times are equal. */
const breakEven = {
  id: 'breakEven',
  beforeDatasetsDraw({ctx, scales, chartArea}) {
    const y = scales.y.getPixelForValue(1);
    stroke(ctx, cssValue('--ink'), [3, 3], [chartArea.left, y], [chartArea.right, y]);
  },
};

function dataset({label, colour, dash = [], marker: [pointStyle, rotation]}, points) {
  return {
    label,
    data: points,
    showLine: true,
    borderColor: colour,
    backgroundColor: colour,
    borderDash: dash,
    borderWidth: 2,
    pointStyle,
    rotation,
    pointRadius: 3,
    pointHitRadius: 8,
  };
}

/** Each point carries its tooltip as `text`. */
function scatter(datasets, x, y, plugins = []) {
  const tooltip = {filter: item => item.raw.text, callbacks: {label: item => item.raw.text}};
  return {
    type: 'scatter',
    data: {datasets},
    plugins,
    options: {scales: {x, y}, plugins: {tooltip}},
  };
}

/** Each series as a button that hides and shows it. */
function legend(styles, hidden, redraw) {
  const entries = styles.map(({label, colour, dash, marker: [pointStyle, rotation]}) => {
    const canvas = element('canvas', {width: 60, height: 24});
    const context = canvas.getContext('2d');
    context.scale(2, 2);
    if (dash) stroke(context, colour, dash, [0, 6], [30, 6]);
    context.fillStyle = context.strokeStyle = colour;
    Chart.helpers.drawPoint(context, {pointStyle, rotation, radius: 4, borderWidth: 1}, 15, 6);
    const onclick = () => {
      if (!hidden.delete(label)) hidden.add(label);
      redraw();
    };
    return element('button', {onclick, ariaPressed: String(!hidden.has(label))}, canvas, label);
  });
  return box('legend', entries);
}
