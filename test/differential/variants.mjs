// Variants of the original module that show whether its results can serve as a reference. Each makes other choices
// only where Vulkan leaves a choice open, so a result that differs from the original's is not defined by the shader.
import { JUNK, doubleBits, floatBits, halfBits } from './lanes.mjs';
import { Builtin, Dim, Module, Op, SAMPLING, Storage } from './module.mjs';

const IMAGE_QUERY_CAPABILITY = 50;
const [INT64_CAPABILITY, BALLOT_CAPABILITY] = [11, 64];
const SUBGROUP_SCOPE = 3;
const SUBGROUP_VERSION = 0x10300;
const EXCLUSIVE_SCAN = 2;
const ALIGNED_OPERAND = 2;
const SUBGROUP_CAPABILITIES = new Set([61, 62, 63, 64, 65, 66, 67, 68, 4423, 4431, 5288, 5350]);
const LOD_OPERAND = 2;
const OFFSET_OPERANDS = 8 | 16;
const SAMPLE_OPERAND = 64;
const MAX_JUNK_ELEMENTS = 1024;
// An array behind an address has no length. A scene makes it at least this long, up to a stride of 128 bytes.
const ADDRESSED_ELEMENTS = 1024;

const boolsLike = (module, type) => module.vector(module.type(Op.TypeBool), module.shape(type).lanes);

// `index` if it is below `length`, else the last index. `length` has the width and lanes of `index`.
function clampBelow(module, list, index, length) {
  const type = module.typeOf(index);
  const last = module.emit(list, Op.ISub, type, [length, module.splat(type, 1)]);
  const inside = module.emit(list, Op.ULessThan, boolsLike(module, type), [index, length]);
  return module.emit(list, Op.Select, type, [inside, index, last]);
}

function clampIndex(module, list, index, length) {
  const type = module.typeOf(index);
  const sameWidth = module.shape(type).bits === module.shape(module.typeOf(length)).bits;
  return clampBelow(module, list, index, sameWidth ? length : module.emit(list, Op.SConvert, type, [length]));
}

const isChain = (op) => op === Op.AccessChain || op === Op.InBoundsAccessChain;

// The length of the runtime array that `pointer` and `indices` lead to: one of resources, or the end of a block.
function runtimeLength(module, list, pointer, indices, arrayLengths) {
  const known = module.isAddress(pointer) ? ADDRESSED_ELEMENTS : indices.length === 0 && arrayLengths[pointer];
  if (known) return module.splat(module.type(Op.TypeInt, 32, 0), known);
  const [op, , , base, ...earlier] = module.definition(pointer);
  if (isChain(op)) return runtimeLength(module, list, base, [...earlier, ...indices], arrayLengths);
  const [, , storage, pointee] = module.definition(module.typeOf(pointer));
  const [kind, , element] = module.definition(pointee);
  const isStruct = kind === Op.TypeStruct;
  if (indices.length !== (isStruct ? 1 : 2)) return undefined;
  const block = isStruct
    ? pointer
    : module.emit(list, Op.AccessChain, module.type(Op.TypePointer, storage, element), [pointer, indices[0]]);
  return module.emit(list, Op.ArrayLength, module.type(Op.TypeInt, 32, 0), [
    block,
    module.definition(indices.at(-1))[3],
  ]);
}

function clampChain(module, [op, resultType, id, base, ...indices], list, { arrayLengths }) {
  const uint = module.type(Op.TypeInt, 32, 0);
  let type = module.definition(module.typeOf(base))[3];
  const clamped = indices.map((index, position) => {
    const [kind, , ...operands] = module.definition(type);
    const [indexOp, , , value] = module.definition(index);
    type = operands[kind === Op.TypeStruct ? value : 0];
    if (kind === Op.TypeStruct || (indexOp === Op.Constant && kind !== Op.TypeRuntimeArray)) return index;
    let length = operands[1];
    if (kind === Op.TypeRuntimeArray) length = runtimeLength(module, list, base, indices.slice(0, position), arrayLengths);
    else if (kind !== Op.TypeArray) length = module.splat(uint, length);
    return length === undefined ? index : clampIndex(module, list, index, length);
  });
  // A later chain that starts here asks for a length through these indices.
  module.emit(list, op, resultType, [base, ...clamped], id);
}

