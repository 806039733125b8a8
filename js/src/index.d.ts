/**
 * Compiles the WebAssembly, by default the package's own. It rejects if that cannot be fetched or is no such module.
 * In Node a string may be a path.
 */
export function load(source?: WasmSource | PromiseLike<WasmSource>): Promise<Translator>;

/** The first half of `load`, for a module to post to workers. */
export function compile(source?: WasmSource | PromiseLike<WasmSource>): Promise<WebAssembly.Module>;

/** What a device has, in a form that JSON can hold and that `tint --target FILE` reads. */
export function targetOf(device: GPUDevice, wgslLanguageFeatures?: Iterable<string>): Required<Target>;

/**
 * Makes the pipeline of a module that is already linked, by `link` or by `tint --link --reflect`. It needs no
 * WebAssembly. It rejects with a TranslationError if the device refuses.
 */
export function createPipeline(device: GPUDevice, linked: Linked, descriptor?: PipelineDescriptor): Promise<Pipeline>;

/** A buffer for buffer addresses to point into. */
export class Heap {
  /** `index` says which heap it is, where the options ask for several. */
  constructor(device: GPUDevice, size: number, index?: number);
  readonly buffer: GPUBuffer;
  /** Places data, or that many zero bytes, and gives the address. Its low 32 bits are the offset in `buffer`. */
  add(data: BufferSource | number, alignment?: number): bigint;
}

/**
 * A descriptor for `createBindGroupLayout` for each group from 0 to the last that these stages use.
 * It throws if two of them want different things at one binding.
 */
export function bindGroupLayouts(...entryPoints: EntryPoint[]): { entries: LayoutEntry[] }[];

/** A descriptor for `requestDevice`. */
export function deviceRequirements(...entryPoints: EntryPoint[]): {
  requiredFeatures: Feature[];
  requiredLimits: Record<string, number>;
};

export type WasmSource = string | URL | Response | ArrayBuffer | ArrayBufferView | WebAssembly.Module;
/** A binary in either byte order, its words, or the bytes of a hexadecimal C array. */
export type Spirv = ArrayBufferLike | ArrayBufferView | number[];

/** It keeps its scratch memory from one call to the next, and nothing else. Each worker loads its own. */
export interface Translator {
  readonly version: string;
  /** By the name of its flag, the syntax of each option's text, such as "RESOURCE=N". It is empty for a switch. */
  readonly flagSyntax: Readonly<Record<string, string>>;
  /** Never throws. A bad module, a bad option and a lack of memory all give `ok: false`. */
  translate(spirv: Spirv, options?: Options & { format?: 'wgsl' | 'ir'; reflect?: true }): Result<{ text: string } & Reflected>;
  translate(spirv: Spirv, options: Options & { format?: 'wgsl' | 'ir' }): Result<{ text: string } & Partial<Reflected>>;
  translate(spirv: Spirv, options: Options & { format: 'spirv' }): Result<{ words: Uint32Array } & Partial<Reflected>>;
  translate(spirv: Spirv, options: Options): AnyResult;
  /** One WGSL module from the stages of one pipeline, in either order. Never throws. */
  link(first: Spirv, second?: Spirv | null, options?: LinkOptions & { format?: 'wgsl'; reflect?: true }):
    Result<{ text: string } & Reflected<LinkedReflection>>;
  link(first: Spirv, second: Spirv | null | undefined, options: LinkOptions): AnyResult;
  /** Those of the input, even if it would be refused. Empty for what is no module. */
  entryPoints(spirv: Spirv): { name: string; stage: Stage }[];
  /** These two link for the device and make the pipeline. They reject with a TranslationError. */
  createComputePipeline(device: GPUDevice, descriptor: ComputeDescriptor): Promise<Pipeline<GPUComputePipeline>>;
  createRenderPipeline(device: GPUDevice, descriptor: RenderDescriptor): Promise<Pipeline<GPURenderPipeline>>;
  /** twgsl's call, with Google's Tint's bindings. It throws a TranslationError if there is no WGSL. */
  convertSpirV2WGSL(words: Spirv): string;
  /** The size of its WebAssembly memory, which is at most 64 MB between calls. */
  readonly heldBytes: number;
  /** Lets go of that memory. The next call starts a fresh instance. */
  release(): void;
}

/** `sourceMap` is JSON, and is there if the option of that name asks for it. */
export type Result<Output> = ({ ok: true; sourceMap?: string } & Output | { ok: false }) & { diagnostics: Diagnostic[] };
export type AnyResult = Result<{ text?: string; words?: Uint32Array } & Partial<Reflected>>;

export interface Reflected<R = Reflection> {
  reflection: R;
  /** The same as text, byte for byte as the command writes it. */
  reflectionJson: string;
}

