// The data, and the pieces that every part of the page is made of. The page's scripts are joined
// into one module, in the order view, charts, plots, roofline, cases, main.
const data = JSON.parse(document.getElementById('data').textContent);

const fields = Object.keys(data.cases);
const cases = (data.cases.size ?? []).map((_, i) => {
  const each = {};
  for (const field of fields) each[field] = data.cases[field][i];
  each.place = words(data.sources[each.source], each.device);
  return each;
});
const timed = cases.filter(each => each.kernel.length > 0);

function words(...parts) {
  return parts.filter(Boolean).join(' ');
}

function unique(values) {
  return [...new Set(values)];
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

function hasMark(each, mark) {
  return each.marks.split(' ').includes(mark);
}

/** "(software, unverified)": what must go wherever a case's figures go. */
function caution(each) {
  const marks = ['software', 'unverified'].filter(mark => hasMark(each, mark));
  return marks.length ? `(${marks.join(', ')})` : '';
}

const threeDigits = new Intl.NumberFormat('en-US', {maximumSignificantDigits: 3});

function scaled(value, units, suffix = '') {
  let unit = 0;
  for (; value >= 999.5 && unit + 1 < units.length; ++unit) value /= 1000;
  return `${threeDigits.format(value)} ${units[unit]}${suffix}`;
}

const durationText = ns => scaled(ns, ['ns', 'µs', 'ms', 's']);
const rateText = (perSecond, unit) => scaled(perSecond, ['', 'k', 'M', 'G', 'T', 'P'], unit);
const factorText = factor => `${threeDigits.format(factor)}×`;
const shareText = share => `${Math.round(100 * share)}%`;
const sizeText = size => data.sizes[size] ?? String(size);

function cssValue(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}

// The reference backend takes the first colour, which is grey.
const backends = unique([
  cases.find(each => each.reference)?.backend,
  ...cases.map(each => each.backend).sort(),
]);
const backendOfPlace = new Map(cases.map(each => [each.place, each.backend]));
let palette = [];

function colourOf(backend) {
  const index = backends.indexOf(backend);
  return palette[index && 1 + ((index - 1) % (palette.length - 1))];
}

/** Strings among the children become text nodes, never markup. */
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) {
    if (child) node.append(child);
  }
  return node;
}

function coloured(node, backend) {
  node.style.setProperty('--colour', colourOf(backend));
  return node;
}

function note(text, className = 'muted') {
  return element('p', {className}, text);
}

/** A labelled drop-down of [value, text] pairs; nothing when there is no choice. */
function choice(label, options, chosen, onChoice) {
  if (options.length < 2) return null;
  const select = element(
    'select',
    {name: label},
    options.map(([, text]) => element('option', {}, text)),
  );
  select.selectedIndex = options.findIndex(([value]) => value === chosen);
  select.onchange = () => {
    const holder = select.closest('section');
    onChoice(options[select.selectedIndex][0]);
    [...holder.querySelectorAll('select')].find(each => each.name === label)?.focus();
  };
  return element('label', {}, label, select);
}

function cell(text, numeric) {
  const className = numeric ? 'numeric' : text.length > 60 ? 'long' : '';
  const dot =
    backendOfPlace.has(text) &&
    coloured(element('span', {className: 'dot'}), backendOfPlace.get(text));
  return element('td', {className}, dot, text);
}

/** A table that shows its rows a page at a time; `cellsOf` gives a row's texts. */
function pagedTable(headings, rows, cellsOf, perPage) {
  const body = element('tbody');
  const range = element('span', {className: 'muted'});
  const previous = element('button', {onclick: () => show(first - perPage)}, 'Previous');
  const next = element('button', {onclick: () => show(first + perPage)}, 'Next');
  let first = 0;

  function show(start) {
    first = start;
    body.replaceChildren(
      ...rows.slice(first, first + perPage).map(row =>
        element(
          'tr',
          {},
          cellsOf(row).map((text, i) => cell(text, headings[i].className === 'numeric')),
        ),
      ),
    );
    range.textContent = `${first + 1} to ${first + body.children.length} of ${rows.length}`;
    previous.disabled = first === 0;
    next.disabled = first + perPage >= rows.length;
  }

  show(0);
  const table = element('table', {}, element('thead', {}, element('tr', {}, headings)), body);
  return element(
    'div',
    {},
    element('div', {className: 'scroll', tabIndex: 0}, table),
    rows.length > perPage && element('div', {className: 'controls'}, previous, next, range),
  );
}

function heading(content, numeric) {
  return element('th', {className: numeric ? 'numeric' : '', scope: 'col'}, content);
}

/** One of the sections that the terminal and Markdown show too. */
function sectionView({title, folded, columns, rows, notes}) {
  const headings = columns.map(column => heading(column.title, column.numeric));
  const content = [
    rows.length > 0 && pagedTable(headings, rows, row => row, 40),
    ...notes.map(text => note(text)),
  ];
  return folded
    ? element(
        'details',
        {},
        element('summary', {}, element('h2', {}, `${title} (${rows.length})`)),
        content,
      )
    : element('div', {}, element('h2', {}, title), content);
}
