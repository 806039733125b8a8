// Translates the chosen module again whenever it or an option changes.
import { load } from './tincture/src/index.js';
import { bindingsSection, diagnosticItem, element, highlighted } from './views.js';

const byId = (id) => document.getElementById(id);
const form = byId('options');
const translator = load();
let chosen = null; // Its name, and a promise of its bytes.

function offer(link, name, text) {
  URL.revokeObjectURL(link.href);
  link.hidden = text === undefined;
  if (!link.hidden) Object.assign(link, { download: name, href: URL.createObjectURL(new Blob([text])) });
}

function show(name, status, { text, reflection, diagnostics = [] } = {}) {
  byId('status').textContent = `${name}: ${status}`;
  byId('diagnostics').replaceChildren(...diagnostics.map(diagnosticItem));
  byId('bindings').replaceChildren(...(reflection?.entryPoints ?? []).map(bindingsSection));
  byId('wgsl').replaceChildren(highlighted(text ?? ''));
  byId('wgsl').hidden = text === undefined;
  byId('wgsl').classList.toggle('wrapped', form.elements.minify.checked);
  const stem = name.replace(/\.spv$/, '');
  offer(byId('save-wgsl'), `${stem}.wgsl`, text);
  offer(byId('save-reflection'), `${stem}.json`, JSON.stringify(reflection, null, 2));
}

function listEntryPoints(entryPoints) {
  const names = new Set(entryPoints.map(({ originalName }) => originalName));
  const choices = [...names].map((name) => element('option', { value: name }, name));
  form.elements.entryPoint.replaceChildren(element('option', { value: '' }, 'All'), ...choices);
}

async function translate() {
  const module = chosen;
  try {
    const [tincture, bytes] = await Promise.all([translator, module.bytes]);
    if (module !== chosen) return;
    // An option also takes the text of its command-line flag.
    const options = Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));
    const start = performance.now();
    const result = tincture.translate(bytes, options);
    const time = (performance.now() - start).toFixed(1);
    if (result.ok && !options.entryPoint) listEntryPoints(result.reflection.entryPoints);
    show(module.name, result.ok ? `${bytes.byteLength} bytes translated in ${time} ms` : 'not translated', result);
  } catch (error) {
    if (module === chosen) show(module.name, error.message);
  }
}

function choose(name, bytes) {
  chosen = { name, bytes };
  listEntryPoints([]);
  translate();
}

function chooseFile(file) {
  if (!file) return;
  byId('example').value = '';
  choose(file.name, file.arrayBuffer());
}

function chooseExample() {
  const path = `${byId('example').value}.spv`;
  byId('file').value = '';
  choose(path.split('/').pop(), fetch(path).then((response) => {
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return response.arrayBuffer();
  }));
}

form.addEventListener('input', translate);
form.addEventListener('submit', (event) => event.preventDefault());
byId('example').addEventListener('change', chooseExample);
byId('file').addEventListener('change', ({ target }) => chooseFile(target.files[0]));
for (const type of ['dragover', 'dragleave', 'drop']) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.toggle('dragging', type === 'dragover');
    if (type === 'drop') chooseFile(event.dataTransfer.files[0]);
  });
}
byId('example').value ||= byId('example').options[0].value;
chooseExample();
