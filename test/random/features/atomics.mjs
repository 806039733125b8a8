// Atomics on bytes, shorts and halves, beside plain accesses, in a buffer and in workgroup memory. Neighbours in a word
// belong to different invocations, so a compare-exchange on it can fail. The program's other features get them too.
import { times } from '../random.mjs';
import { arrayOf, bufferData, fill, structOf } from '../types.mjs';
import { accesses } from './common/accesses.mjs';
import { addBuffer, addWorkgroupMemory, chain, load, store } from './common/places.mjs';
import { HALF, NARROW_INTEGERS } from './common/scalars.mjs';
import { TARGET } from './common/target.mjs';

const BINDING = 7;
const ROWS = 2;

// For each scalar type, rows with an element for each invocation.
function table(scalars, count, isImplicit) {
  const members = scalars.map((scalar) => {
    const row = { ...arrayOf(scalar, count, scalar.bytes), isImplicit };
    return { ...arrayOf(row, ROWS, count * scalar.bytes), isImplicit };
  });
  const step = 2 * ROWS * count;
  const layouts = members.map((_, index) => ({ offset: index * step }));
  return { type: { ...structOf(members, layouts), isImplicit, isBlock: !isImplicit }, bytes: members.length * step };
}

export function atomics(program, random) {
  const { invocations } = program;
  const scalars = times(3, () => random.pick([...NARROW_INTEGERS, HALF, HALF]));

  const buffer = table(scalars, invocations.count, false);
  const data = bufferData(buffer.bytes, (view) => fill(random, view, buffer.type, 0));
  const inBuffer = addBuffer(program, { storage: 'StorageBuffer' }, BINDING, data);
  const cells = [(f, ...path) => chain(f, inBuffer(f, '%cells', buffer.type), [...path, invocations.index(f)])];

  if (random.chance(0.5) && !program.has('workgroup')) {
    const shared = table(scalars, invocations.groupSize, true);
    const inWorkgroup = addWorkgroupMemory(program, { storage: 'Workgroup' }, shared.bytes);
    cells.push((f, ...path) => chain(f, inWorkgroup(f, '%shared_cells', shared.type), [...path, invocations.local(f)]));
  }
  const paths = cells.length > 1 ? scalars.flatMap((_, member) => times(ROWS, (row) => [member, row])) : [];
  return {
    statements: accesses((f) => f.shape.pick(cells)(f, f.shape.range(0, scalars.length - 1), f.below(ROWS)), 20),
    start: (f) => paths.forEach((path) => store(f, cells[1](f, ...path), load(f, cells[0](f, ...path)))),
    end: (f) => paths.forEach((path) => program.observe(f, load(f, cells[1](f, ...path)))),
    flags: TARGET,
    isInvalidForVulkan: true,
  };
}
