// Checks that the WebAssembly gives the same WGSL, reflection and SPIR-V as the native command, or refuses as it does.
// usage: node js/test/same_bytes.mjs [PATH...]    where a PATH is a .spv file, a GLSL source, or a folder of them
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';
import { isDeepStrictEqual } from 'node:util';

import { load } from 'tincture';

import { ROOT, TINT } from '../../test/harness/environment.mjs';
import { compile } from '../../test/harness/shaders.mjs';

function findModules(path) {
  if (!statSync(path).isDirectory()) return /\.(spv|vert|frag|comp)$/.test(path) ? [path] : [];
  return readdirSync(path).sort().flatMap((name) => findModules(join(path, name)));
}

const tincture = await load();
const scratch = mkdtempSync(join(tmpdir(), 'tincture-'));
const reflectionFile = join(scratch, 'reflection.json');

function isSame(input, format) {
  const flags = ['--allow=all', '-f', format, '--reflect', reflectionFile, '-'];
  const { status, stdout, error } = spawnSync(TINT, flags, { input, maxBuffer: 1 << 28 });
  if (error) throw error;
  const { ok, text, words, reflection } = tincture.translate(input, { allow: 'all', format });
  if (!ok) return status === 1;
  return status === 0 && stdout.equals(Buffer.from(text ?? words.buffer)) &&
    isDeepStrictEqual(reflection, JSON.parse(readFileSync(reflectionFile, 'utf8')));
}

const roots = process.argv.length > 2 ? process.argv.slice(2) : [join(ROOT, 'test/run'), join(ROOT, 'js/web')];
const paths = roots.flatMap(findModules);
const different = paths.filter((path) => {
  const input = path.endsWith('.spv') ? readFileSync(path) : compile(path);
  const formats = ['wgsl', 'spirv'].filter((format) => !isSame(input, format));
  if (formats.length) console.log(`${path}: the ${formats.join(' and ')} differs`);
  return formats.length;
});
rmSync(scratch, { recursive: true });
console.log(`${paths.length - different.length} of ${paths.length} modules give the same bytes`);
process.exitCode = different.length || !paths.length ? 1 : 0;
