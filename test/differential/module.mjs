// Just enough SPIR-V to inspect a module and to make variants of it. It trusts its input.
const HEADER_WORDS = 5;
const [VERSION, BOUND] = [1, 3];

// prettier-ignore
export const Op = {
  Undef: 1, Name: 5, ExtInstImport: 11, ExtInst: 12, EntryPoint: 15, ExecutionMode: 16, Capability: 17,
  TypeVoid: 19, TypeBool: 20, TypeInt: 21, TypeFloat: 22, TypeVector: 23, TypeMatrix: 24, TypeImage: 25,
  TypeArray: 28, TypeRuntimeArray: 29, TypeStruct: 30, TypePointer: 32, TypeFunction: 33,
  ConstantTrue: 41, Constant: 43, ConstantComposite: 44, ConstantNull: 46,
  Function: 54, FunctionParameter: 55, FunctionCall: 57, Variable: 59, Load: 61, Store: 62, CopyMemory: 63,
  AccessChain: 65, InBoundsAccessChain: 66, PtrAccessChain: 67, ArrayLength: 68, Decorate: 71, MemberDecorate: 72,
  VectorExtractDynamic: 77, VectorInsertDynamic: 78, CompositeConstruct: 80, CompositeExtract: 81, CopyObject: 83,
  SampledImage: 86, ImageSampleImplicitLod: 87, ImageSampleExplicitLod: 88, ImageSampleDrefImplicitLod: 89,
  ImageSampleDrefExplicitLod: 90, ImageSampleProjImplicitLod: 91, ImageSampleProjExplicitLod: 92,
  ImageSampleProjDrefImplicitLod: 93, ImageSampleProjDrefExplicitLod: 94, ImageFetch: 95, ImageGather: 96,
  ImageDrefGather: 97, ImageRead: 98, ImageWrite: 99, Image: 100, ImageQuerySizeLod: 103, ImageQuerySize: 104,
  ImageQueryLevels: 106, ImageQuerySamples: 107,
  ConvertFToU: 109, ConvertFToS: 110, SConvert: 114, ConvertPtrToU: 117, ConvertUToPtr: 120, Bitcast: 124,
  IAdd: 128, FAdd: 129, ISub: 130, FSub: 131, IMul: 132, FMul: 133, UDiv: 134, SDiv: 135, FDiv: 136, UMod: 137, SRem: 138,
  SMod: 139, FRem: 140, FMod: 141, VectorTimesScalar: 142, VectorTimesMatrix: 144, MatrixTimesVector: 145, Dot: 148,
  IsNan: 156, Select: 169, IEqual: 170, ULessThan: 176, FOrdLessThan: 184, FOrdGreaterThanEqual: 190,
  ShiftRightLogical: 194, ShiftRightArithmetic: 195, ShiftLeftLogical: 196, BitwiseXor: 198, BitwiseAnd: 199,
  BitFieldInsert: 201, BitFieldSExtract: 202, BitFieldUExtract: 203,
  DPdx: 207, FwidthCoarse: 215, AtomicLoad: 227, AtomicStore: 228, AtomicXor: 242, Kill: 252,
  GroupNonUniformBallot: 339, GroupNonUniformInverseBallot: 340, GroupNonUniformBallotBitCount: 342,
  GroupNonUniformShuffle: 345, GroupNonUniformShuffleXor: 346, GroupNonUniformShuffleUp: 347, GroupNonUniformShuffleDown: 348,
  TerminateInvocation: 4416, DemoteToHelperInvocation: 5380,
};
export const Builtin = {
  SampleId: 18,
  SamplePosition: 19,
  SampleMask: 20,
  FragDepth: 22,
  WorkgroupId: 26,
  LocalInvocationId: 27,
  GlobalInvocationId: 28,
  LocalInvocationIndex: 29,
  BaseVertex: 4424,
  BaseInstance: 4425,
};
export const Storage = { Output: 3, Workgroup: 4, Private: 6, Function: 7 };
export const Dim = { OneD: 0, TwoD: 1, ThreeD: 2, Cube: 3, Buffer: 5, SubpassData: 6 };
const BUILTIN_DECORATION = 11;
const ADDRESS_STORAGE = 5349;
const ADDRESS_CAPABILITY = 5347;
const DERIVATIVE_GROUP_MODES = [5289, 5290];

const stringOf = (words) => Buffer.from(Uint32Array.from(words).buffer).toString().replace(/\0.*/s, '');

