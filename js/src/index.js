// The package, for browsers, workers and bundlers. index.d.ts documents it.
import { Translator } from './translator.js';

export { bindGroupLayouts, deviceRequirements } from './layouts.js';

async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return WebAssembly.compile(source);
  const response = source instanceof Response ? source : await fetch(source);
  if (!response.ok) throw new Error(`cannot load ${response.url}: HTTP ${response.status}`);
  // Streaming is faster, but refuses a file that a server has given another type.
  const canStream = response.headers.get('content-type') === 'application/wasm';
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

export async function load(source = new URL('../dist/tincture.wasm', import.meta.url)) {
  return new Translator(await compile(await source));
}
