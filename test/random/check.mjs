// Runs programs and their translations, and compares the bytes of their buffers. The tools take a whole batch at a
// time, since starting them would cost more than their work.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { computeJob } from '../differential/job.mjs';
import { openWorkers } from '../differential/workers.mjs';
import { BUILD, TINT } from '../harness/environment.mjs';

export const FORMS = ['generated', 'optimized'];
export const TARGETS = {
  wgsl: { flags: ['--format=wgsl'], extension: 'wgsl' },
  minify: { flags: ['--format=wgsl', '--minify'], extension: 'wgsl' },
  spirv: { flags: ['--format=spirv', '--validate'], extension: 'spv' },
};

const TOOL_TIMEOUT_MS = 600_000;
const ASSEMBLE_AND_OPTIMIZE = `
  for n in "$@"; do
    spirv-as --target-env vulkan1.1 $n.spvasm -o in/$n.generated.spv &&
      spirv-val --target-env vulkan1.1 --scalar-block-layout in/$n.generated.spv || exit 1
    spirv-opt -O --skip-validation --target-env=vulkan1.1 in/$n.generated.spv -o in/$n.optimized.spv &&
      spirv-val --target-env vulkan1.1 --scalar-block-layout in/$n.optimized.spv || rm -f in/$n.optimized.spv
  done`;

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
  async check(programs, forms = FORMS, targets = Object.keys(TARGETS)) {
    rmSync(this.#folder, { recursive: true });
    mkdirSync(join(this.#folder, 'in'), { recursive: true });
    programs.forEach(({ text }, index) => writeFileSync(join(this.#folder, `${index}.spvasm`), text));
    const { status, stderr } = this.#spawn('sh', ['-c', ASSEMBLE_AND_OPTIMIZE, 'sh', ...programs.keys()]);
    if (status !== 0) throw new Error(`a program from seed ${programs[0].recipe.seed} on is not valid: ${stderr}`);
    for (const target of targets) this.#spawn(TINT, [...TARGETS[target].flags, '--jobs=1', 'in', '--output-dir', target]);

    const outcomes = [];
    for (const [index, program] of programs.entries()) outcomes.push(await this.#compare(program, index, forms, targets));
    return outcomes;
  }

  async #compare(program, index, forms, targets) {
    const { error, buffers: expected } = await this.#run(program, this.#read(`in/${index}.generated.spv`));
    if (error) return { verdict: 'inconclusive', why: `the driver fails on the original: ${error}` };
    for (const form of forms) {
      const name = `${index}.${form}`;
      const input = this.#read(`in/${name}.spv`);
      if (!input) return { verdict: 'inconclusive', why: 'spirv-opt crashes, or its output is not valid' };
      for (const target of targets) {
        const failure = await this.#runTranslation(program, name, target, expected);
        if (!failure) continue;
        const changed = form === 'optimized' && difference(expected, await this.#run(program, input));
        if (changed) return { verdict: 'inconclusive', why: `spirv-opt changes the original's result: ${changed}` };
        return { ...failure, form, target, input, expected };
      }
    }
    return { verdict: 'agrees' };
  }

  async #runTranslation(program, name, target, expected) {
    const { flags, extension } = TARGETS[target];
    const path = `${target}/${name}.${extension}`;
    if (!this.#read(path)) {
      // It was refused, or the batch crashed on it or on another.
      const { status, signal, stderr } = this.#spawn(TINT, [...flags, `in/${name}.spv`, '-o', `alone.${extension}`]);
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
    const result = spawnSync(command, args, { cwd: this.#folder, encoding: 'utf8', timeout: TOOL_TIMEOUT_MS, maxBuffer: 1 << 28 });
    if (result.error?.code === 'ENOENT') throw result.error;
    return result;
  }
}
