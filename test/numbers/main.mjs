// Checks emulated arithmetic on Dawn against the CPU, bit for bit. Any NaN may stand for another.
// usage: node test/numbers/main.mjs [--count OPERANDS] [--seed N] [FAMILY...]
import { parseArgs } from 'node:util';

import { computeJob } from '../differential/job.mjs';
import { openWorkers } from '../differential/workers.mjs';
import { BUILD } from '../harness/environment.mjs';
import { translate } from '../harness/shaders.mjs';
import { Tally } from '../harness/tally.mjs';
import { Random } from '../random/random.mjs';
import { F16, F32, F64, decode } from './exact.mjs';
import { FAMILIES } from './operations.mjs';
import { WORKGROUP_SIZE, shaderOf } from './shader.mjs';

const BATCH = 1 << 17;
const FORMATS = { half: F16, float: F32, double: F64 };

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { count: { type: 'string', default: '4096' }, seed: { type: 'string', default: '1' } },
});
const workers = openWorkers(BUILD);
const tally = new Tally();

/** @param {bigint} bits */
const hex = (bits) => `0x${bits.toString(16)}`;

/** What is wrong with the first result that differs, or nothing. */
function complaintAbout({ result, expect }, operands, resultAt) {
  const isNan = (bits) => result in FORMATS && Number.isNaN(decode(FORMATS[result], bits));
  for (const [index, each] of operands.entries()) {
    const [expected, got] = [expect(each), resultAt(index)];
    if (expected === null || expected === got || (isNan(expected) && isNan(got))) continue;
    return `of ${each.map(hex).join(', ')}: expected ${hex(expected)}, got ${hex(got)}`;
  }
  return '';
}

/** The results of each invocation, in a row. */
async function run(code, operands, resultCount) {
  const buffers = [
    { group: 0, binding: 0, type: 'read-only-storage', data: new BigUint64Array(operands.flat()) },
    { group: 0, binding: 1, type: 'storage', data: new BigUint64Array(operands.length * resultCount) },
  ];
  const reply = await workers.webgpu.run(computeJob({ code, buffers, dispatch: [operands.length / WORKGROUP_SIZE, 1, 1] }));
  if (reply.error) throw new Error(reply.error);
  return new BigUint64Array(Uint8Array.from(reply.buffers[1]).buffer);
}

async function check({ name, operands: draw, operations }) {
  const code = String(translate(shaderOf(operations), ['--format=wgsl']));
  const random = new Random(Number(flags.seed));
  const count = Math.ceil(Number(flags.count) / WORKGROUP_SIZE) * WORKGROUP_SIZE;
  const complaints = operations.map(() => '');
  for (let done = 0; done < count; done += BATCH) {
    const operands = Array.from({ length: Math.min(BATCH, count - done) }, (_, index) => draw(random, done + index));
    const results = await run(code, operands, operations.length);
    for (const [at, operation] of operations.entries()) {
      complaints[at] ||= complaintAbout(operation, operands, (index) => results[index * operations.length + at]);
    }
  }
  operations.forEach((operation, at) => tally.record(`${name}: ${operation.name}`, complaints[at]));
}

const device = await workers.webgpu.request({ command: 'info' });
if (device.error) throw new Error(device.error);
for (const family of FAMILIES.filter(({ name }) => positionals.length === 0 || positionals.includes(name))) {
  if (family.needsHalves && !device.features.includes('shader-f16')) tally.skip(family.name, 'the driver lacks shader-f16');
  else await check(family).catch((error) => tally.record(family.name, error.message));
}
workers.close();
tally.finish('numbers');
