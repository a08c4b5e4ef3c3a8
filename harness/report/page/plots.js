'use strict';

// Text only ever enters the page as a text node, so nothing that a driver wrote can become markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const element = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const shape = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

// Null stands for an error without a size, such as a NaN.
const rounded = (number) => number === null ? '\u221e' : Number(number.toPrecision(3)).toString();

// About `count` round numbers from low to high, at least `least` apart.
function ticks(low, high, count, least = 0) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(least, power * [1, 2, 5, 10].find((factor) => factor * power >= rough));
  const first = Math.ceil(low / step);
  return Array.from({length: Math.floor(high / step) - first + 1}, (_, i) => (first + i) * step);
}

// Points are {x, error, failed}, with x a binary logarithm. An error far beyond the limit, or without a size,
// sits on the top edge, so that it does not flatten the others.
function plot(points, limit, caption) {
  const [left, right, top, bottom] = [48, 880, 12, 190];
  let [low, high, largest] = [Infinity, -Infinity, 0];
  for (const {x, error} of points) {
    [low, high, largest] = [Math.min(low, x - 0.5), Math.max(high, x + 0.5), Math.max(largest, error ?? 0)];
  }
  const ceiling = Math.min(1e300, 1.1 * (limit ? Math.min(Math.max(largest, limit), 8 * limit) : largest)) || 1;
  const across = (x) => Math.round(left + (x - low) / (high - low) * (right - left));
  const up = (error) => Math.round(bottom - Math.min(1, (error ?? Infinity) / ceiling) * (bottom - top));
  const level = (error, kind) => shape('line', {class: kind, x1: left, x2: right, y1: up(error), y2: up(error)});

  const svg = shape('svg', {viewBox: '0 0 900 212', role: 'img', 'aria-label': caption});
  for (const error of ticks(0, ceiling, 5)) {
    svg.append(level(error, 'grid'), shape('text', {x: left - 6, y: up(error) + 4, 'text-anchor': 'end'}, rounded(error)));
  }
  for (const x of ticks(low, high, 14, 1)) {
    svg.append(shape('text', {x: across(x), y: bottom + 17, 'text-anchor': 'middle'}, `2^${x}`));
  }
  if (limit) svg.append(level(limit, 'limit'));
  // One path for each colour, and one dot for each pixel, however many points there are.
  for (const failed of [false, true]) {
    const dots = new Set(points.filter((point) => point.failed === failed)
                             .map(({x, error}) => `M${across(x)} ${up(error)}h0`));
    svg.append(shape('path', {class: failed ? 'points failed' : 'points', d: [...dots].join('')}));
  }
  return element('figure', {}, svg, element('figcaption', {}, caption));
}

function plotByMagnitude({byExponent, limit, unit}) {
  const points = byExponent.map(([x, error]) => ({x, error, failed: (error ?? Infinity) > (limit ?? Infinity)}));
  return plot(points, limit, `Worst error (${unit || 'exact'}) by the magnitude of the input.` +
                                 (limit ? ' The dashed line is the limit.' : ''));
}

function plotByLength(cases) {
  const points = cases.flatMap(({byLength, outcome}) => byLength.map(
      ([length, error]) => ({x: Math.log2(Math.max(1, length)), error, failed: outcome === 'failed'})));
  // The limit differs from case to case, so only the colour shows it.
  return plot(points, 0, 'Relative L2 error by the number of points, in the unit of the cases\' limits.');
}
