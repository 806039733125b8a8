// Makes the job that runs a scene with the original module, bound as SPIRV-Cross describes it, or with a translation,
// bound from its reflection alone.
import { FORMATS, wideFormat } from './formats.mjs';
import { PARTNERS } from './partners.mjs';
import { HEIGHT, WIDTH, slotKey } from './scene.mjs';

/** The reflection asks for something that the original's host would not have. */
export class BadReflection extends Error {}

// Far from what shaders use, and below the heaps.
const PARTNER_BINDING = 929;
const IMAGE_HEADER_BYTES = 256;
const ROW_ALIGNMENT = 256;
const VISIBILITY = { vertex: 1, fragment: 2 };
const TEXEL_CLASSES = { f32: 'float', i32: 'sint', u32: 'uint' };

function partnerEntry(stage) {
  const buffer = { type: stage === 'vertex' ? 'read-only-storage' : 'storage' };
  return {
    group: 0,
    binding: PARTNER_BINDING,
    kind: 'storage',
    webgpu: { binding: PARTNER_BINDING, visibility: VISIBILITY[stage], buffer },
  };
}

const partnerShader = (code) => ({ code, entryPoint: 'main', constants: [] });

// Nothing can be copied to a multisampled texture, so a pass draws its contents.
function paintingPass(job, index, language) {
  const { format, samples } = job.textures[index];
  const triangle = Float32Array.of(-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1);
  const pipeline = {
    layout: [partnerEntry('vertex')],
    vertex: partnerShader(PARTNERS[language].feeder([], { binding: PARTNER_BINDING, row: 1 })),
    fragment: partnerShader(PARTNERS[language].painter(format.texel)),
    attributes: [],
    targets: [{ format }],
    samples,
  };
  return {
    pipeline,
    bound: [[{ buffer: job.buffers.push({ data: triangle }) - 1 }]],
    targets: [{ texture: index }],
    indices: Uint32Array.of(0, 1, 2),
    draws: [{ viewport: [0, 0, WIDTH, HEIGHT], count: 3 }],
  };
}

function addDrawing(pass, scene, { language, shader, inputs, varyings }) {
  const isVertex = scene.stage === 'vertex';
  const partner = PARTNERS[language][isVertex ? 'recorder' : 'feeder'];
  // A varying that the original does not use has no place in the rows, and no value to compare.
  const known = varyings.filter(({ location }) => !isVertex || location + 1 < scene.row);
  const other = partnerShader(partner(known, { binding: PARTNER_BINDING, row: scene.row, width: WIDTH }));
  const formats = new Map(isVertex ? inputs.map(({ location, texel }) => [location, wideFormat(texel)]) : []);
  pass.pipeline.layout.push(partnerEntry(isVertex ? 'fragment' : 'vertex'));
  pass.bound.push([{ buffer: scene.partnerBuffer }]);
  Object.assign(pass.pipeline, {
    vertex: isVertex ? shader : other,
    fragment: isVertex ? other : shader,
    attributes: [...formats].map(([location, format]) => ({ location, format, offset: location * 16 })),
    vertexStride: scene.vertices?.stride,
    targets: scene.targets.map(
      (target) =>
        target && { format: target.format, dualSource: target.dualSource, resolved: target.resolve !== undefined },
    ),
    depth: scene.depth === undefined ? undefined : { format: FORMATS.depth32float },
    samples: scene.samples,
  });
  Object.assign(pass, scene.draw, {
    targets: scene.targets.map((target) => target && { texture: target.texture, resolve: target.resolve }),
    depth: scene.depth,
    vertices: formats.size > 0 ? scene.vertices.data : undefined,
  });
}

// `side` is {language, shader, layout, bound, pushConstants?, inputs, varyings}. The shader's pass comes last.
function completeJob(job, scene, side) {
  const { layout, bound, pushConstants } = side;
  const pass = { pipeline: { layout, pushConstantBytes: pushConstants?.length }, bound, pushConstants };
  if (scene.stage === 'compute') {
    pass.pipeline.compute = side.shader;
    pass.dispatch = scene.grid.dispatch;
  } else {
    addDrawing(pass, scene, side);
  }
  const painting = job.textures.flatMap(({ painted }, index) =>
    painted ? [paintingPass(job, index, side.language)] : [],
  );
  return { ...job, passes: [...painting, pass] };
}

