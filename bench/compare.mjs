// Times us beside another translator, and prints how many times faster we are: overall, by size, and at worst.
// usage: node bench/compare.mjs --peer PROGRAM [--ours PROGRAM] [--warm] [--rounds 3] FILE_OR_FOLDER...
//
// `PEER --bench FILE...` must print what tincture_timing does. The two take turns on a few modules at a time, so that
// both meet the same noise. With --warm ours is timed on a reused translator.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import process from 'node:process';
import { parseArgs } from 'node:util';

import { geometricMean } from './parts/figures.mjs';
import { OUR_TIMING, findModules } from './parts/programs.mjs';

const MODULES_PER_TURN = 8;
const WORST_SHOWN = 10;
const SIZES = [['under 2 KB', 0, 2e3], ['2 to 20 KB', 2e3, 20e3], ['over 20 KB', 20e3, Infinity], ['all', 0, Infinity]];

/** Lowers each module's entry in `best` to the time that the command takes. */
function time(command, paths, best) {
  const output = execFileSync('sh', ['-c', `${command} "$@"`, 'sh', ...paths], { encoding: 'utf8' });
  for (const line of output.split('\n').filter(Boolean)) {
    const [path, microseconds] = line.split('\t');
    best.set(path, Math.min(best.get(path) ?? Infinity, Number(microseconds)));
  }
}

const sum = (rows, value) => rows.reduce((total, row) => total + value(row), 0);

function summarize(rows) {
  const speed = (time) => Number((sum(rows, (row) => row.bytes) / sum(rows, time)).toFixed(1));
  return {
    modules: rows.length,
    'geometric mean of peer / ours': Number(geometricMean(rows.map((row) => row.ratio)).toFixed(2)),
    'our MB/s': speed((row) => row.ours),
    'peer MB/s': speed((row) => row.peer),
  };
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    peer: { type: 'string' }, ours: { type: 'string' }, warm: { type: 'boolean' }, rounds: { type: 'string', default: '3' },
  },
});
if (!flags.peer || positionals.length === 0) {
  console.error("usage: node bench/compare.mjs --peer PROGRAM [--ours PROGRAM] [--warm] [--rounds 3] FILE_OR_FOLDER...");
  process.exit(1);
}
const ourCommand = flags.ours ?? OUR_TIMING;

const [ours, peer] = [new Map(), new Map()];
let paths = positionals.flatMap(findModules);
for (let round = 0; round < Number(flags.rounds); round++) {
  for (let first = 0; first < paths.length; first += MODULES_PER_TURN) {
    const turn = paths.slice(first, first + MODULES_PER_TURN);
    time(`${flags.peer} --bench`, turn, peer);
    time(flags.warm ? `${ourCommand} --warm` : ourCommand, turn.filter((path) => peer.has(path)), ours);
  }
  paths = paths.filter((path) => ours.has(path));
}
if (paths.length === 0) throw new Error('there is no module that both translate');

const rows = paths.map((path) => ({ path, bytes: statSync(path).size, ours: ours.get(path), peer: peer.get(path) }));
for (const row of rows) row.ratio = row.peer / row.ours;
const groups = SIZES.map(([name, low, high]) => [name, rows.filter(({ bytes }) => bytes >= low && bytes < high)]);
console.table(Object.fromEntries(groups.filter(([, group]) => group.length > 0).map(([name, group]) => [name, summarize(group)])));
console.log(`We are slower on ${rows.filter(({ ratio }) => ratio < 1).length}. The lowest ratios:`);
for (const row of rows.sort((a, b) => a.ratio - b.ratio).slice(0, WORST_SHOWN)) {
  console.log(`${row.ratio.toFixed(2)}\t${row.ours} us against ${row.peer} us\t${row.bytes} bytes\t${row.path}`);
}
