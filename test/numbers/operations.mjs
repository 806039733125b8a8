// The operations to check. Each is SPIR-V that gives %r from the bits %ua, %ub and %uc, which are also the doubles
// %a, %b and %c, the floats %fa, %fb and %fc, and the halves %ha, %hb and %hc.
import { F16, F32, F64, bitLength, decode, encode, fusedMultiplyAdd, round, split } from './exact.mjs';
import { floats, integers } from './operands.mjs';
import { DIVISORS } from './shader.mjs';

/**
 * @typedef {object} Operation
 * @property {string} name
 * @property {'ulong' | 'double' | 'float' | 'half' | 'bool'} result
 * @property {string} code
 * @property {string} [decorations]
 * @property {boolean} [isFused] Its OpSelect stands for OpFmaKHR, as does every other in its family.
 * @property {(operands: bigint[]) => bigint | null} expect The result's bits, or null where they are undefined.
 */

/** @param {string} name An opcode without its "Op", or a GLSL.std.450 instruction after "glsl.". */
const instruction = (name, type, operands) =>
  name.startsWith('glsl.') ? `OpExtInst %${type} %glsl ${name.slice(5)} ${operands}` : `Op${name} %${type} ${operands}`;

const unsigned = (bits) => BigInt.asUintN(64, bits);
const signed = (bits) => BigInt.asIntN(64, bits);

/** An operation on doubles that JavaScript has. `compute` takes as many operands as it does. */
function onDoubles(name, compute, result = 'double', code = null) {
  const operands = ['%a', '%b', '%c'].slice(0, compute.length).join(' ');
  return {
    name,
    result,
    code: code ?? `%r = ${instruction(name, result, operands)}`,
    expect(bits) {
      const value = compute(...bits.map((each) => decode(F64, each)));
      if (value === null) return null;
      return typeof value === 'number' ? encode(F64, value) : unsigned(BigInt(value));
    },
  };
}

function onIntegers(name, compute, result = 'ulong', code = null) {
  return {
    name,
    result,
    code: code ?? `%r = ${instruction(name, result, ['%ua', '%ub'].slice(0, compute.length).join(' '))}`,
    expect(bits) {
      const value = compute(...bits);
      return value === null ? null : unsigned(BigInt(value));
    },
  };
}

function roundToEven(x) {
  const nearest = Math.round(x);
  const even = Math.abs(x - Math.trunc(x)) === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
  return even === 0 ? Math.trunc(x) : even;
}

/** What frexp gives, or null. */
function frexp(x) {
  if (!Number.isFinite(x)) return null;
  if (x === 0) return [x, 0n];
  const { value, exponent } = split(F64, encode(F64, x));
  const length = bitLength(value < 0n ? -value : value);
  return [Number(value) / 2 ** Number(length), exponent + length];
}

const truncated = (x, low, high) => (x > low && x < high ? BigInt(Math.trunc(x)) : null);
// Either zero will do where both are given.
const picked = (pick) => (a, b) => (a === 0 && b === 0 ? null : Number.isNaN(a) ? b : Number.isNaN(b) ? a : pick(a, b));
const part = (name, type, index, member = 'double') =>
  `%pair = OpExtInst %${type} %glsl ${name} %a\n%part = OpCompositeExtract %${member} %pair ${index}\n`;

function narrowing(from, operand, to, result, rounding) {
  return {
    name: `FConvert to ${result} ${rounding}`,
    result,
    code: `%r = OpFConvert %${result} ${operand}`,
    decorations: `OpDecorate %r FPRoundingMode ${rounding}`,
    expect: ([a]) => encode(to, decode(from, a), rounding),
  };
}
const ROUNDINGS = ['RTE', 'RTZ', 'RTP', 'RTN'];

function fused(format, result, prefix) {
  return {
    name: `FmaKHR of ${result}s`,
    result,
    // Older assemblers lack the opcode, 4427, so the runner swaps it in for this one of three operands.
    code: `%r = OpSelect %${result} %${prefix}a %${prefix}b %${prefix}c`,
    isFused: true,
    expect: (operands) => fusedMultiplyAdd(format, operands),
  };
}

