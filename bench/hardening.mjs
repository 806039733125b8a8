// What hardening costs: the size and the run time of each plain kernel with --interface native, against the original's.
// usage: node bench/hardening.mjs [FOLDER]
// With a folder of .spv files it gives only their sizes. Both sides run with the device's robust access turned off.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';

import { Module } from '../test/differential/module.mjs';
import { referenceJob } from '../test/differential/sides.mjs';
import { ROOT } from '../test/harness/environment.mjs';
import { findShaders, translate } from '../test/harness/shaders.mjs';
import { geometricMean, startTable } from './parts/figures.mjs';
import { Kernel } from './parts/kernel.mjs';
import { findModules } from './parts/programs.mjs';
import { checkResults, openBenchWorkers, race } from './parts/race.mjs';

const ROUNDS = 15;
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

/** @param {string} folder */
function compareSizes(folder) {
  const ratios = [];
  for (const path of findModules(folder)) {
    const code = readFileSync(path);
    try {
      ratios.push(wordCount(harden(code)) / wordCount(code));
    } catch (error) {
      if (!error.message.startsWith('refused')) throw error;
    }
  }
  console.log(`${ratios.length} shaders: ${geometricMean(ratios).toFixed(3)} of the original's size, at the geometric mean`);
}

async function compareKernels() {
  const workers = openBenchWorkers();
  try {
    console.log((await workers.vulkan.request({ command: 'info' })).name);
    const row = startTable(['kernel', 'size', 'run time', 'original, ms']);
    const [sizes, times] = [[], []];
    for (const path of findShaders(join(ROOT, 'bench/kernels/plain'))) {
      const kernel = new Kernel(path);
      const hardened = harden(kernel.code);
      const sides = [kernel.code, hardened].map((code) => ({ worker: workers.vulkan, job: referenceJob(kernel, code, {}) }));
      await checkResults(kernel, sides);
      const { milliseconds, ratios } = await race(sides, ROUNDS);
      sizes.push(wordCount(hardened) / wordCount(kernel.code));
      times.push(ratios[1]);
      row(kernel.name, sizes.at(-1), times.at(-1), milliseconds);
    }
    row('geometric mean', geometricMean(sizes), geometricMean(times));
  } finally {
    workers.close();
  }
}

if (process.argv.length > 2) compareSizes(process.argv[2]);
else await compareKernels();
