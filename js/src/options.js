// Spells an options object as the names and text values that the C API takes, which are the command's flags.
// The library checks them, so this file knows no option by name.

const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const joinWords = (name, separator) => name.replace(/[A-Z]/g, (letter) => separator + letter.toLowerCase());

// A slot or a varying is its fields between colons.
function spell(value) {
  if (!isRecord(value)) return String(value);
  const fields = 'group' in value ? [value.group, value.binding] : Object.values(value);
  return fields.filter((field) => field !== undefined).join(':');
}

function itemsOf(name, value) {
  if (Array.isArray(value)) return value.map(spell);
  if (!isRecord(value) || name === 'pushConstantSlot') return [spell(value)];
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return entries.map(([key, item]) => `${name === 'limit' ? joinWords(key, '_') : key}=${spell(item)}`);
}

/** A [name, value] pair for each option, or for each item of one that is a list or a record. */
export function flagsOf(options) {
  return Object.entries(options)
    .filter(([, value]) => value !== undefined)
    .flatMap(([name, value]) => itemsOf(name, value).map((item) => [joinWords(name, '-'), item]));
}
