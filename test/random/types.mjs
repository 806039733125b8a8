// The types of a random program, with random buffer layouts. Two types are the same when they are one object.
// A composite has `parts`, the type of each lane, column, element or member. A type with a `twin` is declared as that
// one in a twin program.
import { times } from './random.mjs';

/** A scalar type, whose vectors `withLanes` gives. */
export function family(name, declaration, traits = {}) {
  const scalar = { kind: 'scalar', name, declaration, lanes: 1, bytes: 4, ...traits };
  const vector = (lanes) => ({ kind: 'vector', name: `v${lanes}${name}`, lanes, parts: Array(lanes).fill(scalar) });
  const all = [scalar, vector(2), vector(3), vector(4)];
  for (const type of all) Object.assign(type, { scalar, withLanes: (lanes) => all[lanes - 1] });
  return scalar;
}

export const VOID = { kind: 'void', name: 'void', declaration: 'OpTypeVoid' };
export const BOOL = family('bool', 'OpTypeBool');
export const INT = family('int', 'OpTypeInt 32 1');
export const UINT = family('uint', 'OpTypeInt 32 0');
export const FLOAT = family('float', 'OpTypeFloat 32');

/** Makes FLOAT a double, in all programs from now on. */
export function useDoubles() {
  Object.assign(FLOAT, { declaration: 'OpTypeFloat 64', bytes: 8, needs: ['Float64'] });
}

const MATRICES = times(9, (index) => {
  const [columns, rows] = [2 + Math.floor(index / 3), 2 + (index % 3)];
  return { kind: 'matrix', name: `mat${columns}x${rows}`, parts: Array(columns).fill(FLOAT.withLanes(rows)) };
});
export const matrixOf = (columns, rows) => MATRICES[(columns - 2) * 3 + rows - 2];
export const arrayOf = (element, count, stride) => ({ kind: 'array', parts: Array(count).fill(element), stride });
/** `layouts`, for a struct that buffers may hold, has each member's {offset, matrixStride?, rowMajor?}. */
export const structOf = (parts, layouts) => ({ kind: 'struct', parts, layouts });

export const blockOf = (type) => ({ ...structOf([type], [{ offset: 0 }]), isBlock: true });
export const runtimeArrayOf = (element, stride) => ({ ...arrayOf(element, 1, stride), isRuntime: true });

export const isInteger = (type) => type.scalar === INT || type.scalar === UINT;
export const isAggregate = (type) => type.kind === 'array' || type.kind === 'struct';
export const scalarCount = (type) => type.parts?.reduce((sum, part) => sum + scalarCount(part), 0) ?? 1;

/** Every float in a program is a whole number no larger than this, so that arithmetic on it is exact. */
export const MAX_FLOAT = 31;

export const randomLanes = (random) =>
  random.weighted([
    [8, 1],
    [2, 2],
    [1, 3],
    [1, 4],
  ]);
export const randomNumeric = (random) => random.pick([INT, INT, UINT, UINT, FLOAT]).withLanes(randomLanes(random));

export const roundUp = (value, multiple) => Math.ceil(value / multiple) * multiple;

/** Makes types under one of Vulkan's layout rules. Each method gives {type, size, align} and a member's layout. */
export class Layouts {
  /** Every array and struct made so far. */
  aggregates = [];
  #random;
  #rule;
  #options;

  /** With `isImplicit`, the types get no decorations. `matrix` may be null. */
  constructor(random, { numeric = randomNumeric, matrix = matrixOf, isImplicit = false } = {}) {
    this.#random = random;
    this.#options = { numeric, matrix, isImplicit };
    this.#rule = random.pick(['extended', 'base', 'relaxed', 'scalar']);
  }

  struct(depth) {
    return this.structOf(times(this.#random.range(1, depth + 2), () => this.#any(depth - 1)));
  }

  structOf(members) {
    const layouts = [];
    let end = 0;
    for (const member of this.#random.chance(0.3) ? this.#random.shuffled(members) : members) {
      const offset = this.#offset(member, end + this.#gap());
      layouts[members.indexOf(member)] = { offset, matrixStride: member.matrixStride, rowMajor: member.rowMajor };
      end = offset + (member.type.lanes ? member.size : roundUp(member.size, member.align));
    }
    const align = this.#extended(Math.max(...members.map((member) => member.align)));
    return this.#aggregate({
      type: structOf(
        members.map(({ type }) => type),
        layouts,
      ),
      size: end,
      align,
    });
  }

