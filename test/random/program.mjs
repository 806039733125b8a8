// Generates a valid, fully defined compute shader and its inputs from a seed.
//
// Each invocation has its own arguments and its own element of the storage buffer. It folds what it computes into a
// hash, which replaces its first argument. So one run takes many paths, and nothing races.
import { Assembly } from './assembly.mjs';
import { Body } from './body.mjs';
import { returnFrom, statements } from './control.mjs';
import { Arena } from './features/common/arena.mjs';
import { makeFeature } from './features/index.mjs';
import { Invocations } from './invocations.mjs';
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
  blockOf,
  bufferData,
  fill,
  randomNumeric,
  runtimeArrayOf,
  scalarCount,
  structOf,
} from './types.mjs';

const ARGUMENT_TYPES = [UINT, INT, UINT, INT];
const ARGUMENT_BYTES = 4 * ARGUMENT_TYPES.length;
const MAX_VARIABLE_SCALARS = 12;
const HASH_FACTOR = 0x01000193;

class Program {
  /** The keys of the parts that were generated. */
  parts = [];
  /** Those that features add. */
  resources = [];
  /** It has something that a driver is known to get wrong. */
  misleadsDriver = false;
  #callees;
  #unsetVariables = [];
  #plainTypes;
  #otherTypes;

  constructor(recipe, isTwin) {
    Object.assign(this, { recipe, isTwin, asm: new Assembly(isTwin), arena: new Arena() });
    this.invocations = new Invocations(recipe, isTwin, new Random(mix(recipe.seed, 3)));
    this.ownsWorkgroupMemory = this.invocations.groupSize === 1 && !this.has('workgroup');
    this.features = recipe.features.map((name, index) =>
      makeFeature(name, this, new Random(mix(recipe.seed, 4 + index))),
    );
    this.featureTypes = this.features.flatMap(({ types = [] }) => types);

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
    this.#otherTypes = [random.pick([BOOL, ...small]), ...this.featureTypes];
    this.#callees = times(random.range(1, 2), () => ({ ...randomSignature(random, this), key: random.next() }));
  }

  has(feature) {
    return this.recipe.features.includes(feature);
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
    return type.initial ? '' : this.asm.randomConstant(new Random(key), type).id;
  }

  global(type, storage) {
    return this.asm.once(`${storage} variable of ${this.asm.key(type)}`, () => {
      const initializer = this.initializer(mix(this.recipe.seed, scalarCount(type)), type);
      const variable = this.asm.variable(
        this.asm.newId('global'),
        type,
        storage,
        storage === 'Private' ? initializer : '',
      );
      this.decorateHolder(variable);
      if (storage === 'Workgroup' || !initializer) this.#unsetVariables.push([variable, initializer]);
      return variable;
    });
  }

  /** SPIR-V asks whether an address may alias, of each variable or parameter that holds one. */
  decorateHolder({ id, type }) {
    if ((type.pointee ?? type).isAddress && !this.isTwin)
      this.asm.decorate(id, type.pointee ? 'AliasedPointer' : 'Aliased');
  }

  storage() {
    return this.asm.resource('%storage', blockOf(runtimeArrayOf(this.element.type, this.stride)), 'StorageBuffer', 1);
  }

  /** The start of an access chain into the invocation's data. */
  buffer(f, storage) {
    const { type } = storage === 'Uniform' ? this.uniform : this.element;
    if (storage === 'Uniform') return { base: this.asm.resource('%uniform', type, storage, 2), indices: [], type };
    return { base: this.storage(), indices: [this.asm.constant(INT, 0), this.invocations.index(f)], type };
  }

