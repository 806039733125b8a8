// Has others check what we write. WGSL must pass Dawn without a warning, and naga; SPIR-V must pass SPIRV-Tools.
// usage: node test/validate.mjs [--dawn-only] [FILE_OR_FOLDER...], by default test/golden, test/run and test/shaders
import { readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { parseArgs } from 'node:util';

import { ROOT } from './harness/environment.mjs';
import { compile, expectRefusal, findShaders, headerLines, optionsOf, translate, withoutTarget } from './harness/shaders.mjs';
import { Tally } from './harness/tally.mjs';
import { askDawn, askNaga, nagaCanBe } from './harness/validators.mjs';

const { values: flags, positionals } = parseArgs({ allowPositionals: true, options: { 'dawn-only': { type: 'boolean' } } });
const roots = positionals.length > 0 ? positionals : ['golden', 'run', 'shaders'].map((name) => join(ROOT, 'test', name));
const tally = new Tally();
const modules = [];

// Where the target has what naga lacks, naga is asked about the translation for no target.
function addModule(name, input, options) {
  const code = String(translate(input, options));
  modules.push({ name, code, codeForNaga: nagaCanBe(options) ? code : String(translate(input, withoutTarget(options))) });
}

function addShader(path, name) {
  const source = readFileSync(path, 'utf8');
  // A golden file answers for the formats that it shows, and any other shader for both.
  const isGolden = /^; --- /m.test(source);
  const shows = (format) => !isGolden || source.includes(`\n; --- ${format}\n`);
  const options = isGolden ? optionsOf(source) : ['--allow=all', ...optionsOf(source)];
  const input = compile(path);
  if (shows('wgsl')) {
    addModule(name, input, [...options, '--format=wgsl']);
    // Dawn runs the others minified, in test/run.mjs and in the differential runner.
    if (isGolden) addModule(`${name} (minified)`, input, [...options, '--format=wgsl', '--minify']);
  }
  if (shows('spvasm')) {
    const [refusal] = headerLines(source, 'refused-as-spirv');
    if (refusal) expectRefusal(input, [...options, '--format=spirv'], refusal);
    else translate(input, [...options, '--format=spirv', '--validate']);
    tally.record(name, '');
  }
}

for (const path of roots.flatMap(findShaders).filter((each) => !basename(each).startsWith('fail_'))) {
  const name = relative('.', path);
  try {
    addShader(path, name);
  } catch (error) {
    tally.record(name, error.message);
  }
}
const dawn = askDawn(modules.map(({ code }) => code));
const naga = flags['dawn-only'] ? [] : askNaga(modules.map(({ codeForNaga }) => codeForNaga));
modules.forEach(({ name }, index) => tally.record(name, dawn[index] || naga[index]));
tally.finish('validate');