/** @type {Operation[]} */
const DOUBLES = [
  onDoubles('FAdd', (a, b) => a + b),
  onDoubles('FSub', (a, b) => a - b),
  onDoubles('FMul', (a, b) => a * b),
  onDoubles('FDiv', (a, b) => a / b),
  onDoubles('FRem', (a, b) => a - b * Math.trunc(a / b)),
  onDoubles('FMod', (a, b) => a - b * Math.floor(a / b)),
  onDoubles('FNegate', (a) => -a),
  onDoubles('glsl.Sqrt', (a) => Math.sqrt(a)),
  onDoubles('glsl.InverseSqrt', (a) => 1 / Math.sqrt(a)),
  { ...onDoubles('glsl.Fma', (a, b, c) => a * b + c), expect: (operands) => fusedMultiplyAdd(F64, operands) },
  onDoubles('glsl.FAbs', (a) => Math.abs(a)),
  onDoubles('glsl.FSign', (a) => (Number.isNaN(a) ? null : Math.sign(a) + 0)),
  onDoubles('glsl.Floor', (a) => Math.floor(a)),
  onDoubles('glsl.Ceil', (a) => Math.ceil(a)),
  onDoubles('glsl.Trunc', (a) => Math.trunc(a)),
  onDoubles('glsl.RoundEven', roundToEven),
  onDoubles('glsl.Fract', (a) => a - Math.floor(a)),
  onDoubles('glsl.NMin', picked(Math.min)),
  onDoubles('glsl.NMax', picked(Math.max)),
  onDoubles('glsl.FClamp', (a, b, c) => (b <= c && a * b * c ? Math.min(Math.max(a, b), c) : null)),
  onDoubles('glsl.Step', (a, b) => (b < a ? 0 : 1)),
  onDoubles('glsl.FMix', (a, b, c) => a * (1 - c) + b * c),
  onDoubles('glsl.SmoothStep', (a, b, c) => {
    const t = Math.min(Math.max((c - a) / (b - a), 0), 1);
    return a < b && !Number.isNaN(t) ? t * t * (3 - 2 * t) : null;
  }),
  onDoubles(
    'glsl.Modf',
    (a) => (Number.isFinite(a) ? a % 1 : null),
    'double',
    `${part('ModfStruct', 'two_doubles', 0)}%r = OpCopyObject %double %part`,
  ),
  onDoubles(
    'glsl.Frexp fraction',
    (a) => frexp(a)?.[0] ?? null,
    'double',
    `${part('FrexpStruct', 'double_and_int', 0)}%r = OpCopyObject %double %part`,
  ),
  onDoubles(
    'glsl.Frexp exponent',
    (a) => frexp(a)?.[1] ?? null,
    'ulong',
    `${part('FrexpStruct', 'double_and_int', 1, 'int')}%r = OpSConvert %ulong %part`,
  ),
  {
    name: 'glsl.Ldexp',
    result: 'double',
    code: `%low = OpSConvert %int %ub
      %count = OpBitFieldSExtract %int %low %uint_0 %uint_12
      %r = OpExtInst %double %glsl Ldexp %a %count`,
    expect([a, b]) {
      const { value, exponent } = split(F64, a);
      const stays = value === 0n || !Number.isFinite(decode(F64, a));
      return stays ? a : round(F64, { value, exponent: exponent + BigInt.asIntN(12, b) });
    },
  },
  onDoubles('FOrdEqual', (a, b) => a === b, 'bool'),
  onDoubles('FUnordNotEqual', (a, b) => a !== b, 'bool'),
  onDoubles('FOrdNotEqual', (a, b) => a < b || a > b, 'bool'),
  onDoubles('FOrdLessThan', (a, b) => a < b, 'bool'),
  onDoubles('FOrdGreaterThanEqual', (a, b) => a >= b, 'bool'),
  onDoubles('FUnordLessThanEqual', (a, b) => !(a > b), 'bool'),
  onDoubles('IsNan', (a) => Number.isNaN(a), 'bool'),
  onDoubles('IsInf', (a) => Math.abs(a) === Infinity, 'bool'),
  onDoubles('ConvertFToS', (a) => truncated(a, -(2 ** 63), 2 ** 63), 'ulong'),
  onDoubles('ConvertFToU', (a) => truncated(a, -1, 2 ** 64), 'ulong'),
  { ...narrowing(F64, '%a', F32, 'float', 'RTE'), name: 'FConvert to float', decorations: '' },
  ...ROUNDINGS.slice(1).map((rounding) => narrowing(F64, '%a', F32, 'float', rounding)),
];

