// The package, for Node, whose fetch cannot read files.
import { readFile } from 'node:fs/promises';

import { load as loadAnywhere } from './index.js';

export * from './index.js';

export async function load(source = new URL('../dist/tincture.wasm', import.meta.url)) {
  if (typeof source === 'string' && /^(file|https?):/.test(source)) source = new URL(source);
  const isFile = typeof source === 'string' || (source instanceof URL && source.protocol === 'file:');
  return loadAnywhere(isFile ? await readFile(source) : source);
}
