// Puts the page together, answers first.
function winnerCard({index, crossings}) {
  const best = cases[index];
  const facts = [
    data.sources[best.source],
    `${best.variant} at ${sizeText(best.size)}`,
    best.rate && rateText(best.rate, best.unit),
    best.overReference && !best.reference && `${factorText(best.overReference)} ${backends[0]}`,
  ];
  const onclick = () => drawSizes({problem: problemOf(best)});
  const card = element(
    'a',
    {className: 'card', href: '#sizes', onclick},
    element('h3', {}, best.workload, ' ', element('span', {}, best.problem)),
    element(
      'div',
      {className: 'lead'},
      element('span', {}, words(best.device, caution(best))),
      element('span', {}, durationText(best.kernel[0])),
    ),
    note(facts.filter(Boolean).join(' · ')),
    crossings &&
      element(
        'div',
        {className: 'crossings'},
        note('A GPU starts to beat the best CPU result'),
        crossings.map(([title, range, lead]) =>
          element('div', {}, note(title), element('b', {}, range), note(lead)),
        ),
      ),
  );
  return coloured(card, best.backend);
}

function winners() {
  const most = 9;
  const grid = list => element('div', {className: 'winners'}, list.map(winnerCard));
  const rest = element('details', {}, element('summary', {}, `${data.winners.length - most} more`));
  rest.ontoggle = () => rest.children.length === 1 && rest.append(grid(data.winners.slice(most)));
  return (
    data.winners.length > 0 &&
    element(
      'div',
      {},
      element('h2', {}, 'Fastest kernel at the largest size'),
      grid(data.winners.slice(0, most)),
      data.winners.length > most && rest,
    )
  );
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
    ['Not measured', sections('failures', data.failures)],
    ['Machine', sections('machine', data.machine)],
  ].filter(([, part]) => part);

  const title = hardwareTitle();
  const started = data.started.replace('T', ' ').replace('Z', ' UTC');
  document.title = words('gpubench:', title);
  document.querySelector('main').replaceChildren(
    element(
      'header',
      {},
      element('h1', {}, title || 'gpubench report'),
      note(`gpubench ${data.version} · ${started} · ${data.tally}`),
      data.caveats.map(text => note(text, 'alert')),
      element(
        'nav',
        {},
        parts.map(([name, part]) => element('a', {href: `#${part.id}`}, name)),
      ),
    ),
    ...parts.map(([, part]) => part),
  );
  if (problems.size > 0) drawSizes();
  if (underRoofs.size > 0) drawRoofline();
}

drawPage();
matchMedia('(prefers-color-scheme: dark)').onchange = drawPage;
