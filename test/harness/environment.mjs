// Where things are. TINCTURE_BUILD names another build folder, and VK_ICD_FILENAMES another Vulkan driver.
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import process from 'node:process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BUILD = resolve(process.env.TINCTURE_BUILD ?? join(ROOT, 'build'));
export const TINT = join(BUILD, 'tint');

// The command verifies the IR after every pass.
process.env.TINCTURE_VERIFY_PASSES = '1';

// SwiftShader, from Debian's chromium-common: Dawn does not run on Debian 12's lavapipe.
process.env.VK_ICD_FILENAMES ??= '/usr/lib/chromium/vk_swiftshader_icd.json';
process.env.XDG_RUNTIME_DIR ??= tmpdir();
