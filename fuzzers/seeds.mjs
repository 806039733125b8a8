// Makes the fuzzers' first inputs from the test shaders: FOLDER/binary for the SPIR-V fuzzers and FOLDER/text.
// usage: node fuzzers/seeds.mjs FOLDER
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import process from 'node:process';

import { ROOT } from '../test/harness/environment.mjs';
import { compile, findShaders, optionsOf } from '../test/harness/shaders.mjs';

const MAX_BYTES = 24576;
const MAX_TEXT_BYTES = 4096;
// Each shader is a seed under its own options, and once more under one of these as well.
const VARIANTS = [
  ['target=core', 'link', 'heaps=2'],
  ['interface=native', 'trust-addresses=true', 'target=compat', 'workaround=all'],
  ['target=compat', 'link', 'minify=true', 'spirv-version=1.4'],
];
const [folder] = process.argv.slice(2);

function save(kind, name, bytes) {
  mkdirSync(join(folder, kind), { recursive: true });
  if (bytes.length > 0 && bytes.length <= (kind === 'text' ? MAX_TEXT_BYTES : MAX_BYTES)) {
    writeFileSync(join(folder, kind, name), bytes);
  }
}

function assemble(source) {
  const [, version = '1.3'] = /^; Version: (1\.\d)/m.exec(source) ?? [];
  const flags = ['--preserve-numeric-ids', '--target-env', `spv${version}`, '-o', '-', '-'];
  const { stdout, error } = spawnSync('spirv-as', flags, { input: source });
  if (error) throw error;
  return stdout;
}

function asHexArray(binary) {
  const words = Array.from({ length: binary.length / 4 }, (_, i) => binary.readUInt32LE(4 * i));
  return `const uint32_t shader[] = {\n${words.map((word) => `0x${word.toString(16).padStart(8, '0')}`).join(',')}\n};\n`;
}

function load(path) {
  const [source] = readFileSync(path, 'utf8').split('\n; --- ');
  return { source, binary: path.endsWith('.spvasm') ? assemble(source) : compile(path) };
}

/** The source's flags as lines of `option=value`. */
function optionLines(source) {
  const flags = [...optionsOf(source), ...optionsOf(source, 'link-options')].join(' ').split(/(?:^| )--/).slice(1);
  return flags.map((flag) => (/^[\w-]+$/.test(flag) ? `${flag}=true` : flag.replace(/[ =]/, '=')));
}

for (const kind of ['binary', 'text']) rmSync(join(folder, kind), { recursive: true, force: true });
for (const path of findShaders(join(ROOT, 'test'))) {
  const name = relative(ROOT, path).replaceAll('/', '-');
  const { source, binary } = load(path);
  const own = optionLines(source);
  const partner = path.replace(/\.vert$/, '.frag');
  const modules = partner !== path && existsSync(partner) ? [binary, load(partner).binary] : [binary];
  // In the form of input.h.
  const seed = (lines) => Buffer.concat([Buffer.from(['allow=all', 'reflect=true', ...lines, ''].join('\n')), ...modules]);
  // By its name, so that a new test changes no other seed.
  const lot = createHash('sha1').update(name).digest().readUInt32LE();
  save('binary', `${name}.in`, seed(own));
  for (const [index, variant] of VARIANTS.entries()) {
    if (modules.length > 1 || index === lot % VARIANTS.length) save('binary', `${name}.${index}.in`, seed([...variant, ...own]));
  }
  save('text', `${name}.options`, own.join('\n'));
  if (lot % 8 !== 0) continue;
  save('text', name, source);
  save('text', `${name}.h`, asHexArray(binary));
  save('text', `${name}.spv`, Buffer.from(binary).swap32());
}
