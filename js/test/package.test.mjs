// The package's API, under Node. It needs js/build and the native command.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { bindGroupLayouts, deviceRequirements, load } from 'tincture';

import { ROOT } from '../../test/harness/environment.mjs';
import { compile, translate as translateNatively } from '../../test/harness/shaders.mjs';

const WASM = join(ROOT, 'js/dist/tincture.wasm');
const tincture = await load();
const example = (name) => compile(join(ROOT, 'js/web', name));
const [vertex, fragment, particles] = ['cube/cube.vert', 'cube/cube.frag', 'examples/particles.vert'].map(example);
const wordsOf = (bytes) => new Uint32Array(new Uint8Array(bytes).buffer);
const entryOf = (spirv, options) => tincture.translate(spirv, options).reflection.entryPoints[0];
const wgsl = String(translateNatively(fragment, []));

test('the WebAssembly is at most 500 KB gzipped', () => {
  assert.ok(gzipSync(readFileSync(WASM)).length <= 500_000);
});

test('both manifests have the version of the library, and the same files', () => {
  const [own, root] = ['js/package.json', 'package.json'].map((path) => JSON.parse(readFileSync(join(ROOT, path))));
  assert.equal(own.version, tincture.version);
  for (const key of ['name', 'version', 'license', 'type', 'sideEffects', 'types', 'exports', 'files']) {
    assert.equal(JSON.stringify(root[key]).replace(/\bjs\//g, ''), JSON.stringify(own[key]));
  }
});

test('it loads from a path, bytes, a response or a module', async () => {
  const bytes = readFileSync(WASM);
  const typed = new Response(bytes, { headers: { 'content-type': 'application/wasm' } });
  for (const source of [WASM, bytes, typed, Promise.resolve(new Response(bytes)), new WebAssembly.Module(bytes)]) {
    assert.equal((await load(source)).translate(fragment).text, wgsl);
  }
  await assert.rejects(load(new Response('', { status: 404 })), /404/);
});

test('it takes a module as words, bytes at any offset, or in the other byte order', () => {
  const words = wordsOf(fragment);
  const unaligned = Buffer.concat([Buffer.of(0), fragment]).subarray(1);
  for (const spirv of [words, words.buffer, [...words], unaligned, Buffer.from(fragment).swap32()]) {
    assert.equal(tincture.translate(spirv).text, wgsl);
  }
});

test('options mean what the flags do', () => {
  const options = {
    minify: true,
    flipY: undefined,
    samplerOffset: 7,
    pushConstantSlot: { binding: 1, group: 2 },
    remap: { scene: { group: 3, binding: 4 } },
    unfilterable: ['1:0'],
    limit: { maxInstructions: 5000 },
  };
  const flags = '--minify --sampler-offset 7 --push-constant-slot 2:1 --remap scene=3:4 --unfilterable 1:0'.split(' ');
  assert.equal(tincture.translate(fragment, options).text, String(translateNatively(fragment, flags)));
  assert.equal(tincture.translate(fragment, { limit: { maxInputBytes: 100 } }).diagnostics[0].code, 'limit');
  const { outputs } = entryOf(vertex, { varying: { 2: { interpolation: 'flat', components: 4 } } });
  const { interpolation, components } = outputs.find(({ location }) => location === 2);
  assert.deepEqual([interpolation, components], ['flat', 4]);
  const { reflection } = tincture.translate(example('examples/histogram.comp'), { overrides: { exposure: 2.5e-7 } });
  assert.equal(Math.fround(reflection.frozenConstants[0].value), Math.fround(2.5e-7));
});

test('the types name every option, approximation and feature of the library', () => {
  const types = readFileSync(join(ROOT, 'js/src/index.d.ts'), 'utf8');
  const namesIn = (path, pattern) => [...readFileSync(join(ROOT, path), 'utf8').matchAll(pattern)].map(([, name]) => name);
  const options = Object.keys(tincture.flagSyntax);
  const approximations = namesIn('src/base/approximations.def', /^APPROXIMATION\(\w+, +"([^"]+)"/gm);
  const features = namesIn('src/base/device.def', /^DEVICE_FEATURE\(\w+, +"([^"]+)"/gm);
  assert.ok(options.length > 0 && approximations.length > 0 && features.length > 0);
  const camelCase = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  assert.deepEqual(options.filter((name) => !types.includes(` ${camelCase(name)}?:`)), []);
  assert.deepEqual([...approximations, ...features].filter((name) => !types.includes(`'${name}'`)), []);
});

test('a pair links as the command links it, for a target in any form', () => {
  const folder = mkdtempSync(join(tmpdir(), 'tincture-'));
  const target = { features: new Set(['shader-f16']), limits: Object.create({ maxBindGroups: 8, maxBufferSize: 2 ** 64 }) };
  writeFileSync(join(folder, 'vertex'), vertex);
  const flags = ['--link', join(folder, 'vertex'), '--reflect', join(folder, 'json'), '--color-targets', 'r8unorm,,r8uint',
    '--target-limits', 'maxBindGroups=8', '--push-constant-slot', '7:0'];
  const options = { colorTargets: ['r8unorm', null, 'r8uint'], pushConstantSlot: { group: 7, binding: 0 } };
  const { text, reflectionJson } = tincture.link(vertex, fragment, { ...options, target });
  assert.equal(text, String(translateNatively(fragment, flags)));
  assert.equal(reflectionJson, readFileSync(join(folder, 'json'), 'utf8'));
  rmSync(folder, { recursive: true });

  assert.match(tincture.translate(fragment, { pushConstantSlot: '7:0', target: 'core' }).diagnostics[0].message, /maxBindGroups/);
  assert.deepEqual(tincture.link(vertex, fragment, { colorTargets: [] }).reflection.pipeline.fragment?.targets ?? [], []);
  assert.equal(tincture.link(vertex).reflection.pipeline.vertex.attributes[0].format, 'float32x3');
  assert.equal(tincture.link(vertex, new Uint8Array()).diagnostics[0].input, 1);
});

test('it lists the entry points of a module that it refuses', () => {
  assert.deepEqual(tincture.entryPoints(particles), [{ name: 'main', stage: 'vertex' }]);
  for (const other of [undefined, [], fragment.subarray(0, 30)]) assert.deepEqual(tincture.entryPoints(other), []);
});

test('a slip gets the nearest right value', () => {
  assert.match(tincture.translate(fragment, { pushConstants: 'stroage' }).diagnostics[0].message, /'stroage'; did you mean 'storage'/);
  assert.match(tincture.translate(fragment, { storageFormat: { a: 'rgba8unrom' } }).diagnostics[0].help, /'rgba8unorm'/);
});

test('large whole doubles are written exactly, as they are natively', () => {
  const spirv = compile(join(ROOT, 'js/test/shaders/double_constant.comp'));
  for (const value of [2 ** 53 + 2, -(2 ** 60) * 1.3, 1e19 / 1.01, 1e20 / 0.81, 1e21 / 0.7]) {
    const { text } = tincture.translate(spirv, { format: 'ir', overrides: { scale: value } });
    assert.ok(text.includes(`value: ${BigInt(value)},`), text);
  }
});

test('hardened SPIR-V comes as words of their own', () => {
  const result = tincture.translate(fragment, { format: 'spirv', reflect: false });
  tincture.translate(vertex);
  assert.deepEqual(result, { ok: true, words: wordsOf(translateNatively(fragment, ['-f', 'spirv'])), diagnostics: [] });
});

test('a refusal names its approximation, which then is a warning', () => {
  const refused = tincture.translate(particles);
  assert.deepEqual(Object.keys(refused), ['ok', 'diagnostics']);
  const [{ severity, code, help, wordOffset }] = refused.diagnostics;
  assert.deepEqual([refused.ok, severity, code], [false, 'error', 'point-size']);
  assert.match(help, /point-size/);
  assert.ok(wordOffset > 0);
  const allowed = tincture.translate(particles, { allow: [code] });
  assert.deepEqual([allowed.ok, allowed.diagnostics[0].severity], [true, 'warning']);
});

test('bad input and bad options are diagnostics', () => {
  const codeOf = (spirv, options) => tincture.translate(spirv, options).diagnostics[0].code;
  for (const spirv of [undefined, null, 'text', 7, [], fragment.subarray(0, 101), fragment.subarray(0, 200)]) {
    assert.equal(codeOf(spirv), 'invalid');
  }
  for (const options of [{ flipZ: true }, { minify: 2 }, { entryPoint: 'main\0' }, { entryPoint: 'other' }, { allow: 'x' }]) {
    assert.equal(codeOf(fragment, options), 'option');
  }
});

test('no damaged word makes it trap', () => {
  const words = wordsOf(fragment);
  for (let i = 0; i < words.length; i++) {
    for (const damage of [0, words[i] + 1, 0xffffffff]) {
      const damaged = words.slice();
      damaged[i] = damage;
      const stop = tincture.translate(damaged).diagnostics.find(({ message }) => message.includes('translator stopped'));
      assert.equal(stop, undefined, `word ${i} as ${damage}`);
    }
  }
});

test('it carries on after running out of memory', () => {
  // The pages are never touched, so they cost nothing.
  const { ok, diagnostics } = tincture.translate(new Uint8Array(2 ** 31 - 4));
  assert.deepEqual([ok, diagnostics[0].code], [false, 'internal']);
  assert.equal(tincture.translate(fragment).text, wgsl);
});

test('it keeps no more memory for more calls, and can let go of it', () => {
  tincture.translate(fragment);
  const held = tincture.heldBytes;
  assert.ok(held > 0);
  for (let call = 0; call < 200; call++) assert.equal(tincture.translate(fragment).text, wgsl);
  assert.equal(tincture.heldBytes, held);
  tincture.release();
  assert.equal(tincture.heldBytes, 0);
  assert.equal(tincture.translate(fragment).text, wgsl);
});

test('a source map is that of the command', (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'tincture-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'shade.spv');
  execFileSync('glslangValidator', ['-V', '-g', join(ROOT, 'test/source_maps/shade.frag'), '-o', path]);
  const spirv = readFileSync(path);
  const native = String(translateNatively(spirv, ['--minify', '--format=none', '--source-map=-']));
  assert.match(native, /curve\.glsl/);
  assert.equal(tincture.translate(spirv, { minify: true, sourceMap: true }).sourceMap, native);
  assert.equal('sourceMap' in tincture.translate(spirv), false);
  assert.equal(tincture.translate(spirv, { format: 'spirv', sourceMap: true }).diagnostics[0].code, 'option');
});

test('convertSpirV2WGSL gives text or throws', () => {
  const { convertSpirV2WGSL } = tincture;
  assert.equal(convertSpirV2WGSL(wordsOf(fragment)), String(translateNatively(fragment, ['--compat=tint'])));
  assert.throws(() => convertSpirV2WGSL(wordsOf(particles)), ({ diagnostics }) => diagnostics[0].code === 'point-size');
});

test('the layouts of two stages merge', () => {
  const stages = [entryOf(vertex), entryOf(fragment)];
  const before = structuredClone(stages);
  const summary = bindGroupLayouts(...stages).map(({ entries }) => entries.map((e) => [e.binding, e.visibility]));
  assert.deepEqual(summary, [[[0, 3], [999, 3]], [[0, 2], [500, 2]]]);
  assert.deepEqual(stages, before);
  assert.equal(deviceRequirements(...stages).requiredLimits.maxBindGroups, 2);
});

test('merging takes what serves both stages, or throws', () => {
  const stage = (layout) => ({ resources: [{ group: 1, binding: 0, layout: { binding: 0, visibility: 1, ...layout } }] });
  const merge = (...layouts) => bindGroupLayouts(...layouts.map(stage));
  for (const [first, second] of [
    [{ buffer: { type: 'uniform', minBindingSize: 64 } }, { buffer: { type: 'uniform', minBindingSize: 16 } }],
    [{ texture: { sampleType: 'float' } }, { texture: { sampleType: 'unfilterable-float' } }],
    [{ sampler: { type: 'non-filtering' } }, { sampler: { type: 'filtering' } }],
  ]) {
    const expected = [{ entries: [] }, { entries: [{ binding: 0, visibility: 1, ...first }] }];
    assert.deepEqual(merge(first, second), expected);
    assert.deepEqual(merge(second, first), expected);
  }
  assert.throws(() => merge({ sampler: { type: 'filtering' } }, { sampler: { type: 'comparison' } }), /disagree/);
  assert.throws(() => merge({ sampler: { type: 'filtering' } }, { texture: { sampleType: 'float' } }), /disagree/);
});
