// Statements that compute a value. Every one is defined for all inputs: divisors, shift counts and indices are
// forced into range first. VALUES lists [weight, generate(f)], for a Body `f`.
import { times } from './random.mjs';
import {
  BOOL,
  FLOAT,
  INT,
  UINT,
  isInteger,
  matrixOf,
  randomLanes,
  randomNumeric,
  scalarCount,
  structOf,
} from './types.mjs';

const COMPARISONS = ['LessThan', 'LessThanEqual', 'GreaterThan', 'GreaterThanEqual'];
const MAX_BUILT_SCALARS = 16;

const lanesOf = (f) => (f.shape.chance(0.5) ? f.find(isInteger)?.type.lanes : null) ?? randomLanes(f.shape);
const vectorLanes = (f) => f.shape.range(2, 4);

function binary(f) {
  const lanes = lanesOf(f);
  const op = f.shape.pick([
    'IAdd',
    'IAdd',
    'ISub',
    'ISub',
    'IMul',
    'BitwiseAnd',
    'BitwiseOr',
    'BitwiseXor',
    'BitwiseXor',
  ]);
  f.emit(op, f.integerType(lanes), f.integer(lanes), f.integer(lanes));
}

function unary(f) {
  const operand = f.integer(lanesOf(f));
  const op = f.shape.pick([
    'SNegate',
    'Not',
    'BitCount',
    'BitReverse',
    'Bitcast',
    'glsl.SAbs',
    'glsl.SSign',
    'glsl.FindILsb',
    'glsl.FindSMsb',
    'glsl.FindUMsb',
  ]);
  const other = (operand.type.scalar === INT ? UINT : INT).withLanes(operand.type.lanes);
  const mayDiffer = ['SNegate', 'Not', 'BitCount'].includes(op) && f.random.chance(0.5);
  f.emit(op, mayDiffer || op === 'Bitcast' ? other : operand.type, operand);
}

function shift(f) {
  const lanes = lanesOf(f);
  const count = f.shape.chance(0.5)
    ? f.asm.constant(f.integerType(lanes), f.random.range(0, 31))
    : f.masked(f.integer(lanes), 31);
  const op = f.shape.pick(['ShiftLeftLogical', 'ShiftRightLogical', 'ShiftRightArithmetic']);
  f.emit(op, f.integerType(lanes), f.integer(lanes), count);
}

function divide(f) {
  const op = f.shape.pick(['UDiv', 'UMod', 'SDiv', 'SDiv', 'SRem', 'SMod']);
  const lanes = lanesOf(f);
  const typeOf = () => (op.startsWith('U') ? UINT.withLanes(lanes) : f.integerType(lanes));
  // Vulkan leaves a signed remainder undefined for negative operands. An even divisor is not -1.
  const isRemainder = op === 'SRem' || op === 'SMod';
  const dividend = isRemainder ? f.masked(f.value(typeOf()), 0x7fffffff) : f.value(typeOf());
  const even = f.masked(f.value(typeOf()), isRemainder ? 0xfe : f.shape.pick([0xfe, 0xfffffffe]));
  const divisor = f.shape.chance(0.3)
    ? f.asm.constant(typeOf(), f.random.range(1, 9))
    : f.temporary('BitwiseOr', even.type, even, f.asm.constant(even.type, 2));
  f.emit(op, typeOf(), dividend, divisor);
}

function bound(f) {
  const type = f.integerType(lanesOf(f));
  const sign = f.shape.pick(['S', 'U']);
  // spirv-opt folds these by the signedness of the type, not of the instruction. It cannot fold the invocation's index.
  const unfoldable = () => {
    if ((sign === 'S') === (type.scalar === INT)) return f.value(type);
    const index = f.program.invocations.team(f);
    const lanes = type.parts
      ? f.temporary('CompositeConstruct', UINT.withLanes(type.lanes), ...type.parts.map(() => index))
      : index;
    return f.temporary('BitwiseXor', type, f.value(type), lanes);
  };
  const op = f.shape.pick(['Min', 'Max', 'Clamp']);
  const operands = [unfoldable(), f.value(type)];
  if (op === 'Clamp') operands.push(f.temporary(`glsl.${sign}Max`, type, operands[1], unfoldable()));
  f.emit(`glsl.${sign}${op}`, type, ...operands);
}

function bitField(f) {
  const type = f.integerType(lanesOf(f));
  const op = f.shape.pick(['BitFieldSExtract', 'BitFieldUExtract', 'BitFieldInsert']);
  f.emit(op, type, ...times(op === 'BitFieldInsert' ? 2 : 1, () => f.value(type)), f.below(16), f.below(16));
}

function extended(f) {
  const op = f.shape.pick(['IAddCarry', 'ISubBorrow', 'UMulExtended', 'SMulExtended']);
  const type = (op === 'SMulExtended' ? INT : UINT).withLanes(f.shape.pick([1, 1, 2]));
  const pair = f.emit(
    op,
    f.asm.once(`pair of ${type.name}`, () => structOf([type, type])),
    f.value(type),
    f.value(type),
  );
  f.emit('CompositeExtract', type, pair, 1);
}

function compare(f) {
  const lanes = lanesOf(f);
  const op = f.shape.pick(['IEqual', 'INotEqual', ...COMPARISONS.flatMap((name) => [`S${name}`, `U${name}`])]);
  f.emit(op, BOOL.withLanes(lanes), f.integer(lanes), f.integer(lanes));
}