// A step may also go backwards.
function limitStep(module, [op, type, id, base, step, ...indices], list) {
  const from = module.typeOf(step);
  if (!module.isAddress(base) || module.shape(from).bits < 32) return;
  const bias = module.splat(from, ADDRESSED_ELEMENTS);
  const biased = module.emit(list, Op.IAdd, from, [step, bias]);
  const limited = clampBelow(module, list, biased, module.splat(from, 2 * ADDRESSED_ELEMENTS));
  list.push([op, type, id, base, module.emit(list, Op.ISub, from, [limited, bias]), ...indices]);
}

function clampTexel(module, [op, type, id, image, given, mask = 0, ...operands], list) {
  const [, , , dim, , arrayed] = module.definition(module.typeOf(image));
  const coordinateType = module.typeOf(given);
  const { scalar, lanes } = module.shape(coordinateType);
  const axes = { [Dim.OneD]: 1, [Dim.TwoD]: 2, [Dim.ThreeD]: 3, [Dim.Buffer]: 1 }[dim] + arrayed;
  if (lanes !== axes) return;
  const query = (queryOp, queryType, ...rest) => module.emit(list, queryOp, queryType, [image, ...rest]);
  const hasLevel = (mask & LOD_OPERAND) !== 0;
  if (hasLevel) operands[0] = clampIndex(module, list, operands[0], query(Op.ImageQueryLevels, scalar));
  if (mask === SAMPLE_OPERAND) operands[0] = clampIndex(module, list, operands[0], query(Op.ImageQuerySamples, scalar));
  const [, , , , , , multisampled, sampled] = module.definition(module.typeOf(image));
  const size =
    sampled === 1 && !multisampled && dim !== Dim.Buffer
      ? query(Op.ImageQuerySizeLod, coordinateType, hasLevel ? operands[0] : module.splat(scalar, 0))
      : query(Op.ImageQuerySize, coordinateType);
  let coordinate = given;
  if (mask & OFFSET_OPERANDS) {
    const [offset] = operands.splice(hasLevel ? 1 : 0, 1);
    const padded = module.emit(list, Op.CompositeConstruct, coordinateType, [offset, module.splat(scalar, 0)]);
    if (!arrayed) list.pop();
    coordinate = module.emit(list, Op.IAdd, coordinateType, [given, arrayed ? padded : offset]);
  }
  const rest = mask & ~OFFSET_OPERANDS ? [mask & ~OFFSET_OPERANDS, ...operands] : [];
  list.push([op, type, id, image, clampBelow(module, list, coordinate, size), ...rest]);
}

function saturateConversion(module, [op, type, id, value], list) {
  const from = module.typeOf(value);
  if (module.shape(from).bits !== 32 || module.shape(type).bits !== 32) return;
  const [low, high] = op === Op.ConvertFToS ? [-(2 ** 31), 2 ** 31 - 128] : [0, 2 ** 32 - 256];
  const keepIf = (test, operand, limit) => {
    const bound = module.splat(from, floatBits(limit));
    const inside = module.emit(list, test, boolsLike(module, from), [operand, bound]);
    return module.emit(list, Op.Select, from, [inside, operand, bound]);
  };
  list.push([op, type, id, keepIf(Op.FOrdLessThan, keepIf(Op.FOrdGreaterThanEqual, value, low), high)]);
}

function guardDivisor(module, [op, type, id, dividend, divisor], list) {
  const from = module.typeOf(divisor);
  const zero = module.emit(list, Op.IEqual, boolsLike(module, from), [divisor, module.splat(from, 0)]);
  list.push([op, type, id, dividend, module.emit(list, Op.Select, from, [zero, module.splat(from, 1), divisor])]);
}

function maskShift(module, [op, type, id, value, count], list) {
  const from = module.typeOf(count);
  const mask = module.splat(from, module.shape(type).bits - 1);
  list.push([op, type, id, value, module.emit(list, Op.BitwiseAnd, from, [count, mask])]);
}