export function stringWords(text) {
  const words = new Uint32Array((Buffer.byteLength(text) >> 2) + 1);
  Buffer.from(words.buffer).write(text);
  return words;
}

/** An instruction is an array: its opcode, then its operand words. */
export class Module {
  #known = new Map();
  #definitions = new Map();

  constructor(bytes) {
    const words = new Uint32Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 2);
    this.header = [...words.subarray(0, HEADER_WORDS)];
    this.globals = [];
    this.code = [];
    for (let at = HEADER_WORDS; at < words.length && words[at] > 0xffff; at += words[at] >>> 16) {
      const instruction = [words[at] & 0xffff, ...words.subarray(at + 1, at + (words[at] >>> 16))];
      (instruction[0] === Op.Function || this.code.length > 0 ? this.code : this.globals).push(instruction);
      this.#record(instruction);
    }
  }

  #isType(id) {
    const op = this.#definitions.get(id)?.[0];
    return op >= Op.TypeVoid && op <= Op.TypeFunction;
  }

  // Annotations come before any type, so whatever starts with a known type has a result.
  #record(instruction) {
    const [op, first, second] = instruction;
    if (op >= Op.TypeVoid && op <= Op.TypeFunction) {
      this.#definitions.set(first, instruction);
      this.#known.set(String([op, ...instruction.slice(2)]), first);
    } else if (this.#isType(first)) {
      this.#definitions.set(second, instruction);
    }
  }

  definition(id) {
    return this.#definitions.get(id);
  }

  typeOf(id) {
    return this.definition(id)[1];
  }

  /** The scalar type of a scalar or vector type, and how many lanes it has. */
  shape(type) {
    const [op, , element, lanes] = this.definition(type);
    const scalar = op === Op.TypeVector ? element : type;
    const [kind, , bits] = this.definition(scalar);
    return { scalar, kind, bits, lanes: op === Op.TypeVector ? lanes : 1 };
  }

  isAddress(id) {
    const [op, , storage] = this.definition(this.typeOf(id));
    return op === Op.TypePointer && storage === ADDRESS_STORAGE;
  }

  capabilities() {
    return this.globals.filter(([op]) => op === Op.Capability).map(([, capability]) => capability);
  }

  require(capability) {
    if (!this.capabilities().includes(capability)) this.globals.unshift([Op.Capability, capability]);
  }

  requireVersion(version) {
    this.header[VERSION] = Math.max(this.header[VERSION], version);
  }

  /** The built-in of each variable that is one. */
  builtins() {
    const decorations = this.globals.filter(([op, , kind]) => op === Op.Decorate && kind === BUILTIN_DECORATION);
    return new Map(decorations.map(([, id, , builtin]) => [id, builtin]));
  }

  names() {
    return new Map(this.globals.filter(([op]) => op === Op.Name).map(([, id, ...words]) => [id, stringOf(words)]));
  }

  newId() {
    return this.header[BOUND]++;
  }

  /** Appends an instruction that has a result to `list`. */
  emit(list, op, type, operands, id = this.newId()) {
    list.push([op, type, id, ...operands]);
    this.#record(list.at(-1));
    return id;
  }

  type(op, ...operands) {
    const key = String([op, ...operands]);
    if (!this.#known.has(key)) {
      this.globals.push([op, this.newId(), ...operands]);
      this.#record(this.globals.at(-1));
    }
    return this.#known.get(key);
  }

  vector(scalar, lanes) {
    return lanes === 1 ? scalar : this.type(Op.TypeVector, scalar, lanes);
  }

  constant(op, type, operands = []) {
    const key = String([op, type, ...operands]);
    if (!this.#known.has(key)) this.#known.set(key, this.emit(this.globals, op, type, operands));
    return this.#known.get(key);
  }

  /** A scalar or vector constant with `bits` in every lane: its low word, or a list of both words. */
  splat(type, bits) {
    const { scalar, bits: width, lanes } = this.shape(type);
    const lane = this.constant(Op.Constant, scalar, [bits, 0].flat().slice(0, width === 64 ? 2 : 1));
    return lanes === 1 ? lane : this.constant(Op.ConstantComposite, type, Array(lanes).fill(lane));
  }

  /** Replaces each instruction of the functions with what `rewrite` appends to a list, if it appends anything. */
  rewriteCode(rewrite) {
    this.code = this.code.flatMap((instruction) => {
      const list = [];
      rewrite(instruction, list);
      return list.length > 0 ? list : [instruction];
    });
  }

  bytes() {
    const body = [...this.globals, ...this.code].flatMap(([op, ...rest]) => [op | ((rest.length + 1) << 16), ...rest]);
    return Buffer.from(Uint32Array.from(this.header.concat(body)).buffer);
  }
}

