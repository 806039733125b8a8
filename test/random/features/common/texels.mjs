// Images of any view and format: their types, their data, and statements that read, write and atomically change them.
// An invocation owns the texels whose x is its index, modulo the count. No conversion is near a tie.
import { formatOfImage } from '../../../differential/formats.mjs';
import { halfBits } from '../../../differential/lanes.mjs';
import { uint, unsigned } from '../../invocations.mjs';
import { times } from '../../random.mjs';
import { FLOAT, INT, UINT } from '../../types.mjs';
import { atomic } from './accesses.mjs';

/** `axes` does not count layers. */
export const VIEWS = {
  '1d': { dim: '1D', axes: 1, needs: ['Sampled1D', 'Image1D'] },
  '1d-array': { dim: '1D', axes: 1, isArray: true, needs: ['Sampled1D', 'Image1D'] },
  '2d': { dim: '2D', axes: 2 },
  '2d-array': { dim: '2D', axes: 2, isArray: true },
  '3d': { dim: '3D', axes: 3 },
  cube: { dim: 'Cube', axes: 3 },
  'cube-array': { dim: 'Cube', axes: 3, isArray: true, needs: ['SampledCubeArray', 'ImageCubeArray'] },
  buffer: { dim: 'Buffer', axes: 1, needs: ['SampledBuffer', 'ImageBuffer'] },
};

export const STORAGE_FORMATS = times(39, (index) => formatOfImage(index + 1));
const SCALARS = { float: FLOAT, sint: INT, uint: UINT };
const PACKED = {
  rg11b10ufloat: { spelling: 'R11fG11fB10f', bits: [11, 11, 10] },
  rgb10a2unorm: { spelling: 'Rgb10A2', bits: [10, 10, 10, 2] },
  rgb10a2uint: { spelling: 'Rgb10a2ui', bits: [10, 10, 10, 2] },
};
const SUFFIXES = { float: 'f', unorm: '', snorm: 'Snorm', sint: 'i', uint: 'ui' };

const encodingOf = ({ name }) => /\D+$/.exec(name)[0];
const bitsOf = ({ name, channels, bytes }) => PACKED[name]?.bits ?? Array(channels).fill((8 * bytes) / channels);
const spellingOf = (format) =>
  PACKED[format.name]?.spelling ?? `R${format.name.slice(1).replace(/\D+$/, SUFFIXES[encodingOf(format)])}`;

const TYPES = new Map();
export function imageType(view, format, isStorage) {
  const { dim, isArray, needs = [] } = VIEWS[view];
  const rest = `${dim} 0 ${isArray ? 1 : 0} 0 ${isStorage ? `2 ${spellingOf(format)}` : '1 Unknown'}`;
  const declare = (asm) => asm.declare(asm.newId('Image'), `OpTypeImage ${asm.type(SCALARS[format.texel])} ${rest}`);
  const key = `${format.texel} ${rest}`;
  if (!TYPES.has(key)) TYPES.set(key, { declare, needs: [...needs, 'ImageQuery', 'StorageImageExtendedFormats'] });
  return TYPES.get(key);
}

/** Gives {view, format, size}. */
export function randomImage({ invocations: { count } }, random, view, format) {
  const { dim, axes, isArray } = VIEWS[view];
  if (dim === 'Cube') return { view, format, size: [count, count, isArray ? 12 : 6] };
  return {
    view,
    format,
    size: [2 * count, axes > 1 ? random.range(1, 3) : 1, axes > 2 || isArray ? random.range(2, 3) : 1],
  };
}

/** Floats are small whole numbers. */
export function randomTexels(random, { format, size: [x, y, z] }) {
  const half = () => halfBits(random.range(encodingOf(format) === 'float' ? -31 : 0, 31));
  const count = (x * y * z * format.bytes) / 4;
  if (format.lane === 'float32') return new Float32Array(times(count, () => random.range(-31, 31)));
  if (format.lane === 'float16') return new Uint16Array(times(2 * count, half));
  const packed = () => (half() >> 4) | ((half() >> 4) << 11) | ((half() >> 5) << 22);
  return new Uint32Array(times(count, encodingOf(format) === 'ufloat' ? packed : () => random.next()));
}

// With `mayMiss`, one coordinate may be up to a whole extent outside the image, on either side.
function coordinates(f, { view, size }, mayMiss) {
  const { count } = f.program.invocations;
  const { axes, isArray, dim } = VIEWS[view];
  const extents = [...size.slice(0, axes), ...(isArray && dim !== 'Cube' ? [size[2]] : [])];
  const lanes = extents.map((extent, axis) => unsigned(f, f.below(axis > 0 ? extent : extent / count)));
  lanes[0] = uint(f, 'IAdd', uint(f, 'IMul', lanes[0], count), f.program.invocations.index(f));
  if (mayMiss) {
    const axis = f.shape.range(0, lanes.length - 1);
    lanes[axis] = uint(f, 'IAdd', lanes[axis], uint(f, 'IMul', uint(f, 'ISub', f.below(3), 1), extents[axis]));
  }
  const vector =
    lanes.length > 1 ? f.temporary('CompositeConstruct', UINT.withLanes(lanes.length), ...lanes) : lanes[0];
  return f.temporary('Bitcast', INT.withLanes(lanes.length), vector);
}