  strideOf({ size, align }) {
    return roundUp(size + this.#gap(), this.#extended(align));
  }

  #any(depth) {
    const kind = this.#random.weighted([
      [6, 'numeric'],
      [this.#options.matrix ? 1 : 0, 'matrix'],
      [depth + 1, 'array'],
      [Math.max(depth, 0) * 2, 'struct'],
    ]);
    if (kind === 'numeric') return this.#numeric(this.#options.numeric(this.#random));
    if (kind === 'struct') return this.struct(depth - 1);
    return kind === 'matrix' ? this.#matrix() : this.#array(depth);
  }

  #numeric(type) {
    const { bytes } = type.scalar;
    return {
      type,
      size: bytes * type.lanes,
      align: bytes * (this.#rule === 'scalar' ? 1 : [1, 2, 4, 4][type.lanes - 1]),
    };
  }

  #matrix() {
    const [columns, rows] = times(2, () => this.#random.pick([2, 2, 2, 3, 3, 4]));
    const rowMajor = this.#random.chance(0.5);
    const type = this.#options.matrix(columns, rows);
    const vector = this.#numeric(type.parts[0].withLanes(rowMajor ? columns : rows));
    const matrixStride = this.strideOf(vector);
    const size = matrixStride * (rowMajor ? rows : columns);
    return { type, size, align: this.#extended(vector.align), matrixStride, rowMajor };
  }

  #array(depth) {
    const element = this.#any(depth - 1);
    const count = this.#random.range(1, scalarCount(element.type) > 4 ? 2 : 4);
    const stride = this.strideOf(element);
    const type = arrayOf(element.type, count, stride);
    return this.#aggregate({ ...element, type, size: count * stride, align: this.#extended(element.align) });
  }

  #aggregate(made) {
    this.aggregates.push(Object.assign(made.type, { isImplicit: this.#options.isImplicit }));
    return made;
  }

  #offset({ type, size, align }, start) {
    if (this.#rule !== 'relaxed' || !type.lanes) return roundUp(start, align);
    const aligned = roundUp(start, type.scalar.bytes);
    return (aligned % 16) + size > 16 ? roundUp(aligned, 16) : aligned;
  }

  #extended(align) {
    return this.#rule === 'extended' ? Math.max(align, 16) : align;
  }

  #gap() {
    return this.#random.chance(0.25) ? 4 * this.#random.range(1, 5) : 0;
  }
}

/** The bytes from one part of an array, matrix or vector to the next. `layout` is that of the nearest struct member. */
export function stepOf(type, layout) {
  if (type.kind === 'array') return type.stride;
  return (type.kind === 'vector') === Boolean(layout.rowMajor) ? layout.matrixStride : type.parts[0].scalar.bytes;
}

/** Builds a tree in the shape of a laid-out type, from `leaf(scalar, offset, path)` and `join(composite, parts)`. */
export function walk(type, layout, leaf, join = (_, parts) => parts.flat(), offset = 0, path = []) {
  if (!type.parts) return leaf(type, offset, path);
  const parts = type.parts.map((part, index) => {
    const member = type.layouts?.[index];
    const start = offset + (member?.offset ?? index * stepOf(type, layout));
    return walk(part, member ?? layout, leaf, join, start, [...path, index]);
  });
  return join(type, parts);
}

/** Gives every scalar of a laid-out type a value. A scalar type may have its own `fill`. */
export function fill(random, view, type, start) {
  walk(type, {}, (scalar, offset) => {
    if (scalar.fill) scalar.fill(random, view, start + offset);
    else if (scalar !== FLOAT) view[`setUint${8 * scalar.bytes}`](start + offset, random.word(), true);
    else view[`setFloat${8 * scalar.bytes}`](start + offset, random.range(-MAX_FLOAT, MAX_FLOAT), true);
  });
}

/** The bytes of a buffer, after `fillIn(view)`. Padding is filled too, and no run may change it. */
export function bufferData(bytes, fillIn) {
  const data = new Uint32Array(Math.ceil(bytes / 16) * 4).fill(0xa5a5a5a5);
  fillIn(new DataView(data.buffer));
  return data;
}
