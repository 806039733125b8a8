// Spells an options object as the names and text values that the C API takes, which are the command's flags.
// The library checks them, so this file knows only the options whose value has a shape of its own.

/** @typedef {[name: string, value: string]} Flag */

/** @param {unknown} value @returns {value is Record<string, any>} */
const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
/** @param {string} name @param {string} separator */
const joinWords = (name, separator) => name.replace(/[A-Z]/g, (letter) => separator + letter.toLowerCase());

/** A slot or a varying is its fields between colons. @param {unknown} value */
function spell(value) {
  if (!isRecord(value)) return String(value);
  const fields = 'group' in value ? [value.group, value.binding] : Object.values(value);
  return fields.filter((field) => field !== undefined).join(':');
}

/** @param {string} name @param {unknown} value @returns {string[]} */
function itemsOf(name, value) {
  if (name === 'colorTargets' && Array.isArray(value)) return [value.map((format) => `${format ?? ''},`).join('') || 'none'];
  if (Array.isArray(value)) return value.map(spell);
  if (!isRecord(value) || 'group' in value && 'binding' in value && name.endsWith('Slot')) return [spell(value)];
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return entries.map(([key, item]) => `${name === 'limit' ? joinWords(key, '_') : key}=${spell(item)}`);
}

/** @param {import('./index.js').Target} target @returns {Flag[]} */
function targetFlags({ featureLevel = 'core', features = [], limits = {}, wgslLanguageFeatures = [] }) {
  // A device's limits are getters of its prototype, which only for-in finds.
  const amounts = [];
  for (const name in limits) {
    const amount = /** @type {Record<string, unknown>} */ (limits)[name];
    if (typeof amount === 'number') amounts.push(`${name}=${Math.min(amount, Number.MAX_SAFE_INTEGER)}`);
  }
  return [
    ['target', featureLevel === 'compatibility' ? 'compat' : featureLevel],
    ['target-features', [...features].join()],
    ['target-limits', amounts.join()],
    ['target-language-features', [...wgslLanguageFeatures].join()],
  ];
}

/**
 * A pair for each option, or for each item of one that is a list or a record.
 * @param {import('./index.js').LinkOptions} options
 * @returns {Flag[]}
 */
export function flagsOf({ target, ...others }) {
  const given = Object.entries({ target: isRecord(target) ? undefined : target, ...others });
  const flags = given
    .filter(([, value]) => value !== undefined)
    .flatMap(([name, value]) => itemsOf(name, value).map((item) => /** @type {Flag} */ ([joinWords(name, '-'), item])));
  return isRecord(target) ? [...targetFlags(target), ...flags] : flags;
}
