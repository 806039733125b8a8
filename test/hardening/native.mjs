// What the native interface keeps of its input, and the guards on it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { computeJob } from '../differential/job.mjs';
import { Module } from '../differential/module.mjs';
import { checkCase, parseCase } from '../harness/case.mjs';
import { ROOT } from '../harness/environment.mjs';
import { compile, expectRefusal, findShaders, optionsOf, translate } from '../harness/shaders.mjs';
import { Dispatch, original, repeated, run, runOnWords, shader } from './dispatch.mjs';

const [OP_CAPABILITY, OP_MEMBER_DECORATE, OFFSET] = [17, 72, 35];
const MAGIC = 0x07230203;
const [HEAP, PUSH_CONSTANTS] = [998, 999];

const declared = (code, opcode) => new Module(code).globals.filter(([op]) => op === opcode);

function assertNoNewCapability(input, output) {
  const [before, after] = [input, output].map((code) => declared(code, OP_CAPABILITY).map(([, capability]) => capability));
  assert.deepEqual(after.filter((capability) => !before.includes(capability)), []);
}

/** Runs a case of test/run/addresses on the driver's own addresses. */
async function runWithAddresses(input, flags, testCase) {
  const code = translate(input, ['--format=spirv', '--validate', ...flags]);
  if (input.readUInt32LE(0) === MAGIC) assertNoNewCapability(input, code);
  const { buffers } = testCase;
  const pushed = buffers.find(({ binding }) => binding === PUSH_CONSTANTS);
  const heaps = [buffers.findIndex(({ binding }) => binding === HEAP)];
  const job = computeJob({ ...testCase, code, heaps, pushConstants: pushed?.data, pushAddresses: pushed?.addresses });
  checkCase(testCase, (await run(job)).buffers);
}

