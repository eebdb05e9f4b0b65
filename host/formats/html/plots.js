// The charts of one problem against size.
const problems = groupBy(timed, each => each.problem);

/** The one that gives the fullest chart. */
function richestProblem() {
  const points = name => unique(problems.get(name).map(each => each.size)).length;
  const answered = unique(data.winners.map(({index}) => cases[index].problem));
  return (answered.length ? answered : [...problems.keys()]).sort(
    (a, b) => points(b) - points(a),
  )[0];
}

const sizeView = {
  holder: element('section', {id: 'sizes'}),
  problem: richestProblem(),
  source: 0,
  phase: 'kernel',
  everyVariant: false,
  size: null,
  hidden: new Set(),
};

/** One line for each device, or for each of its variants, with the best case at each size. */
function seriesOf(members, {phase, everyVariant}) {
  const modes = unique(members.filter(each => each.gpu).map(each => each.text.memory));
  const detail = each => words(each.text.variant, modes.length > 1 && each.gpu && each.text.memory);
  const devices = groupBy(members, each => each.backend);
  const kinds = unique(members.map(each => (everyVariant ? detail(each) : each.source)));
  const lines = groupBy(
    members.filter(each => each[phase][0] > 0),
    each => words(each.text.device, everyVariant && detail(each), each.caution),
  );
  return [...lines].map(([label, line]) => {
    const [first] = line;
    const siblings = unique(devices.get(first.backend).map(each => each.text.device));
    return {
      label,
      colour: colourOf(first.backend),
      dash: dashes[kinds.indexOf(everyVariant ? detail(first) : first.source) % dashes.length],
      marker: markers[siblings.indexOf(first.text.device) % markers.length],
      best: [...groupBy(line, each => each.size).values()].map(atOneSize =>
        atOneSize.reduce((a, b) => (b[phase][0] < a[phase][0] ? b : a)),
      ),
    };
  });
}

/** `valueOf(each, ns)` turns a time into the figure that is drawn. */
function sizeChart(series, phase, valueOf, format, plugins = []) {
  const datasets = series.map(line =>
    dataset(
      line,
      line.best.flatMap(each => {
        const [y, ...ends] = each[phase].filter(Boolean).map(ns => valueOf(each, ns));
        const [low, high] = ends.sort((a, b) => a - b);
        const text = words(
          each.text.device,
          each.text.variant,
          `at ${each.text.size}:`,
          format(y),
          low && `(${format(low)} to ${format(high)})`,
          each.marks,
        );
        return y > 0 ? [{x: each.size, y, low, high, text}] : [];
      }),
    ),
  );
  const points = datasets.flatMap(each => each.data);
  if (points.length === 0) return null;
  const sizes = unique(points.map(point => point.x)).sort((a, b) => a - b);
  const levels = points.map(point => point.y).concat(plugins.includes(breakEven) ? [1] : []);
  return scatter(datasets, logAxis(sizes, sizeText, 'size', sizes), logAxis(levels, format), [
    whiskers,
    ...plugins,
  ]);
}

function throughputCard(series, phase, {unit}) {
  const rate = (each, ns) => (each.unit === unit ? (each.rate * each.kernel[0]) / ns : 0);
  const chart = sizeChart(series, phase, rate, value => rateText(value, unit));
  return chart && chartCard(`Throughput, ${data.phaseTitles[phase]}`, chart);
}

/** Over the best CPU result where there is a GPU, and otherwise over the reference. */
function speedupCard(series, phase, members) {
  const overCpu = members.some(each => each.gpu) || !members.some(each => each.kernelOverReference);
  const [field, name] = overCpu ? ['OverCpu', 'best CPU result'] : ['OverReference', 'reference'];
  const speedup = (each, ns) => (each[phase + field] * each[phase][0]) / ns;
  const chart = sizeChart(series, phase, speedup, factorText, [breakEven]);
  return chart && chartCard(`Speed-up over the ${name}, ${data.phaseTitles[phase]}`, chart);
}

