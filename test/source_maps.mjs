// Reads the command's source maps with a library that we did not write, and follows Dawn's messages through them.
// usage: node test/source_maps.mjs
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';
import { fileURLToPath, pathToFileURL } from 'node:url';

import { TraceMap, originalPositionFor, sourceContentFor } from '@jridgewell/trace-mapping';
import { create } from 'webgpu';

import { ROOT, TINT } from './harness/environment.mjs';
import { Tally } from './harness/tally.mjs';

const folder = mkdtempSync(join(tmpdir(), 'tincture-'));
cpSync(join(ROOT, 'test/source_maps'), folder, { recursive: true });
process.chdir(folder);
const read = (path) => readFileSync(path, 'utf8');

function run(program, args, status = 0) {
  const outcome = spawnSync(program, args, { encoding: 'utf8' });
  assert.equal(outcome.status, status, outcome.error ?? outcome.stdout + outcome.stderr);
  return outcome;
}

function compile(source, flag = '-g') {
  run('glslangValidator', ['-V', ...flag ? [flag] : [], source, '-o', `${source}${flag}.spv`]);
  return `${source}${flag}.spv`;
}

function translate(...args) {
  const { stdout, stderr } = run(TINT, [...args, '--source-map', 'out.map']);
  return { code: stdout, map: new TraceMap(read('out.map')), json: JSON.parse(read('out.map')), stderr };
}

// Where the first match of a pattern leads.
function placeOf({ code, map }, pattern) {
  const index = code.search(pattern);
  assert.ok(index >= 0, `${pattern} is not in:\n${code}`);
  const lines = code.slice(0, index).split('\n');
  return originalPositionFor(map, { line: lines.length, column: lines.at(-1).length });
}

function expectLines(output, expected) {
  const shown = ({ source, line }) => source && `${source.replace(/^\.\//, '')}:${line}`;
  const found = expected.map(([pattern]) => [pattern, shown(placeOf(output, pattern))]);
  assert.deepEqual(found, expected);
}

