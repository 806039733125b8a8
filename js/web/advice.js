// Makes each suggestion of a diagnostic a button that applies it.
import { applyFlag, correctWord, isApplied, removeFlag, wasTyped } from './controls.js';
import { proposalFor, suggestionsIn } from './suggestions.js';
import { element } from './views.js';

/** @import { Reply } from './translation.js' */

/** @param {string} label @param {() => void} apply @param {HTMLInputElement[]} inputs */
function action(label, apply, ...inputs) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    apply();
  };
  return element('form', { className: 'advice', autocomplete: 'off', onsubmit }, element('button', {}, label), ...inputs);
}

/**
 * @param {import('./tincture/src/index.js').Diagnostic} diagnostic
 * @param {Reply} reply
 * @param {() => void} onChange
 */
export function adviceFor({ severity, message, help = '' }, { flagSyntax, entryPoints }, onChange) {
  const changing = (/** @type {() => void} */ change) => () => {
    change();
    onChange();
  };
  // The warning for an approximation names the flag that allowed it.
  const isNews = ({ flag, given }) => !isApplied(flag, given) && !(flag === 'allow' && severity === 'warning');
  const actions = suggestionsIn(help, flagSyntax).filter(isNews).map((suggestion) => {
    const { flag, given, blank, removes } = suggestion;
    if (removes) return action(`Leave out --${flag}`, changing(() => removeFlag(flag)));
    const label = `--${flag} ${given === 'true' ? '' : given}`.trim();
    if (!blank) return action(label, changing(() => applyFlag(flag, given)));
    const value = proposalFor(suggestion, entryPoints);
    const input = element('input', { value, placeholder: blank, ariaLabel: `${label} ${blank}`, required: true, spellcheck: false });
    return action(label, changing(() => applyFlag(flag, given + input.value.trim())), input);
  });

  const meant = /did you mean '([^']+)'/.exec(`${message} ${help}`)?.[1];
  const typed = [...message.matchAll(/'([^'=:]+)'/g)].map(([, word]) => word).findLast((word) => word !== meant && wasTyped(word));
  if (meant && typed) actions.push(action(`Use ${meant}`, changing(() => correctWord(typed, meant))));
  return actions;
}
