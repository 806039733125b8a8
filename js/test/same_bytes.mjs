// Checks that the WebAssembly gives the same WGSL, reflection and SPIR-V as the native command, or refuses as it does.
// usage: node js/test/same_bytes.mjs [PATH...]    where a PATH is a .spv file, a GLSL source, or a folder of them
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';

import { load } from 'tincture';

import { ROOT, TINT } from '../../test/harness/environment.mjs';
import { compile } from '../../test/harness/shaders.mjs';

const EXTENSIONS = { wgsl: 'wgsl', spirv: 'spv' };

/** @param {string} path @returns {string[]} */
function findModules(path) {
  if (!statSync(path).isDirectory()) return /\.(spv|vert|frag|comp)$/.test(path) ? [path] : [];
  return readdirSync(path).sort().flatMap((name) => findModules(join(path, name)));
}

const roots = process.argv.length > 2 ? process.argv.slice(2) : [join(ROOT, 'test/run'), join(ROOT, 'js/web')];
const paths = roots.flatMap(findModules);
const inputs = paths.map((path) => (path.endsWith('.spv') ? readFileSync(path) : compile(path)));

// One batch for each format: a process for each module would take longer than all the translations.
const scratch = mkdtempSync(join(tmpdir(), 'tincture-'));
mkdirSync(join(scratch, 'in'));
inputs.forEach((input, index) => writeFileSync(join(scratch, 'in', `${index}.spv`), input));
for (const format of Object.keys(EXTENSIONS)) {
  const flags = ['in', '--allow=all', '-f', format, '--output-dir', format, '--reflect', format];
  const { status, signal, error } = spawnSync(TINT, flags, { cwd: scratch, stdio: 'ignore' });
  if (status !== 0 && status !== 1) throw error ?? new Error(`the command ended with ${signal ?? status}`);
}

const tincture = await load();

/** @param {number} index @param {'wgsl' | 'spirv'} format */
function isSame(index, format) {
  const native = (/** @type {string} */ extension) => join(scratch, format, `${index}.${extension}`);
  const { ok, text, words, reflectionJson } = tincture.translate(inputs[index], { allow: 'all', format });
  if (!ok || !existsSync(native('json'))) return ok === existsSync(native('json'));
  return readFileSync(native(EXTENSIONS[format])).equals(Buffer.from(text ?? words.buffer)) &&
    readFileSync(native('json'), 'utf8') === reflectionJson;
}

const different = paths.filter((path, index) => {
  const formats = Object.keys(EXTENSIONS).filter((format) => !isSame(index, format));
  if (formats.length) console.log(`${path}: the ${formats.join(' and ')} differs`);
  return formats.length;
});
rmSync(scratch, { recursive: true });
console.log(`${paths.length - different.length} of ${paths.length} modules give the same bytes`);
process.exitCode = different.length || !paths.length ? 1 : 0;
