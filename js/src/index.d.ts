/**
 * Compiles the WebAssembly, by default the package's own. It rejects if that cannot be fetched or is no such module.
 * In Node a string may be a path.
 */
export function load(source?: WasmSource | PromiseLike<WasmSource>): Promise<Translator>;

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

export interface Translator {
  readonly version: string;
  /** Never throws. A bad module, a bad option and a lack of memory all give `ok: false`. */
  translate(spirv: Spirv, options?: Options & { format?: 'wgsl' | 'ir'; reflect?: true }): Result<{ text: string; reflection: Reflection }>;
  translate(spirv: Spirv, options: Options & { format?: 'wgsl' | 'ir' }): Result<{ text: string; reflection?: Reflection }>;
  translate(spirv: Spirv, options: Options & { format: 'spirv' }): Result<{ words: Uint32Array; reflection?: Reflection }>;
  translate(spirv: Spirv, options: Options): Result<{ text?: string; words?: Uint32Array; reflection?: Reflection }>;
  /** twgsl's call, with Google's Tint's bindings. It throws an Error that has `diagnostics` if there is no WGSL. */
  convertSpirV2WGSL(words: Spirv): string;
}

export type Result<Output> = ({ ok: true } & Output | { ok: false }) & { diagnostics: Diagnostic[] };

/** Its strings may quote the module, so treat them as untrusted text. */
export interface Diagnostic {
  severity: 'error' | 'warning';
  /** "invalid", "unsupported", "limit", "option", "host", "hint", "internal", or the name of an approximation. */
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
}

export type Approximation =
  'doubles' | 'point-size' | 'point-coord' | 'cull-distance' | 'clip-distance-input' | 'layer' | 'shading-rate' |
  'sample-position' | 'helper-invocation' | 'early-fragment-tests' | 'interpolate-at' | 'lod-query' | 'compare-lod'
  | 'min-lod' | 'texture-offset' | 'integer-sampling' | 'sparse' | 'storage-format' | 'unsized-array'
  | 'memory-order' | 'padded-length';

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
  compat?: 'none' | 'tint';
  allowNonUniformDerivatives?: boolean;
  minify?: boolean;
  renameAll?: boolean;
  spirvVersion?: '1.3' | '1.4';
  disableRobustness?: boolean;
  disableWorkgroupInit?: boolean;
  limit?: {
    maxInputBytes?: number;
    maxIdBound?: number;
    maxNestingDepth?: number;
    maxTypeDepth?: number;
    maxInstructions?: number;
    maxOutputBytes?: number;
  };
}

/** docs/reflection.md describes every field. */
export interface Reflection {
  version: 1;
  entryPoints: EntryPoint[];
  unusedResources: Origin[];
  frozenConstants: { originalName: string; specId: number; value: number | null; given?: true }[];
}

export type Feature =
  'shader-f16' | 'subgroups' | 'clip-distances' | 'dual-source-blending' | 'primitive-index' | 'bgra8unorm-storage' |
  'texture-formats-tier1' | 'texture-formats-tier2';

export interface EntryPoint {
  name: string;
  originalName: string;
  stage: 'vertex' | 'fragment' | 'compute';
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
  standsFor?: 'base-vertex' | 'base-instance' | 'draw-index' | 'view-index';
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
    'input-attachment' | 'texel-buffer';
  name: string;
  set?: number;
  binding?: number;
  arrayLength?: number;
  element?: number;
  asLayers?: true;
  comparisonCopy?: true;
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