export interface TranslationError extends Error {
  diagnostics: Diagnostic[];
}

export interface Linked {
  text: string;
  reflection: LinkedReflection;
  diagnostics?: Diagnostic[];
}

/** What is left out comes from the reflection: one packed vertex buffer, the suited formats, and a depth test of "less". */
export interface PipelineDescriptor {
  label?: string;
  /** Specialization constants, by name or id. */
  constants?: Record<string, number | boolean>;
  vertex?: { buffers?: Iterable<GPUVertexBufferLayout | null | undefined> };
  fragment?: { targets?: Iterable<GPUColorTargetState | null | undefined> };
  primitive?: GPUPrimitiveState;
  depthStencil?: GPUDepthStencilState;
  multisample?: GPUMultisampleState;
}

export interface Shader {
  spirv: Spirv;
  /** Needed only if the module has several of this stage. */
  entryPoint?: string;
}

/** Its constants are fixed in the translation, so any may size an array. */
export interface ComputeDescriptor extends Shader, Pick<PipelineDescriptor, 'label' | 'constants'> {
  options?: Options;
}

export interface RenderDescriptor extends PipelineDescriptor {
  vertex: Shader & PipelineDescriptor['vertex'];
  fragment?: Shader & PipelineDescriptor['fragment'];
  options?: Options & Pick<LinkOptions, 'pointsAsQuads'>;
}

export interface Pipeline<P = GPUComputePipeline | GPURenderPipeline> extends Required<Linked> {
  pipeline: P;
  module: GPUShaderModule;
  layout: GPUPipelineLayout;
  /** As in the reflection, but that the buffer of push constants has a dynamic offset. */
  bindGroupLayouts: GPUBindGroupLayout[];
  /** Makes every bind group. It ignores what the shaders do not use, and throws if something is missing. */
  bind(resources?: Resources): Bindings;
}

/** By "SET:BINDING" in the SPIR-V, by the name of a variable, or "heap". An array of resources takes an array. */
export type Resources = Record<ResourceKey, Bindable | readonly Bindable[] | undefined>;
export type Bindable = GPUBuffer | GPUTexture | GPUTextureView | GPUSampler | Heap | Descriptor;

/** What one of Vulkan's descriptors holds. */
export interface Descriptor {
  buffer?: GPUBuffer;
  offset?: number;
  size?: number;
  /** A texture gets the view that the shader needs. Only a texture serves an image that is kept in a buffer. */
  texture?: GPUTexture | GPUTextureView;
  mipLevel?: number;
  sampler?: GPUSampler;
  /** For a sampler that the shader uses both ways. */
  comparisonSampler?: GPUSampler;
  /** Used in place of `sampler` with textures that WebGPU does not filter. */
  nearestSampler?: GPUSampler;
}

export interface Bindings {
  /** Sets the pipeline, its bind groups and the push constants, which hold whatever is pushed later. */
  setOn(pass: GPUComputePassEncoder | GPURenderPassEncoder | GPURenderBundleEncoder, pushConstants?: BufferSource): void;
  /** Copies images that are kept in buffers in from their textures, records the passes, and copies them back. */
  withImages(encoder: GPUCommandEncoder, recordPasses: () => void): void;
  /** A whole compute pass, inside `withImages`. */
  dispatch(encoder: GPUCommandEncoder, workgroups: number | readonly number[], pushConstants?: BufferSource): void;
}

/** What it leaves out is the default of its level. Unknown names are ignored. */
export interface Target {
  featureLevel?: 'core' | 'compatibility';
  features?: Iterable<string>;
  limits?: Record<string, number> | GPUSupportedLimits;
  wgslLanguageFeatures?: Iterable<string>;
}

/** Its strings may quote the module, so treat them as untrusted text. */
export interface Diagnostic {
  severity: 'error' | 'warning';
  /** "invalid", "unsupported", "limit", "option", "target", "link", "device", "host", "hint", "internal", or the name of an approximation. */
  code: string;
  message: string;
  help?: string;
  wordOffset?: number;
  function?: string;
  instruction?: string;
  file?: string;
  line?: number;
  column?: number;
  sourceLine?: string;
  /** 1 if it is about the second of two linked modules. */
  input?: 1;
}

export type Approximation =
  'doubles' | 'point-size' | 'point-coord' | 'cull-distance' | 'clip-distance-input' | 'layer' | 'shading-rate' |
  'sample-position' | 'helper-invocation' | 'early-fragment-tests' | 'interpolate-at' | 'lod-query' | 'compare-lod'
  | 'min-lod' | 'texture-offset' | 'integer-sampling' | 'sparse' | 'storage-format' | 'unsized-array'
  | 'memory-order' | 'padded-length' | 'float-controls' | 'invariance' | 'reconvergence' | 'draw-state' |
  'subgroups' | 'provoking-vertex' | 'no-perspective' | 'single-sample' | 'fine-derivatives';

