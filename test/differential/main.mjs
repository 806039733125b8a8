// The differential runner: runs shaders and their translations on the same inputs. See docs/testing.md.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, extname, join } from 'node:path';
import process from 'node:process';
import { parseArgs } from 'node:util';

import { BUILD, TINT } from '../harness/environment.mjs';
import { compile, headerLines, optionsOf, withoutTarget } from '../harness/shaders.mjs';
import { withDistinctNames } from './aliases.mjs';
import { cachedRunner } from './cache.mjs';
import { markCastMembers } from './heaps.mjs';
import { PROFILES } from './inputs.mjs';
import { inspect } from './module.mjs';
import { arrayLengthFlags } from './native.mjs';
import { Trial } from './trial.mjs';
import { WEBGPU_WORKER, digest, openWorkers } from './workers.mjs';

const USAGE = `usage: node test/differential/main.mjs [OPTION]... PATH...
A PATH is a .spv, .spvasm, .vert, .frag or .comp file, or a folder of them.
  --flags=FLAGS    more options for tint, such as --flags=--minify
  --only LANGUAGE  wgsl, spirv, or native: SPIR-V with --interface native, bound exactly as the original is
  --seed TEXT      for the inputs (1)
  --runs N         conclusive runs to aim for (3)
  --attempts N     sets of inputs to try at most (${2 * PROFILES.length})
  --strict         every module must agree, or have the verdict on its "verdict:" line
  --tsv FILE       save path, language, verdict and reason for every module
  --verbose        show every attempt`;

const OPTIONS = {
  flags: { type: 'string', default: '' },
  only: { type: 'string' },
  seed: { type: 'string', default: '1' },
  runs: { type: 'string', default: '3' },
  attempts: { type: 'string', default: String(2 * PROFILES.length) },
  strict: { type: 'boolean' },
  tsv: { type: 'string' },
  verbose: { type: 'boolean' },
  help: { type: 'boolean' },
};
const SOURCES = ['.spvasm', '.vert', '.frag', '.comp'];
// A module takes the first of these that one of its entry points has.
const VERDICTS = ['differs', 'refused', 'unsupported', 'inconclusive', 'agrees'];
const MAX_REASON_LENGTH = 400;
const TRANSLATION_TIMEOUT_MS = 120_000;

const splitFlags = (text) => text.split(/\s+/).filter(Boolean);

// A source that lies beside its binary is left out.
function findShaders(path) {
  if (!statSync(path).isDirectory()) return [path];
  const names = new Set(readdirSync(path, { recursive: true }).sort());
  const wanted = (name) =>
    extname(name) === '.spv' || (SOURCES.includes(extname(name)) && !names.has(name.replace(/\.\w+$/, '.spv')));
  return [...names].filter(wanted).map((name) => join(path, name));
}

function assemble(path, source) {
  const [target = 'vulkan1.1'] = headerLines(source, 'target');
  const { status, stdout, stderr, error } = spawnSync('spirv-as', ['--target-env', target, path, '-o', '-']);
  if (status !== 0) throw new Error(`spirv-as: ${error ?? stderr}`);
  return stdout;
}

function load(path) {
  if (extname(path) === '.spv') return { code: readFileSync(path), source: '' };
  const source = readFileSync(path, 'utf8');
  return { code: extname(path) === '.spvasm' ? assemble(path, source) : compile(path), source };
}

// Gives a function (language, overrides) -> {code, reflection} or {error, crashed}.
function translator(input, flags, nativeFlags, scratch) {
  const done = new Map();
  const [output, reflection] = ['output', 'reflection.json'].map((name) => join(scratch, name));
  return (language, overrides = []) => {
    const given =
      overrides.length > 0 ? ['--overrides', overrides.map(({ specId, value }) => `${specId}=${value}`).join()] : [];
    const format = language === 'native' ? ['spirv', '--interface=native', ...nativeFlags] : [language];
    const args = ['-', '--format', ...format, '-o', output, '--reflect', reflection, ...flags, ...given];
    if (!done.has(String(args))) {
      const { status, signal, stderr, error } = spawnSync(TINT, args, {
        input,
        encoding: 'utf8',
        timeout: TRANSLATION_TIMEOUT_MS,
      });
      if (error?.code === 'ENOENT') throw error;
      done.set(
        String(args),
        status === 0
          ? {
              code: readFileSync(output, language === 'wgsl' ? 'utf8' : null),
              reflection: JSON.parse(readFileSync(reflection, 'utf8')),
            }
          : { error: /error.*/.exec(stderr)?.[0] ?? `tint ended with ${signal ?? status}`, crashed: status !== 1 },
      );
    }
    return done.get(String(args));
  };
}

