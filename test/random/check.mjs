// Runs programs and their translations, and compares the bytes of their buffers. The tools take a whole batch at a
// time, since starting them would cost more than their work.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';

import { computeJob } from '../differential/job.mjs';
import { openWorkers } from '../differential/workers.mjs';
import { BUILD, TINT } from '../harness/environment.mjs';

const TARGETS = {
  wgsl: { flags: ['--format=wgsl'], extension: 'wgsl' },
  minify: { flags: ['--format=wgsl', '--minify'], extension: 'wgsl' },
  spirv: { flags: ['--format=spirv', '--validate'], extension: 'spv' },
};

const TOOL_TIMEOUT_MS = 600_000;
const ASSEMBLE = `
  for n in "$@"; do
    spirv-as --target-env vulkan1.1 $n.spvasm -o $n.generated.spv || exit 1
  done`;
// The limit is on each process: spirv-opt loops for ever on a few programs.
const OPTIMIZE = `
  ulimit -t 5
  for n in "$@"; do
    spirv-opt -O --target-env=vulkan1.1 --scalar-block-layout $n.generated.spv -o $n.optimized.spv || rm -f $n.optimized.spv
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

function difference(expected, { error, buffers }) {
  if (error) return error;
  for (const [binding, bytes] of expected.entries()) {
    const at = bytes.findIndex((byte, index) => byte !== buffers[binding][index]) & ~3;
    const show = (from) => `0x${from.readUInt32LE(at).toString(16)}`;
    if (at >= 0) return `buffer 0:${binding} word ${at / 4}: expected ${show(bytes)}, got ${show(buffers[binding])}`;
  }
  return null;
}

export class Checker {
  #workers = openWorkers(BUILD);
  #folder = mkdtempSync(join(tmpdir(), 'tincture-random-'));

  close() {
    this.#workers.close();
    rmSync(this.#folder, { recursive: true });
  }

  /**
   * Gives a {verdict, why} for each program: "agrees", "inconclusive", or how a translation failed, which is
   * "untranslated", "rejected" or "differs". A failure also has its `form`, `target`, `input` and `expected` buffers.
   */
  async check(programs, trials) {
    rmSync(this.#folder, { recursive: true });
    mkdirSync(this.#folder);
    programs.forEach(({ text }, index) => writeFileSync(join(this.#folder, `${index}.spvasm`), text));
    const { status, stderr } = this.#spawn('sh', ['-c', ASSEMBLE, 'sh', ...programs.keys()]);
    if (status !== 0) throw new Error(`a program from seed ${programs[0].recipe.seed} on does not assemble: ${stderr}`);
    const optimized = [...programs.keys()].filter((n) => trials(programs[n]).some(({ form }) => form === 'optimized'));
    this.#spawn('sh', ['-c', OPTIMIZE, 'sh', ...optimized]);
    for (const [target, { flags }] of Object.entries(TARGETS)) {
      const inputs = programs.flatMap((program, index) =>
        trials(program)
          .filter((trial) => trial.target === target)
          .map(({ form }) => `${index}.${form}.spv`),
      );
      if (inputs.length > 0) this.#spawn(TINT, [...flags, '--jobs=1', ...inputs, '--output-dir', target]);
    }

    const outcomes = [];
    for (const [index, program] of programs.entries())
      outcomes.push(await this.#compare(program, index, trials(program)));
    return outcomes;
  }

  async #compare(program, index, trials) {
    // spirv-opt validates what it takes.
    const isOptimized = this.#read(`${index}.optimized.spv`) !== null;
    const objection = !isOptimized && this.#objection(`${index}.generated.spv`);
    if (objection) throw new Error(`program ${program.recipe.seed} is not valid: ${objection}`);
    const { error, buffers: expected } = await this.#run(program, this.#read(`${index}.generated.spv`));
    if (error) return inconclusive(`the driver fails on the original: ${error}`);
    for (const { form, target } of trials) {
      const name = `${index}.${form}`;
      const input = this.#read(`${name}.spv`);
      if (!input) return inconclusive('spirv-opt fails');
      const failure = await this.#runTranslation(program, name, target, expected);
      if (!failure) continue;
      const fault =
        form === 'optimized' &&
        (this.#objection(`${name}.spv`) || difference(expected, await this.#run(program, input)));
      return fault
        ? inconclusive(`what spirv-opt gives fails untranslated: ${fault}`)
        : { ...failure, form, target, input, expected };
    }
    return { verdict: 'agrees' };
  }

  #objection(path) {
    return this.#spawn('spirv-val', ['--target-env', 'vulkan1.1', '--scalar-block-layout', path]).stderr.split('\n')[0];
  }

  async #runTranslation(program, name, target, expected) {
    const { flags, extension } = TARGETS[target];
    const path = `${target}/${name}.${extension}`;
    if (!this.#read(path)) {
      // It was refused, or the batch crashed on it or on another.
      const { status, signal, stderr } = this.#spawn(TINT, [...flags, `${name}.spv`, '-o', `alone.${extension}`]);
      if (status !== 0) return { verdict: 'untranslated', why: signal ?? stderr.trim() };
    }
    const output = this.#read(path) ?? this.#read(`alone.${extension}`);
    const reply = await this.#run(program, extension === 'wgsl' ? String(output) : output);
    const why = difference(expected, reply);
    return why && { verdict: reply.error ? 'rejected' : 'differs', why };
  }

  #run({ dispatch, buffers }, code) {
    if (typeof code !== 'string') return this.#workers.vulkan.run(computeJob({ code, dispatch, buffers }));
    // The layout must say whether the shader may write a storage buffer.
    const typed = buffers.map((buffer) => {
      const isReadOnly = new RegExp(`@binding\\(${buffer.binding}\\)\\s*var<storage(,\\s*read)?>`).test(code);
      return isReadOnly ? { ...buffer, type: 'read-only-storage' } : buffer;
    });
    return this.#workers.webgpu.run(computeJob({ code, dispatch, buffers: typed }));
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
