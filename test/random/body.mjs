// A function that is being generated: its blocks, and the values that dominate the current one.
//
// Reduction regenerates a program without some of its parts, and wants the rest to stay as it was. So each part draws
// from streams of its own, and an operand is the value in scope whose key hashes highest, not the nth.
import { Random, mix, times } from './random.mjs';
import { BOOL, FLOAT, INT, UINT, isInteger } from './types.mjs';

// They clash with WGSL's words, with the translator's own names and with one another.
const NAMES = [
  'x',
  'x',
  'x_1',
  'v',
  'i',
  'a',
  'main',
  'min',
  'select',
  'loop',
  'let',
  'u32',
  'array',
  'tint_div',
  '_',
  '1',
];

const INITIAL_VALUES = 4;

/** A block that branches will reach. Each edge is {from: a label, scope}. */
export const newTarget = (f) => ({ label: f.asm.newId('b'), edges: [] });

export class Body {
  /** For a part's structure, which does not depend on what is in scope. */
  shape;
  /** For its operands. */
  random;
  scope = [];
  /** Null once the current block has ended. */
  label;
  /** Where a branch from here may go: {loop, next, switch, selection} are targets, if they are allowed. */
  exits = {};
  variables = [];
  /** What the first block starts with, after the variables. */
  #prologue = [];
  lines = [];

  constructor(program, result, params, key) {
    Object.assign(this, { program, asm: program.asm, result, shape: new Random(key), random: new Random(mix(key, 1)) });
    this.params = params.map((type) => this.define(type));
    this.label = this.entryLabel = this.asm.newId('b');
  }

  /** Generates something that reduction may leave out. */
  part(key, generate) {
    if (!this.program.keeps(key)) return;
    const { shape, random } = this;
    Object.assign(this, { shape: new Random(key), random: new Random(mix(key, 1)) });
    generate();
    Object.assign(this, { shape, random });
  }

  /** Puts a new value in scope. */
  define(type, id = this.asm.newId('v')) {
    const value = { id, type, key: this.random.next(), uses: 0 };
    if (this.random.chance(0.1)) this.asm.name(value.id, this.random.pick(NAMES));
    this.scope = [...this.scope, value];
    return value;
  }

  /** Puts a temporary in scope. */
  publish({ id, type }, as = type) {
    return this.define(as, id);
  }

  /** A value that counts as used from now on, so that later draws are the same whether or not it is. */
  take(type) {
    const value = this.value(type);
    this.words([value]);
    return value;
  }

  /** What `generate` emits goes to the start of the function. It must not draw, nor look at the scope. */
  atEntry(generate) {
    const { lines } = this;
    this.lines = this.#prologue;
    const result = generate();
    this.lines = lines;
    return result;
  }

  /** Stands in for a constant, for a type that has none but `initial(f, choice)`. */
  initial(type, choice) {
    const key = `initial ${choice % INITIAL_VALUES} of ${type.name} in ${this.entryLabel}`;
    return this.asm.once(key, () => ({ id: this.atEntry(() => type.initial(this, choice % INITIAL_VALUES)).id, type }));
  }

  /** An operand is a value, a label, or a literal. */
  words(operands) {
    for (const operand of operands) if (operand.key !== undefined) operand.uses++;
    return operands.map((operand) => operand.id ?? operand.label ?? operand).join(' ');
  }

  statement(op, ...operands) {
    this.lines.push(`  Op${op} ${this.words(operands)}`.trimEnd());
  }

  /** An instruction whose result later statements do not see. */
  temporary(op, type, ...operands) {
    return this.#assign({ id: this.asm.newId('t'), type }, op, operands);
  }

  emit(op, type, ...operands) {
    return this.#assign(this.define(type), op, operands);
  }