const quotient = (a, b) => (b === 0n || (a === -(2n ** 63n) && b === -1n) ? null : a / b);
const remainder = (a, b) => (quotient(a, b) === null ? null : a % b);
const counted = (name) => `%count = OpBitwiseAnd %ulong %ub %ulong_63\n%r = Op${name} %ulong %ua %count`;
const upper = (name) => `%pair = Op${name} %two_ulongs %ua %ub\n%r = OpCompositeExtract %ulong %pair 1`;

/** @type {Operation[]} */
const INTEGERS = [
  onIntegers('IAdd', (a, b) => a + b),
  onIntegers('ISub', (a, b) => a - b),
  onIntegers('IMul', (a, b) => a * b),
  onIntegers('UDiv', quotient),
  onIntegers('UMod', remainder),
  onIntegers('SDiv', (a, b) => quotient(signed(a), signed(b))),
  onIntegers('SRem', (a, b) => remainder(signed(a), signed(b))),
  ...DIVISORS.map((divisor) =>
    onIntegers(`UMod by ${divisor}`, (a) => a % divisor, 'ulong', `%r = OpUMod %ulong %ua %ulong_${divisor}`),
  ),
  onIntegers('UMulExtended', (a, b) => (a * b) >> 64n, 'ulong', upper('UMulExtended')),
  onIntegers('SMulExtended', (a, b) => (signed(a) * signed(b)) >> 64n, 'ulong', upper('SMulExtended')),
  onIntegers('ShiftLeftLogical', (a, b) => a << (b & 63n), 'ulong', counted('ShiftLeftLogical')),
  onIntegers('ShiftRightArithmetic', (a, b) => signed(a) >> (b & 63n), 'ulong', counted('ShiftRightArithmetic')),
  onIntegers('SLessThan', (a, b) => signed(a) < signed(b), 'bool'),
  onIntegers('ConvertUToF', (a) => encode(F64, Number(a)), 'double'),
  onIntegers('ConvertSToF', (a) => encode(F64, Number(signed(a))), 'double'),
];

/** @type {Operation[]} */
const FLOATS = [
  { name: 'FConvert to double', result: 'double', code: '%r = OpFConvert %double %fa', expect: ([a]) => encode(F64, decode(F32, a)) },
  fused(F32, 'float', 'f'),
];

/** @type {Operation[]} */
const HALVES = [
  { name: 'Bitcast there and back', result: 'half', code: '%r = OpFNegate %half %ha', expect: ([a]) => a ^ 0x8000n },
  { name: 'FConvert to float', result: 'float', code: '%r = OpFConvert %float %ha', expect: ([a]) => encode(F32, decode(F16, a)) },
  fused(F16, 'half', 'h'),
];

/** The operations of a family share their operands, and one shader. */
export const FAMILIES = [
  { name: 'doubles', operands: floats(F64), operations: DOUBLES },
  { name: 'integers', operands: integers, operations: INTEGERS },
  { name: 'floats', operands: floats(F32), operations: FLOATS },
  { name: 'halves', operands: floats(F16), operations: HALVES, needsHalves: true },
  {
    name: 'floats-to-halves',
    operands: floats(F32),
    operations: ROUNDINGS.map((rounding) => narrowing(F32, '%fa', F16, 'half', rounding)),
    needsHalves: true,
  },
  {
    name: 'doubles-to-halves',
    operands: floats(F64),
    operations: ROUNDINGS.map((rounding) => narrowing(F64, '%a', F16, 'half', rounding)),
    needsHalves: true,
  },
];
