// The text of a SPIR-V module. Types and constants are declared when first used, so a reduced program is short.
import { BOOL, FLOAT, INT, MAX_FLOAT } from './types.mjs';

export class Assembly {
  #count = 0;
  #known = new Map();
  #names = [];
  #decorations = new Set();
  #declarations = [];
  #functions = [];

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
    const text = String({ int: number | 0, uint: number >>> 0, float: number }[type.name]);
    return this.#value(type, `%${type.name}_${text.replace('-', 'n')}`, '', text);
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
    return this.constant(type, type === FLOAT ? random.range(-MAX_FLOAT, MAX_FLOAT) : random.word());
  }

  specConstant(type, bits) {
    const id = this.declare(this.newId('spec'), `OpSpecConstant ${this.type(type)} ${type === INT ? bits | 0 : bits}`);
    return { id: this.decorate(id, `SpecId ${this.#count}`), type };
  }

  text(entryPoint) {
    return [
      '; Version: 1.3',
      'OpCapability Shader',
      ...(FLOAT.bytes === 8 ? ['OpCapability Float64'] : []),
      '%glsl = OpExtInstImport "GLSL.std.450"',
      'OpMemoryModel Logical GLSL450',
      ...entryPoint,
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
    if (type.declaration) return this.declare(`%${type.name}`, type.declaration);
    const parts = type.parts.map((part) => this.type(part));
    if (type.kind === 'struct') return this.#declareStruct(type, parts);
    if (type.kind === 'vector') return this.declare(`%${type.name}`, `OpTypeVector ${parts[0]} ${parts.length}`);
    if (type.kind === 'matrix') return this.declare(`%${type.name}`, `OpTypeMatrix ${parts[0]} ${parts.length}`);
    const text = type.isRuntime
      ? `OpTypeRuntimeArray ${parts[0]}`
      : `OpTypeArray ${parts[0]} ${this.constant(INT, parts.length).id}`;
    const id = this.declare(this.newId('Array'), text);
    return type.stride ? this.decorate(id, `ArrayStride ${type.stride}`) : id;
  }

  #declareStruct(type, parts) {
    const id = this.declare(this.newId('Struct'), `OpTypeStruct ${parts.join(' ')}`);
    for (const [index, { offset, matrixStride, rowMajor }] of type.layouts?.entries() ?? []) {
      const matrix = matrixStride ? [`MatrixStride ${matrixStride}`, rowMajor ? 'RowMajor' : 'ColMajor'] : [];
      for (const decoration of [`Offset ${offset}`, ...matrix]) {
        this.#decorations.add(`OpMemberDecorate ${id} ${index} ${decoration}`);
      }
    }
    return type.isBlock ? this.decorate(id, 'Block') : id;
  }
}