  /** A function that `f` may call without recursion, or nothing. */
  callee(f) {
    const index = f.shape.range(0, this.#callees.length - 1);
    const callee = this.#callees[index];
    if (index < f.firstCallee) return null;
    callee.id ??= this.#function(callee, index + 1, new Random(callee.key).range(2, 7));
    return callee;
  }

  observe(f, value) {
    f.temporary('FunctionCall', VOID, this.observer(value.type), value);
  }

  /** The function that folds a scalar or vector into the hash. */
  observer(type) {
    return this.asm.once(`observer of ${type.name}`, () => {
      const f = new Body(this, VOID, [type], 0);
      const [one, zero] = [1, 0].map((number) => this.asm.constant(UINT.withLanes(type.lanes), number));
      let [value] = f.params;
      if (type.scalar === BOOL) value = f.temporary('Select', one.type, value, one, zero);
      if (type.scalar.toInteger) value = type.scalar.toInteger(f, value);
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

  finish() {
    const { recipe, parts, features, invocations } = this;
    const text = this.#text(new Random(recipe.seed).range(Math.ceil(recipe.size / 3), recipe.size));
    return {
      recipe,
      text,
      parts,
      dispatch: [invocations.workgroups(recipe.invocations), 1, 1],
      resources: [...this.#buffers(), ...this.resources, ...(this.isTwin ? this.arena.resources() : [])],
      flags: [...new Set(features.flatMap(({ flags = [] }) => flags))],
      isNewerThanTools: features.some(({ isNewerThanTools }) => isNewerThanTools),
      isInvalidForVulkan: features.some(({ isInvalidForVulkan }) => isInvalidForVulkan),
      misleadsDriver: this.misleadsDriver,
      needsTwin: invocations.groupSize > 1 || features.some(({ isOnEveryDriver }) => !isOnEveryDriver),
    };
  }

  #text(size) {
    const key = mix(this.recipe.seed, 1);
    const body = this.#function({ result: UINT, params: ARGUMENT_TYPES, key }, 0, size);
    const f = new Body(this, VOID, [], key);
    for (const [variable, initializer] of this.#unsetVariables) {
      f.statement('Store', variable, initializer || f.initial(variable.type.pointee, key));
    }
    for (const feature of this.features) feature.start?.(f);
    const type = blockOf(runtimeArrayOf(UINT.withLanes(4), ARGUMENT_BYTES));
    const zero = this.asm.constant(INT, 0);
    const slot = f.temporary(
      'AccessChain',
      { pointee: UINT.withLanes(4), storage: 'StorageBuffer' },
      this.asm.resource('%arguments', type, 'StorageBuffer', 0),
      zero,
      this.invocations.index(f),
    );
    const words = f.temporary('Load', UINT.withLanes(4), slot);
    const args = ARGUMENT_TYPES.map((scalar, lane) => {
      const word = f.temporary('CompositeExtract', UINT, words, lane);
      return scalar === INT ? f.temporary('Bitcast', INT, word) : word;
    });
    const result = f.temporary('FunctionCall', UINT, body, ...args);
    for (const feature of this.features) feature.end?.(f);
    const hash = f.temporary('Load', UINT, this.#hash());
    f.statement(
      'Store',
      slot,
      f.temporary('CompositeConstruct', words.type, hash, result, ...times(2, () => this.asm.constant(UINT, 0))),
    );
    f.terminate('Return');
    f.finish('%main');
    if (this.recipe.style === 'source' && new Random(key).chance(0.5)) this.asm.stripNames();
    const modes = [
      `LocalSize ${this.invocations.localSize.join(' ')}`,
      ...this.features.flatMap(({ modes = [] }) => modes),
    ];
    return this.asm.text(this.features.length > 0 ? '1.5' : '1.3', modes);
  }

  #buffers() {
    const random = new Random(mix(this.recipe.seed, 2));
    const { count, teamSize } = this.invocations;
    const make = (binding, type, bytes, fillIn) => ({ binding, type, data: bufferData(bytes, fillIn) });
    const each = (binding, type, stride) =>
      make(binding, 'storage', count * stride, (view) => {
        const bytes = new Uint8Array(view.buffer);
        for (let index = 0; index < count; index++) {
          if (index % teamSize === 0) fill(random, view, type, index * stride);
          else bytes.copyWithin(index * stride, (index - 1) * stride, index * stride);
        }
      });
    return [
      each(0, UINT.withLanes(4), ARGUMENT_BYTES),
      each(1, this.element.type, this.stride),
      make(2, 'uniform', this.uniform.size, (view) => fill(random, view, this.uniform.type, 0)),
    ];
  }

  #function({ result, params, key }, firstCallee, size) {
    const f = Object.assign(new Body(this, result, params, key), { firstCallee });
    for (const param of f.params) {
      if (param.type.pointee) this.asm.decorate(param.id, 'Aliased');
      this.decorateHolder(param);
    }
    if (this.recipe.style === 'source') sourceFunction(f, size);
    else statements(f, size);
    if (f.label) returnFrom(f);
    return f.finish(this.asm.newId('function'));
  }

  #hash() {
    return this.asm.once('%hash', () => this.asm.variable('%hash', UINT, 'Private', this.asm.constant(UINT, 1).id));
  }
}

/**
 * A recipe is {seed, style, size, constants, invocations, features, omitted}. `style` is "graph" or "source", `size`
 * the most statements in the main function, `constants` the share of operands that are constants, `features` names
 * from features/index.mjs, and `omitted` a Set of keys from an earlier result's `parts`.
 * Gives {recipe, text, parts, dispatch, resources (see host.mjs), twin?}, and what its features say of it:
 * {flags, isNewerThanTools, isInvalidForVulkan, misleadsDriver}.
 */
export function generate(recipe) {
  const program = new Program(recipe, false).finish();
  if (!program.needsTwin) return program;
  const twin = new Program(recipe, true).finish();
  if (String(twin.parts) !== String(program.parts)) throw new Error(`program ${recipe.seed} and its twin drew apart`);
  return { ...program, twin };
}