  #assign(value, op, operands) {
    const [opcode, ...leading] = op.startsWith('glsl.') ? ['ExtInst', '%glsl', op.slice(5)] : [op];
    this.lines.push(`  ${value.id} = Op${opcode} ${this.words([this.asm.type(value.type), ...leading, ...operands])}`);
    return value;
  }

  /** A value in scope whose type passes the test, if there is one. Those with no use yet are likelier. */
  find(test, scope = this.scope) {
    const salt = this.random.next();
    const score = ({ key, uses }) => mix(salt, key) + (uses === 0 ? 2 ** 31 : 0);
    return scope
      .filter(({ type }) => test(type))
      .reduce((best, next) => (best && score(best) > score(next) ? best : next), null);
  }

  /** A value that costs no instruction. */
  existing(type, scope = this.scope) {
    const found = this.find((candidate) => candidate === type, scope);
    if (found && !this.random.chance(0.1)) return found;
    return type.initial ? this.#constant(type) : this.asm.randomConstant(this.random, type);
  }

  value(type) {
    const found = this.find((candidate) => candidate === type);
    if (this.random.chance(this.program.recipe.constants / (type === BOOL ? 5 : 1))) return this.#constant(type);
    if (found && (type !== BOOL || found.uses === 0 || this.random.chance(0.3))) return found;
    if (type === BOOL) return this.#condition();
    if (type === FLOAT) return this.emit('ConvertUToF', FLOAT, this.masked(this.integer(1), 15));
    if (type.make) return type.make(this);
    if (type.kind !== 'vector') return this.#constant(type);
    return this.emit('CompositeConstruct', type, ...times(type.lanes, () => this.value(type.scalar)));
  }

  /** Either signedness. */
  integerType(lanes) {
    return this.random.pick([INT, UINT]).withLanes(lanes);
  }

  integer(lanes) {
    return this.value(this.find((type) => isInteger(type) && type.lanes === lanes)?.type ?? this.integerType(lanes));
  }

  masked(value, mask, type = value.type) {
    return this.temporary('BitwiseAnd', type, value, this.asm.constant(value.type, mask));
  }

  /** An integer from 0 to `count` - 1. */
  below(count) {
    if (this.random.chance(0.4)) return this.asm.constant(this.integerType(1), this.random.range(0, count - 1));
    if ((count & (count - 1)) === 0) return this.masked(this.integer(1), count - 1, this.integerType(1));
    return this.temporary('UMod', UINT, this.value(UINT), this.asm.constant(UINT, count));
  }

  #constant(type) {
    if (type.initial) return this.initial(type, this.random.next());
    if (isInteger(type) && type.lanes === 1 && this.random.chance(0.15))
      return this.asm.specConstant(type, this.random.word());
    return this.asm.randomConstant(this.random, type);
  }

  #condition() {
    const value = this.integer(1);
    if (this.random.chance(0.5))
      return this.emit(this.random.pick(['SLessThan', 'UGreaterThan']), BOOL, value, this.integer(1));
    const bit = this.masked(value, 1 << this.random.range(0, 3));
    return this.emit(this.random.pick(['IEqual', 'INotEqual']), BOOL, bit, this.asm.constant(INT, 0));
  }

  /** Ends the current block. Operands that are targets gain an edge. */
  terminate(op, ...operands) {
    this.statement(op, ...operands);
    for (const target of new Set(operands)) target.edges?.push({ from: this.label, scope: this.scope });
    this.label = null;
  }

  /** Starts a block. It sees the values that all of its edges see. */
  enter({ label, edges }) {
    this.lines.push(`${label} = OpLabel`);
    this.label = label;
    this.scope =
      edges.length > 0 ? edges[0].scope.filter((value) => edges.every(({ scope }) => scope.includes(value))) : [];
  }

  /** Adds the function to the module. */
  finish(id) {
    const { asm, params } = this;
    asm.addFunction([
      `${id} = OpFunction ${asm.type(this.result)} None ${asm.functionType(
        this.result,
        params.map(({ type }) => type),
      )}`,
      ...params.map((param) => `  ${param.id} = OpFunctionParameter ${asm.type(param.type)}`),
      `${this.entryLabel} = OpLabel`,
      ...this.variables,
      ...this.#prologue,
      ...this.lines,
      'OpFunctionEnd',
    ]);
    return id;
  }
}