function clampBitField(module, instruction, list) {
  const [offset, count] = instruction.slice(-2);
  const type = module.typeOf(offset);
  const past = module.splat(type, module.shape(instruction[1]).bits + 1);
  const start = clampBelow(module, list, offset, past);
  const width = clampIndex(module, list, count, module.emit(list, Op.ISub, type, [past, start]));
  list.push([...instruction.slice(0, -2), start, width]);
}

function clampLane(module, instruction, list) {
  const index = instruction.at(-1);
  const lanes = module.splat(module.typeOf(index), module.shape(module.typeOf(instruction[3])).lanes);
  list.push([...instruction.slice(0, -1), clampBelow(module, list, index, lanes)]);
}

// GLSL.std.450: Asin, Acos, Acosh to Pow, Log, Log2, Sqrt, InverseSqrt and Normalize.
const PARTIAL_FUNCTIONS = new Set([16, 17, 23, 24, 25, 26, 28, 30, 31, 32, 69]);

// Outside its domain a function has no defined result. Drivers give NaN, which a later min or max may hide.
function replaceNan(module, [op, type, id, set, number, ...operands], list, { zeroed }) {
  if (!PARTIAL_FUNCTIONS.has(number) || module.shape(type).bits !== 32) return;
  const value = module.emit(list, op, type, [set, number, ...operands]);
  const isNan = module.emit(list, Op.IsNan, boolsLike(module, type), [value]);
  module.emit(list, Op.Select, type, [isNan, module.splat(type, floatBits(zeroed ? -7 : 7)), value], id);
}

// The bits of a NaN are not defined. Shaders do pass integers through floats, so only the second variant asks.
function replaceNanBits(module, [op, type, id, value], list, { zeroed }) {
  const from = module.typeOf(value);
  const { kind, bits } = module.shape(from);
  if (!zeroed || kind !== Op.TypeFloat || bits !== 32) return;
  const isNan = module.emit(list, Op.IsNan, boolsLike(module, from), [value]);
  list.push([op, type, id, module.emit(list, Op.Select, from, [isNan, module.splat(from, floatBits(0.3)), value])]);
}

// An integer that is no multiple of 4 is not the address of a word. Only the second variant asks, as it adds casts.
function alignAddress(module, instruction, list, { zeroed }) {
  const [op] = instruction;
  const at = op === Op.Store || op === Op.AtomicStore ? 1 : 3;
  const [mask = 0, alignment] = instruction.slice(op === Op.Store ? 3 : 4);
  const ofWords = op >= Op.AtomicLoad || (mask & ALIGNED_OPERAND && alignment >= 4);
  if (!zeroed || !ofWords || !module.capabilities().includes(INT64_CAPABILITY)) return;
  // An untyped pointer has no definition here.
  if (!module.definition(instruction[at]) || !module.isAddress(instruction[at])) return;
  const long = module.type(Op.TypeInt, 64, 0);
  const address = module.emit(list, Op.ConvertPtrToU, long, [instruction[at]]);
  const aligned = module.emit(list, Op.BitwiseAnd, long, [address, module.splat(long, [~3, ~0])]);
  list.push(instruction.with(at, module.emit(list, Op.ConvertUToPtr, module.typeOf(instruction[at]), [aligned])));
}

// A bit for each active lane. Software drivers have at most 32 lanes.
function activeLanes(module, list) {
  const uint = module.type(Op.TypeInt, 32, 0);
  module.require(BALLOT_CAPABILITY);
  const ballot = module.emit(list, Op.GroupNonUniformBallot, module.vector(uint, 4), [
    module.splat(uint, SUBGROUP_SCOPE),
    module.constant(Op.ConstantTrue, module.type(Op.TypeBool)),
  ]);
  return module.emit(list, Op.CompositeExtract, uint, [ballot, 0]);
}

