// Variable pointers, typed or untyped, into one or two storage buffers or workgroup variables.
import { Random, mix, times } from '../random.mjs';
import { BOOL, FLOAT, INT, UINT, arrayOf, blockOf, runtimeArrayOf, structOf } from '../types.mjs';
import { accesses } from './common/accesses.mjs';
import { Nodes, POSITION, ROW, WORDS, indexIn, poolData, randomNode } from './common/nodes.mjs';
import { addBuffer, addWorkgroupMemory, chain, store } from './common/places.mjs';
import { NARROW_INTEGERS, layoutOptions } from './common/scalars.mjs';

const FIRST_BINDING = 4;

const NATIVE = {
  equal: (f, p, q) =>
    f.lines.length % 2
      ? f.temporary('PtrEqual', BOOL, p, q)
      : f.temporary('LogicalNot', BOOL, f.temporary('PtrNotEqual', BOOL, p, q)),
  distance(f, p, q, stride) {
    // Lavapipe divides by the size of the type, not by its ArrayStride.
    if (stride > 4) f.program.misleadsDriver = true;
    return f.temporary('PtrDiff', INT, p, q);
  },
  null: ({ asm }, type) =>
    asm.once(`null ${asm.type(type)}`, () => asm.declare(asm.newId('null'), `OpConstantNull ${asm.type(type)}`)),
};

// A variable pointer may not point into a matrix.
function inBuffers(program, random, space) {
  const node = randomNode(random, { ...layoutOptions(program, random), matrix: null });
  const block = blockOf(runtimeArrayOf(node.type, node.stride));
  const pools = times(random.range(1, 2), (pool) => {
    const placeOf = addBuffer(program, space, FIRST_BINDING + pool, poolData(program, random, node));
    return (f, position) =>
      chain(f, placeOf(f, `%pool${pool}`, block), [0, indexIn(f, program.invocations.index(f), position)]);
  });
  return new Nodes(space, node, pools, NATIVE);
}

function inWorkgroup(program, random) {
  const space = { storage: 'Workgroup' };
  const node = randomNode(random, { matrix: null, isImplicit: true });
  const count = program.invocations.groupSize * ROW;
  const array = { ...arrayOf(node.type, count, node.stride), isImplicit: true };
  const pools = times(random.range(1, 2), (pool) => {
    const placeOf = addWorkgroupMemory(program, space, count * node.stride);
    return (f, position) =>
      chain(f, placeOf(f, `%shared_pool${pool}`, array), [indexIn(f, program.invocations.local(f), position)]);
  });
  return new Nodes(space, node, pools, NATIVE);
}

function setNodes(f, { pools, node }) {
  const random = new Random(mix(f.program.recipe.seed, ROW));
  for (const pool of pools) {
    for (let position = 0; position < ROW; position++) {
      const place = pool(f, position);
      store(f, place, f.asm.randomConstant(random, node.type));
      store(f, chain(f, place, [POSITION]), f.asm.constant(UINT, position));
    }
  }
}

export function pointers(program, random) {
  if (!program.isTwin) program.asm.need('VariablePointersStorageBuffer', 'VariablePointers');
  const isShared = random.chance(0.3) && !program.has('workgroup');
  const nodes = isShared ? inWorkgroup(program, random) : inBuffers(program, random, { storage: 'StorageBuffer' });
  return { statements: nodes.statements(), types: nodes.types, start: (f) => isShared && setNodes(f, nodes) };
}

// Any array or vector that fills a node's words.
function randomView(random) {
  const scalar = random.pick([INT, UINT, FLOAT, ...NARROW_INTEGERS]);
  const element = scalar.withLanes(random.pick([1, 2, 4]));
  const bytes = scalar.bytes * element.lanes;
  const array = arrayOf(element, 16 / bytes, bytes);
  return random.chance(0.5) ? array : structOf([array], [{ offset: 0 }]);
}

export function untyped(program, random) {
  if (!program.isTwin) program.asm.need('VariablePointersStorageBuffer', 'VariablePointers');
  const nodes = inBuffers(program, random, { storage: 'StorageBuffer', isUntyped: true });
  const views = times(3, () => randomView(random));
  const space = { ...nodes.space, isOverlaid: true };
  const view = (f) => ({ space, pointer: chain(f, nodes.take(f), [WORDS]).pointer, type: f.shape.pick(views) });
  return { statements: [...nodes.statements(), ...accesses(view)], types: nodes.types, isNewerThanTools: true };
}