const resourcesOf = ({ buffers, textures, samplers }) => ({ buffers: [...buffers], textures: [...textures], samplers: [...samplers] });
const specialization = (id, bits) => ({ id, bytes: Uint32Array.of(bits) });

/** `code` is the original module, or one with its interface. */
export function referenceJob(scene, code, { flipY }) {
  const slots = [...scene.slots.values()];
  const constants = scene.constants.map(({ specId, bits }) => specialization(specId, bits));
  const job = completeJob(resourcesOf(scene), scene, {
    language: 'spirv',
    shader: { code, entryPoint: scene.entry.name, constants },
    layout: slots.map(({ group, binding, kind, elements }) => ({ group, binding, kind, count: elements.length })),
    bound: slots.map(({ elements }) => elements),
    pushConstants: scene.pushConstants,
    inputs: scene.inputs,
    varyings: scene.varyings,
  });
  const attachments = [];
  for (const { kind, attachment, elements } of slots) {
    if (kind === 'input-attachment')
      elements.forEach(({ texture }, element) => (attachments[attachment + element] = texture));
  }
  const pass = job.passes.at(-1);
  job.heaps = scene.heaps;
  pass.pushAddresses = scene.pushAddresses;
  pass.yDown = flipY && scene.stage === 'vertex';
  pass.inputAttachments = Array.from(attachments, (texture) => texture ?? null);
  pass.pipeline.inputAttachments = pass.inputAttachments.map((texture) =>
    texture === null ? null : { format: job.textures[texture].format, samples: job.textures[texture].samples },
  );
  return job;
}

// One array texture whose layers are the given textures, which have one shape.
function stackLayers(job, indices) {
  const [first, ...rest] = indices.map((index) => job.textures[index]);
  const [width, height] = first.size;
  const levels = [];
  for (let level = 0, offset = 0; level < first.levels; level++) {
    const size = Math.max(1, width >> level) * Math.max(1, height >> level) * first.size[2] * first.format.bytes;
    levels.push(...[first, ...rest].map(({ data }) => data.subarray(offset, offset + size)));
    offset += size;
  }
  return (
    job.textures.push({
      ...first,
      size: [width, height, first.size[2] * indices.length],
      data: Buffer.concat(levels),
    }) - 1
  );
}

// The buffer that stands for a storage image: its header, then its first level, with room after each row and each slice.
function imageBuffer(job, index) {
  const texture = job.textures[index];
  const [width, height, slices] = texture.size;
  const rowBytes = width * texture.format.bytes;
  const [bytesPerRow, rowsPerImage] = [Math.ceil(rowBytes / ROW_ALIGNMENT) * ROW_ALIGNMENT, height + 1];
  const data = Buffer.alloc(IMAGE_HEADER_BYTES + bytesPerRow * rowsPerImage * slices);
  [width, height, slices, bytesPerRow, rowsPerImage].forEach((field, at) => data.writeUInt32LE(field, 4 * at));
  const rows = Array.from(
    { length: height * slices },
    (_, row) => IMAGE_HEADER_BYTES + bytesPerRow * (Math.floor(row / height) * rowsPerImage + (row % height)),
  );
  rows.forEach((at, row) => data.set(texture.data.subarray(row * rowBytes, (row + 1) * rowBytes), at));
  // Only its place in the list stays, since the device may lack its format or its shape.
  job.textures[index] = { format: FORMATS.r32float, view: '2d', size: [1, 1, 1] };
  return job.buffers.push({ data, read: texture.read, image: { index, rows, rowBytes } }) - 1;
}

/** What a job gave, with the texels of each image that it kept in a buffer in that image's place. */
export function withImagesFromBuffers(job, result) {
  const textures = [...result.textures];
  job.buffers.forEach(({ image, read }, index) => {
    if (!image || !read) return;
    textures[image.index] = Buffer.concat(image.rows.map((at) => result.buffers[index].subarray(at, at + image.rowBytes)));
  });
  return { ...result, textures };
}