export type TexelFormat =
  'rgba8unorm' | 'rgba8snorm' | 'rgba8uint' | 'rgba8sint' | 'rgba16uint' | 'rgba16sint' | 'rgba16float' | 'r32uint'
  | 'r32sint' | 'r32float' | 'rg32uint' | 'rg32sint' | 'rg32float' | 'rgba32uint' | 'rgba32sint' | 'rgba32float' |
  'bgra8unorm' | 'rgba16unorm' | 'rgba16snorm' | 'rg8unorm' | 'rg8snorm' | 'rg8uint' | 'rg8sint' | 'rg16unorm' |
  'rg16snorm' | 'rg16uint' | 'rg16sint' | 'rg16float' | 'r8unorm' | 'r8snorm' | 'r8uint' | 'r8sint' | 'r16unorm' |
  'r16snorm' | 'r16uint' | 'r16sint' | 'r16float' | 'rgb10a2uint' | 'rgb10a2unorm' | 'rg11b10ufloat';

export interface Slot {
  group: number;
  binding: number;
}
/** A resource of the input: "SET:BINDING", or the name of its variable or block. */
export type ResourceKey = string;
export type Interpolation = 'perspective' | 'linear' | 'flat';
export type Sampling = 'center' | 'centroid' | 'sample';

/** Each is the command's flag of the same name; see docs/options.md. */
export interface Options {
  format?: 'wgsl' | 'spirv' | 'ir';
  entryPoint?: string;
  /** True unless given. */
  reflect?: boolean;
  allow?: 'all' | Approximation | readonly Approximation[];
  /** By name or specialization id. */
  overrides?: Record<string, number | boolean>;
  flipY?: boolean;
  varying?: Record<number, { interpolation?: Interpolation; sampling?: Sampling; components?: number }>;
  remap?: Record<ResourceKey, Slot>;
  remapSampler?: Record<ResourceKey, Slot>;
  samplerMapping?: string;
  storageFormat?: Record<ResourceKey, TexelFormat>;
  arrayLength?: Record<ResourceKey, number>;
  textureLayers?: readonly ResourceKey[];
  unfilterable?: readonly ResourceKey[];
  depth?: readonly ResourceKey[];
  samplerScheme?: 'offset' | 'texture-first' | 'sampler-first';
  samplerOffset?: number;
  arrayBindingStride?: number;
  pushConstants?: 'uniform' | 'storage' | 'immediate';
  pushConstantSlot?: Slot;
  heapSlot?: Slot;
  heaps?: number;
  compat?: 'none' | 'tint';
  allowNonUniformDerivatives?: boolean;
  minify?: boolean;
  renameAll?: boolean;
  sourceMap?: boolean;
  spirvVersion?: '1.3' | '1.4';
  disableRobustness?: boolean;
  disableWorkgroupInit?: boolean;
  imageBuffer?: readonly ResourceKey[];
  readWrite?: readonly ResourceKey[];
  target?: 'core' | 'compat' | Target;
  targetFeatures?: readonly string[];
  targetLimits?: Record<string, number>;
  targetLanguageFeatures?: readonly string[];
  interface?: 'webgpu' | 'native';
  trustAddresses?: boolean;
  depthRangeOffset?: number;
  workaround?: 'all' | readonly string[];
  limit?: {
    maxInputBytes?: number;
    maxIdBound?: number;
    maxNestingDepth?: number;
    maxTypeDepth?: number;
    maxInstructions?: number;
    maxOutputBytes?: number;
  };
}

export interface LinkOptions extends Options {
  /** Null is an unused slot. */
  colorTargets?: readonly (TextureFormat | null)[];
  depthFormat?: TextureFormat | 'none';
  /** 1 or 4. */
  sampleCount?: number;
  pointsAsQuads?: boolean;
  vertexEntryPoint?: string;
  fragmentEntryPoint?: string;
}

/** docs/reflection.md describes every field. */
export interface Reflection {
  version: 1;
  entryPoints: EntryPoint[];
  unusedResources: Origin[];
  frozenConstants: { originalName: string; specId: number; value: number | null; given?: true }[];
  pipeline?: LinkedReflection['pipeline'];
}

