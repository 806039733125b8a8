// The web page and the drawing example, in headless Chromium on SwiftShader. Screenshots go to build/screenshots.
// CHROMIUM names a browser other than the one on PATH.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import process from 'node:process';
import { after, test } from 'node:test';

import { chromium } from 'playwright-core';
import { load } from 'tincture';

import { BUILD } from '../../test/harness/environment.mjs';
import { serve } from '../serve.mjs';

const tincture = await load();
const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath('chromium'),
  args: ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader', '--enable-features=Vulkan',
    '--use-vulkan=swiftshader', '--use-angle=swiftshader', '--disable-quic',
    '--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
});
const { server, url } = await serve(0);
after(async () => {
  await browser.close();
  server.close();
});

const moduleAt = (path) => readFileSync(join(BUILD, 'site', `${path}.spv`));
const screenshot = (target, name) => target.screenshot({ path: join(BUILD, 'screenshots', `${name}.png`) });
const waitForStatus = (page, hasText) => page.locator('#status', { hasText }).waitFor();

async function visit(path, settings, use) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, reducedMotion: 'reduce', ...settings });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(url + path);
  await use(page);
  await page.close();
  assert.deepEqual(errors, []);
}

test('the page shows highlighted WGSL and the bindings, and follows the options', () => visit('', {}, async (page) => {
  const spirv = moduleAt('cube/cube.frag');
  const bindings = () => page.locator('#bindings td:nth-child(2)').allTextContents();
  await waitForStatus(page, 'translated in');
  assert.equal(await page.textContent('#wgsl'), tincture.translate(spirv).text);
  assert.ok((await page.locator('#wgsl .attribute').allTextContents()).includes('@fragment'));
  assert.deepEqual(await bindings(), ['0', '999', '0', '500']);
  await screenshot(page, 'page');

  await page.selectOption('[name=samplerScheme]', 'texture-first');
  await page.check('[name=minify]');
  assert.deepEqual(await bindings(), ['0', '999', '0', '1']);
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save-wgsl')]);
  const expected = tincture.translate(spirv, { samplerScheme: 'texture-first', minify: true }).text;
  assert.equal(readFileSync(await download.path(), 'utf8'), expected);

  await page.fill('[name=remap]', 'nonsense');
  assert.match(await page.textContent('#diagnostics'), /option 'remap' takes/);
  assert.ok(await page.isHidden('#wgsl'));
}));

test('every example translates once approximations are allowed', () => visit('', { colorScheme: 'dark' }, async (page) => {
  await page.selectOption('#example', 'examples/particles.vert');
  await waitForStatus(page, 'not translated');
  assert.match(await page.textContent('#diagnostics .error'), /point.size/i);
  await page.check('[name=allow]');
  await page.waitForSelector('#diagnostics .warning');
  await screenshot(page, 'warning');
  for (const path of await page.$$eval('#example :not([hidden])', (options) => options.map(({ value }) => value))) {
    await page.selectOption('#example', path);
    await waitForStatus(page, `${path.split('/').pop()}.spv: ${moduleAt(path).length} bytes translated`);
  }
}));

test('a file can be dropped or chosen', () => visit('', { viewport: { width: 400, height: 1400 } }, async (page) => {
  const spirv = moduleAt('examples/histogram.comp');
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], '<b>dropped.spv'));
    return transfer;
  }, [...spirv]);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await waitForStatus(page, '<b>dropped.spv');
  assert.equal(await page.textContent('#wgsl'), tincture.translate(spirv).text);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400);
  await screenshot(page, 'narrow');

  await page.setInputFiles('#file', join(BUILD, 'site/cube/cube.frag'));
  await waitForStatus(page, 'cube.frag: not translated');
  assert.match(await page.textContent('#diagnostics'), /GLSL/);
}));

// Runs in the page, which can decode a PNG.
async function colorsAt({ png, points }) {
  const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
  context.drawImage(image, 0, 0);
  return points.map(([x, y]) => [...context.getImageData(x, y, 1, 1).data.subarray(0, 3)]);
}

test('the example draws a lit, textured cube the right way up', () => visit('cube/', {}, async (page) => {
  await waitForStatus(page, /^(?!Loading)/);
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