function bindResource(job, scene, { layout, origin }) {
  if (origin.role === 'push-constants' && scene.pushConstants)
    return { buffer: job.buffers.push({ data: scene.pushConstants }) - 1 };
  if (origin.role === 'heap' && scene.heaps?.length > 0) return { buffer: scene.heaps[origin.element ?? 0] };
  const elements = scene.slots.get(slotKey(origin.set, origin.binding))?.elements;
  const element = elements?.[origin.element ?? 0] ?? {};
  const image = layout.texture ?? layout.storageTexture;
  if (origin.role === 'image-buffer' && element.texture !== undefined)
    return { buffer: imageBuffer(job, element.texture) };
  if (layout.buffer && element.buffer !== undefined) return { buffer: element.buffer };
  if (layout.sampler && element.sampler !== undefined) {
    if (layout.sampler.type === 'non-filtering') {
      const filters = { magFilter: 'nearest', minFilter: 'nearest', mipmapFilter: 'nearest' };
      return { sampler: job.samplers.push({ ...job.samplers[element.plainSampler], ...filters }) - 1 };
    }
    return { sampler: layout.sampler.type === 'comparison' ? element.sampler : element.plainSampler };
  }
  if (!image || element.texture === undefined) throw new BadReflection(`the original has no ${JSON.stringify(origin)}`);
  const texture = origin.asLayers
    ? stackLayers(
        job,
        elements.map((each) => each.texture),
      )
    : element.texture;
  if (origin.asLayers || origin.was1d || origin.wasCube)
    job.textures[texture] = { ...job.textures[texture], view: image.viewDimension };
  return { texture };
}

function kindOf({ buffer, texture, sampler }) {
  if (buffer) return buffer.type === 'uniform' ? 'uniform' : 'storage';
  return texture ? 'texture' : sampler ? 'sampler' : 'storage-texture';
}

function overrideValues(scene, overrides, language) {
  const state = {
    'base-vertex': scene.draw?.baseVertex,
    'base-instance': scene.draw?.firstInstance,
    'sample-count': scene.samples,
  };
  return overrides.flatMap(({ key, specId, standsFor, derived }) => {
    const builtin = { value: state[standsFor] ?? 0, bits: state[standsFor] ?? 0 };
    const given = standsFor ? builtin : scene.constants.find((constant) => constant.specId === specId);
    if (!given || derived) return [];
    return language === 'wgsl' ? { key, value: given.value } : specialization(specId, given.bits);
  });
}

const locatedOf = (variables) =>
  variables
    .filter(({ location }) => location !== undefined)
    .map((variable) => ({ ...variable, component: 0, texel: TEXEL_CLASSES[variable.type] }));

/** `entry` is the entry point in the reflection of `code`, which is in `language`. */
export function translatedJob(scene, language, code, entry) {
  const job = resourcesOf(scene);
  const immediate = entry.immediate && Buffer.concat([scene.pushConstants], entry.immediate.size);
  const bound = entry.resources.map((resource) => [bindResource(job, scene, resource)]);
  // A texture that only dead code uses is still made, and WebGPU's 1D textures have neither levels nor layers.
  job.textures = job.textures.map((each, index) =>
    bound.some(([{ texture }]) => texture === index) ? each : { ...each, view: each.view.replace('1d', '2d') },
  );
  return completeJob(job, scene, {
    language,
    shader: { code, entryPoint: entry.name, constants: overrideValues(scene, entry.overrides, language) },
    layout: entry.resources.map(({ group, binding, layout }) => ({
      group,
      binding,
      kind: kindOf(layout),
      webgpu: layout,
    })),
    bound,
    pushConstants: immediate,
    inputs: locatedOf(entry.inputs),
    varyings: locatedOf(scene.stage === 'vertex' ? entry.outputs : entry.inputs),
  });
}

/** What the translation took where the original leaves the choice to the host, in the form that a Scene takes. */
export function hostChoices(entry) {
  const choices = new Map();
  for (const { layout, origin } of entry.resources) {
    const key = origin.role === 'heap' ? 'heap' : slotKey(origin.set, origin.binding);
    const earlier = choices.get(key);
    choices.set(key, {
      format: origin.texelFormat ?? layout.storageTexture?.format ?? earlier?.format,
      arrayLength: Math.max(origin.arrayLength ?? 0, earlier?.arrayLength ?? 0) || undefined,
      oneLevel: layout.texture?.viewDimension === '1d' || earlier?.oneLevel,
    });
  }
  return choices;
}
