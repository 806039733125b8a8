// Translates the chosen modules again whenever they or an option change. Only the latest request is ever shown.
import { adviceFor } from './advice.js';
import { clearModuleOptions, hasModuleOptions, listEntryPoints, onOptionChange, readOptions } from './controls.js';
import { ownDevice, tryOnDevice } from './device.js';
import { targetOf } from './tincture/src/index.js';
import { translate } from './translation.js';
import { MAX_SHOWN_CHARACTERS, bindingsSection, diagnosticItem, element, firstOf, highlighted } from './views.js';

/**
 * @typedef {object} Choice
 * @property {string[]} names
 * @property {string} example The value of the list of examples.
 * @property {() => Promise<ArrayBuffer[]>} read
 * @property {boolean} [inheritsOptions] They were set for an earlier file of the same name, and may no longer suit.
 */

/** @param {string} id @returns {any} */
const byId = (id) => document.getElementById(id);
/** @type {Choice} */
let chosen;
let running = new AbortController();

/** @param {HTMLAnchorElement} link @param {string} name @param {string | undefined} text */
function offer(link, name, text) {
  URL.revokeObjectURL(link.href);
  link.hidden = text === undefined;
  if (!link.hidden) Object.assign(link, { download: name, href: URL.createObjectURL(new Blob([text])) });
}

/** @param {string} status @param {boolean} isBusy */
function showStatus(status, isBusy) {
  byId('status').textContent = `${chosen.names.join(' + ')}: ${status}`;
  byId('results').ariaBusy = String(isBusy);
}

/** @param {{ ok: boolean, message: string }} [verdict] */
function showVerdict(verdict) {
  Object.assign(byId('device'), { hidden: !verdict, textContent: verdict?.message, className: verdict?.ok === false ? 'error' : '' });
}

/** With no reply, it clears the last result. @param {import('./translation.js').Reply} [reply] */
function showResult(reply) {
  const { text, reflection, reflectionJson, diagnostics = [] } = reply?.result ?? {};
  const nameOf = ({ input = 0, wordOffset }) => (chosen.names.length > 1 && (input || wordOffset) ? chosen.names[input] : '');
  byId('diagnostics').replaceChildren(...firstOf(diagnostics, 'li', 'messages',
    (diagnostic) => diagnosticItem(diagnostic, nameOf(diagnostic), adviceFor(diagnostic, reply, refresh))));
  byId('bindings').replaceChildren(...firstOf(reflection?.entryPoints ?? [], 'p', 'entry points', bindingsSection));
  byId('wgsl').replaceChildren(highlighted(text ?? ''));
  byId('wgsl').hidden = text === undefined;
  byId('wgsl').classList.toggle('wrapped', 'minify' in readOptions());
  byId('shortened').hidden = !(text?.length > MAX_SHOWN_CHARACTERS);
  const stem = chosen.names[0].replace(chosen.names.length > 1 ? /(\.(vert|frag))?\.spv$/ : /\.spv$/, '');
  offer(byId('save-wgsl'), `${stem}.wgsl`, text);
  offer(byId('save-reflection'), `${stem}.json`, reflectionJson);
}

/** @param {ArrayBuffer[]} modules @param {ReturnType<typeof readOptions>} controls @param {AbortSignal} signal */
async function translateWith(modules, { link, ...options }, signal) {
  const device = options.target === 'device' ? await ownDevice() : undefined;
  const mustLink = modules.length > 1 || link === 'true';
  const reply = await translate({
    modules,
    options: { ...options, format: 'wgsl', reflect: true, target: device ? targetOf(device) : options.target },
    link: mustLink || (device ? 'if-pipeline' : false),
  }, signal);
  return { reply, device, mustLink };
}

