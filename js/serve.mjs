// Serves the page that js/build made, on this computer alone. usage: node js/serve.mjs [PORT]
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { basename, extname, join } from 'node:path';
import process from 'node:process';
import { fileURLToPath } from 'node:url';

import { BUILD } from '../test/harness/environment.mjs';

const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.wasm': 'application/wasm' };

/** @param {import('node:http').IncomingMessage} request @param {import('node:http').ServerResponse} response */
async function respond(request, response) {
  let path = '';
  try {
    // Parsing resolves every "..", and the path is not decoded afterwards.
    path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const body = await readFile(join(BUILD, 'site', path));
    response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'text/plain' }).end(body);
  } catch ({ code }) {
    if (code === 'EISDIR') response.writeHead(302, { location: `./${basename(path)}/` }).end();
    else response.writeHead(404, { 'content-type': 'text/plain' }).end(`The site, which js/build makes, has no ${path}\n`);
  }
}

/** Port 0 takes any that is free. @param {number} port */
export async function serve(port) {
  const server = createServer(respond);
  await new Promise((resolve) => server.listen(port, '127.0.0.1', resolve));
  return { server, url: `http://127.0.0.1:${server.address().port}/` };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log((await serve(Number(process.argv[2] ?? 8000))).url);