async function openBackends(workers, languages) {
  const open = async (worker, program) => {
    const info = await worker.request({ command: 'info' });
    if (info.error) throw new Error(`cannot start ${program}: ${info.error}`);
    return {
      info,
      run: cachedRunner(worker, [info, digest(readFileSync(program))], join(BUILD, 'differential-cache')),
    };
  };
  return {
    spirv: await open(workers.vulkan, join(BUILD, 'tincture_vulkan_worker')),
    wgsl: languages.includes('wgsl') && (await open(workers.webgpu, WEBGPU_WORKER)),
  };
}

// A `twin` computes what the original does without some feature, and takes its place as the reference.
async function tryModule(original, twin, flags, { workers, backends, settings, scratch }) {
  const code = twin ?? original;
  const { entryPoints = [], error = 'no entry point' } = await workers.vulkan.request({ command: 'describe', code });
  if (entryPoints.length === 0)
    return settings.languages.map(() => ({ verdict: 'unsupported', reason: `SPIRV-Cross: ${error}` }));
  const facts = inspect(code);
  for (const entry of entryPoints) markCastMembers(entry, facts.castMembers);
  const subject = {
    code,
    facts,
    original: twin && original,
    flipY: flags.includes('--flip-y'),
    translate: translator(original, flags, ['--trust-addresses', ...arrayLengthFlags(entryPoints)], scratch),
    describe: (output) => workers.vulkan.request({ command: 'describe', code: output }),
  };
  const results = [];
  for (const entry of entryPoints) results.push(await new Trial(subject, entry, backends, settings).run());
  return settings.languages.map(
    (_, side) =>
      VERDICTS.flatMap((name) => results.map((result) => result[side]).filter(({ verdict }) => verdict === name))[0],
  );
}

function summarize(rows, language) {
  const count = (name) => rows.filter((row) => row.language === language && row.verdict === name).length;
  const translated = VERDICTS.reduce((sum, name) => sum + count(name), 0) - count('refused');
  const share = ((100 * (count('agrees') + count('differs'))) / Math.max(1, translated)).toFixed(1);
  return `${language}: ${VERDICTS.map((name) => `${count(name)} ${name}`)
    .reverse()
    .join(', ')}; ${share}% of ${translated} translated are conclusive`;
}

async function main({ values: options, positionals }) {
  if (options.help || positionals.length === 0) {
    console.log(USAGE);
    return options.help ? 0 : 2;
  }
  const languages = options.only ? [options.only] : ['wgsl', 'spirv'];
  const log = options.verbose ? console.log : () => {};
  const settings = {
    languages,
    seed: options.seed,
    runs: Number(options.runs),
    attempts: Number(options.attempts),
    log,
  };
  const workers = openWorkers(BUILD);
  const scratch = mkdtempSync(join(tmpdir(), 'tincture-differential-'));
  const rows = [];
  try {
    const backends = await openBackends(workers, languages);
    console.log(backends.spirv.info.name);
    for (const path of positionals.flatMap(findShaders)) {
      log(path);
      const { code, source } = load(path);
      // A target is a WebGPU device, which has no native interface, and heaps would change that interface.
      const nativeOptions = () => withoutTarget(optionsOf(source)).filter((flag) => !flag.startsWith('--heaps='));
      const own = options.only === 'native' ? nativeOptions() : optionsOf(source);
      const flags = [...own, ...splitFlags(options.flags)];
      const [wanted = 'agrees'] = headerLines(source, 'verdict');
      const [twin] = headerLines(source, 'twin').map((name) => load(join(dirname(path), name)).code);
      const results = await tryModule(twin ? code : withDistinctNames(code), twin, flags, { workers, backends, settings, scratch });
      results.forEach(({ verdict, reason }, side) => {
        const columns = [path, languages[side], verdict, reason.replace(/\s+/g, ' ').slice(0, MAX_REASON_LENGTH)];
        const expected = `${verdict} ${reason}`.startsWith(wanted);
        const failed = !expected && (options.strict ? verdict !== 'unsupported' : verdict === 'differs');
        rows.push({ language: languages[side], verdict, columns, failed });
        if (!expected) console.log(`${failed ? 'FAIL ' : ''}${columns.join('  ')}`);
      });
    }
  } finally {
    workers.close();
    rmSync(scratch, { recursive: true });
  }
  if (options.tsv) writeFileSync(options.tsv, rows.map(({ columns }) => `${columns.join('\t')}\n`).join(''));
  for (const language of languages) console.log(summarize(rows, language));
  return rows.length === 0 || rows.some(({ failed }) => failed) ? 1 : 0;
}

process.exitCode = await main(parseArgs({ options: OPTIONS, allowPositionals: true }));
