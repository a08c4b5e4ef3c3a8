'use strict';

// Only a page of rows is ever in the document, which keeps it quick with any number of cases.
const PAGE = 200;
const {faults, notSeen, cases} = JSON.parse(document.getElementById('data').textContent);
const find = (selector) => document.querySelector(selector);

const caseNamed = new Map(cases.map((item) => [item.name, item]));

for (const item of cases) {
  const topic = item.function ? ` [${item.function}] [${item.mode}]` : '';
  item.words = `${item.name} ${item.status} ${item.summary}${topic}`.toLowerCase();
  if (item.error === undefined || item.limit === null) item.share = -1;
  else item.share = item.error === 0 ? 0 : (item.error ?? Infinity) / item.limit;
}

// A <details> whose contents are made when it first opens.
function fold(summary, makeContents, open = false) {
  const details = element('details', {}, element('summary', {}, ...summary));
  if (open) {
    details.open = true;
    details.append(...makeContents());
  } else {
    details.addEventListener('toggle', () => details.append(...makeContents()), {once: true});
  }
  return details;
}

function detailsOf(item) {
  const parts = [element('pre', {}, item.details ?? item.summary)];
  if (item.byExponent) parts.push(plotByMagnitude(item));
  for (const [suffix, text] of Object.entries(item.files ?? {})) {
    const name = `${item.name}.${suffix}`;
    const href = URL.createObjectURL(new Blob([text], {type: 'text/plain'}));
    const link = element('a', {href, download: name}, 'Save');
    parts.push(fold([element('span', {}, `Reproducer ${name}`), link], () => [element('pre', {}, text)]));
  }
  return parts;
}

const statusOf = (item) => element('span', {class: item.outcome}, item.status);

const linkTo = (name) => element('a', {href: `#search=${encodeURIComponent(name)}`}, name);

function detailsOfFault(fault) {
  const shown = fault.cases.slice(0, PAGE / 4);
  const more = fault.cases.length > shown.length ? [`and ${fault.cases.length - shown.length} more`] : [];
  const facts = [['Rule', fault.rule], ['Cases', ...shown.flatMap((name) => [linkTo(name), ' ']), ...more]];
  const list = facts.flatMap(([name, ...value]) => [element('dt', {}, name), element('dd', {}, ...value)]);
  return [element('dl', {}, ...list), ...detailsOf(caseNamed.get(fault.cases[0]))];
}

function listIn(section, kind, opened) {
  const items = faults.filter((fault) => fault.kind === kind);
  const more = element('button', {}, 'Show more');
  let shown = 0;
  more.onclick = () => {
    for (const fault of items.slice(shown, shown + PAGE / 4)) {
      const count = fault.cases.length === 1 ? '1 case' : `${fault.cases.length} cases`;
      const summary = [element('span', {class: `chip ${kind}`}, fault.severity), element('b', {}, fault.title),
                       element('span', {class: 'faint'}, count), element('div', {class: 'example'}, fault.example)];
      more.before(fold(summary, () => detailsOfFault(fault), shown++ < opened));
    }
    more.hidden = shown === items.length;
  };
  section.querySelector('h2').append(` (${items.length})`);
  section.append(more);
  section.hidden = items.length === 0;
  more.onclick();
}

function errorCell(item) {
  if (item.error === undefined) return [];
  const width = `width: ${100 * Math.max(0, Math.min(1, item.share))}%`;
  const bar = element('span', {class: `bar ${item.share > 1 ? 'failed' : 'passed'}`}, element('span', {style: width}));
  return [bar, `${rounded(item.error)} ${item.limit === null ? '' : `of ${item.limit < 1000 ? rounded(item.limit) : Math.round(item.limit)} `}${item.unit}`];
}

function rowOf(item) {
  const name = element('button', {'aria-expanded': false}, item.name);
  const cells = [[name], [statusOf(item)], errorCell(item), [item.summary], [item.seconds.toFixed(2)]];
  const row = element('tr', {}, ...cells.map((contents) => element('td', {}, ...contents)));
  name.onclick = () => {
    const opens = name.getAttribute('aria-expanded') === 'false';
    name.setAttribute('aria-expanded', opens);
    if (opens) row.after(element('tr', {}, element('td', {colspan: cells.length}, ...detailsOf(item))));
    else row.nextSibling.remove();
  };
  return row;
}

const table = {
  ordered: cases,
  matching: [],
  shown: 0,

  showMore() {
    const added = this.matching.slice(this.shown, this.shown + PAGE);
    find('tbody').append(...added.map(rowOf));
    this.shown += added.length;
    find('#shown').textContent = `${this.matching.length} of ${cases.length} cases match`;
    find('#more').hidden = this.shown === this.matching.length;
  },

  filter() {
    const words = find('#search').value.toLowerCase().split(/\s+/);
    const status = find('#status').value;
    this.matching = this.ordered.filter(
        (item) => (!status || item.status === status) && words.every((word) => item.words.includes(word)));
    this.shown = 0;
    find('tbody').replaceChildren();
    this.showMore();
  },

  // Numbers start with the largest; a second click turns the order round.
  sort(button) {
    const key = button.dataset.order;
    const before = button.parentNode.getAttribute('aria-sort');
    const ascending = before ? before === 'descending' : typeof cases[0]?.[key] === 'string';
    for (const heading of document.querySelectorAll('th')) heading.removeAttribute('aria-sort');
    button.parentNode.setAttribute('aria-sort', ascending ? 'ascending' : 'descending');
    this.ordered = [...cases].sort((a, b) => (ascending ? 1 : -1) * ((a[key] > b[key]) - (a[key] < b[key])));
    this.filter();
  },
};

// The address can hold a filter, as in report.html#search=sin&status=Fail.
function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  find('#search').value = asked.get('search') ?? '';
  find('#status').value = asked.get('status') ?? '';
  table.filter();
  if (location.hash) find('#cases').scrollIntoView();
}

listIn(find('#failures'), 'new', 1);
listIn(find('#known'), 'known', 0);
listIn(find('#advisories'), 'advisory', 0);
find('#not-seen ul').append(...notSeen.map((title) => element('li', {}, title)));
find('#not-seen').hidden = notSeen.length === 0;
showMatrix(cases.filter((item) => item.function));

const withLengths = cases.filter((item) => item.byLength);
if (withLengths.length > 0) {
  find('#lengths').append(plotByLength(withLengths));
  find('#lengths').hidden = false;
}

for (const status of new Set(cases.map((item) => item.status))) find('#status').append(element('option', {}, status));
for (const button of document.querySelectorAll('th button')) button.onclick = () => table.sort(button);
find('#search').oninput = find('#status').onchange = () => table.filter();
find('#more').onclick = () => table.showMore();
find('#cases').hidden = false;
window.onhashchange = followAddress;
followAddress();
