// Statements that load, store or atomically change a random part of a place.
import { uint } from '../../invocations.mjs';
import { ATOMICS, DEVICE_SCOPE, MAX_MOVED_SCALARS } from '../../memory.mjs';
import { BOOL, FLOAT, INT, UINT, isInteger, scalarCount } from '../../types.mjs';
import { carrierOf, chain, isInArena, load, narrowed, scalarsOf, store, widened } from './places.mjs';
import { HALF, choose, extend } from './scalars.mjs';

const HALF_ADD = ['AtomicFloat16AddEXT', 'SPV_EXT_shader_atomic_float_add', 'SPV_EXT_shader_atomic_float16_add'];
const HALF_BOUNDS = ['AtomicFloat16MinMaxEXT', 'SPV_EXT_shader_atomic_float_min_max'];
const HALF_ATOMICS = {
  FAddEXT: HALF_ADD,
  FMinEXT: HALF_BOUNDS,
  FMaxEXT: HALF_BOUNDS,
  Exchange: [],
  Load: [],
  Store: [],
};
// What a twin computes, where the instruction has another name.
const PLAIN = { FAddEXT: 'IAdd', FMinEXT: 'SMin', FMaxEXT: 'SMax', IIncrement: 'IAdd', IDecrement: 'ISub' };

/** Random indices into a type, down to a scalar or to where `isDeepEnough(type)`. */
export function randomIndices(f, type, isDeepEnough) {
  const indices = [];
  while (type.parts && !isDeepEnough(type)) {
    const member = type.kind === 'struct' ? f.random.range(0, type.parts.length - 1) : 0;
    indices.push(type.kind === 'struct' ? member : f.below(type.parts.length));
    type = type.parts[member];
  }
  return indices;
}

function partOf(f, place, isWhole) {
  const fits = (type) => type.lanes || scalarsOf({ type }).every(({ scalar }) => isWhole(scalar));
  const isDeepEnough = (type) => scalarCount(type) <= MAX_MOVED_SCALARS && fits(type) && f.random.chance(0.5);
  return chain(f, place, randomIndices(f, place.type, isDeepEnough));
}

// A device may flush a subnormal or change a NaN, so those become zero.
function bitsOfFloat(f, value) {
  const bits = uint(f, 'Bitcast', value.type.parts ? f.temporary('CompositeExtract', FLOAT, value, 1) : value);
  const exponentPlusOne = f.masked(uint(f, 'IAdd', bits, 1 << 23), 0xfe << 23);
  return choose(f, 'IEqual', exponentPlusOne, 0, exponentPlusOne, bits);
}

function loadPart(f, place) {
  const { isOverlaid } = place.space;
  const value = load(
    f,
    partOf(f, place, (scalar) => (isOverlaid ? isInteger(scalar) : !scalar.carrier)),
  );
  f.publish(isOverlaid && value.type.scalar === FLOAT ? bitsOfFloat(f, value) : value);
}

function operandFor(f, type) {
  const value = f.take(carrierOf(type));
  if (type.scalar !== HALF) return value;
  return f.temporary('ISub', value.type, f.masked(value, 31), f.asm.constant(value.type, 16));
}

function storePart(f, place) {
  const part = partOf(f, place, (scalar) => !scalar.carrier);
  store(f, part, operandFor(f, part.type));
}

function changed(f, { bytes, carrier }, op, old, value = f.asm.constant(old.type, 1), comparator = null) {
  const as = (type, ...words) => words.map((word) => extend(f, word, bytes, type));
  if (op === 'Exchange' || op === 'Store') return value;
  if (comparator)
    return f.temporary('Select', old.type, f.temporary('IEqual', BOOL, ...as(UINT, old, comparator)), value, old);
  if (!/^[SU]M/.test(op)) return f.temporary(op.startsWith('I') ? op : `Bitwise${op}`, old.type, old, value);
  const type = op.startsWith('S') ? INT : UINT;
  const bound = f.temporary(`glsl.${op}`, type, ...as(type, old, value));
  return type === (carrier ?? old.type) ? bound : f.temporary('Bitcast', old.type, bound);
}

/** A random atomic on a scalar, if the program may have one on its type. */
export function atomic(f, place) {
  const { type, pointer } = place;
  if (!isInteger(type) && !(type.carrier && f.program.has('atomics'))) return;
  const op = f.shape.pick(type === HALF ? Object.keys(HALF_ATOMICS) : [...ATOMICS, 'Store']);
  const operands = /^(I..crement|Load)$/.test(op) ? [] : [operandFor(f, type)];
  const [scope, relaxed] = [DEVICE_SCOPE, 0].map((number) => f.asm.constant(UINT, number));
  const emit = (name, ...values) => {
    const words = [pointer, scope, relaxed, ...(values.length === 2 ? [relaxed] : [])];
    words.push(...values.map((value) => narrowed(f, value, type)));
    return name === 'Store'
      ? f.statement('AtomicStore', ...words)
      : widened(f, f.temporary(`Atomic${name}`, type, ...words));
  };
  const read = () => (isInArena(f, place) ? load(f, place) : emit('Load'));
  if (op === 'CompareExchange') operands.push(f.shape.chance(0.5) ? read() : operandFor(f, type));

  let old;
  if (isInArena(f, place)) {
    old = read();
    if (op !== 'Load') store(f, place, changed(f, type, PLAIN[op] ?? op, old, ...operands));
  } else {
    if (type === HALF) f.asm.need(...HALF_ATOMICS[op]);
    old = emit(op, ...operands);
  }
  if (op !== 'Store' && f.shape.chance(0.8)) f.publish(old);
}

const atomicPart = (f, place) =>
  atomic(
    f,
    chain(
      f,
      place,
      randomIndices(f, place.type, () => false),
    ),
  );

/** Statements on the places that `pick(f)` gives. */
export const accesses = (pick, atomicWeight = 1.5) => [
  [4, (f) => loadPart(f, pick(f))],
  [4, (f) => storePart(f, pick(f))],
  [atomicWeight, (f) => atomicPart(f, pick(f))],
];
