// Buffer addresses: rows of linked nodes in one or two heaps, reached from push constants or from a buffer.
// No address is observed as a number, since the driver's differ from offsets.
import { uint } from '../invocations.mjs';
import { times } from '../random.mjs';
import { BOOL, INT, UINT, arrayOf, blockOf, bufferData, family, structOf } from '../types.mjs';
import { LINK, Nodes, POSITION, ROW, WORDS, indexIn, poolData, randomNode } from './common/nodes.mjs';
import { chain, load, scalarsOf, store } from './common/places.mjs';
import { PAIR, choose, lanesOf, layoutOptions, pairOf } from './common/scalars.mjs';

const SPACE = { storage: 'PhysicalStorageBuffer' };
const HEAP_BINDING = 998;
const ROOTS = {
  PushConstant: { type: 'push-constants', binding: 999 },
  Uniform: { type: 'uniform', binding: 6 },
  StorageBuffer: { type: 'storage', binding: 6 },
};
const NODE_POINTER = '%PhysicalStorageBuffer_Node';
const ULONG = family('ulong', 'OpTypeInt 64 0', { bytes: 8, needs: ['Int64'] });
const CARRIED = structOf([UINT, UINT]);

// An address as an integer, in the two ways that SPIR-V has.
const INTEGERS = [
  {
    type: ULONG,
    from: (f, pointer) => f.temporary('ConvertPtrToU', ULONG, pointer),
    to: (f, type, integer) => f.temporary('ConvertUToPtr', type, integer),
    equal: (f, a, b) => f.temporary('IEqual', BOOL, a, b),
    low: (f, integer) => uint(f, 'UConvert', integer),
    add: (f, integer, bytes) => f.temporary('IAdd', ULONG, integer, f.temporary('SConvert', ULONG, bytes)),
  },
  {
    type: PAIR,
    from: (f, pointer) => f.temporary('Bitcast', PAIR, pointer),
    to: (f, type, integer) => f.temporary('Bitcast', type, integer),
    equal: (f, a, b) => f.temporary('All', BOOL, f.temporary('IEqual', BOOL.withLanes(2), a, b)),
    low: (f, integer) => lanesOf(f, integer)[0],
    add(f, integer, bytes) {
      const [low, high] = lanesOf(f, integer);
      const both = f.temporary('IAddCarry', CARRIED, low, bytes);
      const [sum, carry] = [0, 1].map((member) => f.temporary('CompositeExtract', UINT, both, member));
      return pairOf(f, sum, uint(f, 'IAdd', uint(f, 'IAdd', high, carry), uint(f, 'ShiftRightArithmetic', bytes, 31)));
    },
  },
];

function setAddress(view, at, offset, heap) {
  view.setUint32(at, offset, true);
  view.setUint32(at + 4, heap, true);
}

/** Gives each heap's offset in the arena. A link is null, or a node of the same invocation in any heap. */
function addHeaps(program, random, node, start) {
  const count = random.pick([1, 1, 2]);
  return times(count, (heap) => {
    const addresses = [];
    const data = poolData(program, random, node, start, (view, offset, index) => {
      const at = offset + node.type.layouts[LINK].offset;
      const target = start + (index - (index % ROW) + random.range(0, ROW - 1)) * node.stride;
      if (random.chance(0.25)) return setAddress(view, at, 0, 0);
      addresses.push(at);
      return setAddress(view, at, target, random.range(0, count - 1));
    });
    const arenaOffset = program.arena.add(data);
    program.resources.push({
      binding: HEAP_BINDING - heap,
      type: 'storage',
      isHeap: true,
      data,
      addresses,
      arenaOffset,
    });
    return arenaOffset;
  });
}

/** Gives a function (f, heap) for the address of a heap's first node. */
function addRoots(program, random, count, start, integers, link) {
  const storage = random.pick(Object.keys(ROOTS));
  const member = random.pick([link, integers.type]);
  const block = blockOf(arrayOf(member, count, 16));
  const addresses = times(count, (heap) => 16 * heap);
  const data = bufferData(16 * count, (view) => addresses.forEach((at, heap) => setAddress(view, at, start, heap)));
  program.resources.push({ ...ROOTS[storage], data, addresses });
  return (f, heap) => {
    const roots =
      storage === 'PushConstant'
        ? f.asm.once('%roots', () => f.asm.variable('%roots', block, storage))
        : f.asm.resource('%roots', block, storage, ROOTS[storage].binding);
    const root = load(f, chain(f, { space: { storage }, pointer: roots, type: block }, [0, heap]));
    return member === link ? root : integers.to(f, link, root);
  };
}

