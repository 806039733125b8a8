// Seeded contents for buffers, textures and shader inputs. Nothing is known of what a shader expects, so successive
// attempts take different profiles: ranges for its floats, for its counts and sizes, and for its integer data.
import { levelSizes } from './formats.mjs';
import { Word, floatBits, isIntegerLane, laneWriter, wordOfLane } from './lanes.mjs';

const RUNTIME_ARRAY_ELEMENTS = 8192;
const RUNTIME_ARRAY_BYTES = 128 << 10;
const SPECIALIZED_LENGTH_SLACK = 2;
const UNKNOWN_LENGTH = 16;

export class Random {
  #state = Int32Array.of(0x811c9dc5); // A plain field this wide would be boxed on every step.

  /** The same `name` gives the same numbers. */
  constructor(name) {
    for (const letter of name) this.#state[0] = Math.imul(this.#state[0] ^ letter.codePointAt(0), 0x01000193);
  }

  word() {
    this.#state[0] += 0x9e3779b9;
    let mixed = Math.imul(this.#state[0] ^ (this.#state[0] >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return (mixed ^ (mixed >>> 15)) >>> 0;
  }

  real(low, high) {
    return low + ((high - low) * this.word()) / 2 ** 32;
  }

  /** Both ends included. */
  integer(low, high) {
    return low + (this.word() % (high - low + 1));
  }

  pick(list) {
    return list[this.word() % list.length];
  }
}

const between = (low, high) => (random) => random.integer(low, high);
const oneOf =
  (...choices) =>
  (random, position) =>
    random.pick(choices)(random, position);
const anyBits = (random) => random.word();
// Plausible as one float, and as two of the upper halves of floats.
const floatLike = (random) =>
  ((floatBits(random.real(0.1, 2)) & 0xffff0000) | (floatBits(random.real(0.1, 2)) >>> 16)) >>> 0;
const powerOfTwo = (random) => 2 ** random.integer(0, 6);
const ascending = (random, position) => position;

const POSITIVE = [0.1, 1];
const SIGNED = [-1, 1];
const LARGE = [0.5, 8];

// floats: their range; counts: integers in uniforms; data: other integers; signed: some of those are negated;
// wild: as loop bounds, the integers would not end; single: one workgroup or triangle; roomy: larger resources.
export const PROFILES = [
  { floats: POSITIVE, counts: between(1, 4), data: between(1, 7) },
  { floats: SIGNED, counts: between(8, 32), data: floatLike, wild: true },
  { floats: POSITIVE, counts: between(0, 2), data: between(0, 3) },
  { floats: LARGE, counts: between(32, 300), data: oneOf(anyBits, between(0, 255)), signed: true, wild: true },
  { floats: SIGNED, counts: between(2, 8), data: between(0, 1), single: true },
  { floats: POSITIVE, counts: powerOfTwo, data: ascending, roomy: true },
  { floats: LARGE, counts: between(1, 1), data: between(0, 2), single: true, roomy: true },
  { floats: POSITIVE, counts: between(0, 1), data: floatLike, single: true, wild: true },
  { floats: POSITIVE, counts: between(64, 600), data: between(0, 63), roomy: true },
  { floats: [0, 0.2], counts: oneOf(between(0, 3), between(16, 64)), data: between(0, 15), roomy: true },
  { floats: [1, 30], counts: between(4, 16), data: ascending, single: true, roomy: true },
  { floats: POSITIVE, counts: oneOf(anyBits, between(0, 0xffff), between(0, 3)), data: anyBits, wild: true },
  { floats: SIGNED, counts: between(0, 0), data: oneOf(between(0, 0), between(0, 64)), single: true, roomy: true },
  { floats: [0.4, 0.6], counts: oneOf(between(0, 1), powerOfTwo), data: floatLike, roomy: true, wild: true },
];

/** A source of numbers for one resource. */
export class Values {
  #position = 0;

  constructor(name, profile, isUniform = false) {
    this.random = new Random(name);
    this.profile = profile;
    this.integers = isUniform ? profile.counts : profile.data;
    this.signed = profile.signed && !isUniform;
  }

  float() {
    return this.random.real(this.profile.floats[0], this.profile.floats[1]);
  }

