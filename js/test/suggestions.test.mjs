// How the page reads the flags in a diagnostic's help.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { load } from 'tincture';

import { suggestionsIn } from '../web/suggestions.js';

const { flagSyntax } = await load();
const read = (/** @type {string} */ help) => suggestionsIn(help, flagSyntax)
  .map(({ flag, given, blank, removes }) => `${removes ? 'no ' : ''}${flag} ${given}${blank ? `<${blank}>` : ''}`.trim());

test('whole flags', () => {
  assert.deepEqual(read('--allow=point-size drops the size; or use --flip-y.'), ['allow point-size', 'flip-y true']);
  assert.deepEqual(read('use --push-constants uniform or storage'), ['push-constants uniform', 'push-constants storage']);
  assert.deepEqual(read('say so with --target-limits maxBindGroups=5; or let --link renumber them'), ['target-limits maxBindGroups=5', 'link true']);
  assert.deepEqual(read('or leave out --target, since many devices take more'), ['no target']);
});

test('flags with a blank', () => {
  assert.deepEqual(read('use --array-length 0:1=N, or --texture-layers 0:1'), ['array-length 0:1=<N>', 'texture-layers 0:1']);
  assert.deepEqual(read('give --overrides N=VALUE,7=VALUE'), ['overrides N=<VALUE>', 'overrides 7=<VALUE>']);
  assert.deepEqual(read('move one with --remap NAME=GROUP:BINDING'), ['remap <NAME=GROUP:BINDING>']);
  assert.deepEqual(read('choose another --sampler-offset, or --entry-point'), ['sampler-offset <N>', 'entry-point <NAME>']);
});

test("other programs' flags are no suggestions", () => {
  assert.deepEqual(read('write it with `spirv-dis --no-color`, or a--minify, or --constructor'), []);
});
