// Runs what Vulkan leaves undefined, on a device with robust access turned off, and expects the defined result. Then
// checks that the native interface keeps what Vulkan has.
// usage: node test/hardening.mjs
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';

import { workers } from './hardening/dispatch.mjs';
import { GUARDS, WEBGPU_GUARDS } from './hardening/guards.mjs';
import { NATIVE } from './hardening/native.mjs';
import { Tally } from './harness/tally.mjs';

const INT8 = 39;
const DRIVERS = '/usr/share/vulkan/icd.d';
const tally = new Tally();

async function runAll(checks, kind) {
  for (const [name, check] of Object.entries(checks)) {
    const complaint = await check([`--interface=${kind}`], kind === 'native').then(() => '', (error) => error.message);
    tally.record(`${name} (${kind})`, complaint);
  }
}

await runAll({ ...GUARDS, ...WEBGPU_GUARDS }, 'webgpu');
await runAll(GUARDS, 'native');

// SwiftShader has no numbers but those of 32 bits, and no addresses. The system's lavapipe has.
if ((await workers.vulkan.request({ command: 'info' })).missingCapabilities.includes(INT8)) {
  workers.close();
  process.env.VK_ICD_FILENAMES = join(DRIVERS, readdirSync(DRIVERS).find((name) => name.startsWith('lvp')));
}
await runAll(NATIVE, 'native');
workers.close();
tally.finish('hardening');
