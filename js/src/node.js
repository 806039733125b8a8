// The package, for Node, whose fetch cannot read files.
import { readFile } from 'node:fs/promises';

import { compile as compileAnywhere, load as loadAnywhere } from './index.js';

export * from './index.js';

const OWN = new URL('../dist/tincture.wasm', import.meta.url);
const NOT_BUILT = 'this copy of the tincture package has no WebAssembly (dist/tincture.wasm). It was packed or ' +
  'installed with scripts turned off: let its "prepare" script run, or run js/build in a checkout';

/** @param {import('./index.js').WasmSource} source */
export async function compile(source = OWN) {
  if (typeof source === 'string' && /^(file|https?):/.test(source)) source = new URL(source);
  if (typeof source !== 'string' && !(source instanceof URL && source.protocol === 'file:')) return compileAnywhere(source);
  return compileAnywhere(await readFile(source).catch((/** @type {any} */ cause) => {
    throw source === OWN && cause.code === 'ENOENT' ? new Error(NOT_BUILT, { cause }) : cause;
  }));
}

/** @param {import('./index.js').WasmSource} [source] */
export const load = (source) => loadAnywhere(compile(source));