function logical(f) {
  const type = f.find(({ scalar }) => scalar === BOOL)?.type ?? BOOL;
  if (type !== BOOL && f.shape.chance(0.5)) return f.emit(f.shape.pick(['Any', 'All']), BOOL, f.value(type));
  const op = f.shape.pick(['And', 'Or', 'Equal', 'NotEqual', 'Not']);
  return f.emit(`Logical${op}`, type, ...times(op === 'Not' ? 1 : 2, () => f.value(type)));
}

function select(f) {
  const type = f.find(({ lanes }) => lanes)?.type ?? INT;
  f.emit('Select', type, f.value(BOOL.withLanes(type.lanes)), f.value(type), f.value(type));
}

// The result can be large or a negative zero, so it goes on only as an integer.
function floatArithmetic(f) {
  const type = f.find(({ scalar }) => scalar === FLOAT)?.type ?? FLOAT.withLanes(randomLanes(f.shape));
  const operands = times(2, () => f.value(type));
  if (f.shape.chance(0.25)) {
    const op = `F${f.shape.pick(['Ord', 'Unord'])}${f.shape.pick(['Equal', 'NotEqual', ...COMPARISONS])}`;
    return f.emit(op, BOOL.withLanes(type.lanes), ...operands);
  }
  const op = f.shape.pick(['FAdd', 'FSub', 'FMul', 'glsl.FMin', 'glsl.FMax', type === FLOAT ? 'FSub' : 'Dot']);
  const result = f.temporary(op, op === 'Dot' ? FLOAT : type, ...operands);
  return f.emit('ConvertFToS', f.integerType(result.type.lanes), result);
}

function matrixArithmetic(f) {
  const isMatrix = ({ kind, parts }) => kind === 'matrix' && parts[0].scalar === FLOAT;
  const matrix = f.value(f.find(isMatrix)?.type ?? matrixOf(2, f.shape.range(2, 3)));
  const [columns, rows] = [matrix.type.parts.length, matrix.type.parts[0].lanes];
  if (f.shape.chance(0.3)) return f.emit('Transpose', matrixOf(rows, columns), matrix);
  const product = f.shape.chance(0.5)
    ? f.temporary('MatrixTimesVector', FLOAT.withLanes(rows), matrix, f.value(FLOAT.withLanes(columns)))
    : f.temporary('VectorTimesMatrix', FLOAT.withLanes(columns), f.value(FLOAT.withLanes(rows)), matrix);
  return f.emit('ConvertFToS', INT.withLanes(product.type.lanes), product);
}

/** Constant indices into a composite, and the type there. It goes on at each level while `goesOn(type)`. */
export function randomPath(random, type, goesOn) {
  const path = [];
  do {
    path.push(random.range(0, type.parts.length - 1));
    type = type.parts[path.at(-1)];
  } while (type.parts && goesOn(type));
  return { path, type };
}

function extractOrInsert(f) {
  const whole = f.find(({ parts }) => parts) ?? f.value(f.integerType(vectorLanes(f)));
  const { path, type } = randomPath(f.random, whole.type, () => f.random.chance(0.7));
  if (f.shape.chance(0.5)) f.emit('CompositeExtract', type, whole, ...path);
  else f.emit('CompositeInsert', whole.type, f.value(type), whole, ...path);
}

function construct(f) {
  const type = f.shape.chance(0.5)
    ? f.shape.pick(f.program.aggregates)
    : randomNumeric(f.shape).withLanes(vectorLanes(f));
  if (scalarCount(type) > MAX_BUILT_SCALARS) return;
  const joinsVectors = type.lanes > 2 && f.shape.chance(0.5);
  const parts = joinsVectors ? f.shape.shuffled([type.withLanes(2), type.withLanes(type.lanes - 2)]) : type.parts;
  f.emit('CompositeConstruct', type, ...parts.map((part) => f.value(part)));
}

function rearrange(f) {
  const vector = f.find(({ kind }) => kind === 'vector') ?? f.value(f.integerType(vectorLanes(f)));
  const { scalar, lanes } = vector.type;
  const kind = f.shape.pick(['shuffle', 'shuffle', 'extract', 'insert']);
  if (kind === 'extract') return f.emit('VectorExtractDynamic', scalar, vector, f.below(lanes));
  if (kind === 'insert') return f.emit('VectorInsertDynamic', vector.type, vector, f.value(scalar), f.below(lanes));
  const other = f.find((type) => type.kind === 'vector' && type.scalar === scalar) ?? vector;
  const picks = times(vectorLanes(f), () => f.random.range(0, lanes + other.type.lanes - 1));
  return f.emit('VectorShuffle', scalar.withLanes(picks.length), vector, other, ...picks);
}

function copy(f) {
  const value = f.find((type) => !type.pointee);
  if (value) f.emit('CopyObject', value.type, value);
}

export const VALUES = [
  [9, binary],
  [3, unary],
  [3, shift],
  [2, divide],
  [2, bound],
  [0.7, bitField],
  [0.5, extended],
  [3, compare],
  [2, logical],
  [2, select],
  [1.5, floatArithmetic],
  [0.5, matrixArithmetic],
  [4, extractOrInsert],
  [1.5, construct],
  [2, rearrange],
  [0.3, copy],
];