const COMPARING = [
  Op.ImageSampleDrefImplicitLod,
  Op.ImageSampleDrefExplicitLod,
  Op.ImageSampleProjDrefImplicitLod,
  Op.ImageSampleProjDrefExplicitLod,
  Op.ImageDrefGather,
];
export const SAMPLING = [
  Op.ImageSampleImplicitLod,
  Op.ImageSampleExplicitLod,
  Op.ImageSampleProjImplicitLod,
  Op.ImageSampleProjExplicitLod,
  Op.ImageGather,
];
const FORWARDING = [Op.Load, Op.AccessChain, Op.InBoundsAccessChain, Op.CopyObject, Op.Image];

// Gives a function that lists the variables which a texture or sampler operand can come from.
function handleTracer(module) {
  const parameters = new Map();
  let current;
  for (const [op, , id] of module.code) {
    if (op === Op.Function) parameters.set(id, (current = []));
    if (op === Op.FunctionParameter) current.push(id);
  }
  const passed = new Map([...parameters.values()].flat().map((id) => [id, []]));
  for (const [op, , , callee, ...args] of module.code) {
    if (op === Op.FunctionCall) args.forEach((argument, i) => passed.get(parameters.get(callee)[i]).push(argument));
  }
  const trace = (id) => {
    const [op, , , first, second] = module.definition(id);
    const sources = op === Op.SampledImage ? [first, second] : FORWARDING.includes(op) ? [first] : passed.get(id);
    return sources ? [...new Set(sources.flatMap(trace))] : [id];
  };
  return trace;
}

// The last member on a path of indices into a type, as "STRUCT.INDEX".
function lastMember(module, type, indices) {
  let found;
  for (const index of indices) {
    const [op, id, ...parts] = module.definition(type);
    if (op === Op.TypeStruct) found = `${id}.${index}`;
    type = parts[op === Op.TypeStruct ? index : 0];
  }
  return found;
}

// The members of structs that an integer is read from, before any offset is added to it.
function membersBehind(module, id, seen = new Set()) {
  if (seen.has(id)) return [];
  seen.add(id);
  const [op, , , first, ...rest] = module.definition(id);
  const behind = (source) => membersBehind(module, source, seen);
  if ([Op.IAdd, Op.ISub, Op.Bitcast, Op.CopyObject, Op.Load].includes(op)) return behind(first);
  if (op === Op.Variable) return module.code.flatMap(([each, to, value]) => (each === Op.Store && to === id ? behind(value) : []));
  if (op === Op.CompositeExtract) return [lastMember(module, module.typeOf(first), rest)];
  if (op !== Op.AccessChain && op !== Op.InBoundsAccessChain) return [];
  const indices = rest.map((index) => module.definition(index)[3]);
  return [lastMember(module, module.definition(module.typeOf(first))[3], indices)];
}

/** What the choice of inputs depends on, beyond the interface. */
export function inspect(bytes) {
  const module = new Module(bytes);
  const trace = handleTracer(module);
  const uses = (ops) => module.code.filter(([op]) => ops.includes(op));
  const casts = uses([Op.ConvertUToPtr, Op.ConvertPtrToU, Op.Bitcast]).filter(
    ([, , id, operand]) => module.isAddress(id) !== module.isAddress(operand),
  );
  const madeAddresses = casts.filter(([, , id]) => module.isAddress(id));
  return {
    // Every driver of Vulkan 1.3 follows addresses. What one may lack is their casts.
    capabilities: module.capabilities().filter((id) => id !== ADDRESS_CAPABILITY || casts.length > 0),
    // By "STRUCT.INDEX", the pointer type that an integer member is cast to.
    castMembers: new Map(madeAddresses.flatMap(([, type, , value]) => membersBehind(module, value).map((each) => [each, type]))),
    names: module.names(),
    hasDerivativeGroups: module.globals.some(([op, , mode]) => op === Op.ExecutionMode && DERIVATIVE_GROUP_MODES.includes(mode)),
    builtins: new Set(module.builtins().values()),
    discards: uses([Op.Kill, Op.TerminateInvocation, Op.DemoteToHelperInvocation]).length > 0,
    compared: new Set(uses(COMPARING).flatMap(([, , , handle]) => trace(handle))),
    // For each sampling without comparison, the variables that take part.
    sampled: uses(SAMPLING).map(([, , , handle]) => trace(handle)),
  };
}
