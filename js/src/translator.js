// What load() gives. It keeps an instance of the library, and starts another when one traps or has grown large.
import { Library, failure } from './library.js';
import { flagsOf } from './options.js';

// WebAssembly memory never shrinks.
const MAX_KEPT_MEMORY = 64 << 20;

function bytesOf(spirv) {
  if (ArrayBuffer.isView(spirv)) return new Uint8Array(spirv.buffer, spirv.byteOffset, spirv.byteLength);
  if (Array.isArray(spirv)) return bytesOf(Uint32Array.from(spirv));
  // Not instanceof, which is false for a buffer from another frame.
  return /ArrayBuffer]$/.test(Object.prototype.toString.call(spirv)) ? new Uint8Array(spirv) : null;
}

export class Translator {
  #module;
  #library;

  constructor(module) {
    this.#module = module;
    this.#library = new Library(module);
    this.version = this.#library.version;
  }

  translate = (spirv, options) => {
    try {
      const bytes = bytesOf(spirv);
      if (!bytes) return failure('invalid', 'the module must be a typed array, an ArrayBuffer or an array of words');
      this.#library ??= new Library(this.#module);
      const result = this.#library.translate(bytes, flagsOf({ ...options, reflect: options?.reflect ?? true }));
      if (this.#library.memorySize > MAX_KEPT_MEMORY) this.#library = null;
      return result;
    } catch (error) {
      this.#library = null;
      return failure('internal', `the translator stopped, perhaps for lack of memory: ${error}`);
    }
  };

  convertSpirV2WGSL = (words) => {
    const { ok, text, diagnostics } = this.translate(words, { compat: 'tint', reflect: false });
    if (ok) return text;
    const errors = diagnostics.filter(({ severity }) => severity === 'error');
    throw Object.assign(new Error(errors.map(({ message }) => message).join('\n')), { diagnostics });
  };
}
