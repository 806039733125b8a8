// Turns a translation into DOM nodes. Names and messages come from the module, so they only ever become text nodes.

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

// Past this many characters the spans would stall the page.
const MAX_HIGHLIGHTED = 200_000;

export function highlighted(wgsl) {
  const fragment = new DocumentFragment();
  let end = 0;
  for (const { 0: text, index, groups } of wgsl.matchAll(TOKEN)) {
    if (index > MAX_HIGHLIGHTED) break;
    const className = Object.keys(groups).find((kind) => groups[kind]);
    fragment.append(wgsl.slice(end, index), element('span', { className }, text));
    end = index + text.length;
  }
  fragment.append(wgsl.slice(end));
  return fragment;
}

export function diagnosticItem({ severity, message, help, file, line, function: name, instruction }) {
  const place = [file && `${file}:${line}`, name && `in ${name}`, instruction].filter(Boolean).join(', ');
  const notes = [place, help].filter(Boolean).map((note) => element('div', {}, note));
  return element('li', { className: severity }, element('strong', {}, severity), ` ${message}`, ...notes);
}

function describeLayout({ buffer, sampler, texture, storageTexture }) {
  if (buffer) return `${buffer.type} buffer, at least ${buffer.minBindingSize} bytes`;
  if (sampler) return `${sampler.type} sampler`;
  if (texture) return `${texture.multisampled ? 'multisampled ' : ''}${texture.viewDimension} ${texture.sampleType} texture`;
  return `${storageTexture.access} ${storageTexture.viewDimension} ${storageTexture.format} storage texture`;
}

function describeOrigin({ role, set, binding, element: index }) {
  const slot = set === undefined ? '' : ` at set ${set}, binding ${binding}`;
  return role.replace('-', ' ') + slot + (index === undefined ? '' : `, element ${index}`);
}

export function bindingsSection({ name, stage, resources, immediate, features }) {
  const row = (tag, cells) => element('tr', {}, ...cells.map((cell) => element(tag, {}, String(cell))));
  const rows = resources.map((r) => row('td', [r.group, r.binding, r.name, describeLayout(r.layout), describeOrigin(r.origin)]));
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