export interface LinkedReflection extends Reflection {
  pipeline: {
    bindGroupLayouts: { entries: LayoutEntry[] }[];
    immediateSize: number;
    compute?: { entryPoint: string };
    vertex?: { entryPoint: string; attributes: { shaderLocation: number; format: VertexFormat }[] };
    fragment?: { entryPoint: string; targets: ({ format: TextureFormat; writeMask?: 0 } | null)[] };
    primitive?: GPUPrimitiveState;
    pointsAsQuads?: { stepMode: 'instance'; vertexCount: 4 };
    depthStencil?: { format: TextureFormat };
    requiredFeatures: Feature[];
    requiredLimits: Record<string, number>;
  };
}

export type Stage = 'vertex' | 'fragment' | 'compute';

export type Feature =
  'shader-f16' | 'subgroups' | 'clip-distances' | 'dual-source-blending' | 'primitive-index' | 'bgra8unorm-storage' |
  'texture-formats-tier1' | 'texture-formats-tier2' | 'core-features-and-limits' | 'depth32float-stencil8' |
  'rg11b10ufloat-renderable' | 'atomic-vec2u-min-max';

export interface EntryPoint {
  name: string;
  originalName: string;
  stage: Stage;
  workgroupSize?: [number, number, number];
  workgroupSizeKeys?: [string | null, string | null, string | null];
  inputs: Variable[];
  outputs: Variable[];
  overrides: Override[];
  resources: Resource[];
  immediate?: { size: number; members: Member[] };
  features: Feature[];
  languageFeatures: string[];
  limits: Record<string, number>;
}

export type ScalarType = 'f32' | 'f16' | 'i32' | 'u32' | 'bool';

export interface Variable {
  originalName: string;
  builtin?: string;
  location?: number;
  type: ScalarType;
  components: number;
  interpolation?: Interpolation;
  sampling?: Sampling;
  blendSource?: 0 | 1;
}

export interface Override {
  key: string;
  name: string;
  originalName: string;
  specId?: number;
  type: ScalarType;
  default: number | null;
  standsFor?: 'base-vertex' | 'base-instance' | 'draw-index' | 'view-index' | 'viewport-width' | 'viewport-height' |
    'sample-count';
  /** It has no default, so the pipeline must set it. */
  required?: true;
  derived?: true;
}

export interface Resource extends Slot {
  name: string;
  layout: LayoutEntry;
  origin: Origin;
}

export type ViewDimension = '1d' | '2d' | '2d-array' | 'cube' | 'cube-array' | '3d';

/** A GPUBindGroupLayoutEntry. */
export interface LayoutEntry {
  binding: number;
  visibility: number;
  buffer?: { type: 'uniform' | 'storage' | 'read-only-storage'; minBindingSize: number };
  sampler?: { type: 'filtering' | 'non-filtering' | 'comparison' };
  texture?: {
    sampleType: 'float' | 'unfilterable-float' | 'depth' | 'sint' | 'uint';
    viewDimension: ViewDimension;
    multisampled: boolean;
  };
  storageTexture?: { access: 'write-only' | 'read-only' | 'read-write'; format: TexelFormat; viewDimension: ViewDimension };
}

export interface Origin {
  role: 'buffer' | 'texture' | 'sampler' | 'combined-texture' | 'combined-sampler' | 'push-constants' |
    'input-attachment' | 'texel-buffer' | 'image-buffer' | 'heap';
  name: string;
  set?: number;
  binding?: number;
  arrayLength?: number;
  element?: number;
  asLayers?: true;
  comparisonCopy?: true;
  nearestCopy?: true;
  alias?: number;
  was1d?: true;
  wasCube?: true;
  texelFormat?: TexelFormat;
  attachmentIndex?: number;
  members?: Member[];
}

export interface Member {
  name: string;
  type: string;
  offset: number;
  size: number;
  arrayStride?: number;
  matrixStride?: number;
  rowMajor?: true;
  members?: Member[];
}

export type TextureFormat = GPUColorTargetState extends { format: infer Format } ? Format : string;
export type VertexFormat = GPUVertexAttribute extends { format: infer Format } ? Format : string;

// These merge with WebGPU's own types, and stand in for them in a project that has none.
declare global {
  interface GPUBindGroupLayout {}
  interface GPUBuffer {}
  interface GPUColorTargetState {}
  interface GPUCommandEncoder {}
  interface GPUComputePassEncoder {}
  interface GPUComputePipeline {}
  interface GPUDepthStencilState {}
  interface GPUDevice {}
  interface GPUMultisampleState {}
  interface GPUPipelineLayout {}
  interface GPUPrimitiveState {}
  interface GPURenderBundleEncoder {}
  interface GPURenderPassEncoder {}
  interface GPURenderPipeline {}
  interface GPUSampler {}
  interface GPUShaderModule {}
  interface GPUSupportedLimits {}
  interface GPUTexture {}
  interface GPUTextureView {}
  interface GPUVertexAttribute {}
  interface GPUVertexBufferLayout {}
}
