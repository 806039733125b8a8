// The README's code is cut from examples that CI runs: a block that follows a link into examples/ is part of that file.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { ROOT } from '../../test/harness/environment.mjs';
import { compile, translate } from '../../test/harness/shaders.mjs';

const read = (/** @type {string} */ path) => readFileSync(join(ROOT, path), 'utf8');
const unindented = (/** @type {string} */ text) => text.replace(/^ +/gm, '');
const blocks = [...read('README.md').matchAll(/\]\((examples\/[^)]+)\)(?:(?!\n\n)[^`])*\n\n```(\w+)\n(.*?)```/gs)];

test('it shows the command and each call', () => {
  assert.deepEqual(blocks.map(([, , language]) => language), ['sh', 'cpp', 'c', 'js', 'wgsl']);
});

for (const [, path, language, code] of blocks) {
  test(`its ${language} comes from ${path}`, () => {
    if (language === 'wgsl') assert.equal(code, String(translate(compile(join(ROOT, path)), [])));
    else assert.ok(unindented(read(path)).includes(unindented(code)), code);
  });
}
