// The types of a random program, with random buffer layouts. Two types are the same when they are one object.
// A composite has `parts`, the type of each lane, column, element or member.
import { times } from './random.mjs';

function family(name, declaration) {
  const scalar = { kind: 'scalar', name, declaration, lanes: 1, bytes: 4 };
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
  Object.assign(FLOAT, { declaration: 'OpTypeFloat 64', bytes: 8 });
}

const MATRICES = times(9, (index) => {
  const [columns, rows] = [2 + Math.floor(index / 3), 2 + (index % 3)];
  return { kind: 'matrix', name: `mat${columns}x${rows}`, parts: Array(columns).fill(FLOAT.withLanes(rows)) };
});
export const matrixOf = (columns, rows) => MATRICES[(columns - 2) * 3 + rows - 2];
export const arrayOf = (element, count, stride) => ({ kind: 'array', parts: Array(count).fill(element), stride });
/** `layouts`, for a struct that buffers may hold, has each member's {offset, matrixStride?, rowMajor?}. */
export const structOf = (parts, layouts) => ({ kind: 'struct', parts, layouts });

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

const roundUp = (value, multiple) => Math.ceil(value / multiple) * multiple;

/** Makes types under one of Vulkan's layout rules. Each method gives {type, size, align} and a member's layout. */
export class Layouts {
  /** Every array and struct made so far. */
  aggregates = [];
  #random;
  #rule;

  constructor(random) {
    this.#random = random;
    this.#rule = random.pick(['extended', 'base', 'relaxed', 'scalar']);
  }

  struct(depth) {
    const members = times(this.#random.range(1, depth + 2), () => this.#any(depth - 1));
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
      [1, 'matrix'],
      [depth + 1, 'array'],
      [Math.max(depth, 0) * 2, 'struct'],
    ]);
    if (kind === 'numeric') return this.#numeric(randomNumeric(this.#random));
    if (kind === 'struct') return this.struct(depth - 1);
    return kind === 'matrix' ? this.#matrix() : this.#array(depth);
  }

  #numeric(type) {
    const { bytes } = type.scalar;
    return { type, size: bytes * type.lanes, align: bytes * (this.#rule === 'scalar' ? 1 : [1, 2, 4, 4][type.lanes - 1]) };
  }

  #matrix() {
    const [columns, rows] = times(2, () => this.#random.pick([2, 2, 2, 3, 3, 4]));
    const rowMajor = this.#random.chance(0.5);
    const vector = this.#numeric(FLOAT.withLanes(rowMajor ? columns : rows));
    const matrixStride = this.strideOf(vector);
    const size = matrixStride * (rowMajor ? rows : columns);
    return { type: matrixOf(columns, rows), size, align: this.#extended(vector.align), matrixStride, rowMajor };
  }

  #array(depth) {
    const element = this.#any(depth - 1);
    const count = this.#random.range(1, scalarCount(element.type) > 4 ? 2 : 4);
    const stride = this.strideOf(element);
    const type = arrayOf(element.type, count, stride);
    return this.#aggregate({ ...element, type, size: count * stride, align: this.#extended(element.align) });
  }

  #aggregate(made) {
    this.aggregates.push(made.type);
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

/** Gives every scalar of a laid-out type a value. `layout` is that of the nearest struct member. */
export function fill(random, view, type, offset, layout = {}) {
  if (type === FLOAT) return view[`setFloat${8 * type.bytes}`](offset, random.range(-MAX_FLOAT, MAX_FLOAT), true);
  if (!type.parts) return view.setUint32(offset, random.word(), true);
  const { bytes } = type.scalar ?? FLOAT;
  const [columnStep, laneStep] = layout.rowMajor ? [bytes, layout.matrixStride] : [layout.matrixStride, bytes];
  const step = { array: type.stride, matrix: columnStep, vector: laneStep }[type.kind];
  return type.parts.forEach((part, index) => {
    const member = type.layouts?.[index];
    fill(random, view, part, offset + (member?.offset ?? index * step), member ?? layout);
  });
}