// Appends the instruction, whose result becomes `other` where `condition` is false.
function onlyIf(module, [op, type, id, ...operands], list, condition, other) {
  const { lanes } = module.shape(type);
  const conditions =
    lanes === 1 ? condition : module.emit(list, Op.CompositeConstruct, boolsLike(module, type), Array(lanes).fill(condition));
  module.emit(list, Op.Select, type, [conditions, module.emit(list, op, type, operands), other], id);
}

const RELATIVE_SHUFFLES = new Map([
  [Op.GroupNonUniformShuffleXor, Op.BitwiseXor],
  [Op.GroupNonUniformShuffleUp, Op.ISub],
  [Op.GroupNonUniformShuffleDown, Op.IAdd],
]);

// A lane that is inactive or does not exist has no value.
function guardShuffle(module, instruction, list) {
  const [op, type, , scope, , operand] = instruction;
  const [uint, bool] = [module.type(Op.TypeInt, 32, 0), module.type(Op.TypeBool)];
  let lane = operand;
  if (RELATIVE_SHUFFLES.has(op)) {
    if (module.shape(module.typeOf(operand)).bits !== 32) return;
    const everyLane = module.splat(module.vector(uint, 4), ~0);
    const own = module.emit(list, Op.GroupNonUniformBallotBitCount, uint, [scope, EXCLUSIVE_SCAN, everyLane]);
    lane = module.emit(list, RELATIVE_SHUFFLES.get(op), uint, [own, operand]);
  }
  const inRange = module.emit(list, Op.ULessThan, bool, [lane, module.splat(module.typeOf(lane), 32)]);
  const lanes = module.emit(list, Op.Select, uint, [inRange, activeLanes(module, list), module.splat(uint, 0)]);
  const bit = module.emit(list, Op.BitwiseAnd, uint, [
    module.emit(list, Op.ShiftRightLogical, uint, [lanes, lane]),
    module.splat(uint, 1),
  ]);
  const present = module.emit(list, Op.IEqual, bool, [bit, module.splat(uint, 1)]);
  onlyIf(module, instruction, list, present, junkOf(module, type));
}

const ATOMICS = Array.from({ length: Op.AtomicXor - Op.AtomicLoad + 1 }, (_, index) => Op.AtomicLoad + index);

const GUARDS = new Map(
  [
    [[Op.AccessChain, Op.InBoundsAccessChain], clampChain],
    [[Op.PtrAccessChain], limitStep],
    [[Op.ExtInst], replaceNan],
    [[Op.Bitcast], replaceNanBits],
    [[Op.Load, Op.Store, ...ATOMICS], alignAddress],
    [[Op.GroupNonUniformShuffle, ...RELATIVE_SHUFFLES.keys()], guardShuffle],
    [[Op.ImageFetch, Op.ImageRead], clampTexel],
    [[Op.ConvertFToS, Op.ConvertFToU], saturateConversion],
    [[Op.UDiv, Op.SDiv, Op.UMod, Op.SRem, Op.SMod], guardDivisor],
    [[Op.ShiftLeftLogical, Op.ShiftRightLogical, Op.ShiftRightArithmetic], maskShift],
    [[Op.BitFieldInsert, Op.BitFieldSExtract, Op.BitFieldUExtract], clampBitField],
    [[Op.VectorExtractDynamic, Op.VectorInsertDynamic], clampLane],
  ].flatMap(([ops, guard]) => ops.map((op) => [op, guard])),
);

// A constant of `type` with JUNK in every lane, or undefined for a type that has no constants.
function junkOf(module, type) {
  const [op, , first, second, ...rest] = module.definition(type);
  const composite = (parts) =>
    parts.includes(undefined) ? undefined : module.constant(Op.ConstantComposite, type, parts);
  switch (op) {
    case Op.TypeBool:
      return module.constant(Op.ConstantTrue, type);
    case Op.TypeInt:
      return module.splat(type, first === 8 ? JUNK & 0x7f : JUNK);
    case Op.TypeFloat:
      return module.splat(type, { 16: halfBits, 32: floatBits, 64: doubleBits }[first](JUNK));
    case Op.TypeVector:
    case Op.TypeMatrix:
      return composite(Array(second).fill(junkOf(module, first)));
    case Op.TypeStruct:
      return composite([first, second, ...rest].filter(Boolean).map((member) => junkOf(module, member)));
    case Op.TypeArray: {
      const [lengthOp, , , length] = module.definition(second);
      const small = lengthOp === Op.Constant && length <= MAX_JUNK_ELEMENTS;
      return small ? composite(Array(length).fill(junkOf(module, first))) : module.constant(Op.ConstantNull, type);
    }
    default:
      return undefined;
  }
}

