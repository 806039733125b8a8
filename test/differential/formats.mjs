// Texel formats, by their WebGPU names. Each is {name, vulkan, texel, channels, bytes, lane, depth?}: `vulkan` is its
// VkFormat, `texel` the class of its components in a shader, and `lane` how one is stored (see lanes.mjs).

// Name, VkFormat, and SPIR-V's Image Format if it has one.
// prettier-ignore
const TABLE = [
  ['rgba32float', 109, 1], ['rgba16float', 97, 2], ['r32float', 100, 3], ['rgba8unorm', 37, 4], ['rgba8snorm', 38, 5],
  ['rg32float', 103, 6], ['rg16float', 83, 7], ['rg11b10ufloat', 122, 8], ['r16float', 76, 9], ['rgba16unorm', 91, 10],
  ['rgb10a2unorm', 64, 11], ['rg16unorm', 77, 12], ['rg8unorm', 16, 13], ['r16unorm', 70, 14], ['r8unorm', 9, 15],
  ['rgba16snorm', 92, 16], ['rg16snorm', 78, 17], ['rg8snorm', 17, 18], ['r16snorm', 71, 19], ['r8snorm', 10, 20],
  ['rgba32sint', 108, 21], ['rgba16sint', 96, 22], ['rgba8sint', 42, 23], ['r32sint', 99, 24], ['rg32sint', 102, 25],
  ['rg16sint', 82, 26], ['rg8sint', 21, 27], ['r16sint', 75, 28], ['r8sint', 14, 29], ['rgba32uint', 107, 30],
  ['rgba16uint', 95, 31], ['rgba8uint', 41, 32], ['r32uint', 98, 33], ['rgb10a2uint', 68, 34], ['rg32uint', 101, 35],
  ['rg16uint', 81, 36], ['rg8uint', 20, 37], ['r16uint', 74, 38], ['r8uint', 13, 39],
  ['bgra8unorm', 44], ['depth16unorm', 124], ['depth32float', 126],
];

function describe([name, vulkan]) {
  const texel = /[su]int$/.exec(name)?.[0] ?? 'float';
  const [, letters, bits, encoding] = /^(\D+)(8|16|32)(\D+)$/.exec(name) ?? [];
  // Packed into one word.
  if (!letters) return { name, vulkan, texel, channels: 1, bytes: 4, lane: texel === 'float' ? name : 'uint32' };
  const depth = letters === 'depth';
  const channels = depth ? 1 : letters.length;
  return {
    name,
    vulkan,
    texel,
    channels,
    bytes: (channels * bits) / 8,
    lane: encoding + bits,
    ...(depth && { depth }),
  };
}

export const FORMATS = Object.fromEntries(TABLE.map((row) => [row[0], describe(row)]));

/** Undefined for Unknown, and for what WebGPU lacks. */
export const formatOfImage = (imageFormat) => FORMATS[TABLE.find((row) => row[2] === imageFormat)?.[0]];

/** The narrowest format of 32-bit components that has so many. */
export const wideFormat = (texel, components = 4) =>
  FORMATS[`${['r', 'rg', 'rgba', 'rgba'][components - 1]}32${texel}`];

/** [width, height, depth or layers] for each level of a job's texture. */
export function levelSizes({ view, size, levels = 1 }) {
  return Array.from({ length: levels }, (_, level) =>
    size.map((extent, axis) => (axis < 2 || view === '3d' ? Math.max(1, extent >> level) : extent)),
  );
}
