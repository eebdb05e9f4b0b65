// The table of all cases, which sorts and filters.
const caseView = {holder: element('div'), filter: '', column: null, descending: false};
const searched = data.table.filter(({heading}) => heading.alignment === 'left');

function searchText(each) {
  const texts = () => searched.map(({heading}) => each.text[heading.title]);
  return (each.searchText ??= words(...texts(), each.text.size, each.status).toLowerCase());
}

/** By the cells' values, or their texts where they have none. Blank cells always come last. */
function sortedBy(rows, {texts, values, indices}, descending) {
  const keys = texts.map((text, i) => values[i] ?? text);
  return rows
    .map(row => [keys[indices[row.index]], row])
    .sort(([a], [b]) => (a === '') - (b === '') || ((a > b) - (a < b)) * (descending ? -1 : 1))
    .map(([, row]) => row);
}

function drawCases(change = {}) {
  const view = Object.assign(caseView, change);
  const wanted = view.filter.toLowerCase().split(/\s+/).filter(Boolean);
  const found = cases.filter(each => wanted.every(word => searchText(each).includes(word)));
  const headings = data.table.map((column, i) => {
    const sorts = column === view.column;
    const onclick = () => {
      const {scrollLeft} = view.holder.querySelector('.scroll');
      drawCases({column, descending: sorts && !view.descending});
      view.holder.querySelector('.scroll').scrollLeft = scrollLeft;
      view.holder.querySelectorAll('th button')[i].focus();
    };
    return Object.assign(
      heading(column.heading, element('button', {onclick}, column.heading.title)),
      sorts && {ariaSort: view.descending ? 'descending' : 'ascending'},
    );
  });
  const cellsOf = each => data.table.map(({heading}) => each.text[heading.title]);
  const rows = view.column ? sortedBy(found, view.column, view.descending) : found;
  refill(
    view.holder,
    rows.length === 0 ? note('No case matches.') : pagedTable(headings, rows, cellsOf, 25),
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
  const title = element('h2', {}, 'All cases');
  return element('section', {id: 'cases'}, title, box('controls', filter), caseView.holder);
}
