// Reads a shader of bench/kernels, whose comments say how to run it:
//
//   dispatch: X Y Z                       or, for a fragment shader that takes a vec2 at location 0,  draw: WIDTH HEIGHT
//   storage: BINDING u32 7 0*3 f32 ?*64   `?` is a seeded random value, and `V*N` repeats. The types are u32, f16, f32,
//   uniform: BINDING ...                  f64 and address. Results are compared as the last one. Binding 998 is the heap.
//   texture: BINDING FORMAT VIEW X Y Z *N Random texels; `*N` makes an array. Another line for the binding adds to it.
//   image: BINDING FORMAT VIEW X Y Z      A storage image, which starts as zeros
//   sampler: BINDING
//   native: FILE                          What Vulkan runs in its place
//   options:, target:                     As in test/README.md
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

import { FORMATS } from '../../test/differential/formats.mjs';
import { Random } from '../../test/differential/inputs.mjs';
import { Word, laneWriter, wordOfLane } from '../../test/differential/lanes.mjs';
import { slotKey } from '../../test/differential/scene.mjs';
import { compile, headerLines, optionsOf } from '../../test/harness/shaders.mjs';

const HEAP_BINDING = 998;
const fraction = (random) => random.real(0.001, 0.999);
const TYPES = {
  u32: { lane: 'uint32', bytes: 4, any: (random) => random.word() },
  f16: { lane: 'float16', bytes: 2, any: fraction },
  f32: { lane: 'float32', bytes: 4, any: fraction },
  f64: { lane: 'float64', bytes: 8, any: fraction, kinds: [Word.ignored, Word.float64High] },
  address: { lane: 'uint32', bytes: 8 },
};
const UV = { location: 0, component: 0, components: 2, texel: 'float', interpolation: 'perspective', sampling: 'center' };

/** @param {string[]} words @param {Random} random */
function bufferContents(words, random) {
  const [parts, addresses] = [[], []];
  let [type, size] = [TYPES.u32, 0];
  for (const word of words) {
    type = TYPES[word] ?? type;
    if (TYPES[word]) continue;
    const [value, count = 1] = word.split('*');
    const view = new DataView(new ArrayBuffer(count * type.bytes));
    const write = laneWriter(type.lane);
    for (let i = 0; i < count; i++) write(view, i * type.bytes, value === '?' ? type.any(random) : Number(value));
    if (type === TYPES.address) addresses.push(size);
    parts.push(new Uint8Array(view.buffer));
    size += view.byteLength;
  }
  return { data: Buffer.concat(parts), addresses, kinds: type.kinds ?? [wordOfLane(type.lane)] };
}

/** Has what test/differential/sides.mjs reads of a Scene. */
export class Kernel {
  buffers = [];
  textures = [];
  samplers = [];
  slots = new Map();
  outputs = [];
  constants = [];
  heaps = [];
  entry = { name: 'main' };

  /** @param {string} path */
  constructor(path) {
    const source = readFileSync(path, 'utf8');
    const lines = (key) => headerLines(source, key).map((line) => line.split(/\s+/));
    const [native] = headerLines(source, 'native');
    this.name = basename(path).replace(/\.\w+$/, '');
    this.options = optionsOf(source);
    this.code = compile(path);
    const nativeCode = native ? compile(join(dirname(path), native)) : this.code;
    /** What Vulkan runs: bytes, or assembly as a string. */
    this.original = path.endsWith('.spvasm') ? String(nativeCode) : nativeCode;

    const random = new Random(this.name);
    for (const kind of ['storage', 'uniform']) {
      for (const [binding, ...words] of lines(kind)) this.#addBuffer(kind, Number(binding), bufferContents(words, random));
    }
    for (const [binding, ...words] of lines('texture')) this.#addTextures(Number(binding), words, random);
    for (const [binding, ...words] of lines('image')) this.#addImage(Number(binding), words);
    for (const [binding] of lines('sampler')) this.#addSampler(Number(binding));
    const [dispatch] = lines('dispatch');
    this.stage = dispatch ? 'compute' : 'fragment';
    if (dispatch) this.grid = { dispatch: dispatch.map(Number) };
    else this.#coverTarget(lines('draw')[0].map(Number));
  }

  #bind(kind, binding, element) {
    const key = slotKey(0, binding);
    if (!this.slots.has(key)) this.slots.set(key, { group: 0, binding, kind, elements: [] });
    this.slots.get(key).elements.push(element);
  }

  #addBuffer(kind, binding, { data, addresses, kinds }) {
    const index = this.buffers.push({ data, addresses, read: kind === 'storage' }) - 1;
    if (binding === HEAP_BINDING) this.heaps.push(index);
    this.#bind(kind, binding, { buffer: index });
    if (kind === 'storage') this.outputs.push({ name: `buffer ${binding}`, list: 'buffers', index, initial: data, kinds });
  }

  static #blankTexture([format, view, ...extents]) {
    const size = extents.slice(0, 3).map(Number);
    return { format: FORMATS[format], view, size, data: Buffer.alloc(size.reduce((a, b) => a * b, FORMATS[format].bytes)) };
  }

  #addTextures(binding, words, random) {
    for (let count = Number(words[5]?.slice(1) ?? 1); count > 0; count--) {
      const texture = Kernel.#blankTexture(words);
      const data = texture.data.map(() => random.word());
      this.#bind('texture', binding, { texture: this.textures.push({ ...texture, data }) - 1 });
    }
  }

  #addWrittenTexture(name, texture, initial) {
    const index = this.textures.push({ ...texture, read: true }) - 1;
    this.outputs.push({ name, list: 'textures', index, initial, kinds: [wordOfLane(texture.format.lane)] });
    return index;
  }

  #addImage(binding, words) {
    const image = { ...Kernel.#blankTexture(words), storage: true };
    this.#bind('storage-texture', binding, { texture: this.#addWrittenTexture(`image ${binding}`, image, image.data) });
  }

  #addSampler(binding) {
    const filters = { magFilter: 'linear', minFilter: 'linear', mipmapFilter: 'linear' };
    const sampler = this.samplers.push({ ...filters, addressModeU: 'repeat', addressModeV: 'repeat', addressModeW: 'repeat' }) - 1;
    this.#bind('sampler', binding, { sampler, plainSampler: sampler });
  }

  // One triangle, whose varying runs from 0 to 1 over the target.
  #coverTarget([width, height]) {
    const corners = [[0, 0], [2, 0], [0, 2]].flatMap(([u, v]) => [2 * u - 1, 2 * v - 1, 0.5, 1, u, v, 0, 0]);
    const { data, ...target } = Kernel.#blankTexture(['rgba8unorm', '2d', width, height, 1]);
    Object.assign(this, {
      partnerBuffer: this.buffers.push({ data: Float32Array.from(corners) }) - 1,
      varyings: [UV],
      row: 2,
      samples: 1,
      targets: [{ format: target.format, texture: this.#addWrittenTexture('the target', { ...target, attachment: true }, data) }],
      draw: { indices: Uint32Array.of(0, 1, 2), draws: [{ viewport: [0, 0, width, height], count: 3 }] },
    });
  }
}
