// Installs the package as its users do, outside the checkout. It takes the last commit, not the files as they stand.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import process from 'node:process';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { ROOT } from '../../test/harness/environment.mjs';
import { compile, translate } from '../../test/harness/shaders.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'tincture-'));
after(() => rmSync(scratch, { recursive: true }));
const spirv = compile(join(ROOT, 'examples/shaders/blur.frag'));
const environment = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(TINCTURE_BUILD|NODE_TEST)/.test(name)));

/** @param {string} cwd @param {string[]} words */
function run(cwd, [program, ...words], settings = {}) {
  const { status, stdout, stderr } = spawnSync(program, words, { cwd, encoding: 'utf8', env: environment, ...settings });
  return { status, stdout, said: stdout + stderr };
}

/** @param {string} cwd @param {string[]} words */
function succeed(cwd, words) {
  const { status, stdout, said } = run(cwd, words);
  assert.equal(status, 0, said);
  return stdout.trim();
}

/** A checkout in which nothing has been built. @param {string} name */
function clone(name) {
  succeed(scratch, ['git', 'clone', '--quiet', '--shared', ROOT, name]);
  return join(scratch, name);
}

/** Translates in a new project that has installed `source`. @param {string} source @param {string[]} flags */
function useInProject(source, ...flags) {
  const project = mkdtempSync(join(scratch, 'project-'));
  writeFileSync(join(project, 'package.json'), '{}');
  writeFileSync(join(project, 'use.mjs'), `import { readFileSync } from 'node:fs';
    import { load } from 'tincture';
    process.stdout.write((await load()).translate(readFileSync(0)).text);`);
  succeed(project, ['npm', 'install', '--no-audit', '--no-fund', ...flags, source]);
  assert.deepEqual(readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.')), ['tincture']);
  return run(project, [process.execPath, 'use.mjs'], { input: spirv });
}

/** @param {string} checkout @param {string[]} flags */
const pack = (checkout, ...flags) => join(checkout, succeed(checkout, ['npm', 'pack', '--silent', ...flags, './js']));

test('an install from a Git URL translates', () => {
  const url = `git+${pathToFileURL(clone('for-git'))}`;
  assert.equal(useInProject(url).said, String(translate(spirv, [])));
});

test('a tarball that is packed with no earlier build translates', () => {
  assert.equal(useInProject(pack(clone('for-pack')), '--offline').said, String(translate(spirv, [])));
});

test('a tarball that is packed with scripts off says so', () => {
  const { status, said } = useInProject(pack(clone('no-scripts'), '--ignore-scripts'), '--offline');
  assert.equal(status, 1);
  assert.match(said, /has no WebAssembly.*scripts turned off/);
});

test('without Emscripten, packing stops and names it', () => {
  const bin = join(scratch, 'bin');
  mkdirSync(bin);
  for (const name of ['node', 'npm', 'sh', 'bash', 'dirname', 'find', 'sort', 'cut', 'sha256sum', 'cmake', 'ninja']) {
    symlinkSync(process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync), join(bin, name));
  }
  const checkout = clone('no-tools');
  const { status, said } = run(checkout, ['npm', 'pack', './js'], { env: { ...environment, PATH: bin, XDG_CACHE_HOME: scratch } });
  assert.notEqual(status, 0);
  assert.match(said, /needs:\n.*- Emscripten 4/);
  assert.doesNotMatch(said, /CMake/);
  assert.deepEqual(readdirSync(checkout).filter((name) => name.endsWith('.tgz')), []);
});
