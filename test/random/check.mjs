// Runs programs and their translations, and compares the bytes of their resources. The tools take a whole batch at a
// time, since starting them would cost more than their work.
//
// The reference is a program's twin, if it has one. Where the driver can run the original too, the two must agree.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';

import { openWorkers } from '../differential/workers.mjs';
import { BUILD, TINT } from '../harness/environment.mjs';
import { sourceRun, translatedRun } from './host.mjs';

const TARGETS = {
  wgsl: { flags: ['--format=wgsl'], extension: 'wgsl' },
  minify: { flags: ['--format=wgsl', '--minify'], extension: 'wgsl' },
  spirv: { flags: ['--format=spirv', '--validate'], extension: 'spv' },
};

const TOOL_TIMEOUT_MS = 600_000;
const LAYOUTS = '--scalar-block-layout --workgroup-scalar-block-layout';
// Each takes the environment, and then names.
const ASSEMBLE = `
  for n in "$@"; do
    spirv-as --target-env $0 $n.spvasm -o $n.spv || exit 1
  done`;
// The limit is on each process: spirv-opt loops for ever on a few programs.
const OPTIMIZE = `
  ulimit -t 5
  for n in "$@"; do
    spirv-opt -O --target-env=$0 ${LAYOUTS} $n.generated.spv -o $n.optimized.spv || rm -f $n.optimized.spv
  done`;

// Compiling shaders is nearly all the cost, and glibc would otherwise return the compilers' memory after each.
process.env.MALLOC_TOP_PAD_ ??= String(64 << 20);

/** The translations that a program is checked in. Which of its two forms is minified depends on its seed. */
export const trialsOf = ({ recipe: { seed } }) => [
  { form: 'generated', target: seed % 2 ? 'wgsl' : 'minify' },
  { form: 'generated', target: 'spirv' },
  { form: 'optimized', target: seed % 2 ? 'minify' : 'wgsl' },
  { form: 'optimized', target: 'spirv' },
];

const inconclusive = (why) => ({ verdict: 'inconclusive', why });
const environmentOf = ({ recipe }) => (recipe.features.length > 0 ? 'vulkan1.2' : 'vulkan1.1');

function difference({ resources }, expected, { error, results }) {
  if (error) return error;
  for (const [index, bytes] of expected.entries()) {
    const where = `binding ${resources[index].binding}`;
    if (results[index].length !== bytes.length) return `${where}: the header or the padding has changed`;
    const at = bytes.findIndex((byte, offset) => byte !== results[index][offset]) & ~3;
    const show = (from) => `0x${from.readUInt32LE(at).toString(16)}`;
    if (at >= 0) return `${where} word ${at / 4}: expected ${show(bytes)}, got ${show(results[index])}`;
  }
  return null;
}

function* capabilitiesOf(spirv) {
  const OP_CAPABILITY = (2 << 16) | 17;
  for (let at = 20; spirv.readUInt32LE(at) === OP_CAPABILITY; at += 8) yield spirv.readUInt32LE(at + 4);
}

export class Checker {
  #workers = openWorkers(BUILD);
  #folder = mkdtempSync(join(tmpdir(), 'tincture-random-'));
  #flags;
  #driver;

  /** `flags` are for every translation. */
  constructor(flags) {
    this.#flags = flags;
  }

