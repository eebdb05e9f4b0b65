// One device's cases under its ceilings.
const underRoofs = groupBy(
  timed.filter(each => each.roof !== null && each.intensity > 0 && each.flops > 0),
  each => each.place,
);
const roofView = {
  holder: element('section', {id: 'roofline'}),
  place:
    [...underRoofs].find(([, members]) => members[0].gpu)?.[0] ?? underRoofs.keys().next().value,
  hidden: new Set(),
};

function roofLines({bytes_per_s: bandwidth, flops_per_s: peaks}, {min, max}) {
  const levels = Object.keys(peaks).length
    ? Object.entries(peaks)
    : bandwidth
      ? [['', Infinity]]
      : [];
  return levels.map(([type, peak], i) => {
    const ridge = bandwidth ? Math.min(Math.max(peak / bandwidth, min), max) : min;
    return {
      label: type
        ? `${type} ceiling, ${rateText(peak, type[0] === 'f' ? 'FLOP/s' : 'OP/s')}`
        : 'memory ceiling',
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
  const ridges = Object.values(roof.flops_per_s).map(
    peak => roof.bytes_per_s && (3 * peak) / roof.bytes_per_s,
  );
  const x = logAxis(
    [...members.map(each => each.intensity), ...ridges],
    threeDigits.format,
    'flops per byte',
  );
  const roofs = roofLines(roof, x);
  const colour = colourOf(members[0].backend);
  const groups = [...groupBy(members, each => words(each.workload, caution(each)))].map(
    ([label, group], i) => ({
      label,
      colour,
      marker: markers[i % markers.length],
      points: group.map(each => ({
        x: each.intensity,
        y: each.flops,
        hollow: each.bound === 'cache' || each.bound === 'launch',
        text: words(
          problemOf(each),
          each.variant,
          `at ${sizeText(each.size)}:`,
          rateText(each.flops, each.flopUnit),
          each.share !== null && `${shareText(each.share)} of the ${each.bound} ceiling`,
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

  refill(
    view.holder,
    element('h2', {}, 'Roofline'),
    element(
      'div',
      {className: 'controls'},
      choice(
        'Device',
        [...underRoofs.keys()].map(place => [place, place]),
        view.place,
        place => drawRoofline({place}),
      ),
    ),
    legend([...groups, ...roofs], view.hidden, drawRoofline),
    element(
      'div',
      {className: 'tall'},
      chartCard(
        words(
          view.place,
          roof.bytes_per_s && `· memory ceiling ${rateText(roof.bytes_per_s, 'B/s')}`,
        ),
        scatter(datasets, x, y, [pointNames]),
        note(
          'A point for each case. Hollow ones run from cache or are bound by launch cost, ' +
            'so the slope is not their limit.',
        ),
      ),
    ),
  );
}
