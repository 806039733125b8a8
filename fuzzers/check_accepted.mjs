// Gives Dawn the WGSL of every input that the library accepts. Invalid WGSL is a bug, however invalid the input.
// usage: node fuzzers/check_accepted.mjs FILE_OR_FOLDER...
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';

import { BUILD } from '../test/harness/environment.mjs';
import { askDawn } from '../test/harness/validators.mjs';

const folder = join(BUILD, 'accepted');
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
execFileSync(join(BUILD, 'fuzz_replay'), ['--wgsl', folder, ...process.argv.slice(2)], { stdio: 'inherit' });

// Many inputs give the same text.
const pathsByText = new Map(readdirSync(folder).map((name) => [readFileSync(join(folder, name), 'utf8'), join(folder, name)]));
const paths = [...pathsByText.values()];
const answers = askDawn([...pathsByText.keys()]);
const isRejection = (answer) => /error|died/.test(answer);
answers.forEach((answer, index) => isRejection(answer) && console.log(`${paths[index]}: ${answer}`));
const rejected = answers.filter(isRejection).length;
console.log(`Dawn accepts ${answers.length - rejected} of ${answers.length} different outputs`);
process.exitCode = rejected === 0 ? 0 : 1;
