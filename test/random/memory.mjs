// Statements that reach memory, and calls. There are few variables and pointers are reused, so accesses often alias.
// Every variable has a value before it is read. MEMORY lists [weight, generate(f)], for a Body `f`.
import { INT, UINT, VOID, isInteger, scalarCount } from './types.mjs';

// Drivers take long to compile larger loads and stores.
export const MAX_MOVED_SCALARS = 12;
export const DEVICE_SCOPE = 1;
export const ATOMICS =
  'IAdd ISub SMin UMin SMax UMax And Or Xor Exchange IIncrement IDecrement Load CompareExchange'.split(' ');

/** One of the function's variables of this type, of which it has up to two. */
function local(f, type) {
  const slot = f.random.range(0, 1);
  const seed = f.random.next();
  return f.asm.once(`local ${slot} of ${f.asm.key(type)} in ${f.entryLabel}`, () => {
    const variable = { id: f.asm.newId('local'), type: { pointee: type, storage: 'Function' } };
    const declaration = `  ${variable.id} = OpVariable ${f.asm.type(variable.type)} Function`;
    f.variables.push(`${declaration} ${f.program.initializer(seed, type)}`.trimEnd());
    f.program.decorateHolder(variable);
    if (type.initial) f.atEntry(() => f.statement('Store', variable, f.initial(type, seed)));
    return variable;
  });
}

function variable(f, type, storage) {
  const param = f.params.find((candidate) => candidate.type.pointee === type && candidate.type.storage === storage);
  if (param && f.random.chance(0.7)) return param;
  return storage === 'Function' ? local(f, type) : f.program.global(type, storage);
}

// Gives {base, indices, type}: a pointer and the start of a chain on it.
function start(f, storages) {
  const known = f.find(({ storage }) => storages.includes(storage));
  if (known && f.random.chance(0.5)) return { base: known, indices: [], type: known.type.pointee };
  const picked = f.shape.pick(storages);
  const storage = picked === 'Workgroup' && !f.program.ownsWorkgroupMemory ? 'StorageBuffer' : picked;
  if (storage === 'Uniform' || storage === 'StorageBuffer') return f.program.buffer(f, storage);
  const base = variable(f, f.shape.pick(f.program.variableTypes(storage)), storage);
  return { base, indices: [], type: base.type.pointee };
}

function pointer(f, storages, isDeepEnough = (type) => scalarCount(type) <= MAX_MOVED_SCALARS && f.random.chance(0.4)) {
  const { base, indices, type: first } = start(f, storages);
  let type = first;
  while (type.parts && (type.isBlock || !isDeepEnough(type))) {
    const member = type.kind === 'struct' ? f.random.range(0, type.parts.length - 1) : 0;
    indices.push(type.kind === 'struct' ? f.asm.constant(f.integerType(1), member) : f.below(type.parts.length));
    type = type.parts[member];
  }
  if (indices.length === 0) return base;
  const op = f.shape.chance(0.9) ? 'AccessChain' : 'InBoundsAccessChain';
  return f.emit(op, { pointee: type, storage: base.type.storage }, base, ...indices);
}

const WRITABLE = [
  'Function',
  'Function',
  'Function',
  'Private',
  'Private',
  'Workgroup',
  'StorageBuffer',
  'StorageBuffer',
];
const READABLE = [...WRITABLE, 'Uniform'];

const loadFrom = (f, source) => f.emit('Load', source.type.pointee, source);
const load = (f) => loadFrom(f, pointer(f, READABLE));

function store(f) {
  const target = pointer(f, WRITABLE);
  f.statement('Store', target, f.value(target.type.pointee));
}

// The old value is used after the store, unless a later statement passes it over.
function replace(f) {
  const target = pointer(f, WRITABLE);
  const value = f.value(target.type.pointee);
  loadFrom(f, target);
  f.statement('Store', target, value);
}

// A variable stands between the two places, which may overlap.
function copyMemory(f) {
  const source = pointer(f, READABLE, (type) => scalarCount(type) <= MAX_MOVED_SCALARS);
  const { pointee, storage } = source.type;
  const copy = variable(f, pointee, storage === 'Function' ? 'Private' : 'Function');
  f.statement('CopyMemory', copy, source);
  const target = f.find((type) => type.pointee === pointee && type.storage === 'StorageBuffer');
  if (target && f.shape.chance(0.5)) f.statement('CopyMemory', target, copy);
  else loadFrom(f, copy);
}

function atomic(f) {
  const target = pointer(f, ['Workgroup', 'StorageBuffer', 'StorageBuffer'], () => false);
  const type = target.type.pointee;
  if (!isInteger(type)) return;
  const [scope, relaxed] = [DEVICE_SCOPE, 0].map((number) => f.asm.constant(UINT, number));
  const op = f.shape.pick(ATOMICS);
  const operands = /^(I..crement|Load)$/.test(op) ? [] : [f.value(type)];
  if (op === 'CompareExchange') {
    operands.unshift(relaxed);
    operands.push(f.shape.chance(0.5) ? loadFrom(f, target) : f.value(type));
  }
  f.emit(`Atomic${op}`, type, target, scope, relaxed, ...operands);
}

function arrayLength(f) {
  f.emit('ArrayLength', UINT, f.program.storage(), 0);
}

// The same variable may be passed twice, or be one that the callee names.
function call(f) {
  const callee = f.program.callee(f);
  if (!callee) return;
  const args = callee.params.map((type) => (type.pointee ? variable(f, type.pointee, type.storage) : f.value(type)));
  const pointers = args.filter(({ type }) => type.pointee);
  for (const { id, type } of pointers) if (type.storage !== 'Function') f.asm.decorate(id, 'Aliased');
  f[callee.result === VOID ? 'temporary' : 'emit']('FunctionCall', callee.result, callee.id, ...args);
  if (pointers.length > 0 && f.shape.chance(0.7)) loadFrom(f, f.random.pick(pointers));
}

/** Gives a function's result, or its parameters, from the types that its variables may have. */
export function randomSignature(random, program) {
  const pointee = random.pick(program.variableTypes('Workgroup'));
  const valueType = () => random.pick([INT, UINT, ...program.variableTypes('Function')]);
  const params = [random.pick([INT, UINT])];
  for (let count = random.range(0, 3); count > 0; count--) {
    const storage = random.pick(['Function', 'Function', 'Function', 'Private']);
    params.push(random.chance(0.7) ? { pointee: random.chance(0.7) ? pointee : valueType(), storage } : valueType());
  }
  return { result: random.chance(0.3) ? VOID : valueType(), params };
}

export const MEMORY = [
  [7, load],
  [7, store],
  [3, replace],
  [1, copyMemory],
  [1, atomic],
  [0.1, arrayLength],
  [4, call],
];
