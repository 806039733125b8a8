// The large end: time and peak memory for each byte of input, on the ten largest modules and on the shapes of
// tincture_scaling, beside a peer.
// usage: node bench/large.mjs [--peer PROGRAM] [--rounds 3] [FILE_OR_FOLDER...]
//
// Time is the best in process. Memory is the peak resident size of a command that translates the module, less that for
// a tiny one, by GNU time. So the peer should be a program, not a script that starts one.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';

import { BUILD, TINT } from '../test/harness/environment.mjs';
import { median, startTable } from './parts/figures.mjs';
import { OUR_TIMING, findModules, peerWgsl, runWith } from './parts/programs.mjs';

/** @typedef {{timing: string, convert: string, output: string[]}} Translator Command lines, and what follows the input. */

const LARGEST = 10;
const [SECONDS_LIMIT, KILOBYTES_LIMIT, TIMED_OUT] = [10, 4 << 20, 124];
const TINY = 'tiny.spv';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { peer: { type: 'string' }, rounds: { type: 'string', default: '3' } },
});
/** @type {Translator[]} */
const translators = [
  { timing: OUR_TIMING, convert: JSON.stringify(TINT), output: ['-q'] },
  ...(flags.peer ? [{ timing: `${flags.peer} --bench`, convert: flags.peer, output: ['-'] }] : []),
];
const rounds = Array.from({ length: Number(flags.rounds) });

/** In bytes, or a word for why there is no output. @param {Translator} translator @param {string} path */
function peakMemory({ convert, output }, path) {
  const command = `ulimit -c 0; ulimit -v ${KILOBYTES_LIMIT}; exec timeout ${SECONDS_LIMIT} time -f %M ${convert}`;
  const { status, stderr } = runWith(command, [path, ...output], { stdio: ['ignore', 'ignore', 'pipe'] });
  if (status === 126 || status === 127) throw new Error(stderr);
  if (status === 0) return 1024 * Number(stderr.trim().split('\n').at(-1));
  return status === 1 ? 'refuses' : status === TIMED_OUT ? `over ${SECONDS_LIMIT} s` : 'crashes';
}

/** @param {string} title @param {string[]} paths @param {number[]} floors Each translator's memory for a tiny module. */
function report(title, paths, floors) {
  const row = startTable([title, 'KB', 'our ns per byte', "peer's", 'our memory per byte', "peer's"]);
  for (const path of paths) {
    const { size } = statSync(path);
    const peaks = translators.map((translator) => peakMemory(translator, path));
    const times = peaks.map((peak) => (typeof peak === 'number' ? Infinity : peak));
    for (let round = 0; round < rounds.length; round++) {
      for (const [side, { timing }] of translators.entries()) {
        if (typeof peaks[side] !== 'number') continue;
        times[side] = Math.min(times[side], (1000 * Number(runWith(timing, [path]).stdout.split('\t')[1])) / size);
      }
    }
    const memory = peaks.map((peak, side) => (typeof peak === 'number' ? (peak - floors[side]) / size : undefined));
    row(basename(path, '.spv'), size / 1000, times[0], times[1], ...memory);
  }
}

/** The first ten, and as many more as make ten that the peer translates. @param {string[]} paths */
function largest(paths) {
  let shared = 0;
  return paths.filter((path, rank) => {
    const isShared = flags.peer && shared < LARGEST && peerWgsl(flags.peer, path) !== undefined;
    if (isShared) shared++;
    return isShared || rank < LARGEST;
  });
}

const shapes = mkdtempSync(join(tmpdir(), 'tincture-'));
try {
  execFileSync(join(BUILD, 'tincture_scaling'), ['--write', shapes]);
  const floors = translators.map((translator) => median(rounds.map(() => peakMemory(translator, join(shapes, TINY)))));
  const bySize = positionals.flatMap(findModules).sort((a, b) => statSync(b).size - statSync(a).size);
  if (bySize.length > 0) report('module', largest(bySize), floors);
  report('shape', findModules(shapes).filter((path) => basename(path) !== TINY), floors);
} finally {
  rmSync(shapes, { recursive: true });
}
