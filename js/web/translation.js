// Translates in a worker. A new request ends the one before it, however long that would have taken.
import { compile } from './tincture/src/index.js';

/**
 * @typedef {object} Request
 * @property {ArrayBuffer[]} modules
 * @property {import('./tincture/src/index.js').LinkOptions} options
 * @property {boolean | 'if-pipeline'} link
 *
 * @typedef {object} Reply
 * @property {import('./tincture/src/index.js').AnyResult} result
 * @property {{ name: string, stage: string }[]} entryPoints Of the input, whether or not they were translated.
 * @property {number} milliseconds
 * @property {Record<string, string>} flagSyntax
 */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;
/** @type {Worker | undefined} */
let idleWorker;

/** @param {Request} request @param {AbortSignal} signal @returns {Promise<Reply>} */
export async function translate(request, signal) {
  const wasm = await (compiling ??= compile()).catch((error) => {
    compiling = undefined; // The next request tries again.
    throw error;
  });
  signal.throwIfAborted();
  const worker = idleWorker ?? new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  idleWorker = undefined;
  return new Promise((resolve, reject) => {
    const abandon = () => {
      worker.terminate();
      reject(signal.reason ?? new Error("the translator's worker could not be loaded, or stopped"));
    };
    signal.addEventListener('abort', abandon);
    worker.onerror = abandon;
    worker.onmessage = ({ data: { reply, error } }) => {
      signal.removeEventListener('abort', abandon);
      idleWorker = worker;
      if (reply) resolve(reply);
      else reject(new Error(error));
    };
    worker.postMessage({ wasm, request });
  });
}
