// Different resources on one binding: a table of textures or storage images of several types, of which each element is
// used only as what it is, and several blocks over one storage buffer.
import { FORMATS } from '../../differential/formats.mjs';
import { times } from '../random.mjs';
import { BOOL, UINT, arrayOf, bufferData } from '../types.mjs';
import { accesses } from './common/accesses.mjs';
import { overlay, randomOverlays } from './common/overlays.mjs';
import { addBuffer } from './common/places.mjs';
import { TARGET } from './common/target.mjs';
import { STORAGE_FORMATS, imageType, randomImage, randomTexels, texelStatements } from './common/texels.mjs';

const [BUFFER_BINDING, TABLE_BINDING] = [9, 10];
const TABLE_VIEWS = ['2d', '2d-array', '3d'];
const SAMPLED_FORMATS = [FORMATS.rgba8unorm, FORMATS.rgba8uint, FORMATS.rgba16sint];

// Each variable needs a binding for every element, and devices have few for storage images.
function table(program, random) {
  const isStorage = random.chance(0.5);
  const formats = isStorage ? [FORMATS.r32uint, ...times(2, () => random.pick(STORAGE_FORMATS))] : SAMPLED_FORMATS;
  const types = random.shuffled(TABLE_VIEWS.flatMap((view) => [...new Set(formats)].map((format) => [view, format])));
  const kinds = types.slice(0, isStorage ? 2 : 3).map((type) => ({ image: randomImage(program, random, ...type) }));
  const owners = random.shuffled([...kinds, ...times(isStorage ? 1 : 2, () => random.pick(kinds))]);
  for (const [index, kind] of kinds.entries()) {
    kind.ids = [`%view${index}`, `%view${index}_again`];
    kind.array = arrayOf(imageType(kind.image.view, kind.image.format, isStorage), owners.length);
    kind.elements = [...owners.keys()].filter((element) => owners[element] === kind);
  }
  const type = isStorage ? 'storage-texture' : 'texture';
  for (const [element, { image }] of owners.entries()) {
    program.resources.push({ binding: TABLE_BINDING, element, type, image, data: randomTexels(random, image) });
  }

  const { asm } = program;
  const indexing = isStorage ? 'StorageImageArray' : 'SampledImageArray';
  const mayDiverge = program.invocations.groupSize > 1;
  asm.need(`${indexing}DynamicIndexing`, ...(mayDiverge ? ['ShaderNonUniform', `${indexing}NonUniformIndexing`] : []));
  const mark = (value) => (mayDiverge ? { ...value, id: asm.decorate(value.id, 'NonUniform') } : value);
  return (f) => {
    const { image, ids, array, elements } = f.shape.pick(kinds);
    const variable = asm.resource(ids[Number(f.shape.chance(0.2))], array, 'UniformConstant', TABLE_BINDING);
    if (isStorage) asm.decorate(variable.id, 'Aliased');
    const [first, second] = times(2, () => asm.constant(UINT, f.shape.pick(elements)));
    const index = f.shape.chance(0.6) ? mark(f.temporary('Select', UINT, f.value(BOOL), first, second)) : first;
    const pointer = f.temporary(
      'AccessChain',
      { pointee: array.parts[0], storage: 'UniformConstant' },
      variable,
      index,
    );
    return { image, isStorage, pointer: mark(pointer), mark };
  };
}

function blocks(program, random) {
  const { invocations } = program;
  const { structs, stride } = randomOverlays(program, random);
  const data = bufferData(invocations.count * stride, () => {}).map(() => random.word());
  const placeOf = addBuffer(program, { storage: 'StorageBuffer', isOverlaid: true }, BUFFER_BINDING, data);
  const views = structs.map((struct, index) =>
    overlay(placeOf, `%block${index}`, struct, stride, invocations.count, (f) => invocations.index(f)),
  );
  return (f) => f.shape.pick(views)(f);
}

export function bindings(program, random) {
  return {
    statements: [...texelStatements(table(program, random)), ...accesses(blocks(program, random))],
    flags: TARGET,
  };
}
