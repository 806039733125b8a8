// npm runs this before it packs the package, and when it installs it from Git or from a folder. It builds the
// WebAssembly, or stops npm with a message that names what is missing.
import { spawnSync } from 'node:child_process';
import process from 'node:process';
import { fileURLToPath } from 'node:url';

// `npm install` in the checkout itself only fetches the tools for development.
const { npm_command: command, INIT_CWD: calledFrom } = process.env;
if ((command === 'install' || command === 'ci') && calledFrom === process.cwd()) process.exit(0);

// Standard output is npm's, for the name of the tarball.
const script = fileURLToPath(new URL('build', import.meta.url));
const { status, error } = spawnSync('bash', [script, '--package'], { stdio: ['ignore', 2, 2] });
if (error) console.error(`the tincture package must be compiled to WebAssembly, and that needs bash: ${error.message}`);
process.exit(status ?? 1);
