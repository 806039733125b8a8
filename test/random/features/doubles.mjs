// Doubles, their vectors and matrices, in arithmetic and in a buffer. Products take up to 50 bits, and every result is
// brought back to a whole number below 2^25, so a twin gets the same from integers. test/numbers covers rounding.
import { times } from '../random.mjs';
import { BOOL, FLOAT, INT, Layouts, UINT, blockOf, bufferData, fill, runtimeArrayOf, scalarCount } from '../types.mjs';
import { accesses } from './common/accesses.mjs';
import { addBuffer, chain } from './common/places.mjs';
import { DOUBLE, DOUBLE_BITS, PAIR, doubleMatrixOf, lanesOf } from './common/scalars.mjs';

const BINDING = 8;
// Drivers inline every helper, and SwiftShader takes half a minute to compile twice as many scalar operations.
const MAX_OPERATIONS = 10;
const MAX_MATRIX_SCALARS = 6;
const LIMIT = 2 ** DOUBLE_BITS;
// A sum with this has its units in its lowest bit.
const ALIGNER = 2 ** 52 + 2 ** 50;

const randomType = (random) => DOUBLE.withLanes(random.pick([1, 1, 1, 1, 2, 2, 3]));

/** A function (op, ...operands) for instructions of one type, whose operands may be numbers. */
const operations =
  (f, type) =>
  (op, ...operands) =>
    f.temporary(op, type, ...operands.map((operand) => (operand.id ? operand : f.asm.constant(type, operand))));

// [for doubles, for the twin], each (operations, a, b, c). These results may be out of range.
const WRAPPED = [
  [(d, a, b) => d('FAdd', a, b), (u, a, b) => u('IAdd', a, b)],
  [(d, a, b) => d('FSub', a, b), (u, a, b) => u('ISub', a, b)],
  [(d, a, b) => d('FMul', a, b), (u, a, b) => u('IMul', a, b)],
  [(d, a, b, c) => d('glsl.Fma', d('FNegate', a), b, c), (u, a, b, c) => u('ISub', c, u('IMul', a, b))],
];

// A quotient that is not whole is at least 2^-25 from one that is, so rounding cannot carry it across.
const IN_RANGE = [
  [(d, a, b) => d('glsl.Trunc', d('FDiv', a, d('FAdd', b, 1))), (u, a, b) => u('UDiv', a, u('IAdd', b, 1))],
  [(d, a, b) => d('glsl.FAbs', d('FMod', a, d('FAdd', b, 1))), (u, a, b) => u('UMod', a, u('IAdd', b, 1))],
  [(d, a) => d('FMul', d('glsl.Fract', d('FMul', a, 1 / 64)), 64), (u, a) => u('BitwiseAnd', a, 63)],
  [(d, a) => d('glsl.Sqrt', d('FMul', a, a)), (u, a) => u('CopyObject', a)],
  [(d, a, b) => d('glsl.FAbs', d('FSub', a, b)), (u, a, b) => u('glsl.SAbs', u('ISub', a, b))],
  [(d, a, b) => d('glsl.Ceil', d('glsl.FMix', a, b, 0.5)), (u, a, b) => u('UDiv', u('IAdd', u('IAdd', a, b), 1), 2)],
  [
    (d, a) => d('glsl.RoundEven', d('FMul', a, 0.5)),
    (u, a) => u('UDiv', u('IAdd', a, u('BitwiseAnd', u('UDiv', a, 2), 1)), 2),
  ],
  [(d, a, b) => d('glsl.FMin', a, b), (u, a, b) => u('glsl.UMin', a, b)],
  [(d, a, b) => d('glsl.NMax', a, b), (u, a, b) => u('glsl.UMax', a, b)],
  [(d, a) => d('glsl.FClamp', a, 5, LIMIT / 2), (u, a) => u('glsl.UClamp', a, 5, LIMIT / 2)],
  [(d, a) => d('glsl.FSign', a), (u, a) => u('glsl.UMin', a, 1)],
];

// Publishes the remainder by LIMIT.
function publishWrapped(f, value) {
  const { type } = value;
  if (f.program.isTwin) return f.publish(f.masked(value, LIMIT - 1));
  const aligned = operations(f, type)('FAdd', value, ALIGNER);
  const lowWord = (lane) => lanesOf(f, f.temporary('glsl.UnpackDouble2x32', PAIR, lane))[0];
  const words = type.parts
    ? f.temporary('CompositeConstruct', type.twin, ...lanesOf(f, aligned).map(lowWord))
    : lowWord(aligned);
  return f.publish(f.temporary('ConvertUToF', type, f.masked(words, LIMIT - 1)));
}

