// The page of a history: what changed, then a chart for each case.
const chartsPerPage = 12; // more would slow the first paint, and few are looked at

/** Draws each change as a line, on a band of the runs where it may lie. */
function changeMarks(marks) {
  return {
    id: 'changeMarks',
    beforeDatasetsDraw({ctx, scales, chartArea: {top, bottom, right}}) {
      marks.forEach(({at, from, to, text, worse}, index) => {
        const colour = cssValue(worse ? '--alert' : '--muted');
        const [x, start, end] = [at, from, to].map(run => scales.x.getPixelForValue(run));
        ctx.save();
        ctx.fillStyle = `${colour}22`;
        ctx.fillRect(start, top, end - start, bottom - top);
        ctx.fillStyle = colour;
        ctx.font = `600 12px ${Chart.defaults.font.family}`;
        const width = ctx.measureText(text).width + 4;
        ctx.fillText(text, x + width < right ? x + 4 : x - width, top + 13 * (1 + (index % 3)));
        ctx.restore();
        stroke(ctx, colour, [4, 3], [x, top], [x, bottom]);
      });
    },
  };
}

function historyCard({title, times, outliers, failures, levels, marks, notes}) {
  const [low, high] = extent([...times, ...outliers].map(([, ns]) => ns));
  const named = (run, text) => `${data.runs[run - 1]}: ${text}`;
  const points = (list, colour, remark) => ({
    ...dataset(
      {colour, marker: markers[0]},
      list.map(([x, y]) => ({x, y, text: named(x, words(durationText(y), remark))})),
    ),
    showLine: false,
    borderWidth: 1,
    pointRadius: data.runs.length > 60 ? 2 : 3,
  });
  const line = ends => ({
    ...dataset(
      {colour: cssValue('--ink'), marker: markers[0]},
      ends.map(([x, y]) => ({x, y})),
    ),
    pointRadius: 0,
  });
  const margin = Math.max(0.1 * (high - low), 0.02 * high);
  const [min, max] = high > 0 ? [Math.max(0, low - margin), high + 2 * margin] : [0, 1];
  const crosses = dataset(
    {colour: cssValue('--alert'), marker: ['crossRot', 0]},
    failures.map(([x, status]) => ({x, y: min + 0.03 * (max - min), text: named(x, status)})),
  );
  const chart = scatter(
    [
      ...levels.map(line),
      points(times, palette[1]),
      {...points(outliers, palette[2], '(outlier)'), backgroundColor: 'transparent'},
      {...crosses, showLine: false, pointRadius: 5},
    ],
    {
      min: 0.5,
      max: data.runs.length + 0.5,
      title: {display: true, text: 'run'},
      ticks: {precision: 0, includeBounds: false, callback: run => `#${run}`},
    },
    {
      min,
      max,
      display: high > 0,
      ticks: {includeBounds: false, maxTicksLimit: 6, callback: ns => durationText(ns)},
    },
    [changeMarks(marks)],
  );
  return chartCard(title, chart, ...notes.map(text => note(text)));
}

function historyCharts() {
  const plots = box('plots');
  const search = element('input', {type: 'search', name: 'Filter', oninput: () => show(0)});
  const range = element('span', {className: 'muted'});
  const previous = element('button', {onclick: () => show(first - chartsPerPage)}, 'Previous');
  const next = element('button', {onclick: () => show(first + chartsPerPage)}, 'Next');
  let first = 0;

  function show(start) {
    first = start;
    const terms = search.value.toLowerCase().split(/\s+/);
    const chosen = data.charts.filter(({title}) =>
      terms.every(term => title.toLowerCase().includes(term)),
    );
    const shown = chosen.slice(first, first + chartsPerPage);
    refill(plots, shown.map(historyCard));
    range.textContent = shown.length
      ? `${first + 1} to ${first + shown.length} of ${chosen.length}`
      : 'no case matches';
    previous.disabled = first === 0;
    next.disabled = first + chartsPerPage >= chosen.length;
  }

  show(0);
  return element(
    'section',
    {id: 'charts'},
    element('h2', {}, 'Each case, changed ones first'),
    box('controls', element('label', {}, 'Filter', search), previous, next, range),
    plots,
    note('Lines are the fitted times, rings are outliers, and crosses are failed runs.'),
  );
}

function drawHistory() {
  applyTheme();
  const {title, notes} = data.outcome;
  document.title = `gpubench: ${title}`;
  refill(
    document.querySelector('main'),
    element('header', {}, element('h1', {}, title), ...notes.map(text => note(text))),
    data.changes.map(sectionView),
    historyCharts(),
    data.details.map(sectionView),
  );
}

drawHistory();
matchMedia('(prefers-color-scheme: dark)').onchange = drawHistory;
