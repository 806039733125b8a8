// One instance of the WebAssembly module, and calls to its C API (include/tincture/tincture_c.h).
// After any exception its memory may be in any state, so it must be thrown away.

const TEXT_FIELDS = ['severity', 'code', 'message', 'help', 'function', 'instruction', 'file', 'sourceLine'];
const NUMBER_FIELDS = ['wordOffset', 'line', 'column'];
const FIRST_NUMBER_FIELD = 100;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const failure = (code, message) => ({ ok: false, diagnostics: [{ severity: 'error', code, message }] });

export class Library {
  #c;

  constructor(module) {
    const env = { emscripten_notify_memory_growth() {}, parse_number: (at) => Number(this.#text(at)) };
    this.#c = new WebAssembly.Instance(module, { env }).exports;
    this.#c._initialize();
  }

  get version() { return this.#text(this.#c.tincture_version()); }
  get memorySize() { return this.#c.memory.buffer.byteLength; }

  /** `flags` are [name, value] pairs. */
  translate(bytes, flags) {
    const options = this.#c.tincture_options_create();
    const complaint = this.#setOptions(options, flags);
    const result = complaint ? failure('option', complaint) : this.#translateWith(bytes, options);
    this.#c.tincture_options_destroy(options);
    return result;
  }

  #setOptions(options, flags) {
    for (const [name, value] of flags) {
      if ((name + value).includes('\0')) return `option '${name}' holds a zero byte`;
      const bytes = encoder.encode(`${name}\0${value}\0`);
      const complaint = this.#withCopy(bytes, (at) => this.#c.tincture_options_set(options, at, at + bytes.indexOf(0) + 1));
      if (complaint) return this.#text(complaint);
    }
    return '';
  }

  #translateWith(bytes, options) {
    const c = this.#c;
    const handle = this.#withCopy(bytes, (at) => c.tincture_translate_bytes(at, bytes.length, options));
    const count = c.tincture_result_diagnostic_count(handle);
    const result = {
      ok: c.tincture_result_ok(handle) === 1,
      ...this.#output(handle),
      diagnostics: Array.from({ length: count }, (_, index) => this.#diagnostic(handle, index)),
    };
    c.tincture_result_destroy(handle);
    return result;
  }

  #output(handle) {
    const c = this.#c;
    if (!c.tincture_result_ok(handle)) return {};
    const words = this.#withCopy(new Uint8Array(4), (countAt) => {
      const at = c.tincture_result_words(handle, countAt);
      return new Uint32Array(c.memory.buffer, at, new Uint32Array(c.memory.buffer, countAt, 1)[0]).slice();
    });
    const output = words.length ? { words } : { text: this.#text(c.tincture_result_text(handle, 0)) };
    const json = this.#text(c.tincture_result_reflection(handle));
    return json ? { ...output, reflection: JSON.parse(json) } : output;
  }

  #diagnostic(handle, index) {
    const c = this.#c;
    const fields = [
      ...TEXT_FIELDS.map((name, i) => [name, this.#text(c.tincture_result_diagnostic_text(handle, index, i))]),
      ...NUMBER_FIELDS.map((name, i) => [name, c.tincture_result_diagnostic_number(handle, index, FIRST_NUMBER_FIELD + i)]),
    ];
    return Object.fromEntries(fields.filter(([, value]) => value));
  }

  // Views of the memory are made at each use, because growing it detaches them.
  #withCopy(bytes, use) {
    const at = bytes.length < 2 ** 31 ? this.#c.malloc(bytes.length || 1) : 0;
    if (!at) throw new RangeError('out of memory');
    new Uint8Array(this.#c.memory.buffer).set(bytes, at);
    const result = use(at);
    this.#c.free(at);
    return result;
  }

  #text(at) {
    const memory = new Uint8Array(this.#c.memory.buffer);
    return decoder.decode(memory.subarray(at, memory.indexOf(0, at)));
  }
}
