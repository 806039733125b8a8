// What hardening costs: the size and the run time of each kernel with --interface native, against the original's.
// usage: node bench/hardening.mjs [FOLDER]
// With a folder of .spv files it gives only their sizes. Both sides run with the device's robust access turned off.
import { readFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import process from 'node:process';

import { computeJob } from '../test/differential/job.mjs';
import { Module } from '../test/differential/module.mjs';
import { openWorkers } from '../test/differential/workers.mjs';
import { BUILD, ROOT } from '../test/harness/environment.mjs';
import { compile, findShaders, headerLines, translate } from '../test/harness/shaders.mjs';

const RUNS = 15;
const SECONDS_LIMIT = 120;
const [SIZE, BUFFER_WORDS] = [256, 1 << 19];
// Sources, names, strings and lines.
const DEBUG_OPCODES = [2, 3, 4, 5, 6, 7, 8, 317, 330];

/** @param {Buffer} code */
const harden = (code) => translate(code, ['--format=spirv', '--interface=native']);

/** Without debug information. @param {Buffer} code */
function wordCount(code) {
  const module = new Module(code);
  const kept = [...module.globals, ...module.code].filter(([op]) => !DEBUG_OPCODES.includes(op));
  return kept.reduce((sum, instruction) => sum + instruction.length, 0);
}

/** @param {number[]} ratios */
const geometricMean = (ratios) => Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

/** @param {string} folder */
function compareSizes(folder) {
  const ratios = [];
  for (const name of readdirSync(folder, { recursive: true }).filter((each) => each.endsWith('.spv'))) {
    const code = readFileSync(join(folder, name));
    try {
      ratios.push(wordCount(harden(code)) / wordCount(code));
    } catch (error) {
      if (!error.message.startsWith('refused')) throw error;
    }
  }
  console.log(`${ratios.length} shaders: ${geometricMean(ratios).toFixed(3)} of the original's size, at the geometric mean`);
}

/** The least time of each, in turns so that both see the same machine. @param {Buffer[]} codes @param {number[]} dispatch */
async function leastSeconds(worker, codes, dispatch) {
  const input = Float32Array.from({ length: BUFFER_WORDS }, (_, index) => (index * 0.618034) % 1);
  new Uint32Array(input.buffer)[0] = SIZE;
  const buffers = [input, new Uint32Array(BUFFER_WORDS)].map((data, binding) => ({ group: 0, binding, type: 'storage', data }));
  const least = codes.map(() => Infinity);
  for (let run = 0; run < RUNS; run++) {
    for (const [side, code] of codes.entries()) {
      const job = computeJob({ code, dispatch, buffers });
      const { error, seconds } = await worker.run({ ...job, buffers: buffers.map(({ data }) => ({ data })), timed: true }, SECONDS_LIMIT);
      if (error) throw new Error(error);
      least[side] = Math.min(least[side], seconds);
    }
  }
  return least;
}

async function compareKernels() {
  // The tests turn lavapipe's optimiser off, to compile sooner.
  Object.assign(process.env, { TINCTURE_NO_ROBUST_ACCESS: '1', GALLIVM_PERF: '' });
  const workers = openWorkers(BUILD);
  try {
    console.log((await workers.vulkan.request({ command: 'info' })).name);
    const rows = {};
    for (const path of findShaders(join(ROOT, 'bench/kernels'))) {
      const original = compile(path);
      const hardened = harden(original);
      const dispatch = headerLines(readFileSync(path, 'utf8'), 'dispatch')[0].split(' ').map(Number);
      const [before, after] = await leastSeconds(workers.vulkan, [original, hardened], dispatch);
      rows[basename(path)] = { size: wordCount(hardened) / wordCount(original), time: after / before, milliseconds: 1000 * before };
    }
    const mean = (column) => geometricMean(Object.values(rows).map((row) => row[column]));
    rows['geometric mean'] = { size: mean('size'), time: mean('time'), milliseconds: mean('milliseconds') };
    for (const [name, { size, time, milliseconds }] of Object.entries(rows)) {
      console.log(`${name.padEnd(20)} size ${size.toFixed(2)}  time ${time.toFixed(2)}  of ${milliseconds.toFixed(1)} ms`);
    }
  } finally {
    workers.close();
  }
}

if (process.argv.length > 2) compareSizes(process.argv[2]);
else await compareKernels();
