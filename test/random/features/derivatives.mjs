// Derivatives and implicit levels of detail in a compute shader. A quad's invocations take one path, and different
// quads take different ones. The operand is a function of the place in the quad, so a twin needs no neighbours.
import { FORMATS, levelSizes } from '../../differential/formats.mjs';
import { uint, unsigned } from '../invocations.mjs';
import { times } from '../random.mjs';
import { FLOAT, INT, UINT } from '../types.mjs';
import { VIEWS, imageType } from './common/texels.mjs';

const [TEXTURE_BINDING, SAMPLER_BINDING] = [10, 11];
const EXTENT = 16;
const LEVELS = 4;
const LAYERS = 2;
const SAMPLER = { name: 'Sampler', declaration: 'OpTypeSampler' };

const placeInQuad = (f) => f.masked(f.program.invocations.local(f), 3);
const toFloat = (f, word) => f.temporary('ConvertUToF', FLOAT, word);
const vectorOf = (f, lanes) =>
  lanes.length > 1 ? f.temporary('CompositeConstruct', FLOAT.withLanes(lanes.length), ...lanes) : lanes[0];

// Coarse derivatives may come from either row or column, so their operand is a plane. Fine ones take any four values.
function derivative(f) {
  const [op, precision] = [f.shape.pick(['DPdx', 'DPdy', 'Fwidth']), f.shape.pick(['', 'Coarse', 'Fine', 'Fine'])];
  const words = times(f.shape.pick([1, 1, 2, 3, 4]), () => f.take(UINT));
  const byte = (word, index) => f.masked(uint(f, 'ShiftRightLogical', word, uint(f, 'IMul', index, 8)), 255);
  const slope = (word, axis, place) => uint(f, 'IMul', uint(f, 'ISub', byte(word, axis), 128), f.masked(place, axis));
  const plane = (word, place) => uint(f, 'IAdd', slope(word, 1, place), slope(word, 2, place));
  const at = (place) =>
    vectorOf(
      f,
      words.map((word) => f.temporary('ConvertSToF', FLOAT, (precision === 'Fine' ? byte : plane)(word, place))),
    );

  const type = FLOAT.withLanes(words.length);
  const place = placeInQuad(f);
  const along = (bit) => f.temporary('FSub', type, at(uint(f, 'BitwiseOr', place, bit)), at(f.masked(place, ~bit)));
  const width = () => f.temporary('FAdd', type, ...[1, 2].map((bit) => f.temporary('glsl.FAbs', type, along(bit))));
  const result = f.program.isTwin
    ? { DPdx: () => along(1), DPdy: () => along(2), Fwidth: width }[op]()
    : f.temporary(op + precision, type, at(place));
  // What differs within a quad must not steer it.
  if (precision === 'Fine') f.program.observe(f, result);
  else f.emit('ConvertFToS', INT.withLanes(type.lanes), result);
}

// Neighbours are 2^n texels apart, so the level is n. No coordinate is on the edge of a texel.
function sample(f, view) {
  const { asm, program } = f;
  const image = imageType(view, FORMATS.rgba8unorm, false);
  const combined = asm.once('combined', () => ({
    declare: () => asm.declare('%combined', `OpTypeSampledImage ${asm.type(image)}`),
  }));
  const texture = f.temporary('Load', image, asm.resource('%texture', image, 'UniformConstant', TEXTURE_BINDING));
  const sampler = f.temporary('Load', SAMPLER, asm.resource('%sampler', SAMPLER, 'UniformConstant', SAMPLER_BINDING));

  const place = placeInQuad(f);
  const steps = times(2, () => unsigned(f, f.below(LEVELS)));
  const sides = f.shape.shuffled([f.masked(place, 1), uint(f, 'ShiftRightLogical', place, 1)]);
  const texels = sides.map((side, axis) =>
    uint(f, 'IAdd', unsigned(f, f.below(EXTENT)), uint(f, 'ShiftLeftLogical', side, steps[axis])),
  );
  if (view === '3d') texels.splice(f.shape.range(0, 2), 0, f.below(EXTENT));
  const float = (op, value, number) => f.temporary(op, FLOAT, value, asm.constant(FLOAT, number));
  const divisor = view !== '2d-array' && f.shape.chance(0.2) ? 2 : 1;
  const coordinates = texels.map((texel) => float('FMul', float('FAdd', toFloat(f, texel), 0.5), divisor / EXTENT));
  if (view === '2d-array') coordinates.push(toFloat(f, f.below(LAYERS)));
  if (divisor > 1) coordinates.push(asm.constant(FLOAT, divisor));

  const bias = f.shape.chance(0.4) ? float('FSub', toFloat(f, f.below(3)), 1) : null;
  const offset = f.shape.chance(0.3) ? asm.constant(INT.withLanes(VIEWS[view].axes), f.shape.range(-8, 7)) : null;
  const level = () => toFloat(f, uint(f, 'glsl.UMax', ...steps));
  const operands = Object.entries({
    [program.isTwin ? 'Lod' : 'Bias']: program.isTwin
      ? f.temporary('FAdd', FLOAT, level(), bias ?? asm.constant(FLOAT, 0))
      : bias,
    ConstOffset: offset,
  }).filter(([, value]) => value);
  const color = f.temporary(
    `ImageSample${divisor > 1 ? 'Proj' : ''}${program.isTwin ? 'Explicit' : 'Implicit'}Lod`,
    FLOAT.withLanes(4),
    f.temporary('SampledImage', combined, texture, sampler),
    vectorOf(f, coordinates),
    operands.map(([name]) => name).join('|'),
    ...operands.map(([, value]) => value),
  );
  program.observe(
    f,
    f.temporary(
      'glsl.Round',
      color.type,
      f.temporary('VectorTimesScalar', color.type, color, asm.constant(FLOAT, 255)),
    ),
  );
}

export function derivatives(program, random) {
  const { derivativeGroup } = program.invocations;
  const view = random.pick(['2d', '2d', '2d-array', '3d']);
  const size = [EXTENT, EXTENT, { '2d': 1, '2d-array': LAYERS, '3d': EXTENT }[view]];
  const image = { view, size, levels: LEVELS, format: FORMATS.rgba8unorm };
  const count = levelSizes(image).reduce((sum, [x, y, z]) => sum + x * y * z, 0);
  program.resources.push(
    { binding: TEXTURE_BINDING, type: 'texture', image, data: new Uint32Array(times(count, () => random.next())) },
    { binding: SAMPLER_BINDING, type: 'sampler' },
  );
  if (!program.isTwin) {
    program.asm.need(
      'DerivativeControl',
      `ComputeDerivativeGroup${derivativeGroup}NV`,
      'SPV_NV_compute_shader_derivatives',
    );
  }
  return {
    statements: [
      [2, derivative],
      [1, (f) => sample(f, view)],
    ],
    modes: program.isTwin ? [] : [`DerivativeGroup${derivativeGroup}NV`],
  };
}
