// What load() gives. It keeps an instance of the library, and starts another when one traps or has grown large.
import { errorOf } from './errors.js';
import { Library, failure } from './library.js';
import { flagsOf } from './options.js';
import { createPipeline, targetOf } from './pipeline.js';

/** @import { AnyResult, ComputeDescriptor, LinkOptions, Options, RenderDescriptor, Shader, Spirv } from './index.js' */

// WebAssembly memory never shrinks.
const MAX_KEPT_MEMORY = 64 << 20;

/** @param {any} spirv @returns {Uint8Array | null} */
function bytesOf(spirv) {
  if (ArrayBuffer.isView(spirv)) return new Uint8Array(spirv.buffer, spirv.byteOffset, spirv.byteLength);
  if (Array.isArray(spirv)) return bytesOf(Uint32Array.from(spirv));
  // Not instanceof, which is false for a buffer from another frame.
  return /ArrayBuffer]$/.test(Object.prototype.toString.call(spirv)) ? new Uint8Array(spirv) : null;
}

/** @param {LinkOptions} [options] */
const flagsFor = (options) => flagsOf({ ...options, reflect: options?.reflect ?? true });

export class Translator {
  #module;
  /** @type {Library | null} */
  #library;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
    this.#library = new Library(module);
    this.version = this.#library.version;
    this.flagSyntax = this.#library.flagSyntax;
  }

  /** @param {Spirv} spirv @param {Options} [options] */
  translate = (spirv, options) => this.#call([spirv], (library, [bytes]) => library.translate(bytes, flagsFor(options)));

  /** @param {Spirv} first @param {Spirv | null} [second] @param {LinkOptions} [options] */
  link = (first, second, options) => this.#call(second === undefined || second === null ? [first] : [first, second],
    (library, modules) => library.link(modules[0], modules[1], flagsFor(options)));

  /** @param {Spirv} spirv */
  entryPoints = (spirv) => {
    const result = this.#call([spirv], (library, [bytes]) => library.listEntryPoints(bytes));
    return (result.ok && result.reflection?.entryPoints || []).map(({ originalName, stage }) => ({ name: originalName, stage }));
  };

  get heldBytes() { return this.#library?.memorySize ?? 0; }

  release = () => { this.#library = null; };

  /** @param {Spirv} words */
  convertSpirV2WGSL = (words) => {
    const result = this.translate(words, { compat: 'tint', reflect: false });
    if (!result.ok) throw errorOf(result.diagnostics);
    return result.text;
  };

  /** @param {GPUDevice} device @param {ComputeDescriptor} descriptor */
  createComputePipeline = async (device, descriptor) => {
    const entryPoint = this.#nameOfOnlyStage(descriptor, 'compute', descriptor.options);
    const linked = this.#linkFor(device, descriptor, 'compute', descriptor.spirv, null, { entryPoint });
    return createPipeline(device, linked, { label: descriptor.label });
  };

  /** @param {GPUDevice} device @param {RenderDescriptor} descriptor */
  createRenderPipeline = async (device, descriptor) => {
    const { vertex, fragment, depthStencil, multisample } = descriptor;
    const second = fragment?.spirv === vertex.spirv ? null : fragment?.spirv;
    const targets = fragment?.targets && [...fragment.targets];
    const linked = this.#linkFor(device, descriptor, 'vertex', vertex.spirv, second, {
      ...fragment
        ? { vertexEntryPoint: vertex.entryPoint, fragmentEntryPoint: fragment.entryPoint }
        : { entryPoint: this.#nameOfOnlyStage(vertex, 'vertex', descriptor.options) },
      colorTargets: targets?.map((target) => target?.format ?? null),
      depthFormat: depthStencil?.format ?? 'none',
      sampleCount: multisample?.count ?? 1,
    });
    // The fragment stage that linking adds, to clip, has a name of its own.
    const [first, other] = linked.reflection.entryPoints;
    if (!fragment && other?.originalName === first.originalName) {
      throw errorOf(failure('link', 'no fragment stage was given, but the module has a fragment shader with the name of ' +
        'the vertex shader; rename one, or give it as the fragment stage').diagnostics);
    }
    return createPipeline(device, linked, { ...descriptor, fragment: { targets }, constants: undefined });
  };

  /**
   * The entry point for a pipeline of one stage. Without a name, linking would take the module's other stages too.
   * @param {Shader} shader @param {'compute' | 'vertex'} stage @param {Options} [options]
   */
  #nameOfOnlyStage({ spirv, entryPoint }, stage, options) {
    const given = entryPoint ?? options?.entryPoint;
    if (given !== undefined) return given;
    const candidates = this.entryPoints(spirv).filter((each) => each.stage === stage);
    return candidates.length === 1 ? candidates[0].name : undefined;
  }

  /**
   * Throws unless the result is a pipeline with `stage`.
   * @param {GPUDevice} device
   * @param {ComputeDescriptor | RenderDescriptor} descriptor
   * @param {'compute' | 'vertex'} stage
   * @param {Spirv} first
   * @param {Spirv | null | undefined} second
   * @param {LinkOptions} linkOptions
   */
  #linkFor(device, { options = {}, constants }, stage, first, second, linkOptions) {
    const overrides = constants ? { ...options.overrides, ...constants } : options.overrides;
    const target = options.target ?? targetOf(device);
    const result = this.link(first, second, { ...options, ...linkOptions, target, overrides, format: 'wgsl', reflect: true });
    if (!result.ok) throw errorOf(result.diagnostics);
    if (!result.reflection?.pipeline?.[stage]) throw errorOf(failure('link', `this pipeline needs a ${stage} shader`).diagnostics);
    return /** @type {import('./index.js').Linked} */ (result);
  }

  /** @param {Spirv[]} modules @param {(library: Library, modules: Uint8Array[]) => AnyResult} use */
  #call(modules, use) {
    try {
      const bytes = modules.map(bytesOf).filter((each) => each !== null);
      if (bytes.length < modules.length) {
        return failure('invalid', 'the module must be a typed array, an ArrayBuffer or an array of words');
      }
      this.#library ??= new Library(this.#module);
      const result = use(this.#library, bytes);
      if (this.#library.memorySize > MAX_KEPT_MEMORY) this.#library = null;
      return result;
    } catch (error) {
      this.#library = null;
      return failure('internal', `the translator stopped, perhaps for lack of memory: ${error}`);
    }
  }
}
