// Pointers as values, which variable pointers and buffer addresses share.
//
// Each invocation has a row of nodes in each pool. A node knows its position in the row, so a pointer to any of them
// can move without leaving it. The program's phis, variables and calls carry pointers to nodes, and to `uint`s in them.
import { uint, unsigned } from '../../invocations.mjs';
import { MAX_MOVED_SCALARS } from '../../memory.mjs';
import { BOOL, INT, Layouts, UINT, arrayOf, bufferData, fill, roundUp, scalarCount } from '../../types.mjs';
import { accesses, randomIndices } from './accesses.mjs';
import { chain, copy, load, pointerType } from './places.mjs';

export const ROW = 3;
export const [POSITION, WORDS, PAYLOAD, LINK] = [0, 1, 2, 3];
const WORD_COUNT = 4;

/** Gives {type, stride}. `link`, if any, is the type of a last member of 8 bytes. */
export function randomNode(random, options, link = null) {
  const layouts = new Layouts(random, options);
  const words = { ...arrayOf(UINT, WORD_COUNT, 4), isImplicit: options.isImplicit };
  const { type, size, align } = layouts.structOf([
    { type: UINT, size: 4, align: 4 },
    { type: words, size: 4 * WORD_COUNT, align: 4 },
    layouts.struct(1),
    ...(link ? [{ type: link, size: 8, align: 8 }] : []),
  ]);
  return { type, stride: roundUp(layouts.strideOf({ size, align }), 4) };
}

/** The rows of all invocations, from byte `start`. `finish(view, offset, index)` may change each node. */
export function poolData({ invocations }, random, { type, stride }, start = 0, finish = null) {
  return bufferData(start + invocations.count * ROW * stride, (view) => {
    for (let index = 0; index < invocations.count * ROW; index++) {
      const offset = start + index * stride;
      fill(random, view, type, offset);
      view.setUint32(offset + type.layouts[POSITION].offset, index % ROW, true);
      finish?.(view, offset, index);
    }
  });
}

/** The index in a pool of a node of this row. */
export const indexIn = (f, row, position) => uint(f, 'IAdd', uint(f, 'IMul', row, ROW), unsigned(f, position));

export class Nodes {
  /**
   * `pools` are functions (f, position) that give a node's place. `native` has what the original does for
   * `equal(f, p, q)`, `distance(f, p, q, stride)` in elements, and `null(f, type)`.
   */
  constructor(space, node, pools, native) {
    Object.assign(this, { space, node, pools, native });
    const root = (f, choice) => pools[choice % pools.length](f, choice % ROW);
    this.toNode = this.#pointerTo('node', node.type, root, (f, place) => chain(f, place, [WORDS, 0]));
    this.toWord = this.#pointerTo('word', UINT, (f, choice) => chain(f, root(f, choice), [WORDS, choice]));
    this.types = [this.toNode, this.toWord];
  }

  take(f, type = this.toNode) {
    return this.placeOf(f.take(type), type);
  }

  placeOf(pointer, type = this.toNode) {
    return { space: this.space, pointer, type: type.target };
  }

