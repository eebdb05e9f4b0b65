// One device's cases under its ceilings.
const underRoofs = groupBy(
  timed.filter(each => each.roof !== null && each.intensity > 0 && each.flops > 0),
  each => each.text.device,
);
const roofView = {
  holder: element('section', {id: 'roofline'}),
  place:
    [...underRoofs].find(([, members]) => members[0].gpu)?.[0] ?? underRoofs.keys().next().value,
  hidden: new Set(),
};

function roofLines({bandwidth, peaks}, {min, max}) {
  const levels = peaks.length === 0 && bandwidth ? [['memory ceiling', Infinity]] : peaks;
  return levels.map(([label, peak], i) => {
    const ridge = bandwidth ? Math.min(Math.max(peak / bandwidth, min), max) : min;
    return {
      label,
      colour: cssValue('--muted'),
      dash: dashes[i % dashes.length],
      marker: ['line', 0],
      points: [min, ridge, max].map(x => ({x, y: Math.min(peak, x * (bandwidth ?? Infinity))})),
    };
  });
}

/** Writes each workload's name beside its highest point, where there is room. */
const pointNames = {
  id: 'pointNames',
  afterDatasetsDraw({ctx, data: {datasets}, scales, chartArea}) {
    const taken = [];
    ctx.save();
    ctx.fillStyle = cssValue('--ink');
    for (const {label, data: points} of datasets.filter(each => !each.showLine)) {
      const top = points.reduce((a, b) => (b.y > a.y ? b : a));
      const {width} = ctx.measureText(label);
      const centre = scales.x.getPixelForValue(top.x);
      const x = centre + width + 9 < chartArea.right ? centre + 9 : centre - width - 9;
      const free = y =>
        taken.every(box => Math.abs(box.y - y) > 12 || x > box.x + box.width || box.x > x + width);
      const y = [12, 25].map(drop => scales.y.getPixelForValue(top.y) + drop).find(free);
      if (y) {
        ctx.fillText(label, x, y);
        taken.push({x, y, width});
      }
    }
    ctx.restore();
  },
};

function drawRoofline(change = {}) {
  const view = Object.assign(roofView, change);
  const members = underRoofs.get(view.place);
  const roof = data.roofs[members[0].roof];
  // The axis goes on to three times each ridge point, so that the flat part shows.
  const ridges = roof.peaks.map(([, peak]) => roof.bandwidth && (3 * peak) / roof.bandwidth);
  const x = logAxis(
    [...members.map(each => each.intensity), ...ridges],
    threeDigits.format,
    'flops per byte',
  );
  const roofs = roofLines(roof, x);
  const colour = colourOf(members[0].backend);
  const groups = [...groupBy(members, each => words(each.text.workload, each.caution))].map(
    ([label, group], i) => ({
      label,
      colour,
      marker: markers[i % markers.length],
      points: group.map(each => ({
        x: each.intensity,
        y: each.flops,
        hollow: each.text.bound === 'cache' || each.text.bound === 'launch',
        text: words(
          each.problem,
          each.text.variant,
          `at ${each.text.size}:`,
          rateText(each.flops, each.flopUnit),
          each.text.ceiling && `${each.text.ceiling} of the ${each.text.bound} ceiling`,
          each.marks,
        ),
      })),
    }),
  );
  const shown = style => !view.hidden.has(style.label);
  const datasets = [
    ...groups.filter(shown).map(group => ({
      ...dataset(group, group.points),
      showLine: false,
      pointRadius: 4.5,
      borderWidth: 1.5,
      pointBackgroundColor: group.points.map(point => (point.hollow ? 'transparent' : colour)),
    })),
    ...roofs
      .filter(shown)
      .map(line => ({...dataset(line, line.points), pointRadius: 0, borderWidth: 1.5})),
  ];
  const y = logAxis(
    datasets.flatMap(each => each.data.map(point => point.y)),
    value => rateText(value, 'FLOP/s'),
  );
  const remark = note(
    'A point for each case. Hollow ones run from cache or are bound by launch cost, ' +
      'so the slope is not their limit.',
  );
  const chart = scatter(datasets, x, y, [pointNames]);

  refill(
    view.holder,
    element('h2', {}, 'Roofline'),
    box('controls', choice(view, drawRoofline, 'Device', 'place', [...underRoofs.keys()])),
    legend([...groups, ...roofs], view.hidden, drawRoofline),
    box('tall', chartCard(words(view.place, roof.note), chart, remark)),
  );
}