export const NATIVE = {
  async 'numbers that are only stored keep their types, lengths and features'(flags) {
    const dispatch = new Dispatch();
    dispatch.bind(0, 'storage', { ...dispatch.buffer([0x04030201, 0x08070605]), size: 6 });
    dispatch.bind(1, 'storage', { ...dispatch.buffer([0xfffe0001, 0x00040003]), size: 6 });
    dispatch.bind(2, 'storage', dispatch.buffer([99, 0, 0, 0, 0x0302ff77, 0x77777777]));
    const compute = shader('stored.comp', flags);
    assertNoNewCapability(original('stored.comp'), compute.code);
    assert.deepEqual((await dispatch.run(compute)).buffers, [
      [0x040302c8, 0x08070905],
      [0xfffe0001, 0x0004fff9],
      [99, 6, 3, -2 >>> 0, 0xff020377, 0x77773800],
    ]);
  },

  async 'one image may be bound to variables that are Aliased'(flags) {
    const dispatch = new Dispatch();
    const image = dispatch.texture({ view: '2d', size: [1, 1, 1], storage: true, read: true }, [7]);
    for (const binding of [0, 1]) dispatch.bind(binding, 'storage-texture', image);
    assert.deepEqual((await dispatch.run(shader('aliased-images.spvasm', flags))).textures[0], [7 * 7 + 7]);
  },

  async 'arithmetic is guarded at every width'(flags) {
    const operands = [0, -1 >>> 0, 65, 0x7f000000];
    assert.deepEqual(await runOnWords('widths.comp', flags, [...operands, ...repeated(17, 9)]), [...operands, ...repeated(17, 1)]);
  },

  async 'a broadcast of halves keeps its value under the workaround'(flags) {
    assert.deepEqual(await runOnWords('half-broadcast.comp', [...flags, '--workaround=f16-broadcast'], [1, 3, 5, 7]), [5, 5, 5, 5]);
  },

  async 'the host sizes arrays, and each index is clamped to that size'(flags) {
    for (const count of [2, 3]) {
      const dispatch = new Dispatch();
      dispatch.bind(0, 'storage', dispatch.buffer([1000, ...repeated(7, 0)]));
      dispatch.bind(1, 'storage', ...Array.from({ length: count }, () => dispatch.buffer(repeated(4 * count, 7))));
      const constants = count === 2 ? [] : [{ id: 4, bytes: new Uint8Array(Uint32Array.of(count).buffer) }];
      const { buffers } = await dispatch.run({ ...shader('sized-late.comp', flags), constants });
      assert.deepEqual(buffers[0], [1000, count, 10 * count, 10 * (2 * count), count === 2 ? 3 : 6, count, 0, count * count]);
      assert.deepEqual(buffers.at(-1), [...repeated(4 * count - 4, 7), 1, 1, 1, 7]);
    }
    const [{ overrides }] = JSON.parse(translate(original('sized-late.comp'), [...flags, '--format=spirv', '-o', '/dev/null', '--reflect=-'])).entryPoints;
    assert(overrides.some(({ key }) => key === '4'));
  },

  async 'an array that the host sizes stays within its stride, and before the next member'(flags) {
    const expected = {
      1: [[1000, 1, 0, 0, 0, 0, 0, 2, 0], [0, 0, 0, 0, 3, 0]],
      2: [[1000, 0, 1, 0, 0, 0, 0, 0, 2], [0, 0, 0, 0, 0, 3]],
      50: [[1000, 0, 0, 1, 0, 0, 0, 0, 2], [0, 0, 0, 0, 0, 3]],
    };
    for (const [count, buffers] of Object.entries(expected)) {
      const dispatch = new Dispatch();
      dispatch.bind(0, 'storage', dispatch.buffer([1000, ...repeated(8, 0)]));
      dispatch.bind(1, 'storage', dispatch.buffer(repeated(6, 0)));
      const constants = [{ id: 0, bytes: Uint8Array.of(Number(count), 0, 0, 0) }];
      assert.deepEqual((await dispatch.run({ ...shader('bounded-late.comp', flags), constants })).buffers, buffers);
    }
  },

  async 'the depth range does not follow an array that the host sizes'(flags) {
    expectRefusal(original('sized-push.frag'), ['--format=spirv', '--depth-range-offset=64', ...flags], '--overrides');
    shader('sized-push.frag', [...flags, '--depth-range-offset=64', '--overrides=COUNT=4']);
  },

  async 'a constant that cannot be left to the host is refused'(flags) {
    expectRefusal(original('sized-input.frag'), ['--format=spirv', ...flags], "specialization constant 'COUNT'");
    shader('sized-input.frag', [...flags, '--overrides=COUNT=3']);
  },

  async 'views of one binding see one another, and push constants start where they did'(flags) {
    const dispatch = new Dispatch();
    dispatch.bind(0, 'storage', dispatch.buffer([1, 0, 0]));
    const compute = shader('views.comp', flags);
    const pushed = new Uint8Array(Uint32Array.of(0, 0, 0, 0, 0x0200).buffer);
    assert.deepEqual((await dispatch.run(compute, pushed)).buffers[0], [0x0201, 1, 0x0201]);
    const offsets = declared(compute.code, OP_MEMBER_DECORATE).filter(([, , , decoration]) => decoration === OFFSET);
    assert(offsets.some(([, , member, , offset]) => member === 0 && offset === 17), 'a member precedes the first of the push constants');
  },

  async 'scans need no other subgroup operations'(flags) {
    assertNoNewCapability(original('scans.comp'), shader('scans.comp', flags).code);
  },

  async 'a uniform buffer keeps a tight layout of bytes'(flags) {
    const dispatch = new Dispatch();
    dispatch.bind(0, 'storage', dispatch.buffer([99]));
    dispatch.bind(1, 'uniform', dispatch.buffer([...repeated(4, 0), 0x04030201]));
    const compute = { ...shader('tight-uniform.comp', flags), constants: [{ id: 0, bytes: Uint8Array.of(19, 0, 0, 0) }] };
    assert.deepEqual((await dispatch.run(compute)).buffers[0], [3]);
  },

  async 'no index reads past a uniform buffer that ends within a row of words'(flags) {
    const dispatch = new Dispatch();
    dispatch.bind(0, 'storage', dispatch.buffer([1, 1000, ...repeated(6, 0)]));
    dispatch.bind(1, 'uniform', dispatch.buffer([1, 2, 3, 4, 5, 6, 7, 8, 9]));
    assert.deepEqual((await dispatch.run(shader('short-uniform.comp', flags))).buffers[0], [1, 1000, 7, 8, 9, 9, 9, 9]);
  },

  async 'a search for a bit has its result at every width'(flags) {
    const values = [0n, 1n, -1n, 0x80n, 0x8000n, 0x80000000n, 1n << 32n, (1n << 40n) + 12n, -(1n << 40n), -5n, 1n << 63n];
    const highest = (value) => (value === 0n ? -1 : value.toString(2).length - 1);
    const searches = (value) => [64, 16, 8].flatMap((width) => {
      const [unsigned, signed] = [BigInt.asUintN(width, value), BigInt.asIntN(width, value)];
      return [unsigned, signed < 0n ? ~signed : signed, unsigned & -unsigned].map((bits) => highest(bits) >>> 0);
    });
    const words = [...new Uint32Array(BigInt64Array.from(values).buffer)];
    const results = await runOnWords('bit-searches.comp', flags, [...words, ...repeated(9 * values.length, 99)]);
    assert.deepEqual(results.slice(words.length), values.flatMap(searches));
  },

  // No driver here has these, so the validator is the judge.
  async 'barycentrics, stencil export and 64-bit texels stay, and WebGPU refuses them'(flags) {
    const refusals = { 'barycentric.frag': 'barycentric', 'stencil.frag': 'stencil export', 'wide-texels.comp': '64-bit texels' };
    for (const [name, words] of Object.entries(refusals)) {
      const codes = [original(name), shader(name, flags).code];
      const [before, after] = codes.map((code) => new Set(declared(code, OP_CAPABILITY).map(([, capability]) => capability)));
      assert.deepEqual(after, before);
      expectRefusal(original(name), ['--format=spirv'], words);
    }
  },

  async 'a computed index into texel buffers or input attachments keeps its capability'(flags) {
    const codes = [original('indexed-texels.frag'), shader('indexed-texels.frag', flags).code];
    const [before, after] = codes.map((code) => new Set(declared(code, OP_CAPABILITY).map(([, capability]) => capability)));
    assert.deepEqual(after, before);
  },

  async 'addresses are offsets into a heap if one is asked for'(flags) {
    for (const path of findShaders(join(ROOT, 'test/run/addresses'))) {
      const source = readFileSync(path, 'utf8');
      const code = translate(compile(path), ['--format=spirv', '--validate', '--heaps=1', ...flags, ...optionsOf(source)]);
      const testCase = parseCase(source);
      const pushed = testCase.buffers.find(({ binding }) => binding === PUSH_CONSTANTS);
      checkCase(testCase, (await run(computeJob({ ...testCase, code, pushConstants: pushed?.data }))).buffers);
    }
  },

  async 'addresses are refused, or kept if they are trusted'(flags) {
    expectRefusal(original('addresses/without-64-bit-integers.comp'), ['--format=spirv', ...flags], '--trust-addresses');
    for (const path of [...findShaders(join(ROOT, 'test/run/addresses')), ...findShaders(join(ROOT, 'test/hardening/addresses'))]) {
      const source = readFileSync(path, 'utf8');
      if (optionsOf(source).includes('--heaps')) continue;
      await runWithAddresses(compile(path), [...flags, '--trust-addresses'], parseCase(source)).catch((error) => {
        throw new Error(`${path}: ${error.message}`);
      });
    }
  },
};
