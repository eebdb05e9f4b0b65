// The table of all cases, which sorts and filters.
const textColumn = (title, valueOf) => ({title, valueOf, show: String, numeric: false});
const numberColumn = (title, valueOf, show) => ({title, valueOf, show, numeric: true});
const isBlank = value => value === null || value === undefined || value === '';

const caseColumns = [
  textColumn('workload', problemOf),
  numberColumn('size', each => each.size, sizeText),
  textColumn('device', each => each.place),
  textColumn('variant', each => each.variant),
  textColumn('memory', each => each.memory),
  numberColumn('kernel', each => each.kernel[0], durationText),
  numberColumn(
    '95%',
    each => each.kernel[2] && each.kernel[2] / each.kernel[0] - 1,
    reach => (reach < 1 ? `±${(100 * reach).toFixed(1)}%` : 'wide'),
  ),
  numberColumn('total', each => each.total[0], durationText),
  numberColumn(
    'rate',
    each => each.rate,
    (rate, each) => rateText(rate, each.unit),
  ),
  numberColumn('vs ref', each => each.overReference, factorText),
  numberColumn('vs CPU', each => each.overCpu, factorText),
  numberColumn('flop/B', each => each.intensity, threeDigits.format),
  textColumn('bound', each => each.bound),
  numberColumn('ceiling', each => each.share, shareText),
  textColumn('notes', each =>
    words(each.kernel.length === 0 && each.status, each.marks, each.metrics),
  ),
].filter(column => cases.some(each => !isBlank(column.valueOf(each))));

const caseView = {holder: element('div'), filter: '', column: null, descending: false};

function searchText(each) {
  return (each.searchText ??= words(
    problemOf(each),
    sizeText(each.size),
    each.place,
    each.variant,
    each.memory,
    each.status,
    each.bound,
    each.marks,
  ).toLowerCase());
}

/** Blank cells come last in either direction. */
function sortedBy(rows, {valueOf}, descending) {
  return rows
    .map(row => [valueOf(row), row])
    .sort(([a], [b]) => isBlank(a) - isBlank(b) || ((a > b) - (a < b)) * (descending ? -1 : 1))
    .map(([, row]) => row);
}

function drawCases(change = {}) {
  const view = Object.assign(caseView, change);
  const wanted = view.filter.toLowerCase().split(/\s+/).filter(Boolean);
  const found = cases.filter(each => wanted.every(word => searchText(each).includes(word)));
  const headings = caseColumns.map((column, i) => {
    const sorts = column === view.column;
    const onclick = () => {
      const {scrollLeft} = view.holder.querySelector('.scroll');
      drawCases({column, descending: sorts && !view.descending});
      view.holder.querySelector('.scroll').scrollLeft = scrollLeft;
      view.holder.querySelectorAll('th button')[i].focus();
    };
    return Object.assign(
      heading(element('button', {onclick}, column.title), column.numeric),
      sorts && {ariaSort: view.descending ? 'descending' : 'ascending'},
    );
  });
  const cellsOf = each =>
    caseColumns.map(({valueOf, show}) => (isBlank(valueOf(each)) ? '' : show(valueOf(each), each)));
  refill(
    view.holder,
    found.length === 0
      ? note('No case matches.')
      : pagedTable(
          headings,
          view.column ? sortedBy(found, view.column, view.descending) : found,
          cellsOf,
          25,
        ),
  );
}

function casesSection() {
  const filter = element('input', {
    type: 'search',
    value: caseView.filter,
    ariaLabel: 'Filter',
    placeholder: 'Filter by workload, device, size or flag',
  });
  filter.oninput = () => drawCases({filter: filter.value});
  drawCases();
  return element(
    'section',
    {id: 'cases'},
    element('h2', {}, 'All cases'),
    element('div', {className: 'controls'}, filter),
    caseView.holder,
  );
}