  integer(isSigned) {
    const value = this.integers(this.random, this.#position++);
    return isSigned && this.signed && this.random.word() & 1 ? -value : value;
  }

  // Near the identity, so that a chain of transforms keeps a vertex in view, but with no zero and no symmetry.
  matrixElement(onDiagonal) {
    return onDiagonal ? this.random.real(0.8, 1.1) : this.random.real(-0.12, 0.12);
  }

  /** Gives a function that draws a value for a lane. */
  source(lane) {
    const isSigned = lane.startsWith('sint');
    return isIntegerLane(lane) ? () => this.integer(isSigned) : () => this.float();
  }
}

function arrayLength({ value, specialized }, stride, roomy) {
  if (specialized) return (value ?? UNKNOWN_LENGTH) + SPECIALIZED_LENGTH_SLACK;
  const elements = Math.min(RUNTIME_ARRAY_ELEMENTS, Math.ceil(RUNTIME_ARRAY_BYTES / stride));
  return value || elements * (roomy ? 8 : 1);
}

const isFloat4 = ({ class: kind, rows, columns }) => kind === 'float' && rows === 4 && columns === 1;

// Slang and rust-gpu store a matrix as an array or struct of four vectors.
function columnsAsMatrix({ type, arrayStride }) {
  if (isFloat4(type) && type.lengths.length === 1 && type.lengths[0].value === 4 && !type.lengths[0].specialized)
    return { columns: type, stride: arrayStride };
  const { members = [] } = type;
  if (type.lengths.length > 0 || members.length !== 4) return undefined;
  const regular = members.every(
    (member, i) => isFloat4(member.type) && member.type.lengths.length === 0 && member.offset === 16 * i,
  );
  return regular ? { columns: members[0].type, stride: 16 } : undefined;
}

// A member's scalars as a tree: {offset, lane, diagonal?, pointer?} for one, {offset, count, stride, parts} for several.
function layOut(member, roomy) {
  const { type, offset = 0, arrayStride, matrixStride, rowMajor } = member;
  const matrix = columnsAsMatrix(member);
  if (matrix)
    return layOut({ offset, type: { ...matrix.columns, columns: 4, lengths: [] }, matrixStride: matrix.stride });
  if (type.lengths.length > 0) {
    const [outer, ...lengths] = type.lengths;
    // SPIRV-Cross tells only the outermost stride. Inner arrays are taken to fill it.
    const innerStride = Math.floor(arrayStride / (lengths[0]?.value ?? UNKNOWN_LENGTH) / 4) * 4;
    const element = layOut({ ...member, offset: 0, arrayStride: innerStride, type: { ...type, lengths } });
    return { offset, count: arrayLength(outer, arrayStride, roomy), stride: arrayStride, parts: [element] };
  }
  if (type.members) return { offset, count: 1, stride: 0, parts: type.members.map((part) => layOut(part, roomy)) };
  const bytes = type.bits / 8;
  if (type.pointer) return { offset, bytes, pointer: type.pointer };
  const parts = Array.from({ length: type.rows * type.columns }, (_, index) => {
    const [column, row] = [Math.floor(index / type.rows), index % type.rows];
    const [major, minor] = rowMajor ? [row, column] : [column, row];
    const diagonal = type.columns > 1 ? row === column : undefined;
    return { offset: major * (matrixStride ?? 0) + minor * bytes, lane: type.class + type.bits, bytes, diagonal };
  });
  return { offset, count: 1, stride: 0, parts };
}

const extentOf = ({ offset, bytes, count, stride, parts }) =>
  offset + (bytes ?? Math.max(count * stride, (count - 1) * stride + Math.max(0, ...parts.map(extentOf))));

// Gives a function that fills the node at a base offset.
function filler(node, target, values) {
  const { offset, lane, diagonal, pointer, count, stride } = node;
  const { view, kinds, addresses, heaps } = target;
  if (pointer) {
    return (base) => {
      heaps.addressFor(pointer).forEach((word, half) => view.setUint32(base + offset + 4 * half, word, true));
      addresses.add(base + offset);
    };
  }
  if (lane) {
    const write = laneWriter(lane);
    const draw = diagonal === undefined ? values.source(lane) : () => values.matrixElement(diagonal);
    const isDouble = lane === 'float64';
    const kind = isDouble ? Word.float64Low : wordOfLane(lane);
    return (base) => {
      write(view, base + offset, draw());
      kinds[(base + offset) >> 2] = kind;
      if (isDouble) kinds[(base + offset + 4) >> 2] = Word.float64High;
    };
  }
  const parts = node.parts.map((part) => filler(part, target, values));
  return (base) => {
    for (let index = 0; index < count; index++) for (const fill of parts) fill(base + offset + index * stride);
  };
}

/**
 * Contents for a buffer that the shader sees as each of the struct `types`, the kind of each word, and where it holds
 * addresses, which point into `heaps`.
 */
export function bufferContents(types, values, heaps) {
  const roots = types.map((type) => layOut({ type }, values.profile.roomy));
  // Padding is not zero, so that reading or writing it shows.
  const words = new Float32Array(Math.ceil(Math.max(1, ...roots.map(extentOf)) / 16) * 4).fill(values.float());
  const kinds = new Uint8Array(words.length);
  const target = { view: new DataView(words.buffer), kinds, addresses: new Set(), heaps };
  for (const root of roots.reverse()) filler(root, target, values)(0);
  return { data: Buffer.from(words.buffer), kinds, addresses: [...target.addresses] };
}

/** `count` texels, each drawn afresh. */
export function texels(format, count, values) {
  const data = Buffer.alloc(count * format.bytes);
  const view = new DataView(data.buffer, data.byteOffset);
  const [write, draw] = [laneWriter(format.lane), values.source(format.lane)];
  for (let at = 0; at < data.length; at += format.bytes / format.channels) write(view, at, draw());
  return data;
}

export function textureContents(texture, values) {
  const count = levelSizes(texture).reduce((sum, [width, height, slices]) => sum + width * height * slices, 0);
  return texels(texture.format, count, values);
}

/**
 * Four 32-bit lanes at each location of each vertex; `classes` gives the class of each location's scalars.
 * `adjust(value, location, lane, vertex)` may replace a float.
 */
export function vertexContents(vertices, classes, values, adjust) {
  const words = new Uint32Array(vertices * classes.length * 4);
  for (let at = 0; at < words.length; at++) {
    const [vertex, location] = [Math.floor(at / 4 / classes.length), (at >> 2) % classes.length];
    const kind = classes[location] ?? 'float';
    words[at] =
      kind === 'float' ? floatBits(adjust(values.float(), location, at & 3, vertex)) : values.integer(kind === 'sint');
  }
  return words;
}
