'use strict';

// A cell shows the first of these that one of its cases has.
const MARKS = [
  {kind: 'new', sign: '\u2715', words: 'failed', has: (item) => item.outcome === 'failed'},
  {kind: 'known', sign: '!', words: 'known fault', has: (item) => item.status === 'ExpectedFail'},
  {kind: 'advisory', sign: 'i', words: 'advisory', has: (item) => item.advisory},
  {kind: 'passed', sign: '\u2713', words: 'passed', has: (item) => item.status === 'Pass'},
  {kind: 'faint', sign: '\u2013', words: 'skipped or only measured', has: () => true},
];
const FINDINGS = 3;
const FLOATING_TYPES = ['float', 'double', 'half'];

const markOf = (items) => MARKS.findIndex((mark) => items.some(mark.has));

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}

function matrixCell(items) {
  if (!items) return element('span', {role: 'cell'});
  const mark = MARKS[markOf(items)];
  const search = encodeURIComponent(`[${items[0].function}] [${items[0].mode}]`);
  const title = items.map((item) => `${item.name}: ${item.status}`).join('\n');
  return element('a', {role: 'cell', class: mark.kind, href: `#search=${search}`, title}, mark.sign);
}

// A row for each function's name, and a column for each type and mode.
function showMatrix(items) {
  const typeOf = (item) => item.function.slice(item.function.indexOf('.') + 1);
  const columnOf = (item) => `${typeOf(item)} ${item.mode}`;
  const place = (type) => FLOATING_TYPES.includes(type) ? FLOATING_TYPES.indexOf(type) : FLOATING_TYPES.length;
  const types = [...grouped(items, typeOf)].sort(([one], [other]) => place(one) - place(other));
  const columns = types.flatMap(([, own]) => [...grouped(own, columnOf).keys()]);
  const rows = [...grouped(items, (item) => item.function.split('.')[0])];
  const withFindings = rows.filter(([, own]) => markOf(own) < FINDINGS);

  const showsAll = document.getElementById('all-functions');
  const grid = document.getElementById('grid');
  const row = (...cells) => element('div', {role: 'row'}, ...cells);
  const heading = (column) => element('span', {role: 'columnheader'}, column.replace(' ', '\n'));
  grid.style.gridTemplateColumns = `max-content repeat(${columns.length}, minmax(3.2rem, 4.5rem))`;
  showsAll.checked = withFindings.length === 0 && rows.length <= 40;
  showsAll.onchange = () => {
    const shown = showsAll.checked ? rows : withFindings;
    grid.replaceChildren(row(heading(`${shown.length}\u00a0of\u00a0${rows.length} functions`), ...columns.map(heading)),
                         ...shown.map(([name, own]) => {
                           const cells = grouped(own, columnOf);
                           return row(element('span', {role: 'rowheader'}, name),
                                      ...columns.map((column) => matrixCell(cells.get(column))));
                         }));
  };
  showsAll.onchange();
  document.getElementById('legend').append(
      ...MARKS.map((mark) => element('span', {class: mark.kind}, `${mark.sign} ${mark.words}`)));
  document.getElementById('matrix').hidden = items.length === 0;
}