  statements() {
    return [
      ...accesses((f) => chain(f, this.take(f), [f.shape.chance(0.7) ? PAYLOAD : WORDS])),
      ...accesses((f) => this.take(f, this.toWord)).map(([weight, generate]) => [weight / 2, generate]),
      [2, (f) => f.publish(f.shape.pick(this.pools)(f, f.below(ROW)).pointer, this.toNode)],
      [3, (f) => this.#move(f)],
      [2, (f) => this.#word(f)],
      [3, (f) => this.#select(f)],
      [3, (f) => this.#compare(f)],
      [1, (f) => this.#throughNull(f)],
      [1, (f) => this.#copy(f)],
    ];
  }

  nullOf(f, type) {
    return f.program.isTwin ? f.asm.constant(UINT, 0) : this.native.null(f, type);
  }

  /** `pointer`, unless it is null. */
  orElse(f, type, pointer, other) {
    return f.temporary('Select', type, this.#equal(f, pointer, this.nullOf(f, type)), other, pointer);
  }

  #pointerTo(name, target, root, toWord = (_, place) => place) {
    const { space } = this;
    return {
      name: `${space.storage} ${name}`,
      target,
      twin: UINT,
      isAddress: space.storage === 'PhysicalStorageBuffer',
      declare: (asm) => asm.type(pointerType(space, target)),
      initial: (f, choice) => root(f, choice).pointer,
      observed: (f, pointer) => load(f, toWord(f, { space, pointer, type: target })),
    };
  }

  #equal(f, p, q) {
    return f.program.isTwin ? f.temporary('IEqual', BOOL, p, q) : this.native.equal(f, p, q);
  }

  // The step may be negative.
  #moved(f, from, indices, target) {
    const position = load(f, chain(f, from, [POSITION]));
    return chain(f, from, indices, {
      by: f.temporary('ISub', INT, target(position), position),
      stride: this.node.stride,
    });
  }

  #move(f) {
    const from = this.take(f);
    const { pointer } = this.#moved(f, from, [], () => f.below(ROW));
    f.publish(pointer, this.toNode);
    if (f.shape.chance(0.3)) this.#subtract(f, pointer, from.pointer, this.node.stride);
  }

  #subtract(f, p, q, elementSize) {
    // Untyped pointers count bytes.
    const stride = this.space.isUntyped ? 1 : elementSize;
    if (!f.program.isTwin) return f.publish(this.native.distance(f, p, q, stride));
    return f.publish(f.temporary('SDiv', INT, f.temporary('ISub', INT, p, q), f.asm.constant(INT, stride)));
  }

  // An untyped pointer's type has one stride, which is the node's.
  #word(f) {
    const from = this.take(f);
    const kind = f.shape.pick(['payload', 'moved', this.space.isUntyped ? 'moved' : 'along']);
    const place = {
      payload: () => chain(f, from, [PAYLOAD, ...randomIndices(f, from.type.parts[PAYLOAD], () => false)]),
      moved: () => this.#moved(f, from, [WORDS, f.below(WORD_COUNT)], () => f.below(ROW)),
      along: () => chain(f, chain(f, from, [WORDS, f.below(2)]), [], { by: f.below(WORD_COUNT - 1), stride: 4 }),
    }[kind]();
    if (place.type === UINT) f.publish(place.pointer, this.toWord);
    if (kind === 'along' && f.shape.chance(0.5)) {
      this.#subtract(f, place.pointer, chain(f, from, [WORDS, f.below(WORD_COUNT)]).pointer, 4);
    }
  }

  #select(f) {
    const type = f.shape.pick(this.types);
    f.emit('Select', type, f.value(BOOL), f.value(type), f.value(type));
  }

  // Nodes at one position of two pools have the same offset.
  #compare(f) {
    const type = f.shape.pick(this.types);
    const pointer = f.take(type);
    const isLevel = type === this.toNode && f.shape.chance(0.7);
    const level = () => f.shape.pick(this.pools)(f, load(f, chain(f, this.placeOf(pointer), [POSITION]))).pointer;
    f.publish(this.#equal(f, pointer, isLevel ? level() : f.take(type)));
  }

  #throughNull(f) {
    const type = f.shape.pick(this.types);
    const maybe = f.temporary('Select', type, f.value(BOOL), f.value(type), this.nullOf(f, type));
    f.publish(this.orElse(f, type, maybe, f.take(type)));
  }

  // OpCopyMemory needs a type on one side.
  #copy(f) {
    if (this.space.isUntyped) return;
    const from = this.take(f);
    const indices = [
      PAYLOAD,
      ...randomIndices(f, from.type.parts[PAYLOAD], (type) => scalarCount(type) <= MAX_MOVED_SCALARS),
    ];
    const next = (position) => uint(f, 'UMod', uint(f, 'IAdd', position, 1), ROW);
    copy(f, this.#moved(f, from, indices, next), chain(f, from, indices));
  }
}