function fillUnset(module, zeroed) {
  const valueOf = (type, zero) =>
    junkOf(module, type) && (zero ? module.constant(Op.ConstantNull, type) : junkOf(module, type));
  const initialize = (instruction) => {
    const [op, type, , storage, initializer] = instruction;
    if (op !== Op.Variable || initializer !== undefined || !Object.values(Storage).includes(storage)) return;
    const value = valueOf(
      module.definition(type)[3],
      storage === Storage.Workgroup || (zeroed && storage !== Storage.Output),
    );
    if (value) instruction.push(value);
  };
  const defineUndef = ([op, type, id], list, isGlobal) => {
    const value = op === Op.Undef && valueOf(type, zeroed);
    if (!value) return;
    const [constantOp, , , ...operands] = module.definition(value);
    list.push(isGlobal ? [constantOp, type, id, ...operands] : [Op.CopyObject, type, id, value]);
  };
  // New constants go to the end of the globals, so refilling the list puts each before its first use.
  for (const instruction of module.globals.splice(0)) {
    const replacement = [];
    initialize(instruction);
    defineUndef(instruction, replacement, true);
    module.globals.push(replacement[0] ?? instruction);
  }
  module.rewriteCode((instruction, list) => {
    initialize(instruction);
    defineUndef(instruction, list, false);
  });
}

// Software drivers run invocations in one order, which hides races. Counting them backwards gives another order.
function reverseInvocations(module, { dispatch, workgroupSize }) {
  // Subgroup operations see the real lanes, so there only whole workgroups change places.
  const keepLanes = module.capabilities().some((capability) => SUBGROUP_CAPABILITIES.has(capability));
  const reversed = (count, run = 1) => ({ last: count - run, run });
  const extents = {
    [Builtin.WorkgroupId]: dispatch.map((count) => reversed(count)),
    [Builtin.GlobalInvocationId]: workgroupSize.map((size, axis) =>
      reversed(size * dispatch[axis], keepLanes ? size : 1),
    ),
    [Builtin.LocalInvocationId]: !keepLanes && workgroupSize.map((size) => reversed(size)),
    [Builtin.LocalInvocationIndex]: !keepLanes && [reversed(workgroupSize.reduce((product, size) => product * size))],
  };
  const pointers = new Map(
    [...module.builtins()].filter(([, kind]) => extents[kind]).map(([id, kind]) => [id, extents[kind]]),
  );
  for (const [op, ...operands] of module.code) {
    const [, id, base, index] = operands;
    if (isChain(op) && pointers.has(base)) {
      const [indexOp, , , lane] = index === undefined ? [] : module.definition(index);
      if (indexOp !== Op.Constant) return;
      pointers.set(id, [pointers.get(base)[lane]]);
    } else if (
      [Op.FunctionCall, Op.CopyObject, Op.CopyMemory].includes(op) &&
      operands.some((word) => pointers.has(word))
    ) {
      return;
    }
  }
  module.rewriteCode(([op, type, id, pointer], list) => {
    if (op !== Op.Load || !pointers.has(pointer)) return;
    const constant = (field) => {
      const lanes = pointers.get(pointer).map((axis) => module.splat(module.shape(type).scalar, axis[field]));
      return lanes.length === 1 ? lanes[0] : module.constant(Op.ConstantComposite, type, lanes);
    };
    const value = module.emit(list, Op.Load, type, [pointer]);
    const inRun = module.emit(list, Op.SMod, type, [value, constant('run')]);
    const start = module.emit(list, Op.ISub, type, [value, inRun]);
    module.emit(list, Op.IAdd, type, [module.emit(list, Op.ISub, type, [constant('last'), start]), inRun], id);
  });
}