  close() {
    this.#workers.close();
    rmSync(this.#folder, { recursive: true });
  }

  /**
   * Gives a {verdict, why} for each program: "agrees", "inconclusive", or how a translation failed, which is
   * "untranslated", "rejected" or "differs". A failure also has its `form`, `target`, `input` and `expected` results.
   * An agreement has `notes` on what the driver could not run. The programs all have features, or none has.
   */
  async check(programs, trialsFor) {
    this.#driver ??= await this.#workers.vulkan.request({ command: 'info' });
    if (this.#driver.error) throw new Error(this.#driver.error);
    rmSync(this.#folder, { recursive: true });
    mkdirSync(this.#folder);
    const environment = environmentOf(programs[0]);
    const sources = programs.flatMap(({ text, twin }, index) => [
      [`${index}.generated`, text],
      ...(twin ? [[`${index}.twin`, twin.text]] : []),
    ]);
    for (const [name, text] of sources) writeFileSync(join(this.#folder, `${name}.spvasm`), text);
    const { status, stderr } = this.#spawn('sh', ['-c', ASSEMBLE, environment, ...sources.map(([name]) => name)]);
    if (status !== 0) throw new Error(`a program from seed ${programs[0].recipe.seed} on does not assemble: ${stderr}`);

    // Only the driver can tell a fault of spirv-opt from one of ours.
    const trials = programs.map((program, index) => {
      const isOptimizable = !program.isNewerThanTools && this.#canRunOriginal(program, index);
      return trialsFor(program).filter(({ form }) => form === 'generated' || isOptimizable);
    });
    const optimized = [...programs.keys()].filter((index) => trials[index].some(({ form }) => form === 'optimized'));
    this.#spawn('sh', ['-c', OPTIMIZE, environment, ...optimized]);
    this.#translate(programs, trials);

    const outcomes = [];
    for (const [index, program] of programs.entries())
      outcomes.push(await this.#compare(program, index, trials[index]));
    return outcomes;
  }

  #flagsOf(program, target) {
    return [...TARGETS[target].flags, ...program.flags, ...this.#flags];
  }

  #translate(programs, trials) {
    const batches = new Map();
    for (const [index, program] of programs.entries()) {
      for (const { form, target } of trials[index]) {
        const command = [...this.#flagsOf(program, target), '--jobs=1', '--output-dir', target, '--reflect', target];
        const key = command.join(' ');
        batches.set(key, [...(batches.get(key) ?? command), `${index}.${form}.spv`]);
      }
    }
    for (const command of batches.values()) this.#spawn(TINT, command);
  }

  #canRun(spirv) {
    return ![...capabilitiesOf(spirv)].some((capability) => this.#driver.missingCapabilities.includes(capability));
  }

  #canRunOriginal({ twin, isInvalidForVulkan, misleadsDriver }, index) {
    return !twin || (!isInvalidForVulkan && !misleadsDriver && this.#canRun(this.#read(`${index}.generated.spv`)));
  }

  #validate(program, index) {
    // spirv-opt validates what it takes.
    const isExempt = program.isNewerThanTools || program.isInvalidForVulkan || this.#read(`${index}.optimized.spv`);
    for (const form of [...(isExempt ? [] : ['generated']), ...(program.twin ? ['twin'] : [])]) {
      const objection = this.#objection(program, `${index}.${form}.spv`);
      if (objection) throw new Error(`program ${program.recipe.seed} (${form}) is not valid: ${objection}`);
    }
  }

  async #compare(program, index, trials) {
    this.#validate(program, index);
    const { twin } = program;
    const original = this.#read(`${index}.generated.spv`);
    const { error, results: expected } = await this.#runSource(
      twin ?? program,
      this.#read(`${index}.twin.spv`) ?? original,
    );
    if (error) return inconclusive(`the driver fails on the ${twin ? 'twin' : 'original'}: ${error}`);

    const notes = new Set();
    for (const { form, target } of trials) {
      const name = `${index}.${form}`;
      const input = this.#read(`${name}.spv`);
      if (!input) return inconclusive('spirv-opt fails');
      const failure = await this.#runTranslation(program, name, target, expected, notes);
      if (!failure) continue;
      const fault =
        form === 'optimized' &&
        (this.#objection(program, `${name}.spv`) ||
          difference(program, expected, await this.#runSource(program, input)));
      return fault
        ? inconclusive(`what spirv-opt gives fails untranslated: ${fault}`)
        : { ...failure, form, target, input, expected };
    }
    if (!this.#canRunOriginal(program, index))
      return { verdict: 'agrees', notes: notes.add('only the twin is the oracle') };
    const dispute = twin && difference(program, expected, await this.#runSource(program, original));
    return dispute
      ? inconclusive(`the translations agree with the twin, but the driver's original does not: ${dispute}`)
      : { verdict: 'agrees', notes };
  }

  #objection(program, path) {
    return this.#spawn('spirv-val', ['--target-env', environmentOf(program), ...LAYOUTS.split(' '), path]).stderr.split(
      '\n',
    )[0];
  }

  async #runTranslation(program, name, target, expected, notes) {
    const { extension } = TARGETS[target];
    const [path, reflection] = [extension, 'json'].map((suffix) => `${target}/${name}.${suffix}`);
    if (!this.#read(path)) {
      // It was refused, or the batch crashed on it or on another.
      mkdirSync(join(this.#folder, target), { recursive: true });
      const command = [
        ...this.#flagsOf(program, target),
        '--quiet',
        `${name}.spv`,
        '-o',
        path,
        '--reflect',
        reflection,
      ];
      const { status, signal, stderr } = this.#spawn(TINT, command);
      if (status !== 0) return { verdict: 'untranslated', why: signal ?? stderr.trim() };
    }
    const output = this.#read(path);
    if (target === 'spirv' && !this.#canRun(output)) {
      notes.add('the SPIR-V is validated and skipped');
      return null;
    }
    const [worker, code] = target === 'spirv' ? [this.#workers.vulkan, output] : [this.#workers.webgpu, String(output)];
    const reply = await this.#run(
      worker,
      translatedRun(program, code, JSON.parse(this.#read(reflection)).entryPoints[0]),
    );
    const why = difference(program, expected, reply);
    return why && { verdict: reply.error ? 'rejected' : 'differs', why };
  }

  #runSource(program, spirv) {
    return this.#run(this.#workers.vulkan, sourceRun(program, spirv));
  }

  async #run(worker, { job, results }) {
    const reply = await worker.run(job);
    return reply.error ? reply : { results: results(reply) };
  }

  #read(path) {
    return existsSync(join(this.#folder, path)) ? readFileSync(join(this.#folder, path)) : null;
  }

  #spawn(command, args) {
    const result = spawnSync(command, args, {
      cwd: this.#folder,
      encoding: 'utf8',
      timeout: TOOL_TIMEOUT_MS,
      maxBuffer: 1 << 28,
    });
    if (result.error?.code === 'ENOENT') throw result.error;
    return result;
  }
}