const SHADE = [
  [/tanh\(/, 'curve.glsl:2'], [/@fragment/, 'shade.frag:8'], [/for ?\(/, 'shade.frag:10'], [/\+\+/, 'shade.frag:10'],
  [/\+=/, 'shade.frag:11'], [/sin\(/, 'shade.frag:11'], [/1\.5/, 'shade.frag:12'], [/textureSample\(/, 'shade.frag:13'],
  [/(?<=else )if/, 'shade.frag:14'], [/floor\(/, 'shade.frag:17'], [/exp2\(/, 'shade.frag:18'], [/diagnostic/, null],
  [/\}\s*$/, null],
];

// A compute shader that stores to a variable with a long name, at a place in a file with this name and text.
function assemble({ name = 'a.hlsl', text, line = 1, column = 0, before = '' }) {
  const quoted = (string) => `"${string.replace(/["\\]/g, '\\$&')}"`;
  const [first, ...continued] = [text ?? []].flat();
  writeFileSync('made.spvasm', `OpCapability Shader
    %glsl = OpExtInstImport "GLSL.std.450"
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    %file = OpString ${quoted(name)}
    ${first ? `OpSource HLSL 600 %file ${quoted(first)}` : ''}
    ${continued.map((piece) => `OpSourceContinued ${quoted(piece)}`).join('\n')}
    OpName %cell "größe_变量"
    %void = OpTypeVoid
    %function = OpTypeFunction %void
    %float = OpTypeFloat 32
    %bool = OpTypeBool
    %one = OpConstant %float 1.5
    %two = OpConstant %float 2.5
    %pointer = OpTypePointer Workgroup %float
    %cell = OpVariable %pointer Workgroup
    %main = OpFunction %void None %function
    %entry = OpLabel
    OpLine %file 7 0
    %old = OpLoad %float %cell
    OpLine %file ${line} ${column}
    %new = OpExtInst %float %glsl Sqrt %old
    OpLine %file 8 0
    OpStore %cell %new
    ${before}
    %again = OpLoad %float %cell
    %last = OpExtInst %float %glsl Cos %again
    OpStore %cell %last
    OpReturn
    OpFunctionEnd`);
  return 'made.spvasm';
}

const checks = {};
for (const debug of ['-g', '-gV', '-gVS']) {
  for (const flags of [[], ['--minify']]) {
    checks[`lines of glslang ${[debug, ...flags].join(' ')}`] = () => {
      const input = compile('shade.frag', debug);
      const output = translate(input, ...flags);
      expectLines(output, SHADE);
      assert.equal(output.stderr, '');
      assert.equal(output.code, run(TINT, [input, ...flags]).stdout);
      for (const source of output.json.sources) {
        assert.equal(sourceContentFor(output.map, source), debug === '-gV' ? null : read(source));
      }
    };
  }
}

for (const flags of [[], ['--minify']]) {
  checks[`a message of Dawn leads to the user's line ${flags}`] = async () => {
    const { code, map } = translate(compile('shade.frag'), ...flags);
    // Without its directive the sampling in a branch is an error. No other text moves.
    const strict = code.replace(/diagnostic\(off.*?;/, (directive) => ' '.repeat(directive.length));
    // On the global object: Dawn crashes if its instance is collected.
    globalThis.dawn ??= create(['backend=null']);
    const device = await (await globalThis.dawn.requestAdapter()).requestDevice();
    device.pushErrorScope('validation');
    const { messages } = await device.createShaderModule({ code: strict }).getCompilationInfo();
    await device.popErrorScope();
    const [error, note] = [...messages].map(({ lineNum, linePos }) => {
      const { source, line } = originalPositionFor(map, { line: lineNum, column: linePos - 1 });
      return source && sourceContentFor(map, source).split('\n')[line - 1];
    });
    assert.match(error, /color = level \* texture\(albedo, uv\);/);
    assert.match(note, /if \(level > 1\.5\)/);
  };

  checks[`a link has the lines of both inputs ${flags}`] = () => {
    const pair = [compile('shade.frag', '-gVS'), compile('shade.vert')];
    for (const inputs of [pair, [...pair].reverse()]) {
      expectLines(translate('--link', ...inputs, ...flags), [...SHADE, [/fract\(/, 'shade.vert:6'], [/ceil\(/, 'shade.vert:7']]);
    }
  };
}

Object.assign(checks, {
  'code that replaces an instruction has its line'() {
    expectLines(translate(compile('shade.frag')), [[/(?<!fn )is_nan\w*\(/, 'shade.frag:14'], [/(?<!fn )inverse\w*\(/, 'shade.frag:15']]);
    const output = translate(compile('lowered.comp'));
    expectLines(output, [[/tile\[i\] =/, 'lowered.comp:13'], [/workgroupBarrier/, 'lowered.comp:14'],
      [/textureSampleLevel\(layers_1/, 'lowered.comp:40'], [/atomicMax/, 'lowered.comp:41']]);
    assert.match(output.json.sourcesContent[0].split('\n')[40], /atomicMax/);
  },

  'the store for a phi has the line of its branch'() {
    const before = `OpBranch %head
      %head = OpLabel
      %test = OpFOrdLessThan %bool %old %new
      OpSelectionMerge %merge None
      OpBranchConditional %test %left %right
      %left = OpLabel
      OpStore %cell %old
      OpLine %file 21 0
      OpBranch %merge
      %right = OpLabel
      OpStore %cell %new
      OpLine %file 22 0
      OpBranch %merge
      %merge = OpLabel
      %chosen = OpPhi %float %one %left %two %right
      OpStore %cell %chosen`;
    expectLines(translate(assemble({ before })), [[/\w+ = 1\.5/, 'a.hlsl:21'], [/\w+ = 2\.5/, 'a.hlsl:22']]);
  },

  'columns count UTF-16 units on both sides'() {
    const text = ['// first\r\n/* é😀 */ ', `sqrt(x);\r\n${'more\r\n'.repeat(6)}`];
    const output = translate(assemble({ text, line: 2, column: Buffer.byteLength('/* é😀 */ s') }));
    assert.match(output.code, /größe_变量 = sqrt/);
    assert.deepEqual(placeOf(output, /sqrt/), { source: 'a.hlsl', line: 2, column: '/* é😀 */ '.length, name: null });
    expectLines(output, [[/ sqrt/, 'a.hlsl:8'], [/(?<=sqrt\()/, 'a.hlsl:7'], [/(?<=sqrt\(.*)\)/, 'a.hlsl:2']]);
    assert.deepEqual(output.json.sourcesContent, [text.join('')]);
  },

  'code after OpNoLine leads nowhere, also when minified'() {
    for (const flags of [[], ['--minify']]) {
      expectLines(translate(assemble({ before: 'OpNoLine' }), ...flags), [[/sqrt/, 'a.hlsl:1'], [/cos\(/, null]]);
    }
  },

  'preprocessed text is put back at the lines of its file'() {
    const text = '#line 1 "src\\\\a.hlsl"\none\n#line 1 "b.hlsli"\nother\nother\n#line 4 "src\\\\a.hlsl"\nfour\n\n\nseven\neight\n';
    const lines = translate(assemble({ name: 'src\\a.hlsl', text })).json.sourcesContent[0].split('\n');
    assert.deepEqual([lines[0], lines[3], lines.includes('other')], ['one', 'four', false]);
  },

  'the text is right or absent, whatever #line does'() {
    const head = '#version 450\nlayout(location = 0) out float o;\n';
    const main = 'void main() {\n  o = sin(o);\n}\n';
    const quoted = (text, debug) => {
      writeFileSync('lines.frag', text);
      const output = translate(compile('lines.frag', debug));
      return output.json.sourcesContent[0]?.split('\n')[placeOf(output, /sin\(/).line - 1].trim() ?? null;
    };
    const clear = ['#if 0\n#ifdef A\n#endif\n#line 1\n#endif\n', '/*\n#line 2\n*/\n', '// \\\n#line 1\n', '// /*\n#line 20\n',
      ' # line 200 // "a"\n', '#\tline /* 1 */ 30 2\r\n', '\n\n#line 3\n', '#ifdef A\n#endif\n#line 50\n'];
    const doubtful = ['#line 1\n', '#ifdef A\n#line 2\n#endif\n', '#if 0\n#else\n#line 20\n#endif\n', '#define N 9\n#line N\n',
      '#line 20 + 1\n', '#line 1000000\n'];
    for (const debug of ['-g', '-gVS']) {
      for (const middle of clear) assert.equal(quoted(head + middle + main, debug), 'o = sin(o);', middle);
      for (const middle of doubtful) assert.equal(quoted(head + middle + main, debug), null, middle);
    }
    assert.equal(quoted(`#version 150\nout float o;\n#line 20\n${main}`.replace('out', '#extension GL_ARB_separate_shader_objects : enable\nlayout(location = 0) out')), 'o = sin(o);');
    for (const text of ['too\nshort\n', 'a gap\n#line 8\neight\n']) {
      assert.deepEqual(translate(assemble({ text })).json.sourcesContent, [null]);
    }
  },

  'names stay text, and numbers stay in range'() {
    const name = '*/ "quoted" \\ \n@compute \u2028\t.glsl';
    const output = translate(assemble({ name, text: '#line 4000000000\nfar\n', line: 2 ** 32 - 1, column: 2 ** 32 - 1 }));
    assert.deepEqual(output.json.sources, [name]);
    assert.equal(placeOf(output, /sqrt/).line, 8);
    assert.doesNotMatch(output.code, /quoted/);
    const large = assemble({ text: 'x\n'.repeat(1500) });
    assert.match(run(TINT, [large, '--source-map', 'out.map', '--limit', 'max_output_bytes=2000'], 1).stderr, /size of the source map/);
  },

  'the WGSL names its map, and both can be written again'() {
    const map = 'a map\n#1 é.map';
    for (let round = 0; round < 2; round++) run(TINT, [compile('shade.frag'), '-o', 'shade.wgsl', '--source-map', map]);
    const [, address] = read('shade.wgsl').match(/\}\n\/\/# sourceMappingURL=(\S+)\n$/);
    assert.equal(fileURLToPath(new URL(address, pathToFileURL('shade.wgsl'))), join(process.cwd(), map));
    assert.match(run(TINT, [compile('shade.frag'), '--source-map', 'shade.vert'], 1).stderr, /is in the way/);
    assert.match(run(TINT, [compile('shade.frag'), '-o', 'same', '--source-map', 'same'], 1).stderr, /same place/);
  },

  'a batch writes a map for each output'() {
    run(TINT, [compile('shade.frag'), compile('shade.vert'), '--output-dir', 'wgsl', '--source-map', 'maps']);
    const code = read('wgsl/shade.vert-g.wgsl');
    assert.match(code, /sourceMappingURL=\.\.\/maps\/shade\.vert-g\.wgsl\.map\n$/);
    expectLines({ code, map: new TraceMap(read('maps/shade.vert-g.wgsl.map')) }, [[/ceil\(/, '../shade.vert:7']]);
    assert.ok(existsSync('maps/shade.frag-g.wgsl.map'));
  },

  'sources lead to the files from the folder of the map'() {
    const sources = (path) => JSON.parse(read(path)).sources;
    const input = compile('shade.frag', '-gVS');
    mkdirSync('build/deep', { recursive: true });
    for (let round = 0; round < 2; round++) run(TINT, [input, '--source-map', 'build/deep/a.map']);
    assert.deepEqual(sources('build/deep/a.map').sort(), ['../../curve.glsl', '../../shade.frag']);
    const { json } = translate(input);
    assert.deepEqual({ ...JSON.parse(read('build/deep/a.map')), sources: json.sources }, json);
    run(TINT, [input, '--output-dir', 'build', '--source-map', 'build']);
    assert.deepEqual(sources('build/shade.frag-gVS.wgsl.map').sort(), ['../curve.glsl', '../shade.frag']);
    assert.deepEqual(JSON.parse(run(TINT, [input, '-o', 'a.wgsl', '--source-map', '-']).stdout), json);
    for (const [name, expected = name] of [['build/é.hlsl', 'é.hlsl'], ['/src/a.hlsl'], ['C:\\src\\a.hlsl'], ['<stdin>']]) {
      run(TINT, [assemble({ name }), '--source-map', 'build/a.map']);
      assert.deepEqual(sources('build/a.map'), [expected]);
    }
    // The way from the temporary folder to this one leads through the root.
    const made = join(folder, assemble({}));
    assert.equal(spawnSync(TINT, [made, '--source-map', join(folder, 'far.map')], { cwd: '/usr/bin' }).status, 0);
    assert.deepEqual(sources('far.map'), ['a.hlsl']);
  },

  'it says why there is no map'() {
    const bare = translate(compile('shade.vert', ''));
    assert.match(bare.stderr, /the module has no line information[^]*glslang -g/);
    assert.deepEqual(bare.json.sources, []);
    assert.match(translate('--link', compile('shade.frag'), compile('shade.vert', '')).stderr, /the second input has no line/);
    assert.match(run(TINT, [compile('shade.vert'), '-o', 'a.spv', '--source-map', 'out.map'], 1).stderr, /only WGSL/);
  },
});

const tally = new Tally();
for (const [name, check] of Object.entries(checks)) {
  tally.record(name, await Promise.resolve().then(check).then(() => '', (error) => error.message));
}
tally.finish('source_maps');
rmSync(folder, { recursive: true });
process.exit();
