// Generates a valid, fully defined compute shader and its inputs from a seed.
//
// Each workgroup is one invocation, with its own arguments and its own element of the storage buffer. It folds what
// it computes into a hash, which replaces its first argument. So one run takes many paths, and nothing races.
import { Assembly } from './assembly.mjs';
import { Body } from './body.mjs';
import { returnFrom, statements } from './control.mjs';
import { randomSignature } from './memory.mjs';
import { Random, mix, times } from './random.mjs';
import { sourceFunction } from './source/statements.mjs';
import {
  BOOL,
  FLOAT,
  INT,
  Layouts,
  UINT,
  VOID,
  arrayOf,
  fill,
  randomNumeric,
  scalarCount,
  structOf,
} from './types.mjs';

const ARGUMENT_TYPES = [UINT, INT, UINT, INT];
const ARGUMENT_BYTES = 4 * ARGUMENT_TYPES.length;
const MAX_VARIABLE_SCALARS = 12;
const HASH_FACTOR = 0x01000193;

const blockOf = (type) => ({ ...structOf([type], [{ offset: 0 }]), isBlock: true });
const runtimeArrayOf = (element, stride) => ({ ...arrayOf(element, 1, stride), isRuntime: true });

class Program {
  asm = new Assembly();
  /** The keys of the parts that were generated. */
  parts = [];
  #callees;
  #workgroupVariables = [];
  #plainTypes;
  #otherTypes;

  constructor(recipe) {
    this.recipe = recipe;
    const random = new Random(mix(recipe.seed, 0));
    const layouts = new Layouts(random);
    this.uniform = layouts.struct(2);
    const uniformBlock = layouts.aggregates.pop();
    uniformBlock.isBlock = true;
    this.element = layouts.struct(2);
    this.stride = layouts.strideOf(this.element);

    const array = arrayOf(random.pick([INT, UINT, randomNumeric(random)]), random.range(2, 3));
    this.#plainTypes = [random.pick([INT, UINT]), random.pick([randomNumeric(random), array, structOf([array, INT])])];
    this.aggregates = [array, structOf([BOOL, randomNumeric(random)]), ...layouts.aggregates];
    const small = this.aggregates.filter((type) => scalarCount(type) <= MAX_VARIABLE_SCALARS);
    this.#otherTypes = [random.pick([BOOL, ...small])];
    this.#callees = times(random.range(1, 2), () => ({ ...randomSignature(random, this), key: random.next() }));
  }

  keeps(key) {
    if (this.recipe.omitted.has(key)) return false;
    this.parts.push(key);
    return true;
  }

  /** Workgroup memory may not have an explicit layout. */
  variableTypes(storage) {
    return storage === 'Workgroup' ? this.#plainTypes : [...this.#plainTypes, ...this.#otherTypes];
  }

  initializer(key, type) {
    return this.asm.randomConstant(new Random(key), type).id;
  }

