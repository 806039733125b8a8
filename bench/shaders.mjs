// How fast the output runs. Each shader of bench/kernels runs on one Vulkan driver as the original, as our WGSL on Dawn
// and as a peer's WGSL on Dawn, all without bounds checks. It fails if the results differ.
// usage: node bench/shaders.mjs [--peer PROGRAM] [--rounds 11] [FILE_OR_FOLDER...]
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import process from 'node:process';
import { parseArgs } from 'node:util';

import { referenceJob, translatedJob } from '../test/differential/sides.mjs';
import { ROOT } from '../test/harness/environment.mjs';
import { findShaders, translate } from '../test/harness/shaders.mjs';
import { geometricMean, median, startTable } from './parts/figures.mjs';
import { Kernel } from './parts/kernel.mjs';
import { peerWgsl } from './parts/programs.mjs';
import { checkResults, openBenchWorkers, race, run } from './parts/race.mjs';

/** @typedef {import('./parts/race.mjs').Side} Side */
/** @typedef {{code: string, entry: any}} Translation WGSL, and the reflection of its entry point. */

const COMPILE_ROUNDS = 5;
const TITLES = ['original, ms', 'ours', 'peer', 'compile ours, ms', 'compile peer, ms'];

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { peer: { type: 'string' }, rounds: { type: 'string', default: '11' } },
});
const scratch = mkdtempSync(join(tmpdir(), 'tincture-'));
const workers = openBenchWorkers();

/** @param {Kernel} kernel @returns {Translation} */
function translateKernel(kernel) {
  const path = join(scratch, 'reflection.json');
  const code = String(translate(kernel.code, [...kernel.options, '--reflect', path]));
  const [entry] = JSON.parse(readFileSync(path, 'utf8')).entryPoints;
  // Where textures of several kinds share a binding, a host fills the places that no shader reads with any that fits.
  for (const { layout, origin } of entry.resources.filter((resource) => resource.layout.texture)) {
    const { elements } = [...kernel.slots.values()].find(({ binding }) => binding === origin.binding);
    const fits = ({ texture }) => kernel.textures[texture].view === layout.texture.viewDimension;
    if (!fits(elements[origin.element ?? 0])) origin.element = elements.findIndex(fits);
  }
  return { code, entry };
}

/** @param {Kernel} kernel @param {Translation} translation @returns {Side} */
const onDawn = (kernel, { code, entry }) => ({ worker: workers.webgpu, job: translatedJob(kernel, 'wgsl', code, entry) });

/** Undefined unless the peer writes WGSL that Dawn runs on our bindings. @param {Kernel} kernel @param {Translation} ours */
async function askPeer(kernel, ours) {
  const path = join(scratch, 'module.spv');
  writeFileSync(path, kernel.code);
  const code = flags.peer && peerWgsl(flags.peer, path);
  if (!code) return undefined;
  const entry = structuredClone(ours.entry);
  for (const { binding, layout } of entry.resources) {
    if (new RegExp(`@binding\\(${binding}\\)\\s*var<storage, read_write>`).test(code)) layout.buffer.type = 'storage';
  }
  return run(onDawn(kernel, { code, entry })).then(() => ({ code, entry }), () => undefined);
}

/** The milliseconds that Dawn takes to make a pipeline of each. @param {Kernel} kernel @param {Translation[]} translations */
async function compileTimes(kernel, translations) {
  const times = translations.map(() => []);
  for (let round = 0; round < COMPILE_ROUNDS; round++) {
    for (const [index, { code, entry }] of translations.entries()) {
      // Dawn would recognise a text that it has seen. A pass with no work spares the driver its own, later compile.
      const side = onDawn(kernel, { code: `${code}// ${round}\n`, entry });
      const passes = [{ ...side.job.passes[0], dispatch: [0, 0, 0], draws: [] }];
      times[index].push(1000 * (await run(side, { passes, timed: true })).compileSeconds);
    }
  }
  return times.map(median);
}

/** The numbers of a row. @param {Kernel} kernel */
async function measure(kernel) {
  const own = translateKernel(kernel);
  const translations = [own, await askPeer(kernel, own)].filter(Boolean);
  const original = { worker: workers.vulkan, job: { ...referenceJob(kernel, kernel.original, {}), heaps: kernel.heaps } };
  const sides = [original, ...translations.map((each) => onDawn(kernel, each))];
  await checkResults(kernel, sides);
  const { milliseconds, ratios: [, ours, peer] } = await race(sides, Number(flags.rounds));
  const [compileOurs, compilePeer] = await compileTimes(kernel, translations);
  return { milliseconds, ours, peer, compileOurs, compilePeer };
}

/** @param {string} title @param {string[]} paths */
async function report(title, paths) {
  const row = startTable([title, ...TITLES]);
  const results = [];
  for (const path of paths) {
    try {
      const kernel = new Kernel(path);
      results.push(await measure(kernel));
      row(kernel.name, ...Object.values(results.at(-1)));
    } catch (error) {
      console.error(`${basename(path)}: ${error.message}`);
      process.exitCode = 1;
    }
  }
  const means = (rows, keys) => keys.map((key) => key && geometricMean(rows.map((result) => result[key])));
  if (results.length > 1) row('geometric mean', ...means(results, ['', 'ours', '', 'compileOurs']));
  const shared = results.filter(({ peer }) => peer);
  if (shared.length > 1) row(`of the peer's ${shared.length}`, ...means(shared, ['', 'ours', 'peer', 'compileOurs', 'compilePeer']));
}

try {
  console.log((await workers.vulkan.request({ command: 'info' })).name);
  const paths = (positionals.length > 0 ? positionals : [join(ROOT, 'bench/kernels')]).flatMap(findShaders);
  const isEmulated = (path) => basename(dirname(path)) === 'emulated';
  for (const [title, group] of [['shader', paths.filter((path) => !isEmulated(path))], ['emulation', paths.filter(isEmulated)]]) {
    if (group.length > 0) await report(title, group);
  }
} finally {
  workers.close();
  rmSync(scratch, { recursive: true });
}
