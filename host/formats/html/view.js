// The data, and the pieces that every part of the page is made of. The page's scripts are joined
// into one module, in the order view, charts, then history or else plots, roofline, cases, main.
const data = JSON.parse(document.getElementById('data').textContent);

// A case has the fields that charts draw, and in `text` its cells of the table, by their titles.
// A history's page has none.
const fields = Object.keys(data.cases ?? {});
const cases = (data.cases?.size ?? []).map((_, index) => {
  const each = {index, text: {}};
  for (const field of fields) each[field] = data.cases[field][index];
  for (const {heading, texts, indices} of data.table) {
    each.text[heading.title] = texts[indices[index]];
  }
  return each;
});
const timed = cases.filter(each => each.kernel[0] !== null);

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

// For axis ticks and tooltips alone, whose values only the chart knows.
const threeDigits = new Intl.NumberFormat('en-US', {maximumSignificantDigits: 3});

function scaled(value, units, suffix = '') {
  let unit = 0;
  for (; value >= 999.5 && unit + 1 < units.length; ++unit) value /= 1000;
  return `${threeDigits.format(value)} ${units[unit]}${suffix}`;
}

const durationText = ns => scaled(ns, data.durationUnits);
const rateText = (perSecond, unit) => scaled(perSecond, data.ratePrefixes, unit);
const factorText = factor => `${threeDigits.format(factor)}×`;
const sizeTexts = new Map(cases.map(each => [each.size, each.text.size]));
const sizeText = size => sizeTexts.get(size);

function cssValue(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}

// The reference backend takes the first colour, which is grey.
const backends = unique([
  cases.find(each => each.reference)?.backend,
  ...cases.map(each => each.backend).sort(),
]);
const backendOfPlace = new Map(cases.map(each => [each.text.device, each.backend]));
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

function box(className, ...children) {
  return element('div', {className}, ...children);
}

function coloured(node, backend) {
  node.style.setProperty('--colour', colourOf(backend));
  return node;
}

function note(text, className = 'muted') {
  return element('p', {className}, text);
}

/** A labelled drop-down that sets `view[key]` through `draw`; nothing when there is no choice. */
function choice(view, draw, label, key, values, textOf = String) {
  if (values.length < 2) return null;
  const options = values.map(value => element('option', {}, textOf(value)));
  const select = element('select', {name: label}, options);
  select.selectedIndex = values.indexOf(view[key]);
  select.onchange = () => {
    const holder = select.closest('section');
    draw({[key]: values[select.selectedIndex]});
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

  const cellView = (text, i) => cell(text, headings[i].className === 'numeric');
  const rowView = row => element('tr', {}, cellsOf(row).map(cellView));

  function show(start) {
    first = start;
    body.replaceChildren(...rows.slice(first, first + perPage).map(rowView));
    range.textContent = `${first + 1} to ${first + body.children.length} of ${rows.length}`;
    previous.disabled = first === 0;
    next.disabled = first + perPage >= rows.length;
  }

  show(0);
  const table = element('table', {}, element('thead', {}, element('tr', {}, headings)), body);
  const scroller = element('div', {className: 'scroll', tabIndex: 0}, table);
  return box('', scroller, rows.length > perPage && box('controls', previous, next, range));
}

function heading({title, alignment}, content = title) {
  return element('th', {className: alignment === 'right' ? 'numeric' : '', scope: 'col'}, content);
}

/** One of the sections that the terminal and Markdown show too. */
function sectionView({title, folded, table: {columns, rows}, notes}) {
  const headings = columns.map(column => heading(column));
  const content = [
    rows.length > 0 && pagedTable(headings, rows, row => row, 40),
    ...notes.map(text => note(text)),
  ];
  if (!folded) return box('', element('h2', {}, title), content);
  const summary = element('summary', {}, element('h2', {}, `${title} (${rows.length})`));
  return element('details', {}, summary, content);
}
