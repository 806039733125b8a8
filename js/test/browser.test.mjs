// The web page and the drawing example, as a user meets them in a browser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { load } from 'tincture';

import { ROOT } from '../../test/harness/environment.mjs';
import { compile, translate as translateNatively } from '../../test/harness/shaders.mjs';
import { SITE, moduleAt, screenshot, settled, visit } from './browser.mjs';

/** @import { Page } from './browser.mjs' */

const tincture = await load();
const scratch = mkdtempSync(join(tmpdir(), 'tincture-'));
after(() => rmSync(scratch, { recursive: true }));
const [vertex, fragment, histogram] = ['cube/cube.vert', 'cube/cube.frag', 'examples/histogram.comp'].map(moduleAt);

/** @param {string} name */
function shader(name) {
  const path = join(ROOT, 'js/test/shaders', name);
  return name.endsWith('.spvasm') ? execFileSync('spirv-as', [path, '-o', '-']) : compile(path);
}

/** Writes a file, and gives its path. @param {string} name @param {Uint8Array} bytes */
function saved(name, bytes) {
  writeFileSync(join(scratch, name), bytes);
  return join(scratch, name);
}

/** @param {Page} page @param {string} name @param {Uint8Array} bytes */
async function choose(page, name, bytes) {
  await settled(page);
  await page.setInputFiles('#file', saved(name, bytes));
  await settled(page, name);
}

/** A drag from the desktop, which alone can carry a folder. @param {Page} page @param {string[]} files */
async function drop(page, ...files) {
  await settled(page);
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, x: 200, y: 20, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

/** @param {Page} page */
async function shownWgsl(page) {
  await settled(page);
  assert.ok(await page.isVisible('#wgsl'), await page.textContent('#diagnostics'));
  return page.textContent('#wgsl');
}

/** @param {Page} page @param {string} link */
async function download(page, link) {
  await settled(page);
  const [file] = await Promise.all([page.waitForEvent('download'), page.click(link)]);
  return readFileSync(await file.path(), 'utf8');
}

/** @param {Page} page @param {string} name */
async function press(page, name) {
  await settled(page);
  await page.getByRole('button', { name, exact: true }).first().click();
  await settled(page);
}

test('the page shows WGSL and bindings, follows the options, and saves the bytes that the command writes', () => visit('', {}, async (page) => {
  const bindings = () => page.locator('#bindings td:nth-child(2)').allTextContents();
  assert.equal(await shownWgsl(page), tincture.translate(fragment).text);
  assert.ok((await page.locator('#wgsl .attribute').allTextContents()).includes('@fragment'));
  assert.deepEqual(await bindings(), ['0', '999', '0', '500']);
  await screenshot(page, 'page');

  await page.selectOption('[name=sampler-scheme]', 'texture-first');
  await page.check('[name=minify]');
  const flags = ['--sampler-scheme=texture-first', '--minify'];
  assert.equal(await download(page, '#save-wgsl'), String(translateNatively(fragment, flags)));
  assert.equal(await download(page, '#save-reflection'), String(translateNatively(fragment, [...flags, '-f', 'none', '--reflect', '-'])));
  assert.deepEqual(await bindings(), ['0', '999', '0', '1']);

  await page.fill('[name=remap]', 'nonsense');
  await settled(page, 'not translated');
  assert.match(await page.textContent('#diagnostics'), /option 'remap' takes/);
  assert.ok(await page.isHidden('#wgsl') && await page.isHidden('#save-wgsl'));
}));

test('every example translates once approximations are allowed', () => visit('', { colorScheme: 'dark' }, async (page) => {
  await settled(page);
  await page.selectOption('#example', 'examples/particles.vert');
  await settled(page, 'not translated');
  await page.check('[name=allow]');
  await page.waitForSelector('#diagnostics .warning');
  for (const paths of await page.$$eval('#example :not([hidden])', (options) => options.map(({ value }) => value))) {
    await page.selectOption('#example', paths);
    await settled(page, `${paths.split('/').pop()}.spv: ${Buffer.concat(paths.split(' ').map(moduleAt)).length} bytes translated`);
  }
}));

test('a file that is compiled again and chosen again gives the new output', () => visit('', {}, async (page) => {
  await choose(page, 'a.spv', fragment);
  await page.fill('[name=remap]', '0:0=2:7');
  // A browser reports no change if the same file is still chosen.
  assert.equal(await page.inputValue('#file'), '');
  await choose(page, 'a.spv', vertex);
  assert.equal(await shownWgsl(page), tincture.translate(vertex, { remap: '0:0=2:7' }).text);

  await page.setInputFiles('#file', join(SITE, 'cube/cube.frag'));
  await settled(page, 'cube.frag: not translated');
  assert.match(await page.textContent('#diagnostics'), /GLSL/);
}));

test('options left from one module do not break the next', () => visit('', {}, async (page) => {
  for (const next of ['second.spv', 'first.spv']) {
    await choose(page, 'first.spv', histogram);
    await page.fill('[name=overrides]', 'exposure=2');
    await choose(page, next, fragment);
    assert.equal(await shownWgsl(page), tincture.translate(fragment).text);
    assert.equal(await page.inputValue('[name=overrides]'), '');
  }
}));

test('a refused entry point leaves the others within reach', () => visit('', {}, async (page) => {
  await choose(page, 'two.spv', shader('one_refused.spvasm'));
  await settled(page, 'not translated');
  assert.deepEqual(await page.locator('[name=entry-point] option').allTextContents(), ['All', 'points', 'plain']);
  await page.selectOption('[name=entry-point]', 'plain');
  assert.match(await shownWgsl(page), /fn plain/);
}));

test('each suggestion is a button that applies it', () => visit('', {}, async (page) => {
  const spirv = shader('needs_options.frag');
  await choose(page, 'needs.spv', spirv);
  await press(page, '--allow point-coord');
  await screenshot(page, 'suggestions');
  await page.getByLabel('--array-length textures= N').fill('3');
  await press(page, '--array-length textures=');
  assert.equal(await shownWgsl(page), tincture.translate(spirv, { allow: 'point-coord', arrayLength: { textures: 3 } }).text);
  assert.ok(!await page.isChecked('[name=allow]'));

  await page.fill('[name=flags]', '--allow point-cord --array-length textures=2');
  await press(page, 'Use point-coord');
  assert.match(await shownWgsl(page), /textures_1/);
}));

test('the fields take the names that the page shows', () => visit('', {}, async (page) => {
  const named = shader('awkward_names.frag');
  await choose(page, 'names.spv', named);
  assert.deepEqual(await page.locator('#bindings td:nth-child(3)').allTextContents(), ['albedo', 'target_', 'albedo_sampler']);
  await page.fill('[name=remap]', 'target_=1:4, albedo_sampler=2:5');
  assert.match(await shownWgsl(page), /@group\(1\) @binding\(4\) var<uniform> target_/);
  assert.match(await shownWgsl(page), /@group\(2\) @binding\(5\) var albedo_sampler/);
  assert.equal(await page.textContent('#diagnostics'), '');

  await choose(page, 'stripped.spv', execFileSync('spirv-opt', ['--strip-debug', saved('named.spv', named), '-o', '-']));
  const [, name] = /override (\w+)/.exec(await shownWgsl(page));
  await page.fill('[name=overrides]', `${name}=2.5`);
  assert.match(await shownWgsl(page), /2\.5/);
}));

test('after Back, the controls and the output agree', () => visit('', {}, async (page) => {
  await settled(page);
  await page.selectOption('#example', 'examples/histogram.comp');
  await page.check('[name=minify]');
  await page.click('header a');
  await page.waitForURL(/cube/);
  await page.goBack();
  const wgsl = await shownWgsl(page);
  assert.equal(wgsl, tincture.translate(moduleAt(await page.inputValue('#example')), { minify: await page.isChecked('[name=minify]') }).text);

  // As a browser does that keeps the page and resets its forms.
  await page.check('[name=minify]');
  await settled(page);
  await page.evaluate(() => {
    dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));
    for (const form of document.forms) form.reset();
    return new Promise((resolve) => setTimeout(resolve));
  });
  assert.equal(await shownWgsl(page), tincture.translate(moduleAt(await page.inputValue('#example'))).text);
}));

