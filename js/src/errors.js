// The error that a call throws when it has no result to give.

/**
 * @param {import('./index.js').Diagnostic[]} diagnostics
 * @returns {import('./index.js').TranslationError} Its message has each error with its help, a line for each.
 */
export function errorOf(diagnostics) {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const lines = errors.map(({ message, help }) => (help ? `${message}; ${help}` : message));
  return Object.assign(new Error(lines.join('\n')), { diagnostics });
}
