// Turns a translation into DOM nodes. Names and messages come from the module, so they only ever become text nodes.

/** @import { Diagnostic, EntryPoint, LayoutEntry, Origin } from './tincture/src/index.js' */

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children @returns {any} */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children) node.append(child);
  return node;
}

const TOKEN = new RegExp(Object.entries({
  comment: /\/\/.*/,
  attribute: /@\w+/,
  keyword: /\b(?:alias|break|case|const|continue|continuing|default|diagnostic|discard|else|enable|fn|for|if|let|loop|override|requires|return|struct|switch|var|while)\b/,
  type: /\b(?:bool|[iuf]32|f16|vec[234][iufh]?|mat[234]x[234][fh]?|array|atomic|ptr|sampler(?:_comparison)?|texture_(?:\dd|cube|depth|storage|multisampled)\w*)\b/,
  number: /\b(?:true\b|false\b|\d(?:[ep][+-]|[\w.])*)/,
}).map(([kind, { source }]) => `(?<${kind}>${source})`).join('|'), 'g');

// More than these would stall the page.
export const MAX_SHOWN_CHARACTERS = 60_000;
const MAX_SHOWN_ITEMS = 50;

/**
 * A node for each of the first items, and one that counts the rest.
 * @template Item
 * @param {Item[]} items @param {string} tag @param {string} noun @param {(item: Item) => Node} view
 */
export function firstOf(items, tag, noun, view) {
  const rest = items.length - MAX_SHOWN_ITEMS;
  return [...items.slice(0, MAX_SHOWN_ITEMS).map(view), ...rest > 0 ? [element(tag, {}, `And ${rest} more ${noun}.`)] : []];
}

/** @param {string} whole */
export function highlighted(whole) {
  const wgsl = whole.slice(0, MAX_SHOWN_CHARACTERS);
  const fragment = new DocumentFragment();
  let end = 0;
  for (const { 0: text, index, groups } of wgsl.matchAll(TOKEN)) {
    const className = Object.keys(groups).find((kind) => groups[kind]);
    fragment.append(wgsl.slice(end, index), element('span', { className }, text));
    end = index + text.length;
  }
  fragment.append(wgsl.slice(end));
  return fragment;
}

/** @param {Diagnostic} diagnostic @param {string} inputName @param {Node[]} actions */
export function diagnosticItem({ severity, message, help, file, line, function: name, instruction }, inputName, actions) {
  const place = [inputName, file && `${file}:${line}`, name && `in ${name}`, instruction].filter(Boolean).join(', ');
  const notes = [place, help].filter(Boolean).map((note) => element('div', {}, note));
  return element('li', { className: severity }, element('strong', {}, severity), ` ${message}`, ...notes,
    element('div', { className: 'actions' }, ...actions));
}

/** @param {LayoutEntry} layout */
function describeLayout({ buffer, sampler, texture, storageTexture }) {
  if (buffer) return `${buffer.type} buffer, at least ${buffer.minBindingSize} bytes`;
  if (sampler) return `${sampler.type} sampler`;
  if (texture) return `${texture.multisampled ? 'multisampled ' : ''}${texture.viewDimension} ${texture.sampleType} texture`;
  return `${storageTexture.access} ${storageTexture.viewDimension} ${storageTexture.format} storage texture`;
}

/** @param {Origin} origin */
function describeOrigin({ role, set, binding, element: index }) {
  const slot = set === undefined ? '' : ` at set ${set}, binding ${binding}`;
  return role.replace('-', ' ') + slot + (index === undefined ? '' : `, element ${index}`);
}

/** @param {EntryPoint} entryPoint */
export function bindingsSection({ name, stage, resources, immediate, features }) {
  const row = (tag, cells) => element('tr', {}, ...cells.map((cell) => element(tag, {}, String(cell))));
  const rows = firstOf(resources, 'tr', 'bindings', (r) => row('td', [r.group, r.binding, r.name, describeLayout(r.layout), describeOrigin(r.origin)]));
  const notes = [
    rows.length === 0 && 'No bindings.',
    immediate && `${immediate.size} bytes of immediate data.`,
    features.length > 0 && `Needs ${features.join(', ')}.`,
  ].filter(Boolean);
  const section = element('section', {}, element('h2', {}, `Bindings of ${name} (${stage})`));
  if (rows.length) section.append(element('table', {}, row('th', ['Group', 'Binding', 'Name', 'Layout', 'In the SPIR-V']), ...rows));
  if (notes.length) section.append(element('p', {}, notes.join(' ')));
  return section;
}