test('in a narrow window the result is in sight', () => visit('', { viewport: { width: 380, height: 640 } }, async (page) => {
  await drop(page, saved('<b>dropped.spv', histogram));
  await settled(page, '<b>dropped.spv');
  assert.equal(await shownWgsl(page), tincture.translate(histogram).text);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
  await screenshot(page, 'narrow');
  assert.ok((await page.locator('#wgsl').boundingBox()).y < 440);
  await page.click('summary');
  assert.ok((await page.locator('#wgsl').boundingBox()).y < 620);
}));

test('a large module is translated in a worker, with a sign of work, and only the last key counts', () => visit('', {}, async (page) => {
  const spirv = shader('large.comp');
  await choose(page, 'large.spv', spirv);
  assert.ok(await page.isVisible('#shortened'));
  // The worker never ends this one, so the page could not go on if it waited.
  await page.workers()[0].evaluate(() => {
    self.onmessage = () => { for (;;); };
  });
  await page.fill('[name=remap]', '0:0=1:1');
  await page.locator('#results[aria-busy=true] #status', { hasText: 'translating…' }).waitFor();
  assert.ok(await page.isHidden('#save-wgsl'));
  await page.locator('[name=remap]').pressSequentially('23');
  assert.equal(await download(page, '#save-wgsl'), tincture.translate(spirv, { remap: '0:0=1:123' }).text);
}));