function phasesCard(series, size) {
  const parts = [
    ['write', '80'],
    ['kernel', 'ff'],
    ['read', '40'],
  ];
  const sum = each => parts.reduce((ns, [part]) => ns + (each[part][0] ?? 0), 0);
  const bars = series
    .flatMap(line => line.best.filter(each => each.size === size).map(each => ({line, each})))
    .sort((a, b) => sum(a.each) - sum(b.each));
  if (bars.length === 0) return null;
  // One very slow bar would flatten all the others.
  const longest = sum(bars.at(-1).each);
  const max = Math.min(longest, 4 * sum(bars[bars.length >> 1].each));
  const key = parts.map(([text, alpha]) => ({
    text,
    fillStyle: cssValue('--ink') + alpha,
    lineWidth: 0,
    fontColor: cssValue('--muted'),
  }));
  const tooltip = ({dataset: {label}, dataIndex, raw}) => {
    const {variant, memory} = bars[dataIndex].each.text;
    return words(variant, memory, `${label}:`, durationText(raw));
  };
  return chartCard(
    `Write, kernel and read at size ${sizeText(size)}`,
    {
      type: 'bar',
      data: {
        labels: bars.map(({line, each}) => `${line.label} · ${durationText(sum(each))}`),
        datasets: parts.map(([part, alpha]) => ({
          label: part,
          maxBarThickness: 26,
          data: bars.map(({each}) => each[part][0] ?? 0),
          backgroundColor: bars.map(({line}) => line.colour + alpha),
        })),
      },
      options: {
        indexAxis: 'y',
        scales: {
          x: {
            stacked: true,
            max: max < longest ? max : undefined,
            ticks: {
              callback: ns => durationText(ns),
              maxTicksLimit: innerWidth < 600 ? 3 : 5,
              maxRotation: 0,
              includeBounds: false,
            },
          },
          y: {stacked: true, grid: {display: false}, ticks: {autoSkip: bars.length > 16}},
        },
        plugins: {
          legend: {
            display: true,
            align: 'end',
            onClick: null,
            labels: {boxWidth: 12, generateLabels: () => key},
          },
          tooltip: {callbacks: {label: tooltip}},
        },
      },
    },
    max < longest && note('Bars that reach the edge are cut short; their labels give the sum.'),
  );
}

function drawSizes(change = {}) {
  const view = Object.assign(sizeView, change);
  const everywhere = problems.get(view.problem);
  const sources = unique(everywhere.map(each => each.source));
  if (!sources.includes(view.source)) view.source = sources[0];
  const members = everywhere.filter(each => !data.crowded || each.source === view.source);
  const isTimed = phase => members.some(each => each[phase][0] !== null);
  const phases = Object.keys(data.phaseTitles).filter(isTimed);
  if (phases.length < 2) view.phase = 'kernel';
  const sizes = unique(members.map(each => each.size));
  const size = sizes.includes(view.size) ? view.size : sizes.at(-1);
  const series = seriesOf(members, view);
  const shown = series.filter(line => !view.hidden.has(line.label));
  const times = sizeChart(shown, view.phase, (_, ns) => ns, durationText);
  const pick = (...how) => choice({...view, size}, drawSizes, ...how);

  refill(
    view.holder,
    element('h2', {}, `${view.problem} against size`),
    box(
      'controls',
      pick('Workload', 'problem', [...problems.keys()]),
      data.crowded && pick('Node', 'source', sources, i => data.sources[i]),
      pick('Time', 'phase', phases, phase => data.phaseTitles[phase]),
      pick('Variants', 'everyVariant', [false, true], all => (all ? 'all' : 'best of each device')),
      pick('Size of the bars', 'size', sizes, sizeText),
    ),
    legend(series, view.hidden, drawSizes),
    box(
      'plots',
      times && chartCard(`Time per iteration, ${data.phaseTitles[view.phase]}`, times),
      throughputCard(shown, view.phase, members.at(-1)),
      phasesCard(shown, size),
      speedupCard(shown, view.phase, members),
    ),
    note('Whiskers are 95% intervals over rounds. Click a name to hide its line.'),
  );
}
