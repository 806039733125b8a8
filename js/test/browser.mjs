// Headless Chromium on SwiftShader, and a server for the site. Screenshots go to build/screenshots.
// CHROMIUM names a browser other than the one on PATH.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import process from 'node:process';
import { after } from 'node:test';

import { chromium } from 'playwright-core';

import { BUILD } from '../../test/harness/environment.mjs';
import { serve } from '../serve.mjs';

/** @typedef {import('playwright-core').Page} Page */

const onPath = (/** @type {string} */ name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync);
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

export const SITE = join(BUILD, 'site');
export const moduleAt = (/** @type {string} */ path) => readFileSync(join(SITE, `${path}.spv`));
/** @param {Page} page @param {string} name */
export const screenshot = (page, name) => page.screenshot({ path: join(BUILD, 'screenshots', `${name}.png`) });

/** Waits until the page is idle with this status. @param {Page} page @param {string | RegExp} [hasText] */
export const settled = (page, hasText = '') => page.locator('#results[aria-busy=false] #status', { hasText }).waitFor();

/**
 * Fails on any error in the page. A page that is `prepare`d to lose a download may log that.
 * @param {string} path
 * @param {import('playwright-core').BrowserContextOptions & { prepare?: (page: Page) => Promise<unknown> }} settings
 * @param {(page: Page) => Promise<void>} use
 */
export async function visit(path, { prepare, ...settings }, use) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, reducedMotion: 'reduce', ...settings });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && !prepare && errors.push(message.text()));
  try {
    await prepare?.(page);
    await page.goto(url + path);
    await use(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(errors, []);
}