function arithmetic(f, affords) {
  const type = randomType(f.shape);
  const forms = f.shape.pick([...WRAPPED, ...WRAPPED, ...IN_RANGE]);
  if (!affords(2 * type.lanes)) return compare(f);
  const operands = times(forms[0].length - 1, () => f.take(type));
  const result = forms[Number(f.program.isTwin)](operations(f, type), ...operands);
  return WRAPPED.includes(forms) ? publishWrapped(f, result) : f.publish(result);
}

function compare(f) {
  const type = randomType(f.shape);
  const relation = f.shape.pick(['Equal', 'NotEqual', 'LessThan', 'LessThanEqual', 'GreaterThan', 'GreaterThanEqual']);
  const prefixes = [f.shape.pick(['FOrd', 'FUnord']), /Than/.test(relation) ? 'U' : 'I'];
  f.emit(prefixes[Number(f.program.isTwin)] + relation, BOOL.withLanes(type.lanes), f.value(type), f.value(type));
}

// A float has 24 bits, so the last of the 25 is rounded to even.
function convert(f) {
  const value = f.take(DOUBLE);
  const kind = f.shape.pick(['integer', 'float', 'bits', 'from float']);
  const { isTwin } = f.program;
  if (kind === 'integer') return f.publish(f.temporary(isTwin ? 'Bitcast' : 'ConvertFToS', INT, value));
  if (kind === 'bits')
    return f.publish(isTwin ? DOUBLE.toBits(f, value) : f.temporary('glsl.UnpackDouble2x32', PAIR, value));
  if (kind === 'float') return f.emit('Bitcast', UINT, f.temporary(isTwin ? 'ConvertUToF' : 'FConvert', FLOAT, value));
  const float = f.temporary('glsl.FAbs', FLOAT, f.value(FLOAT));
  return f.emit(isTwin ? 'ConvertFToU' : 'FConvert', DOUBLE, float);
}

function product(f, affords) {
  if (!affords(MAX_OPERATIONS - 2)) return compare(f);
  const found =
    f.find((type) => type.kind === 'matrix' && type.twin && scalarCount(type) <= MAX_MATRIX_SCALARS)?.type ??
    doubleMatrixOf(2, 2);
  const matrix = f.shape.chance(0.6) ? f.take(found) : null;
  const type = matrix ? found.parts[0] : DOUBLE.withLanes(f.shape.range(2, 3));
  const [vector, other] = times(matrix ? 1 : 2, () => f.take(type));
  const result = DOUBLE.withLanes(matrix ? found.parts.length : 1);
  if (!f.program.isTwin)
    return publishWrapped(f, f.temporary(matrix ? 'VectorTimesMatrix' : 'Dot', result, vector, matrix ?? other));
  const dot = (column) =>
    lanesOf(f, f.temporary('IMul', type, vector, column)).reduce((sum, lane) => f.temporary('IAdd', DOUBLE, sum, lane));
  if (!matrix) return publishWrapped(f, dot(other));
  const lanes = found.parts.map((_, column) => dot(f.temporary('CompositeExtract', type, matrix, column)));
  return publishWrapped(f, f.temporary('CompositeConstruct', result, ...lanes));
}

export function doubles(program, random) {
  const { invocations } = program;
  const numeric = () => (random.chance(0.8) ? randomType(random) : random.pick([INT, FLOAT]));
  const layouts = new Layouts(random, { numeric, matrix: doubleMatrixOf });
  const element = layouts.struct(1);
  const stride = layouts.strideOf(element);
  const data = bufferData(invocations.count * stride, (view) =>
    times(invocations.count, (index) => fill(random, view, element.type, index * stride)),
  );
  const placeOf = addBuffer(program, { storage: 'StorageBuffer' }, BINDING, data);
  const block = blockOf(runtimeArrayOf(element.type, stride));
  const own = (f) => chain(f, placeOf(f, '%doubles', block), [0, invocations.index(f)]);
  let spent = 0;
  const affords = (cost) => spent + cost <= MAX_OPERATIONS && (spent += cost) > 0;
  const costly = (generate) => (f) => generate(f, affords);
  return {
    statements: [[8, costly(arithmetic)], [2, costly(product)], [1, compare], [2, convert], ...accesses(own, 0.5)],
    types: [DOUBLE, randomType(random)],
  };
}