// A vector with a number for each channel, from its width in bits.
function perChannel(f, scalar, format, number) {
  const lanes = times(4, (channel) => f.asm.constant(scalar, number(bitsOf(format)[channel] ?? 2)));
  return f.temporary('CompositeConstruct', scalar.withLanes(4), ...lanes);
}

const largest = (format) => (bits) => 2 ** (encodingOf(format) === 'snorm' ? bits - 1 : bits) - 1;
const isNormalized = (format) => encodingOf(format).endsWith('norm');

function integersOf(f, format, texel) {
  if (format.texel !== 'float') return texel;
  const scaled = isNormalized(format)
    ? f.temporary('FMul', texel.type, texel, perChannel(f, FLOAT, format, largest(format)))
    : texel;
  return f.temporary('ConvertFToS', INT.withLanes(4), f.temporary('glsl.Round', texel.type, scaled));
}

// A normalized channel may be out of range, and is a quarter of a step from the value that it rounds to.
function randomTexel(f, format) {
  const type = SCALARS[format.texel].withLanes(4);
  if (encodingOf(format) === 'float') return f.value(type);
  if (encodingOf(format) === 'ufloat') return f.temporary('glsl.FAbs', type, f.value(type));
  const wide = format.texel === 'uint' ? type : INT.withLanes(4);
  const spare = perChannel(f, UINT, format, (bits) => 32 - bits - Number(isNormalized(format)));
  const high = f.temporary('ShiftLeftLogical', wide, f.integer(4), spare);
  const steps = f.temporary(format.texel === 'uint' ? 'ShiftRightLogical' : 'ShiftRightArithmetic', wide, high, spare);
  if (!isNormalized(format)) return steps;
  const near = f.temporary(
    'FAdd',
    type,
    f.temporary('ConvertSToF', type, steps),
    f.asm.constant(type, f.shape.pick([-0.25, 0.25])),
  );
  return f.temporary('FDiv', type, near, perChannel(f, FLOAT, format, largest(format)));
}

/**
 * Statements on the images that `pick(f)` gives: {image, isStorage, pointer, mayMiss?, mark?}. `mark(value)` is called
 * on whatever stands for the image.
 */
export function texelStatements(pick) {
  const statement = (generate) => (f) => {
    const { image, isStorage, pointer, mayMiss, mark = (value) => value } = pick(f);
    const misses = Boolean(mayMiss) && f.shape.chance(0.3);
    const handle = () => mark(f.temporary('Load', pointer.type.pointee, pointer));
    generate(f, { ...image, isStorage, pointer, mark, handle, misses, at: (may) => coordinates(f, image, may) });
  };
  // Vulkan leaves the alpha open outside the image.
  const read = (f, { format, isStorage, handle, at, misses }) => {
    const level = isStorage ? [] : ['Lod', f.asm.constant(INT, 0)];
    const texel = f.temporary(
      isStorage ? 'ImageRead' : 'ImageFetch',
      SCALARS[format.texel].withLanes(4),
      handle(),
      at(misses),
      ...level,
    );
    const value = integersOf(f, format, texel);
    f.publish(misses ? f.temporary('VectorShuffle', value.type.withLanes(3), value, value, 0, 1, 2) : value);
  };
  const write = (f, access) => {
    if (!access.isStorage) return read(f, access);
    return f.statement('ImageWrite', access.handle(), access.at(access.misses), randomTexel(f, access.format));
  };
  const change = (f, access) => {
    const { format, isStorage, pointer, mark, at } = access;
    if (!isStorage || !/^r32.int$/.test(format.name)) return write(f, access);
    const [type, space] = [SCALARS[format.texel], { storage: 'Image' }];
    const texel = f.temporary(
      'ImageTexelPointer',
      { ...space, pointee: type },
      pointer,
      at(false),
      f.asm.constant(INT, 0),
    );
    return atomic(f, { space, pointer: mark(texel), type });
  };
  const measure = (f, { view, format, isStorage, handle }) => {
    const { dim, axes, isArray } = VIEWS[view];
    // The size would count the padding.
    if (dim === 'Buffer' && format.bytes < 4) return;
    const type = f.integerType((dim === 'Cube' ? 2 : axes) + (isArray ? 1 : 0));
    f.emit(
      ...(isStorage
        ? ['ImageQuerySize', type, handle()]
        : ['ImageQuerySizeLod', type, handle(), f.asm.constant(INT, 0)]),
    );
  };
  return [
    [4, statement(read)],
    [2, statement(write)],
    [5, statement(change)],
    [0.7, statement(measure)],
  ];
}
