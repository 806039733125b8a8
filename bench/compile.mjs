// The processor time that Dawn takes to make a shader module of our WGSL, and of a peer's. It needs no driver.
// usage: node bench/compile.mjs [--peer PROGRAM] [--rounds 3] FILE_OR_FOLDER...
import { readFileSync } from 'node:fs';
import process from 'node:process';
import { parseArgs } from 'node:util';

import { create } from 'webgpu';

import { translate } from '../test/harness/shaders.mjs';
import { geometricMean, startTable } from './parts/figures.mjs';
import { findModules, peerWgsl } from './parts/programs.mjs';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { peer: { type: 'string' }, rounds: { type: 'string', default: '3' } },
});
// On the global object: Dawn crashes if its instance is collected.
globalThis.dawn = create(['backend=null']);
const adapter = await globalThis.dawn.requestAdapter();
const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features] });
let compiled = 0;

/** In microseconds, or NaN if Dawn rejects it. @param {string} code */
async function compileTime(code) {
  device.pushErrorScope('validation');
  const start = process.cpuUsage();
  // Dawn would recognise a text that it has seen.
  device.createShaderModule({ code: `${code}// ${compiled++}\n` });
  const { user, system } = process.cpuUsage(start);
  return (await device.popErrorScope()) ? NaN : user + system;
}

/** The best time of each translation, ours first. Undefined if we refuse the module. @param {string} path */
async function measure(path) {
  const input = readFileSync(path);
  let codes;
  try {
    codes = [String(translate(input, [])), flags.peer && peerWgsl(flags.peer, path)].filter(Boolean);
  } catch (error) {
    if (error.message.startsWith('refused')) return undefined;
    throw error;
  }
  const times = codes.map(() => Infinity);
  for (let round = 0; round < Number(flags.rounds); round++) {
    for (const [side, code] of codes.entries()) times[side] = Math.min(times[side], await compileTime(code));
  }
  return { bytes: input.length, ours: times[0], peer: times[1] };
}

const results = [];
for (const path of positionals.flatMap(findModules)) results.push(await measure(path));
const accepted = results.filter((result) => result?.ours);
const shared = accepted.filter(({ peer }) => peer);
const row = startTable(['Dawn accepts', 'modules', 'our µs per module', "peer's", 'our µs per KB of input', "peer's", 'ours is slower on']);
const sum = (rows, key) => rows.reduce((total, result) => total + result[key], 0);
const perModule = (rows, key) => geometricMean(rows.map((result) => result[key]));
const perKilobyte = (rows, key) => (1000 * sum(rows, key)) / sum(rows, 'bytes');
row('ours', String(accepted.length), perModule(accepted, 'ours'), undefined, perKilobyte(accepted, 'ours'));
if (shared.length > 0) {
  const figures = [perModule, perKilobyte].flatMap((mean) => [mean(shared, 'ours'), mean(shared, 'peer')]);
  row('both', String(shared.length), ...figures, String(shared.filter(({ ours, peer }) => ours > peer).length));
}
process.exit(0); // Dawn keeps the event loop alive.
