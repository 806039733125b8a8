// The text of a SPIR-V module. Types and constants are declared when first used, so a reduced program is short.
import { BOOL, FLOAT, INT, MAX_FLOAT } from './types.mjs';

const innermost = (type) => (type.kind === 'array' ? innermost(type.parts[0]) : type);

export class Assembly {
  #count = 0;
  #known = new Map();
  #names = [];
  #decorations = new Set();
  #declarations = [];
  #functions = [];
  #needs = new Set();
  #globals = [];
  #isTwin;

  constructor(isTwin) {
    this.#isTwin = isTwin;
  }

  /** Capabilities, and extensions. */
  need(...names) {
    for (const name of names) this.#needs.add(name);
  }

  has(name) {
    return this.#needs.has(name);
  }

  newId(prefix) {
    return `%${prefix}${++this.#count}`;
  }

  /** Calls `make` the first time that it meets `key`. */
  once(key, make) {
    if (!this.#known.has(key)) this.#known.set(key, make());
    return this.#known.get(key);
  }

  declare(id, text) {
    this.#declarations.push(`${id} = ${text}`);
    return id;
  }

  /** A line among the declarations, which may be that of the global variable `id`. */
  declareLine(line, id = null) {
    this.#declarations.push(line);
    if (id) this.#globals.push(id);
  }

  variable(id, pointee, storage, initializer = '') {
    const type = { pointee, storage };
    this.declareLine(`${id} = OpVariable ${this.type(type)} ${storage} ${initializer}`.trim(), id);
    return { id, type };
  }

  /** The variable at a binding of set 0. */
  resource(id, pointee, storage, binding) {
    return this.once(id, () =>
      this.variable(this.decorate(id, 'DescriptorSet 0', `Binding ${binding}`), pointee, storage),
    );
  }

  name(id, text) {
    this.#names.push(`OpName ${id} "${text}"`);
  }

  stripNames() {
    this.#names = [];
  }

  decorate(id, ...decorations) {
    for (const decoration of decorations) this.#decorations.add(`OpDecorate ${id} ${decoration}`);
    return id;
  }

  addFunction(lines) {
    this.#functions.push('', ...lines);
  }

  /** A pointer's type is {pointee, storage}. */
  type(type) {
    if (!type.pointee) return this.once(type, () => this.#declareType(type));
    const pointee = this.type(type.pointee);
    return this.#unique(`%${type.storage}_${pointee.slice(1)}`, `OpTypePointer ${type.storage} ${pointee}`);
  }

  /** Tells apart types that are declared alike. */
  key(type) {
    return `${this.type(type)} ${type.name}`;
  }

  functionType(result, params) {
    return this.#unique(null, `OpTypeFunction ${[result, ...params].map((type) => this.type(type)).join(' ')}`);
  }

  /** A scalar, or a vector with the number in every lane. */
  constant(type, number) {
    if (type.parts)
      return this.#composite(
        type,
        type.parts.map((part) => this.constant(part, number)),
      );
    if (type === BOOL) return this.#value(type, `%${Boolean(number)}`, number ? 'True' : 'False');
    const text = String({ int: number | 0, uint: number >>> 0 }[type.name] ?? number);
    return this.#value(type, `%${type.name}_${text.replaceAll('-', 'n').replace('.', '_')}`, '', text);
  }

  randomConstant(random, type, isPart = false) {
    // spirv-opt, which SwiftShader runs too, crashes or errs when it folds a null aggregate or a null part.
    if (random.chance(0.05) && type.lanes > 1 && !isPart) return this.#value(type, null, 'Null');
    if (type.parts)
      return this.#composite(
        type,
        type.parts.map((part) => this.randomConstant(random, part, true)),
      );
    if (type === BOOL) return this.constant(type, random.chance(0.5));
    if (type.draw) return this.constant(type, type.draw(random));
    return this.constant(type, type === FLOAT ? random.range(-MAX_FLOAT, MAX_FLOAT) : random.word());
  }

  specConstant(type, bits) {
    const id = this.declare(this.newId('spec'), `OpSpecConstant ${this.type(type)} ${type === INT ? bits | 0 : bits}`);
    return { id: this.decorate(id, `SpecId ${this.#count}`), type };
  }

  /** `version` is "1.3" or "1.5", and `modes` are the operands of each execution mode. */
  text(version, modes) {
    const needs = (isExtension) => [...this.#needs].filter((name) => name.startsWith('SPV_') === isExtension);
    return [
      `; Version: ${version}`,
      ...['Shader', ...needs(false)].map((name) => `OpCapability ${name}`),
      ...needs(true).map((name) => `OpExtension "${name}"`),
      '%glsl = OpExtInstImport "GLSL.std.450"',
      `OpMemoryModel ${this.has('PhysicalStorageBufferAddresses') ? 'PhysicalStorageBuffer64' : 'Logical'} GLSL450`,
      `OpEntryPoint GLCompute %main "main" ${version === '1.3' ? '%group' : this.#globals.join(' ')}`,
      ...modes.map((mode) => `OpExecutionMode %main ${mode}`),
      ...this.#names,
      ...this.#decorations,
      ...this.#declarations,
      ...this.#functions,
      '',
    ].join('\n');
  }

  #unique(id, text) {
    return this.once(text, () => this.declare(id ?? this.newId('d'), text));
  }

  #value(type, id, kind, ...operands) {
    return { id: this.#unique(id, [`OpConstant${kind}`, this.type(type), ...operands].join(' ')), type };
  }

  #composite(type, parts) {
    return this.#value(type, null, 'Composite', ...parts.map(({ id }) => id));
  }

  #declareType(type) {
    if (this.#isTwin && type.twin) return this.type(type.twin);
    this.need(...(type.needs ?? []));
    if (type.declare) return type.declare(this);
    if (type.declaration) return this.declare(`%${type.name}`, type.declaration);
    const parts = type.parts.map((part) => this.type(part));
    if (type.kind === 'struct') return this.#declareStruct(type, parts);
    if (type.kind === 'vector') return this.declare(`%${type.name}`, `OpTypeVector ${parts[0]} ${parts.length}`);
    if (type.kind === 'matrix') return this.declare(`%${type.name}`, `OpTypeMatrix ${parts[0]} ${parts.length}`);
    const text = type.isRuntime
      ? `OpTypeRuntimeArray ${parts[0]}`
      : `OpTypeArray ${parts[0]} ${this.constant(INT, parts.length).id}`;
    const id = this.declare(this.newId('Array'), text);
    return type.stride && !type.isImplicit ? this.decorate(id, `ArrayStride ${type.stride}`) : id;
  }

  #declareStruct(type, parts) {
    const id = this.declare(type.id ?? this.newId('Struct'), `OpTypeStruct ${parts.join(' ')}`);
    const layouts = type.isImplicit ? null : type.layouts;
    for (const [index, { offset, matrixStride, rowMajor }] of layouts?.entries() ?? []) {
      const isMatrix = matrixStride && !(this.#isTwin && innermost(type.parts[index]).twin);
      const matrix = isMatrix ? [`MatrixStride ${matrixStride}`, rowMajor ? 'RowMajor' : 'ColMajor'] : [];
      for (const decoration of [`Offset ${offset}`, ...matrix]) {
        this.#decorations.add(`OpMemberDecorate ${id} ${index} ${decoration}`);
      }
    }
    return type.isBlock ? this.decorate(id, 'Block') : id;
  }
}
