// Finds the flags that a diagnostic suggests. It knows nothing of the page.

/**
 * @typedef {object} Suggestion
 * @property {string} flag
 * @property {string} given The part of the value that the message gives: all of it, or what comes before the blank.
 * @property {string} [blank] The placeholder for what the user must choose, such as "N".
 * @property {boolean} [removes] The advice is to leave the flag out.
 */

const VALUE_PLACEHOLDER = /^(N|NUMBER|VALUE|NAME|FORMAT|RESOURCE|GROUP:BINDING)$/;
const KEY_PLACEHOLDER = /^(NAME|KEY|RESOURCE)=/;
// What follows a flag that a sentence only mentions.
const PROSE = /^(a|and|as|for|if|is|needs|or|takes|to|too|which)$/;

/** Whether `word` is a value of this syntax, or a pattern for one. @param {string} word @param {string} syntax */
function fits(word, syntax) {
  if (/^[a-z\d.|-]+$/.test(syntax)) return syntax.split('|').includes(word);
  if (syntax.includes('=')) return word.includes('=');
  if (syntax === 'N' || syntax === 'GROUP:BINDING') return word === syntax || /^[\d:]+$/.test(word);
  return word !== '' && !PROSE.test(word);
}

/** @param {string} flag @param {string} value @returns {Suggestion} */
function withBlank(flag, value) {
  const given = KEY_PLACEHOLDER.test(value) ? '' : value.slice(0, value.lastIndexOf('=') + 1);
  const rest = value.slice(given.length);
  return KEY_PLACEHOLDER.test(value) || VALUE_PLACEHOLDER.test(rest) ? { flag, given, blank: rest } : { flag, given: value };
}

/** @param {string} help @param {Record<string, string>} flagSyntax @returns {Suggestion[]} */
export function suggestionsIn(help, flagSyntax) {
  const syntaxes = { ...flagSyntax, link: '' };
  const found = [...help.matchAll(/(leave out )?(?<![\w-])--([a-z][a-z\d-]*)(?:[ =](?!--)([^\s;)]+))?(?: or ([a-z][a-z-]*))?/g)];
  const suggestions = found.flatMap(([, removes, flag, next = '', alternative]) => {
    if (!Object.hasOwn(syntaxes, flag)) return [];
    const syntax = syntaxes[flag];
    if (removes) return [{ flag, given: '', removes: true }];
    if (syntax === '') return [{ flag, given: 'true' }];
    const word = next.replace(/[,.:]$/, '');
    if (!fits(word, syntax)) return [{ flag, given: '', blank: syntax }];
    const values = alternative && syntax.split('|').includes(alternative) ? [word, alternative] : [word];
    // One flag may ask for several values at once.
    return values.flatMap((value) => (syntax.includes('=') ? value.split(',') : [value])).map((value) => withBlank(flag, value));
  });
  return [...new Map(suggestions.map((suggestion) => [JSON.stringify(suggestion), suggestion])).values()];
}

/**
 * What to put in a blank, so that one click does something that the user can then adjust. Empty if nothing will do.
 * @param {Suggestion} suggestion
 * @param {{ name: string, stage: string }[]} entryPoints
 */
export function proposalFor({ flag, blank }, entryPoints) {
  if (flag.endsWith('entry-point')) {
    return entryPoints.find(({ stage }) => flag === 'entry-point' || flag.startsWith(stage))?.name ?? '';
  }
  if (blank === 'N') return { 'array-length': '8', 'sampler-offset': '100' }[flag] ?? '1';
  return { NUMBER: '1', VALUE: '1', FORMAT: 'rgba8unorm', 'GROUP:BINDING': '3:0' }[blank] ?? '';
}