/**
 * The module with indices, texel coordinates, divisors, shifts and conversions brought into range, with JUNK (or zero)
 * in what it leaves unset, and, given a `grid` of {dispatch, workgroupSize}, with its invocations in reverse order.
 * `arrayLengths` is a Scene's.
 */
export function otherChoices(bytes, { grid, zeroed = false, arrayLengths = {} }) {
  const module = new Module(bytes);
  if (grid) reverseInvocations(module, grid);
  fillUnset(module, zeroed);
  module.rewriteCode((instruction, list) => GUARDS.get(instruction[0])?.(module, instruction, list, { zeroed, arrayLengths }));
  module.require(IMAGE_QUERY_CAPABILITY);
  return module.bytes();
}

const IMPLICIT_LOOKUPS = [
  Op.ImageSampleImplicitLod,
  Op.ImageSampleDrefImplicitLod,
  Op.ImageSampleProjImplicitLod,
  Op.ImageSampleProjDrefImplicitLod,
];

/** The fragment shader with JUNK (or zero) from each derivative and implicit lookup that only part of a quad runs. */
export function otherDerivatives(bytes, zeroed) {
  const module = new Module(bytes);
  const [uint, bool] = [module.type(Op.TypeInt, 32, 0), module.type(Op.TypeBool)];
  const word = (value) => module.splat(uint, value);
  module.requireVersion(SUBGROUP_VERSION);
  module.rewriteCode((instruction, list) => {
    const [op, type] = instruction;
    if (!IMPLICIT_LOOKUPS.includes(op) && !(op >= Op.DPdx && op <= Op.FwidthCoarse)) return;
    const compute = (arithmetic, ...operands) => module.emit(list, arithmetic, uint, operands);
    const withNext = (lanes, step) => compute(Op.BitwiseAnd, lanes, compute(Op.ShiftRightLogical, lanes, word(step)));
    const firstLanes = compute(Op.BitwiseAnd, withNext(withNext(activeLanes(module, list), 1), 2), word(0x11111111));
    const wholeQuads = [compute(Op.IMul, firstLanes, word(0xf)), word(0), word(0), word(0)];
    const ballot = module.emit(list, Op.CompositeConstruct, module.vector(uint, 4), wholeQuads);
    const isWhole = module.emit(list, Op.GroupNonUniformInverseBallot, bool, [word(SUBGROUP_SCOPE), ballot]);
    onlyIf(module, instruction, list, isWhole, zeroed ? module.constant(Op.ConstantNull, type) : junkOf(module, type));
  });
  return module.bytes();
}

const ROUNDED = new Set([
  Op.FAdd,
  Op.FSub,
  Op.FMul,
  Op.FDiv,
  Op.FRem,
  Op.FMod,
  Op.VectorTimesScalar,
  Op.VectorTimesMatrix,
  Op.MatrixTimesVector,
  Op.Dot,
  ...SAMPLING,
]);
// GLSL.std.450: Radians to Determinant, FMix, SmoothStep, Fma, and Length to Refract but for FaceForward.
const isRoundedExtended = (number) =>
  (number >= 11 && number <= 33) || [46, 49, 50, 66, 67, 68, 69, 71, 72].includes(number);

/** The module with the result of each inexact float operation moved by one or two units in the last place. */
export function otherRounding(bytes, random) {
  const module = new Module(bytes);
  module.rewriteCode(([op, type, id, ...operands], list) => {
    if (!ROUNDED.has(op) && !(op === Op.ExtInst && isRoundedExtended(operands[1]))) return;
    const { kind, bits } = module.shape(type);
    if (kind !== Op.TypeFloat) return;
    const units = random.pick([-2, 1]);
    const factor = bits === 64 ? doubleBits(1 + Math.sign(units) * Number.EPSILON) : (bits === 16 ? halfBits(1) : floatBits(1)) + units;
    module.emit(list, Op.FMul, type, [module.emit(list, op, type, operands), module.splat(type, factor)], id);
  });
  return module.bytes();
}
