// Runs the translations, so that a large module leaves the page free. translation.js sends it one request at a time.
import { load } from './tincture/src/index.js';

/** @import { Request, Reply } from './translation.js' */

/** @type {import('./tincture/src/index.js').Translator} */
let tincture;

/** @param {Request} request @returns {Reply} */
function translate({ modules, options, link }) {
  const entryPoints = modules.flatMap((module) => tincture.entryPoints(module));
  const stages = entryPoints.filter(({ name }) => !options.entryPoint || name === options.entryPoint).map(({ stage }) => stage);
  const isPipeline = ['compute', 'vertex', 'fragment,vertex'].includes(stages.sort().join());
  const links = link === 'if-pipeline' ? isPipeline : link;
  const start = performance.now();
  const result = links ? tincture.link(modules[0], modules[1], options) : tincture.translate(modules[0], options);
  return { result, entryPoints, milliseconds: performance.now() - start, flagSyntax: tincture.flagSyntax };
}

self.onmessage = async ({ data: { wasm, request } }) => {
  try {
    tincture ??= await load(wasm);
    self.postMessage({ reply: translate(request) });
  } catch (error) {
    self.postMessage({ error: error.message });
  }
};