// A twin's link is the same two words, and is converted to and from an offset in the arena.
function linkType(heapOffsets) {
  const pick = (f, op, a, b) =>
    choose(f, op, a, b, ...[heapOffsets.at(-1), heapOffsets[0]].map((offset) => f.asm.constant(UINT, offset)));
  return {
    name: 'link',
    bytes: 8,
    twin: UINT,
    declare: () => NODE_POINTER,
    fill() {},
    fromBits(f, bits) {
      const [low, high] = lanesOf(f, bits);
      return choose(f, 'IEqual', low, 0, low, uint(f, 'IAdd', low, pick(f, 'IEqual', high, 1)));
    },
    toBits(f, offset) {
      const heap = pick(f, 'UGreaterThanEqual', offset, heapOffsets.at(-1));
      const high = choose(f, 'IEqual', heap, heapOffsets[0], ...[0, 1].map((number) => f.asm.constant(UINT, number)));
      return pairOf(f, choose(f, 'IEqual', offset, 0, f.asm.constant(UINT, 0), uint(f, 'ISub', offset, heap)), high);
    },
  };
}

function linkStatements(nodes, integers) {
  const { toNode, toWord, node } = nodes;
  const isLoadable = scalarsOf(node).every(({ scalar }) => !scalar.carrier);
  const follow = (f) => {
    const from = nodes.take(f);
    const link =
      isLoadable && f.shape.chance(0.5)
        ? f.temporary('CompositeExtract', toNode, load(f, from), LINK)
        : load(f, chain(f, from, [LINK]));
    f.publish(nodes.orElse(f, toNode, link, from.pointer), toNode);
  };
  const relink = (f) =>
    store(f, chain(f, nodes.take(f), [LINK]), f.shape.chance(0.8) ? f.take(toNode) : nodes.nullOf(f, toNode));
  // To a word of any node in the row, by arithmetic on the integer.
  const cast = (f) => {
    const from = nodes.take(f);
    const rows = uint(f, 'IMul', uint(f, 'ISub', f.below(ROW), load(f, chain(f, from, [POSITION]))), node.stride);
    const bytes = uint(f, 'IAdd', rows, node.type.layouts[WORDS].offset + 4 * f.shape.range(0, 3));
    if (f.program.isTwin) f.publish(uint(f, 'IAdd', from.pointer, bytes), toWord);
    else f.publish(integers.to(f, toWord, integers.add(f, integers.from(f, from.pointer), bytes)));
  };
  return [
    [3, follow],
    [2, relink],
    [2, cast],
  ];
}

export function addresses(program, random) {
  const { asm, isTwin } = program;
  const heapOffsets = [];
  const link = linkType(heapOffsets);
  const node = randomNode(random, layoutOptions(program, random), link);
  const start = 32 * random.range(1, 3);
  heapOffsets.push(...addHeaps(program, random, node, start));
  if (!isTwin) {
    asm.need('PhysicalStorageBufferAddresses');
    asm.declareLine(`OpTypeForwardPointer ${NODE_POINTER} ${SPACE.storage}`);
    asm.type({ ...SPACE, pointee: Object.assign(node.type, { id: '%Node' }) });
  }

  const integers = random.pick(INTEGERS);
  const rootOf = addRoots(program, random, heapOffsets.length, start, integers, link);
  const pools = heapOffsets.map((offset, heap) => (f, position) => {
    const pointer = isTwin ? asm.constant(UINT, offset + start) : rootOf(f, heap);
    const by = indexIn(f, program.invocations.index(f), position);
    return chain(f, { space: SPACE, pointer, type: node.type }, [], { by, stride: node.stride });
  });
  const low = (f, pointer) => integers.low(f, integers.from(f, pointer));
  const nodes = new Nodes(SPACE, node, pools, {
    equal: (f, p, q) => integers.equal(f, integers.from(f, p), integers.from(f, q)),
    distance: (f, p, q, stride) =>
      f.temporary('SDiv', INT, uint(f, 'ISub', low(f, p), low(f, q)), asm.constant(INT, stride)),
    null: (f, type) => integers.to(f, type, asm.constant(integers.type, 0)),
  });
  return {
    statements: [...nodes.statements(), ...linkStatements(nodes, integers)],
    types: nodes.types,
    flags: heapOffsets.length > 1 ? [`--heaps=${heapOffsets.length}`] : [],
  };
}
