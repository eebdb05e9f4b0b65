// Puts the page together, answers first.
function winnerCard({index, crossings}) {
  const best = cases[index];
  const {text} = best;
  const facts = [
    `${text.variant} at ${text.size}`,
    text.rate,
    text['vs ref'] && !best.reference && `${text['vs ref']} ${backends[0]}`,
  ];
  const onclick = () => drawSizes({problem: best.problem});
  const span = content => element('span', {}, content);
  const rows = crossings.map(([title, range, lead]) =>
    box('', note(title), element('b', {}, range), note(lead)),
  );
  const card = element(
    'a',
    {className: 'card', href: '#sizes', onclick},
    element('h3', {}, text.workload, ' ', span(text.params)),
    box('lead', [words(text.device, best.caution), text.kernel].map(span)),
    note(facts.filter(Boolean).join(' · ')),
    rows.length > 0 && box('crossings', note('A GPU starts to beat the best CPU result'), rows),
  );
  return coloured(card, best.backend);
}

function winners() {
  const most = 9; // three rows of three
  const grid = list => box('winners', list.map(winnerCard));
  const rest = element('details', {}, element('summary', {}, `${data.winners.length - most} more`));
  rest.ontoggle = () => rest.children.length === 1 && rest.append(grid(data.winners.slice(most)));
  const title = element('h2', {}, 'Fastest kernel at the largest size');
  const first = data.winners.slice(0, most);
  return first.length > 0 && box('', title, grid(first), data.winners.length > most && rest);
}

/** Drivers add their own endings to a card's name: the shortest form stands for all. */
function hardwareTitle() {
  const names = unique(data.hardware).filter(Boolean);
  const distinct = names.filter(name => !names.some(other => name.startsWith(`${other}/`)));
  return distinct.slice(0, 3).join(' · ') + (distinct.length > 3 ? ' and more' : '');
}

function drawPage() {
  applyTheme();
  const sections = (id, list) => list.length > 0 && element('section', {id}, list.map(sectionView));
  const parts = [
    ['Answers', element('section', {id: 'answers'}, winners(), data.answers.map(sectionView))],
    ['Charts', problems.size > 0 && sizeView.holder],
    ['Roofline', underRoofs.size > 0 && roofView.holder],
    ['Device profile', sections('profile', data.profile)],
    ['Tunables', sections('tunables', data.tunables)],
    ['All cases', casesSection()],
    ['Failures and cautions', sections('failures', data.failures)],
    ['Machine', sections('machine', data.machine)],
  ].filter(([, part]) => part);

  const links = parts.map(([name, part]) => element('a', {href: `#${part.id}`}, name));
  const title = hardwareTitle();
  const started = data.started.replace('T', ' ').replace('Z', ' UTC');
  const facts = [`gpubench ${data.version}`, started, data.label];
  document.title = words('gpubench:', title);
  document.querySelector('main').replaceChildren(
    element(
      'header',
      {},
      element('h1', {}, title || 'gpubench report'),
      note([...facts, data.statusCounts].filter(Boolean).join(' · ')),
      data.caveats.map(text => note(text, 'alert')),
      element('nav', {}, links),
    ),
    ...parts.map(([, part]) => part),
  );
  if (problems.size > 0) drawSizes();
  if (underRoofs.size > 0) drawRoofline();
}

drawPage();
matchMedia('(prefers-color-scheme: dark)').onchange = drawPage;
