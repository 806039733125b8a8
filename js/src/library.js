// One instance of the WebAssembly module, and calls to its C API (include/tincture/tincture_c.h).
// After any exception its memory may be in any state, so it must be thrown away.

/** @typedef {import('./options.js').Flag} Flag */
/** @typedef {import('./index.js').Diagnostic} Diagnostic */
/** @typedef {import('./index.js').AnyResult} AnyResult */

const TEXT_FIELDS = ['severity', 'code', 'message', 'help', 'function', 'instruction', 'file', 'sourceLine'];
const NUMBER_FIELDS = ['wordOffset', 'line', 'column', 'input'];
const FIRST_NUMBER_FIELD = 100;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** @param {string} code @param {string} message @returns {AnyResult} */
export const failure = (code, message) => ({ ok: false, diagnostics: [{ severity: 'error', code, message }] });

export class Library {
  /** @type {Record<string, (...values: number[]) => number>} */
  #c;
  /** @type {WebAssembly.Memory} */
  #memory;
  /** A TinctureTranslator, which lasts as long as the instance. */
  #translator;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    const env = {
      emscripten_notify_memory_growth() {},
      parse_number: (/** @type {number} */ at) => Number(this.#text(at)),
    };
    const { exports } = new WebAssembly.Instance(module, { env });
    this.#c = /** @type {any} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#c._initialize();
    this.#translator = this.#c.tincture_translator_create();
  }

  get version() { return this.#text(this.#c.tincture_version()); }
  get memorySize() { return this.#memory.buffer.byteLength; }

  get flagSyntax() {
    const c = this.#c;
    return Object.fromEntries(Array.from({ length: c.tincture_option_count() },
      (_, index) => [this.#text(c.tincture_option_name(index)), this.#text(c.tincture_option_syntax(index))]));
  }

  /** @param {Uint8Array} bytes @param {Flag[]} flags */
  translate(bytes, flags) {
    return this.#withOptions(flags, (options) =>
      this.#withCopy(bytes, (at) => this.#c.tincture_translator_translate_bytes(this.#translator, at, bytes.length, options)));
  }

  /** @param {Uint8Array} first @param {Uint8Array | undefined} second @param {Flag[]} flags */
  link(first, second, flags) {
    return this.#withOptions(flags, (options) => this.#withCopy(first, (firstAt) => {
      const linkWith = (at = 0) =>
        this.#c.tincture_translator_link_bytes(this.#translator, firstAt, first.length, at, second?.length ?? 0, options);
      return second ? this.#withCopy(second, linkWith) : linkWith();
    }));
  }

  /** @param {Uint8Array} bytes */
  listEntryPoints(bytes) {
    return this.#take(this.#withCopy(bytes, (at) => this.#c.tincture_list_entry_points(at, bytes.length)));
  }

  /** @param {Flag[]} flags @param {(options: number) => number} makeResult */
  #withOptions(flags, makeResult) {
    const options = this.#c.tincture_options_create();
    const complaint = this.#setOptions(options, flags);
    const result = complaint ? failure('option', complaint) : this.#take(makeResult(options));
    this.#c.tincture_options_destroy(options);
    return result;
  }

  /** @param {number} options @param {Flag[]} flags */
  #setOptions(options, flags) {
    for (const [name, value] of flags) {
      if ((name + value).includes('\0')) return `option '${name}' holds a zero byte`;
      const bytes = encoder.encode(`${name}\0${value}\0`);
      const complaint = this.#withCopy(bytes, (at) => this.#c.tincture_options_set(options, at, at + bytes.indexOf(0) + 1));
      if (complaint) return this.#text(complaint);
    }
    return '';
  }

  /** Reads a result, and destroys it. @param {number} handle @returns {AnyResult} */
  #take(handle) {
    const c = this.#c;
    const count = c.tincture_result_diagnostic_count(handle);
    const diagnostics = Array.from({ length: count }, (_, index) => this.#diagnostic(handle, index));
    /** @type {AnyResult} */
    const result = c.tincture_result_ok(handle) ? { ok: true, ...this.#output(handle), diagnostics } : { ok: false, diagnostics };
    c.tincture_result_destroy(handle);
    return result;
  }

  /** @param {number} handle */
  #output(handle) {
    const c = this.#c;
    const words = this.#withCopy(new Uint8Array(4), (countAt) => {
      const at = c.tincture_result_words(handle, countAt);
      return new Uint32Array(this.#memory.buffer, at, new Uint32Array(this.#memory.buffer, countAt, 1)[0]).slice();
    });
    const sourceMap = this.#text(c.tincture_result_source_map(handle));
    const output = words.length ? { words } : { text: this.#text(c.tincture_result_text(handle, 0)), ...sourceMap ? { sourceMap } : {} };
    const reflectionJson = this.#text(c.tincture_result_reflection(handle));
    return reflectionJson ? { ...output, reflection: JSON.parse(reflectionJson), reflectionJson } : output;
  }

  /** @param {number} handle @param {number} index @returns {Diagnostic} */
  #diagnostic(handle, index) {
    const c = this.#c;
    const fields = [
      ...TEXT_FIELDS.map((name, i) => [name, this.#text(c.tincture_result_diagnostic_text(handle, index, i))]),
      ...NUMBER_FIELDS.map((name, i) => [name, c.tincture_result_diagnostic_number(handle, index, FIRST_NUMBER_FIELD + i)]),
    ];
    return Object.fromEntries(fields.filter(([, value]) => value));
  }

  /**
   * Views of the memory are made at each use, because growing it detaches them.
   * @template T
   * @param {Uint8Array} bytes
   * @param {(at: number) => T} use
   */
  #withCopy(bytes, use) {
    const at = bytes.length < 2 ** 31 ? this.#c.malloc(bytes.length || 1) : 0;
    if (!at) throw new RangeError('out of memory');
    new Uint8Array(this.#memory.buffer).set(bytes, at);
    const result = use(at);
    this.#c.free(at);
    return result;
  }

  /** @param {number} at */
  #text(at) {
    const memory = new Uint8Array(this.#memory.buffer);
    return decoder.decode(memory.subarray(at, memory.indexOf(0, at)));
  }
}
