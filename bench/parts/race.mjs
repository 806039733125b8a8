// Runs one kernel in several forms on the workers of test/differential, checks that they agree, and times them.
// A side is {worker, job}. The first is the original.
import process from 'node:process';

import { describeDifferences, differences } from '../../test/differential/compare.mjs';
import { withImagesFromBuffers } from '../../test/differential/sides.mjs';
import { openWorkers } from '../../test/differential/workers.mjs';
import { BUILD } from '../../test/harness/environment.mjs';
import { median } from './figures.mjs';

/** @typedef {{worker: {run(job: object, limit: number): Promise<any>}, job: any}} Side */

const SECONDS_LIMIT = 120;
const SECONDS_PER_TURN = 0.02;
const MAX_PASSES_PER_TURN = 32;

/** Workers with no bounds checks, and with the optimiser that the tests turn off in lavapipe. */
export function openBenchWorkers() {
  Object.assign(process.env, { TINCTURE_NO_ROBUST_ACCESS: '1', GALLIVM_PERF: '', MESA_SHADER_CACHE_DISABLE: 'true' });
  return openWorkers(BUILD);
}

/** @param {Side} side @param {object} [changes] */
export async function run({ worker, job }, changes) {
  const reply = await worker.run({ ...job, ...changes }, SECONDS_LIMIT);
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/** Throws unless the original writes something, and the others the same. @param {import('./kernel.mjs').Kernel} kernel @param {Side[]} sides */
export async function checkResults(kernel, [original, ...others]) {
  const expected = await run(original);
  if (kernel.outputs.every(({ list, index, initial }) => expected[list][index].equals(initial))) {
    throw new Error('the original writes nothing');
  }
  for (const side of others) {
    const found = differences(kernel, expected, withImagesFromBuffers(side.job, await run(side)), expected);
    if (found.length > 0) throw new Error(`the results differ in ${describeDifferences(found)}`);
  }
}

/** The processor time of one pass, out of so many in a row. @param {Side} side @param {number} passes */
async function secondsPerPass(side, passes) {
  const unread = (resources) => resources.map((resource) => ({ ...resource, read: false }));
  const { buffers, textures, passes: [pass] } = side.job;
  const changes = { buffers: unread(buffers), textures: unread(textures), passes: Array(passes).fill(pass), timed: true };
  return (await run(side, changes)).seconds / passes;
}

/**
 * The original's time, and each side's over it. The sides take turns, and a ratio is the median of those within a
 * round, so that a machine whose speed drifts still gives the same figure.
 * @param {Side[]} sides They have run before, so the driver has compiled them.
 * @param {number} rounds
 */
export async function race(sides, rounds) {
  const passes = [];
  for (const side of sides) {
    passes.push(Math.min(Math.ceil(SECONDS_PER_TURN / (await secondsPerPass(side, 1))), MAX_PASSES_PER_TURN));
  }
  const times = sides.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, side] of sides.entries()) times[index].push(await secondsPerPass(side, passes[index]));
  }
  const ratios = times.map((own) => median(own.map((time, round) => time / times[0][round])));
  return { milliseconds: 1000 * median(times[0]), ratios };
}
