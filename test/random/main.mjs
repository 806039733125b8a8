// Checks that random programs compute the same after translation. docs/testing.md has the method.
// usage: node test/random/main.mjs [--first SEED] [--count N] [--size STATEMENTS] [--constants SHARE]
//                                  [--style graph|source] [--forms generated,optimized] [--formats wgsl,spirv]
//                                  [--features none|each|mixed|NAME,...] [--flags=FLAGS] [--floats 32|64]
//                                  [--reduce N] [--print] [--twin]
// The first N failures are reduced to cases in BUILD/random. --print only shows the programs, or their twins.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import process from 'node:process';
import { parseArgs } from 'node:util';

import { BUILD } from '../harness/environment.mjs';
import { Checker, trialsOf } from './check.mjs';
import { featuresOf } from './features/index.mjs';
import { generate } from './program.mjs';
import { times } from './random.mjs';
import { asCase, reduce } from './reduce.mjs';
import { useDoubles } from './types.mjs';

const BATCH = 50;
const INVOCATIONS = 16;
// More than the tools' known faults explain means that the run shows little.
const MAX_INCONCLUSIVE_SHARE = 0.05;

const CHOICES = {
  style: ['graph', 'source'],
  forms: ['generated', 'optimized', 'generated,optimized'],
  formats: ['wgsl', 'spirv', 'wgsl,spirv'],
  floats: ['32', '64'],
};

const defaults = {
  first: '1',
  count: '100',
  size: '24',
  constants: '0.15',
  reduce: '3',
  style: 'graph',
  forms: 'generated,optimized',
  formats: 'wgsl,spirv',
  floats: '32',
  features: 'none',
  flags: '',
};
const options = Object.fromEntries(
  Object.entries(defaults).map(([name, value]) => [name, { type: 'string', default: value }]),
);
const { values: flags } = parseArgs({ options: { ...options, print: { type: 'boolean' }, twin: { type: 'boolean' } } });
const [first, count, size, constants, maxReductions] = ['first', 'count', 'size', 'constants', 'reduce'].map((name) =>
  Number(flags[name]),
);

for (const [name, choices] of Object.entries(CHOICES)) {
  if (!choices.includes(flags[name])) throw new Error(`--${name} must be ${choices.join(' or ')}`);
}
if (flags.features !== 'none' && (flags.style !== 'graph' || flags.floats !== '32')) {
  throw new Error('--features goes with neither --style source nor --floats 64');
}
if (flags.floats === '64') useDoubles();

function* batches() {
  const recipe = { style: flags.style, size, constants, invocations: INVOCATIONS, omitted: new Set() };
  for (let done = 0; done < count; done += BATCH) {
    yield times(Math.min(BATCH, count - done), (index) => {
      const seed = first + done + index;
      return generate({ ...recipe, seed, features: featuresOf(flags.features, seed) });
    });
  }
}

async function saveReduced(checker, program, failure) {
  const { verdict, form, target } = failure;
  const small = await reduce(program, async (candidate) => {
    const [outcome] = await checker.check([candidate], () => [{ form, target }]);
    if (outcome.verdict === verdict) failure = outcome;
    return outcome.verdict === verdict;
  });
  const assembly =
    form === 'generated' ? small.text : spawnSync('spirv-dis', ['--no-indent'], { input: failure.input }).stdout;
  const path = join(BUILD, 'random', `${program.recipe.seed}.spvasm`);
  mkdirSync(join(BUILD, 'random'), { recursive: true });
  writeFileSync(path, asCase(small, String(assembly), failure.expected));
  console.log(`  reduced from ${program.parts.length} parts to ${small.parts.length}: ${relative('.', path)}`);
}

const isAskedFor = ({ form, target }) =>
  flags.forms.includes(form) && flags.formats.includes(target === 'spirv' ? 'spirv' : 'wgsl');

async function checkAll(checker) {
  const trials = (program) => trialsOf(program).filter(isAskedFor);
  const counts = { agree: 0, fail: 0, inconclusive: 0 };
  const notes = {};
  for (const programs of batches()) {
    for (const [index, outcome] of (await checker.check(programs, trials)).entries()) {
      const { verdict, form, target, why } = outcome;
      const { seed, features } = programs[index].recipe;
      if (verdict === 'agrees') {
        counts.agree++;
        for (const note of outcome.notes) notes[note] = (notes[note] ?? 0) + 1;
      } else if (verdict === 'inconclusive') {
        counts.inconclusive++;
        console.log(`inconclusive seed ${seed}: ${why}`);
      } else {
        console.log(`FAIL seed ${seed} (${[...features, form, target].join(', ')}) ${verdict}: ${why}`);
        if (counts.fail++ < maxReductions) await saveReduced(checker, programs[index], outcome);
      }
    }
  }
  for (const [note, number] of Object.entries(notes)) console.log(`for ${number} that agree, ${note}`);
  console.log(
    `random: ${Object.entries(counts)
      .map(([kind, number]) => `${number} ${kind}`)
      .join(', ')}`,
  );
  return counts.fail === 0 && counts.agree > 0 && counts.inconclusive <= count * MAX_INCONCLUSIVE_SHARE;
}

if (flags.print) {
  for (const programs of batches()) for (const { text, twin } of programs) console.log(flags.twin ? twin?.text : text);
} else {
  const checker = new Checker(flags.flags.split(' ').filter(Boolean));
  try {
    process.exitCode = (await checkAll(checker)) ? 0 : 1;
  } finally {
    checker.close();
  }
}
