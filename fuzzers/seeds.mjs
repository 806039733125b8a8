// Makes the fuzzers' first inputs from the test shaders: FOLDER/binary for the SPIR-V fuzzers and FOLDER/text.
// usage: node fuzzers/seeds.mjs FOLDER
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import process from 'node:process';

import { ROOT } from '../test/harness/environment.mjs';
import { compile, findShaders, optionsOf } from '../test/harness/shaders.mjs';

const MAX_BYTES = 16384;
const MAX_TEXT_BYTES = 4096;
// See checks.h. These bits allow every approximation and ask for reflection.
const OPTIONS_OFFSET = 16;
const LENIENT = 3;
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

findShaders(join(ROOT, 'test')).forEach((path, index) => {
  const name = relative(ROOT, path).replaceAll('/', '-');
  const source = readFileSync(path, 'utf8').split('\n; --- ')[0];
  const binary = path.endsWith('.spvasm') ? assemble(source) : compile(path);
  if (binary.length > OPTIONS_OFFSET) binary.writeUInt32LE(LENIENT, OPTIONS_OFFSET);
  save('binary', `${name}.spv`, binary);
  save('text', `${name}.options`, optionsOf(source).join('=').replace(/=?--/g, '\n'));
  if (index % 8 !== 0) return;
  save('text', name, source);
  save('text', `${name}.h`, asHexArray(binary));
  save('text', `${name}.spv`, Buffer.from(binary).swap32());
});
