// The package, for browsers, workers and bundlers. index.d.ts documents it.
import { Translator } from './translator.js';

export { Heap } from './buffers.js';
export { bindGroupLayouts, deviceRequirements } from './layouts.js';
export { createPipeline, targetOf } from './pipeline.js';

/** @param {string | URL | Response} source */
async function download(source) {
  try {
    const response = source instanceof Response ? source : await fetch(source);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    // Streaming is faster, but refuses a file that a server has given another type.
    const canStream = response.headers.get('content-type') === 'application/wasm';
    return await (canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer()));
  } catch (cause) {
    const address = source instanceof Response ? source.url : source;
    throw new Error(`cannot load Tincture's WebAssembly from ${address}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/** @param {any} source @returns {Promise<WebAssembly.Module>} */
export async function compile(source = new URL('../dist/tincture.wasm', import.meta.url)) {
  source = await source;
  if (source instanceof WebAssembly.Module) return source;
  const isBytes = source instanceof ArrayBuffer || ArrayBuffer.isView(source);
  return isBytes ? WebAssembly.compile(/** @type {BufferSource} */ (source)) : download(source);
}

/** @param {unknown} [source] */
export async function load(source) {
  return new Translator(await compile(source));
}