/** @param {AbortSignal} signal */
async function run(signal) {
  const modules = await chosen.read();
  let outcome = await translateWith(modules, readOptions(), signal);
  if (chosen.inheritsOptions && hasModuleOptions() && outcome.reply.result.diagnostics.some(({ code }) => /option|link/.test(code))) {
    const plain = await translateWith(modules, readOptions({ withoutModuleOptions: true }), signal);
    if (plain.reply.result.ok) {
      clearModuleOptions();
      outcome = plain;
    }
  }
  signal.throwIfAborted();
  chosen.inheritsOptions = false;
  const { reply, device, mustLink } = outcome;
  listEntryPoints(reply.entryPoints, mustLink);
  showResult(reply);
  if (device) {
    showStatus('creating the pipeline…', true);
    const verdict = await tryOnDevice(device, reply.result);
    signal.throwIfAborted();
    showVerdict(verdict);
  }
  const size = modules.reduce((sum, { byteLength }) => sum + byteLength, 0);
  const verb = reply.result.reflection?.pipeline ? 'translated and linked' : 'translated';
  showStatus(reply.result.ok ? `${size} bytes ${verb} in ${reply.milliseconds.toFixed(1)} ms` : 'not translated', false);
}

function refresh() {
  running.abort();
  const { signal } = running = new AbortController();
  showStatus('translating…', true);
  showVerdict();
  for (const id of ['save-wgsl', 'save-reflection']) offer(byId(id), '', undefined);
  run(signal).catch((error) => {
    if (signal.aborted) return;
    showResult();
    showStatus('not translated', false);
    const retry = element('button', { onclick: refresh }, 'Try again');
    byId('diagnostics').replaceChildren(diagnosticItem({ severity: 'error', message: error.message }, '', error.isFinal ? [] : [retry]));
  });
}

/** @param {Choice} choice */
function choose(choice) {
  const inheritsOptions = chosen?.names.join() === choice.names.join();
  chosen = { ...choice, inheritsOptions };
  byId('example').value = choice.example;
  if (!inheritsOptions) clearModuleOptions();
  listEntryPoints([], false);
  showResult();
  refresh();
}

/** @param {string} message */
const refusal = (message) => Object.assign(new Error(message), { isFinal: true });

/** @param {File[]} files @param {boolean} [hasFolder] */
function chooseFiles(files, hasFolder) {
  if (files.length === 0) return;
  const readOne = (/** @type {File} */ file) => file.arrayBuffer().catch(() => {
    throw refusal(`${file.name} cannot be read. If it is a folder, drop the .spv files that are in it.`);
  });
  // Now, since a file cannot be read once it has changed.
  const reading = (async () => {
    if (hasFolder) throw refusal('That is a folder. Drop a .spv file from it, or translate the whole folder with `tint FOLDER --output-dir OUT`.');
    if (files.length > 2) throw refusal('Drop one module, or a vertex and a fragment shader to link as a pair.');
    return Promise.all(files.map(readOne));
  })();
  choose({ names: files.length > 2 ? [`${files.length} files`] : files.map(({ name }) => name), example: '', read: () => reading });
}

function chooseExample() {
  const example = byId('example').value || byId('example').options[0].value;
  const paths = example.split(' ').map((/** @type {string} */ path) => `${path}.spv`);
  const download = async (/** @type {string} */ path) => {
    const response = await fetch(path).catch(() => undefined);
    if (!response?.ok) throw new Error(`the example ${path} could not be downloaded`);
    return response.arrayBuffer();
  };
  let modules;
  choose({ names: paths.map((path) => path.split('/').pop()), example, read: async () => modules ??= await Promise.all(paths.map(download)) });
}

onOptionChange(refresh);
byId('example').addEventListener('change', chooseExample);
byId('file').addEventListener('change', ({ target }) => {
  chooseFiles([...target.files]);
  target.value = ''; // Or choosing the same file again would be no change.
});
for (const type of ['dragover', 'dragleave', 'drop']) {
  document.addEventListener(type, (event) => {
    const { types, files, items } = event.dataTransfer;
    if (!types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.toggle('dragging', type === 'dragover');
    if (type === 'drop') chooseFiles([...files], [...items].some((item) => item.webkitGetAsEntry?.()?.isDirectory));
  });
}
// A browser that keeps the page for Back may reset its controls, and does so after this event.
addEventListener('pageshow', ({ persisted }) => persisted && setTimeout(() => {
  byId('example').value = chosen.example;
  refresh();
}));
byId('options-panel').open = !matchMedia('(max-width: 760px)').matches;
chooseExample();
