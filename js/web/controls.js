// The form of options. Each control is named as a flag of the command, and "flags" takes the text of any others.
import { element } from './views.js';

const form = /** @type {HTMLFormElement} */ (document.getElementById('options'));
const controls = /** @type {Record<string, HTMLInputElement & HTMLSelectElement>} */ (form.elements);
const ofModule = [...form.querySelectorAll('[data-of-module]')];
const ENTRY_POINT_FLAGS = { 'entry-point': undefined, 'vertex-entry-point': 'vertex', 'fragment-entry-point': 'fragment' };

/** @param {string} flag */
const camelCase = (flag) => flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** @returns {[flag: string, value: string][]} */
function otherFlags() {
  return controls.flags.value.trim().split(/\s+(?=--)/).filter(Boolean).map((text) => {
    const [, flag, value] = /^(?:--)?([^\s=]*)[\s=]*(.*)$/.exec(text);
    return [flag, value.replace(/^(["'])(.*)\1$/, '$2') || 'true'];
  });
}

/** @param {[flag: string, value: string][]} flags */
function setOtherFlags(flags) {
  controls.flags.value = flags.map(([flag, value]) => (value === 'true' ? `--${flag}` : `--${flag} ${value}`)).join(' ');
}

/**
 * The package's options, as which each flag's own text will do. Two are the page's: `link`, and the target "device".
 * @returns {Record<string, string | string[]>}
 */
export function readOptions({ withoutModuleOptions = false } = {}) {
  const isWanted = ([name, value]) => name !== 'flags' && value.trim() && !(withoutModuleOptions && ofModule.includes(controls[name]));
  const options = new Map();
  for (const [flag, value] of [...[...new FormData(form)].filter(isWanted), ...withoutModuleOptions ? [] : otherFlags()]) {
    // An array sets an option once for each item.
    const isRepeated = options.has(flag) && !['color-targets', 'target', 'link', 'entry-point'].includes(flag);
    options.set(flag, isRepeated ? [options.get(flag), value].flat() : value);
  }
  return Object.fromEntries([...options].map(([flag, value]) => [camelCase(flag), value]));
}

export const hasModuleOptions = () => ofModule.some((control) => (control.type === 'checkbox' ? control.checked : control.value));

export function clearModuleOptions() {
  for (const control of ofModule) control[control.type === 'checkbox' ? 'checked' : 'value'] = '';
}

/** @param {{ name: string, stage: string }[]} entryPoints @param {boolean} links */
export function listEntryPoints(entryPoints, links) {
  for (const [flag, stage] of Object.entries(ENTRY_POINT_FLAGS)) {
    const select = controls[flag];
    const chosen = select.value;
    const names = new Set(entryPoints.filter((entry) => !stage || entry.stage === stage).map(({ name }) => name));
    const isNeeded = !stage || chosen || (links && names.size > 1);
    if (chosen) names.add(chosen);
    select.replaceChildren(element('option', { value: '' }, stage ? 'Choose one' : 'All'),
      ...[...names].map((name) => element('option', { value: name }, name)));
    select.value = chosen;
    select.parentElement.hidden = !isNeeded;
  }
}

/** Sets a flag in its own control, or else among the other flags. @param {string} flag @param {string} value */
export function applyFlag(flag, value) {
  const control = controls[flag];
  const key = (/** @type {string} */ item) => item.trim().split('=')[0];
  if (control?.type === 'checkbox' && control.value === value) {
    control.checked = true;
  } else if (control?.type === 'select-one' && [...control.options].some((option) => option.value === value)) {
    control.value = value;
  } else if (control?.type === 'text') {
    control.value = [...control.value.split(',').filter((item) => item.trim() && key(item) !== key(value)), value].join(',');
  } else {
    setOtherFlags([...otherFlags().filter(([other, item]) => other !== flag || key(item) !== key(value)), [flag, value]]);
  }
}

/** @param {string} flag @param {string} value */
export function isApplied(flag, value) {
  const items = [readOptions()[camelCase(flag)] ?? []].flat().flatMap((text) => text.split(',')).map((item) => item.trim());
  return items.includes(value);
}

/** @param {string} flag */
export function removeFlag(flag) {
  const control = controls[flag];
  if (control?.type === 'checkbox') control.checked = false;
  else if (control) control.value = control.type === 'text' ? '' : control.options[0].value;
  setOtherFlags(otherFlags().filter(([other]) => other !== flag));
}

const textControls = [...form.elements].filter(({ type }) => type === 'text');
/** Words and what is between them. @param {string} text */
const piecesOf = (text) => text.split(/(\s+-{0,2}|^--|[=,:])/);

/** @param {string} word */
export const wasTyped = (word) => textControls.some(({ value }) => piecesOf(value).includes(word));

/** @param {string} typed @param {string} meant */
export function correctWord(typed, meant) {
  for (const control of textControls) control.value = piecesOf(control.value).map((piece) => (piece === typed ? meant : piece)).join('');
}

/** @param {() => void} listener */
export function onOptionChange(listener) {
  form.addEventListener('input', listener);
  form.addEventListener('submit', (event) => event.preventDefault());
}
