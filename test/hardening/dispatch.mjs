// Runs the shaders of this folder on Vulkan, with robust access off and each buffer in the middle of guard bytes.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import process from 'node:process';

import { FORMATS } from '../differential/formats.mjs';
import { openWorkers } from '../differential/workers.mjs';
import { BUILD, ROOT } from '../harness/environment.mjs';
import { compile, translate } from '../harness/shaders.mjs';

process.env.TINCTURE_NO_ROBUST_ACCESS = '1';
export const workers = openWorkers(BUILD);

const GUARD = 0xdead0000;
const GUARD_WORDS = 1024;

/** @typedef {{binding: number, kind: string, elements: object[]}} Binding */

/** @param {Uint8Array} bytes */
export const wordsOf = (bytes) => [...new Uint32Array(Uint8Array.from(bytes).buffer)];
/** @param {number} count @param {number} word */
export const repeated = (count, word) => Array(count).fill(word);

/** @param {string} name */
export const original = (name) => compile(join(ROOT, 'test/hardening', name));

/** @param {string} name @param {string[]} flags */
export function shader(name, flags) {
  const code = translate(original(name), ['--format=spirv', '--validate', ...flags]);
  return { code, entryPoint: 'main', constants: [] };
}

/** @param {object} job */
export async function run(job) {
  const result = await workers.vulkan.run({ buffers: [], textures: [], samplers: [], ...job });
  if (result.error) throw new Error(result.error);
  return result;
}

/** Gathers the resources of a dispatch. Each buffer is bound in the middle of guard bytes. */
export class Dispatch {
  buffers = [];
  textures = [];
  earlierPasses = [];
  /** @type {Binding[]} */
  bindings = [];

  /** @param {number[]} words */
  buffer(words) {
    const guard = repeated(GUARD_WORDS, GUARD);
    const buffer = this.buffers.push({ data: Uint32Array.from([...guard, ...words, ...guard]), read: true }) - 1;
    return { buffer, offset: 4 * GUARD_WORDS, size: 4 * words.length };
  }

  /** @param {object} texture @param {number[]} texels */
  texture(texture, texels) {
    return { texture: this.textures.push({ format: FORMATS.r32uint, data: Uint32Array.from(texels), ...texture }) - 1 };
  }

  /** @param {number} binding @param {string} kind @param {...object} elements */
  bind(binding, kind, ...elements) {
    this.bindings.push({ binding, kind, elements });
  }

  /** Gives the words inside each buffer, and fails if any guard byte changed. @param {object} compute */
  run(compute, pushConstants = undefined) {
    return this.runPass({ compute, pushConstantBytes: pushConstants?.byteLength }, { dispatch: [1, 1, 1], pushConstants });
  }

  /** The same for any pass. @param {object} pipeline @param {object} pass */
  async runPass(pipeline, pass) {
    const layout = this.bindings.map(({ binding, kind, elements }) => ({ group: 0, binding, kind, count: elements.length }));
    const bound = this.bindings.map(({ elements }) => elements);
    const nearest = { magFilter: 'nearest', minFilter: 'nearest', mipmapFilter: 'nearest' };
    const { buffers, textures } = await run({
      buffers: this.buffers,
      textures: this.textures,
      samplers: [{ ...nearest, addressModeU: 'repeat', addressModeV: 'repeat', addressModeW: 'repeat' }],
      passes: [...this.earlierPasses, { pipeline: { layout, ...pipeline }, bound, ...pass }],
    });
    const inside = buffers.map(wordsOf).map((words, index) => {
      const guards = [...words.slice(0, GUARD_WORDS), ...words.slice(-GUARD_WORDS)];
      assert(guards.every((word) => word === GUARD), `guard bytes of buffer ${index} changed`);
      return words.slice(GUARD_WORDS, -GUARD_WORDS);
    });
    return { buffers: inside, textures: textures.map((bytes) => bytes && wordsOf(bytes)) };
  }
}

/** Runs a shader that has one buffer. @param {string} name @param {string[]} flags @param {number[]} words */
export async function runOnWords(name, flags, words) {
  const dispatch = new Dispatch();
  dispatch.bind(0, 'storage', dispatch.buffer(words));
  return (await dispatch.run(shader(name, flags))).buffers[0];
}