test('two files are linked as a pair; a folder and three files get a message', () => visit('', {}, async (page) => {
  const pair = [saved('lit.frag.spv', fragment), saved('lit.vert.spv', vertex)];
  await drop(page, ...pair);
  await settled(page, /lit.frag.spv \+ lit.vert.spv: .* linked/);
  assert.equal(await shownWgsl(page), tincture.link(fragment, vertex).text);
  for (const [files, status, message] of [
    [[SITE], 'site', /That is a folder/],
    [[...pair, saved('c.spv', histogram)], '3 files', /one module, or a vertex and a fragment shader/],
    [[pair[0], saved('d.spv', fragment)], 'd.spv', /one fragment shader, and there are two/],
  ]) {
    await drop(page, ...files);
    await settled(page, `${status}: not translated`);
    assert.match(await page.textContent('#diagnostics'), message);
  }
}));

test("the target can be this browser's device, which makes the pipeline", () => visit('', {}, async (page) => {
  const verdict = () => settled(page).then(() => page.textContent('#device'));
  await settled(page);
  await page.selectOption('[name=target]', 'device');
  assert.match(await verdict(), /module was compiled on this device/);
  for (const example of ['examples/histogram.comp', 'cube/cube.vert', 'cube/cube.vert cube/cube.frag']) {
    await page.selectOption('#example', example);
    assert.equal(await verdict(), 'The pipeline was created on this device.', example);
  }
  await screenshot(page, 'device');
  await page.fill('[name=flags]', '--target-limits maxBindingsPerBindGroup=100000 --remap scene=0:99999');
  assert.match(await verdict(), /^No pipeline was created on this device: the device refused/);
}));

test('a browser without WebGPU says so', () => visit('', {
  prepare: (page) => page.addInitScript(() => delete Navigator.prototype.gpu),
}, async (page) => {
  await settled(page);
  await page.selectOption('[name=target]', 'device');
  await settled(page, 'not translated');
  assert.match(await page.textContent('#diagnostics'), /no WebGPU/);
}));

test('a failed download gets a message, and can be tried again', async () => {
  const notWasm = (route) => route.fulfill({ contentType: 'text/html', body: '<html>Sign in</html>' });
  for (const [pattern, handler, message] of [
    ['**/tincture.wasm', (route) => route.abort(), /cannot load Tincture's WebAssembly from http.*tincture.wasm/],
    ['**/tincture.wasm', notWasm, /cannot load Tincture's WebAssembly/],
    ['**/worker.js', (route) => route.abort(), /worker could not be loaded/],
  ]) {
    await visit('', { prepare: (page) => page.route(pattern, handler) }, async (page) => {
      await settled(page, 'not translated');
      assert.match(await page.textContent('#diagnostics'), message);
      await page.unroute(pattern);
      await press(page, 'Try again');
      assert.equal(await shownWgsl(page), tincture.translate(fragment).text);
    });
  }
  await visit('', { prepare: (page) => page.route('**/views.js', (route) => route.abort()) }, (page) => settled(page, 'could not load'));
});

test("the cube's address works without its last slash, on a server that redirects and on one that does not", async () => {
  const inPlace = (page) => page.route('**/cube', (route) => route.fulfill({ path: join(SITE, 'cube/index.html') }));
  for (const settings of [{}, { prepare: inPlace }]) {
    await visit('cube', settings, (page) => page.locator('#status', { hasText: 'Drawn with' }).waitFor());
  }
});

// Runs in the page, which can decode a PNG.
async function colorsAt({ png, points }) {
  const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
  context.drawImage(image, 0, 0);
  return points.map(([x, y]) => [...context.getImageData(x, y, 1, 1).data.subarray(0, 3)]);
}

test('the example draws a lit, textured cube the right way up', () => visit('cube/', {}, async (page) => {
  await page.locator('#status', { hasText: /^(?!Loading)/ }).waitFor();
  assert.equal(await page.textContent('#status'), 'Drawn with 4 bindings in 2 groups.');
  // The corner; the stem of the letter on the top, right and left faces; beside the stem on the right face.
  const points = [[5, 5], [370, 138], [432, 315], [260, 295], [390, 350]];
  const look = async () => page.evaluate(colorsAt, { png: [...await page.locator('canvas').screenshot()], points });
  // The page is white until the compositor has the frame.
  for (let tries = 0; tries < 50 && (await look())[0][0] === 255; tries++) await page.waitForTimeout(100);
  await screenshot(page, 'cube');
  const [corner, top, right, left, tile] = await look();
  assert.deepEqual(corner, [15, 18, 23]);
  for (const [red, , blue] of [top, right, left]) assert.ok(red > 1.5 * blue, 'the letter is yellow');
  assert.ok(tile[2] > 1.3 * tile[0], 'the tiles are violet');
  assert.ok(top[0] > right[0] && right[0] > 2 * left[0], 'the light comes from above and the right');
}));
