// Workgroup blocks that overlap. One of them is plain words, through which all are set at first and observed at last.
import { times } from '../random.mjs';
import { UINT, arrayOf, structOf } from '../types.mjs';
import { accesses } from './common/accesses.mjs';
import { overlay, randomOverlays } from './common/overlays.mjs';
import { addWorkgroupMemory, chain, load, store } from './common/places.mjs';

const LAYOUT = 'WorkgroupMemoryExplicitLayout';

export function workgroup(program, random) {
  const { asm, invocations } = program;
  const { structs, stride } = randomOverlays(program, random);
  const words = arrayOf(UINT, stride / 4, 4);
  const placeOf = addWorkgroupMemory(
    program,
    { storage: 'Workgroup', isOverlaid: true },
    invocations.groupSize * stride,
  );
  const [whole, ...views] = [structOf([words], [{ offset: 0 }]), ...structs].map((struct, index) =>
    overlay(placeOf, `%overlap${index}`, struct, stride, invocations.groupSize, (f) => invocations.local(f)),
  );
  return {
    statements: accesses((f) => f.shape.pick(views)(f)),
    start: (f) => store(f, chain(f, whole(f), [0]), asm.randomConstant(random, words)),
    end(f) {
      const all = whole(f);
      times(stride / 4, (index) => program.observe(f, load(f, chain(f, all, [0, index]))));
      if (program.isTwin) return;
      asm.need(`${LAYOUT}KHR`, 'SPV_KHR_workgroup_memory_explicit_layout');
      for (const bits of [8, 16]) if (asm.has(`Int${bits}`)) asm.need(`${LAYOUT}${bits}BitAccessKHR`);
    },
  };
}
