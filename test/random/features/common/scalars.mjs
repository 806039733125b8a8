// The numbers that are not 32 bits wide, and how a twin keeps them in its arena.
//
// A narrow one is never in scope. It is converted from and to its `carrier` at each access, and a twin has only that.
// A double is a whole number below 2^25, so a sum of three products is exact, and a twin holds it in a `uint`.
import { halfBits } from '../../../differential/lanes.mjs';
import { uint } from '../../invocations.mjs';
import { times } from '../../random.mjs';
import { BOOL, FLOAT, INT, UINT, arrayOf, family, matrixOf, randomLanes } from '../../types.mjs';

export const PAIR = UINT.withLanes(2);
export const pairOf = (f, low, high) => f.temporary('CompositeConstruct', PAIR, low, high);
export const lanesOf = (f, vector) =>
  times(vector.type.lanes, (lane) => f.temporary('CompositeExtract', vector.type.scalar, vector, lane));
export const choose = (f, op, a, b, ifTrue, ifFalse) =>
  f.temporary('Select', ifTrue.type, f.temporary(op, BOOL, a, f.asm.constant(UINT, b)), ifTrue, ifFalse);

function narrow(name, bytes, carrier) {
  const convert = carrier === INT ? 'SConvert' : 'UConvert';
  const needs = bytes === 1 ? ['Int8', 'StorageBuffer8BitAccess'] : ['Int16', 'StorageBuffer16BitAccess'];
  const fromBits = (f, bits) => extend(f, bits, bytes, carrier);
  const traits = { bytes, carrier, needs, widen: convert, narrow: convert, fromBits, toBits: (_, value) => value };
  return family(name, `OpTypeInt ${8 * bytes} ${Number(carrier === INT)}`, traits);
}

/** The low bytes of a word, as an `int` with their sign or as a `uint`. */
export function extend(f, word, bytes, type) {
  const spare = f.asm.constant(UINT, 32 - 8 * bytes);
  const high = f.temporary('ShiftLeftLogical', type, word, spare);
  return f.temporary(type === INT ? 'ShiftRightArithmetic' : 'ShiftRightLogical', type, high, spare);
}

export const NARROW_INTEGERS = [
  narrow('char', 1, INT),
  narrow('uchar', 1, UINT),
  narrow('short', 2, INT),
  narrow('ushort', 2, UINT),
];

/** A whole number of at most 11 bits. */
export const HALF = family('half', 'OpTypeFloat 16', {
  bytes: 2,
  carrier: INT,
  needs: ['Float16', 'StorageBuffer16BitAccess'],
  widen: 'ConvertFToS',
  narrow: 'ConvertSToF',
  fill: (random, view, offset) => view.setUint16(offset, halfBits(random.range(-31, 31)), true),
  fromBits: (f, bits) =>
    f.temporary('ConvertFToS', INT, lanesOf(f, f.temporary('glsl.UnpackHalf2x16', FLOAT.withLanes(2), bits))[0]),
  toBits(f, value) {
    const float = f.temporary('ConvertSToF', FLOAT, value);
    return uint(f, 'glsl.PackHalf2x16', f.temporary('CompositeConstruct', FLOAT.withLanes(2), float, float));
  },
});

export const DOUBLE_BITS = 25;
const EXPONENT_BIAS = 1023;
const drawDouble = (random) => random.word() & (2 ** DOUBLE_BITS - 1);

export const DOUBLE = family('double', 'OpTypeFloat 64', {
  bytes: 8,
  needs: ['Float64'],
  draw: drawDouble,
  fill: (random, view, offset) => view.setFloat64(offset, drawDouble(random), true),
  make(f) {
    const bits = f.masked(f.integer(1), 2 ** DOUBLE_BITS - 1, UINT);
    return f.publish(f.program.isTwin ? bits : f.temporary('ConvertUToF', DOUBLE, bits), DOUBLE);
  },
  toInteger: (f, value) => f.temporary(f.program.isTwin ? 'CopyObject' : 'ConvertFToU', value.type.twin, value),
  fromBits(f, bits) {
    const [low, high] = lanesOf(f, bits);
    const fraction = uint(f, 'BitwiseOr', uint(f, 'ShiftLeftLogical', high, 11), uint(f, 'ShiftRightLogical', low, 21));
    const shift = f.masked(uint(f, 'ISub', EXPONENT_BIAS + 31, uint(f, 'ShiftRightLogical', high, 20)), 31);
    const value = uint(f, 'ShiftRightLogical', uint(f, 'BitwiseOr', fraction, 2 ** 31), shift);
    return choose(f, 'IEqual', high, 0, high, value);
  },
  toBits(f, value) {
    const top = uint(f, 'glsl.FindUMsb', uint(f, 'BitwiseOr', value, 1));
    const fraction = f.masked(uint(f, 'ShiftLeftLogical', value, uint(f, 'ISub', 31, top)), 2 ** 31 - 1);
    const exponent = uint(f, 'ShiftLeftLogical', uint(f, 'IAdd', top, EXPONENT_BIAS), 20);
    const high = uint(f, 'BitwiseOr', exponent, uint(f, 'ShiftRightLogical', fraction, 11));
    return pairOf(
      f,
      uint(f, 'ShiftLeftLogical', fraction, 21),
      choose(f, 'IEqual', value, 0, f.asm.constant(UINT, 0), high),
    );
  },
});
for (const lanes of [1, 2, 3, 4]) DOUBLE.withLanes(lanes).twin = UINT.withLanes(lanes);

const DOUBLE_MATRICES = new Map();
export function doubleMatrixOf(columns, rows) {
  const name = `dmat${columns}x${rows}`;
  const twin = arrayOf(UINT.withLanes(rows), columns);
  if (!DOUBLE_MATRICES.has(name))
    DOUBLE_MATRICES.set(name, { kind: 'matrix', name, parts: Array(columns).fill(DOUBLE.withLanes(rows)), twin });
  return DOUBLE_MATRICES.get(name);
}

/** Options for Layouts, with the numbers of the program's other features. Overlaid memory has any bits. */
export function layoutOptions(program, random, isOverlaid = false) {
  const scalars = [INT, UINT, UINT, FLOAT];
  if (program.has('atomics') || random.chance(0.5)) scalars.push(...NARROW_INTEGERS);
  if (program.has('atomics') && !isOverlaid) scalars.push(HALF);
  if (program.has('doubles') && !isOverlaid) scalars.push(DOUBLE, DOUBLE);
  return { numeric: (from) => from.pick(scalars).withLanes(randomLanes(from)), matrix: matrixOf };
}