  global(type, storage) {
    return this.asm.once(`${storage} variable of ${this.asm.type(type)}`, () => {
      const initializer = this.initializer(mix(this.recipe.seed, scalarCount(type)), type);
      const variable = this.#variable(
        this.asm.newId('global'),
        type,
        storage,
        storage === 'Private' ? initializer : '',
      );
      if (storage === 'Workgroup') this.#workgroupVariables.push([variable, initializer]);
      return variable;
    });
  }

  storage() {
    return this.#resource(
      '%storage',
      () => blockOf(runtimeArrayOf(this.element.type, this.stride)),
      'StorageBuffer',
      1,
    );
  }

  invocation(f) {
    const type = UINT.withLanes(3);
    const group = this.asm.once('%group', () =>
      this.#variable(this.asm.decorate('%group', 'BuiltIn WorkgroupId'), type, 'Input'),
    );
    return f.temporary('CompositeExtract', UINT, f.temporary('Load', type, group), 0);
  }

  /** The start of an access chain into the invocation's data. */
  buffer(f, storage) {
    const { type } = storage === 'Uniform' ? this.uniform : this.element;
    if (storage === 'Uniform') return { base: this.#resource('%uniform', () => type, storage, 2), indices: [], type };
    return { base: this.storage(), indices: [this.asm.constant(INT, 0), this.invocation(f)], type };
  }

  /** A function that `f` may call without recursion, or nothing. */
  callee(f) {
    const index = f.shape.range(0, this.#callees.length - 1);
    const callee = this.#callees[index];
    if (index < f.firstCallee) return null;
    callee.id ??= this.#function(callee, index + 1, new Random(callee.key).range(2, 7));
    return callee;
  }

  /** The function that folds a scalar or vector into the hash. */
  observer(type) {
    return this.asm.once(`observer of ${type.name}`, () => {
      const f = new Body(this, VOID, [type], 0);
      const [one, zero] = [1, 0].map((number) => this.asm.constant(UINT.withLanes(type.lanes), number));
      let [value] = f.params;
      if (type.scalar === BOOL) value = f.temporary('Select', one.type, value, one, zero);
      if (type.scalar === FLOAT) value = f.temporary('ConvertFToS', INT.withLanes(type.lanes), value);
      let hash = f.temporary('Load', UINT, this.#hash());
      for (let lane = 0; lane < type.lanes; lane++) {
        const part = type.lanes > 1 ? f.temporary('CompositeExtract', value.type.scalar, value, lane) : value;
        hash = f.temporary('IAdd', UINT, f.temporary('IMul', UINT, hash, this.asm.constant(UINT, HASH_FACTOR)), part);
      }
      f.statement('Store', this.#hash(), hash);
      f.terminate('Return');
      return f.finish(`%observe_${type.name}`);
    });
  }

  text(size) {
    const key = mix(this.recipe.seed, 1);
    const body = this.#function({ result: UINT, params: ARGUMENT_TYPES, key }, 0, size);
    const f = new Body(this, VOID, [], key);
    for (const [variable, initializer] of this.#workgroupVariables) f.statement('Store', variable, initializer);
    const type = () => blockOf(runtimeArrayOf(UINT.withLanes(4), ARGUMENT_BYTES));
    const zero = this.asm.constant(INT, 0);
    const slot = f.temporary(
      'AccessChain',
      { pointee: UINT.withLanes(4), storage: 'StorageBuffer' },
      this.#resource('%arguments', type, 'StorageBuffer', 0),
      zero,
      this.invocation(f),
    );
    const words = f.temporary('Load', UINT.withLanes(4), slot);
    const args = ARGUMENT_TYPES.map((scalar, lane) => {
      const word = f.temporary('CompositeExtract', UINT, words, lane);
      return scalar === INT ? f.temporary('Bitcast', INT, word) : word;
    });
    const result = f.temporary('FunctionCall', UINT, body, ...args);
    const hash = f.temporary('Load', UINT, this.#hash());
    f.statement(
      'Store',
      slot,
      f.temporary('CompositeConstruct', words.type, hash, result, ...times(2, () => this.asm.constant(UINT, 0))),
    );
    f.terminate('Return');
    f.finish('%main');
    if (this.recipe.style === 'source' && new Random(key).chance(0.5)) this.asm.stripNames();
    return this.asm.text(['OpEntryPoint GLCompute %main "main" %group', 'OpExecutionMode %main LocalSize 1 1 1']);
  }

  /** Padding is filled too, and no run may change it. */
  buffers(invocations) {
    const random = new Random(mix(this.recipe.seed, 2));
    const make = (binding, type, bytes, fillIn) => {
      const data = new Uint32Array(Math.ceil(bytes / 16) * 4).fill(0xa5a5a5a5);
      fillIn(new DataView(data.buffer));
      return { group: 0, binding, type, data };
    };
    const each = (type, stride) => (view) => times(invocations, (index) => fill(random, view, type, index * stride));
    return [
      make(0, 'storage', invocations * ARGUMENT_BYTES, each(UINT.withLanes(4), ARGUMENT_BYTES)),
      make(1, 'storage', invocations * this.stride, each(this.element.type, this.stride)),
      make(2, 'uniform', this.uniform.size, (view) => fill(random, view, this.uniform.type, 0)),
    ];
  }

  #function({ result, params, key }, firstCallee, size) {
    const f = Object.assign(new Body(this, result, params, key), { firstCallee });
    for (const { id, type } of f.params) if (type.pointee) this.asm.decorate(id, 'Aliased');
    if (this.recipe.style === 'source') sourceFunction(f, size);
    else statements(f, size);
    if (f.label) returnFrom(f);
    return f.finish(this.asm.newId('function'));
  }

  #variable(id, pointee, storage, initializer = '') {
    const type = { pointee, storage };
    return { id: this.asm.declare(id, `OpVariable ${this.asm.type(type)} ${storage} ${initializer}`.trim()), type };
  }

  #resource(id, makeType, storage, binding) {
    return this.asm.once(id, () =>
      this.#variable(this.asm.decorate(id, 'DescriptorSet 0', `Binding ${binding}`), makeType(), storage),
    );
  }

  #hash() {
    return this.asm.once('%hash', () => this.#variable('%hash', UINT, 'Private', this.asm.constant(UINT, 1).id));
  }
}

/**
 * A recipe is {seed, style, size, constants, invocations, omitted}. `style` is "graph" or "source", `size` the most
 * statements in the main function, `constants` the share of operands that are constants, and `omitted` a Set of keys
 * from an earlier result's `parts`.
 * Gives {recipe, text, parts, dispatch, buffers}.
 */
export function generate(recipe) {
  const { seed, size, invocations } = recipe;
  const program = new Program(recipe);
  const text = program.text(new Random(seed).range(Math.ceil(size / 3), size));
  return { recipe, text, parts: program.parts, dispatch: [invocations, 1, 1], buffers: program.buffers(invocations) };
}
