// Storage images of every view and format, with atomics on those of 32-bit integers. The target is `core`, so most are
// kept in buffers. The first is by option, which defines what happens outside it as robust image access does.
import { FORMATS } from '../../differential/formats.mjs';
import { times } from '../random.mjs';
import { TARGET } from './common/target.mjs';
import { STORAGE_FORMATS, VIEWS, imageType, randomImage, randomTexels, texelStatements } from './common/texels.mjs';

const FIRST_BINDING = 10;

export function images(program, random) {
  const all = times(random.range(1, 3), (index) => {
    const view = random.pick(Object.keys(VIEWS).filter((name) => index > 0 || name !== 'buffer'));
    const format = random.pick(random.chance(0.4) ? [FORMATS.r32uint, FORMATS.r32sint] : STORAGE_FORMATS);
    const image = randomImage(program, random, view, format);
    const [binding, type] = [FIRST_BINDING + index, view === 'buffer' ? 'storage-texels' : 'storage-texture'];
    program.resources.push({ binding, type, image, data: randomTexels(random, image) });
    return { image, binding };
  });
  const pick = (f) => {
    const { image, binding } = f.shape.pick(all);
    const pointer = f.asm.resource(
      `%image${binding}`,
      imageType(image.view, image.format, true),
      'UniformConstant',
      binding,
    );
    return { image, pointer, isStorage: true, mayMiss: binding === FIRST_BINDING };
  };
  return {
    statements: texelStatements(pick),
    flags: [...TARGET, `--image-buffer=0:${FIRST_BINDING}`],
    isOnEveryDriver: true,
  };
}
