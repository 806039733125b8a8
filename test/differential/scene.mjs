// A scene is what a host would set up for one run of an entry point: resources with contents, geometry, targets and
// specialization values. It follows from SPIRV-Cross's description of the original, and every side runs on it.
import { FORMATS, formatOfImage, wideFormat } from './formats.mjs';
import { Heaps } from './heaps.mjs';
import { Random, Values, bufferContents, texels, textureContents, vertexContents } from './inputs.mjs';
import { Word, floatBits, floatOf, wordOfLane } from './lanes.mjs';
import { Builtin, Dim } from './module.mjs';

/** The runner cannot set this shader up. */
export class Unsupported extends Error {}

export const STAGES = { 0: 'vertex', 4: 'fragment', 5: 'compute' };
// No two extents of a texture are equal, so that exchanging them shows.
export const [WIDTH, HEIGHT] = [40, 36];
const ROOMY_SIZE = [96, 80];
const [LAYERS, SLICES, CUBE_SIZE, LEVELS, SAMPLES] = [5, 12, 16, 4, 4];
const BUFFER_TEXELS = 4096;
export const UNSIZED_ARRAY_LENGTH = 8;
const [CLEAR_FLOAT, CLEAR_INTEGER, CLEAR_DEPTH] = [0.328125, 77, 0.96875];
// Few, because drivers compile code for each state of a sampler.
const ADDRESS_MODES = [
  ['repeat', 'clamp-to-edge', 'mirror-repeat'],
  ['mirror-repeat', 'repeat', 'clamp-to-edge'],
];

/** Vulkan leaves a plain lookup with a comparing sampler undefined. Lavapipe can go by the instruction, as authors assume. */
export const comparesOnlyWhenAsked = (driver) => driver.startsWith('llvmpipe');

export const slotKey = (group, binding) => `${group}:${binding}`;
const sequence = (length, make = (index) => index) => Array.from({ length }, (_, index) => make(index));

// Splits an input or output into scalars and vectors at consecutive locations.
function flatten(variable, next, inherited = {}) {
  const qualifiers = { ...inherited, ...variable };
  const { type, component = 0, index, flat, noPerspective, centroid, sample } = qualifiers;
  next.location = variable.location ?? next.location;
  const copies = type.lengths.reduce((product, { value }) => product * value, type.columns);
  return sequence(copies).flatMap(() => {
    if (type.members) return type.members.flatMap((member) => flatten(member, next, qualifiers));
    if (type.bits !== 32) throw new Unsupported(`an input or output of ${type.bits} bits`);
    const interpolation = flat || type.class !== 'float' ? 'flat' : noPerspective ? 'linear' : 'perspective';
    const sampling = sample ? 'sample' : centroid ? 'centroid' : 'center';
    return {
      location: next.location++,
      component,
      components: type.rows,
      texel: type.class,
      interpolation,
      sampling,
      index,
    };
  });
}

// The class of the scalars at each location.
function classesOf(varyings) {
  const classes = [];
  for (const { location, texel } of varyings) classes[location] = texel;
  return Array.from(classes);
}

// The kind of each word of a row that has `lanes` words for each location, from `first` on.
function rowKinds(varyings, lanes, first, locations, lane = 'float32') {
  const kinds = new Uint8Array(lanes * locations).fill(Word.ignored);
  for (const { location, component, components, texel } of varyings) {
    const start = (location - first) * lanes + component;
    kinds.fill(texel === 'float' ? wordOfLane(lane) : Word.exact, start, start + components);
  }
  return kinds;
}

// Another value for a specialization constant. It stays close, because it may be a size, a count or a mode.
function otherValue({ specId, type, bits }, random) {
  if (type.class === 'bool') return { specId, value: bits ? 0 : 1, bits: bits ? 0 : 1 };
  if (type.class === 'float') {
    const other = floatBits(floatOf(bits) * 0.75 + 0.125);
    return { specId, value: floatOf(other), bits: other };
  }
  const old = type.class === 'sint' ? bits | 0 : bits;
  const value = old > 8 && old % 2 === 0 ? old / 2 : old + (old > 1 ? random.pick([-1, 1]) : 1);
  return { specId, value, bits: value >>> 0 };
}

// A workgroup must stay a whole number of derivative groups.
function otherExtent({ specId, bits }) {
  const value = bits % 8 === 0 ? bits / 2 : bits * 2;
  return { specId, value, bits: value };
}

export class Scene {
  buffers = [];
  textures = [];
  samplers = [];
  /** By slotKey: {group, binding, kind, elements: [{buffer?, texture?, sampler?, format?}], attachment?}. */
  slots = new Map();
  /** By the id of its variable, how many elements an unsized array of resources has. */
  arrayLengths = {};
  /** What to compare: {name, list, index, initial, kinds, telling}. `kinds` repeats over the words. */
  outputs = [];
  /** The buffers that addresses point into. */
  heaps = [];
  #heaps;
  #samplerCount = 0;

  /**
   * `attempt` is {seed, profile, specialized, multisampled}. `choices` holds, by slotKey, the {format, arrayLength}
   * that the translation took where the original leaves them to the host, and under "heap" the number of heaps.
   */
  constructor(entry, facts, attempt, choices) {
    Object.assign(this, { entry, facts, attempt, choices, stage: STAGES[entry.model] });
    if (!this.stage) throw new Unsupported('a stage that WebGPU lacks');
    const variables = (...kinds) => entry.variables.filter(({ kind }) => kinds.includes(kind));
    const [inputs, outputs] = ['input', 'output'].map((kind) =>
      variables(kind).flatMap((variable) => flatten(variable, {})),
    );
    const adjustable = entry.constants.filter(({ type }) => type.class === 'bool' || type.bits === 32);
    const distinct = [...new Map(adjustable.map((constant) => [constant.specId, constant])).values()];
    const isExtent = ({ specId }) => facts.hasDerivativeGroups && entry.workgroupSize.some((axis) => axis.specId === specId);
    const other = (constant) => (isExtent(constant) ? otherExtent(constant) : otherValue(constant, this.#random(constant.specId)));
    this.constants = attempt.specialized ? distinct.map(other) : [];
    const heapValues = (name) => new Values(`${attempt.seed} ${name}`, { ...attempt.profile, roomy: false });
    this.#heaps = new Heaps(entry.pointees, choices.get('heap')?.arrayLength ?? 1, heapValues);
    this.#addResources(
      variables('uniform', 'storage', 'texture', 'sampler', 'combined', 'storage-texture', 'input-attachment'),
    );
    for (const { type } of variables('push-constants')) {
      const { data, addresses } = bufferContents([type], this.#values('push', true), this.#heaps);
      Object.assign(this, { pushConstants: data, pushAddresses: addresses });
    }
    if (Object.keys(entry.pointees).length > 0)
      this.heaps = this.#heaps.contents().map((contents, number) => this.#addBuffer(contents, `heap ${number}`));
    if (this.stage === 'compute') this.#setUpCompute();
    if (this.stage === 'vertex') this.#setUpVertex(inputs, outputs);
    if (this.stage === 'fragment') this.#setUpFragment(inputs, outputs);
  }

  #random(name) {
    return new Random(`${this.attempt.seed} ${name}`);
  }

  #values(name, isUniform) {
    return new Values(`${this.attempt.seed} ${name}`, this.attempt.profile, isUniform);
  }

  #addBuffer({ data, kinds, addresses }, outputName) {
    const index = this.buffers.push({ data, addresses, read: outputName !== undefined }) - 1;
    if (outputName)
      this.outputs.push({ name: outputName, list: 'buffers', index, initial: data, kinds, telling: true });
    return index;
  }

  #addTexture(texture, output) {
    const index = this.textures.push({ ...texture, read: output !== undefined }) - 1;
    if (output)
      this.outputs.push({
        list: 'textures',
        index,
        telling: true,
        kinds: [wordOfLane(texture.format.lane)],
        ...output,
      });
    return index;
  }

  #addResources(variables) {
    const bySlot = new Map();
    for (const variable of variables) {
      const key = slotKey(variable.group ?? 0, variable.binding ?? 0);
      bySlot.set(key, [...(bySlot.get(key) ?? []), variable]);
    }
    // One stage may sample the texture that another compares with, each through a variable of its own.
    const unfilterable = [...bySlot.values()].flatMap((aliases) => {
      const images = aliases.filter(({ type }) => type.image);
      return images.some(({ id, type }) => type.image.texel !== 'float' || this.facts.compared.has(id)) ? images : [];
    });
    const nearestOnly = new Set(this.facts.sampled.filter((ids) => unfilterable.some(({ id }) => ids.includes(id))).flat());
    for (const [key, aliases] of bySlot) this.slots.set(key, this.#createSlot(key, aliases, nearestOnly));
  }

  // `aliases` are the variables at one binding: views of one buffer, or a texture and its sampler.
  #createSlot(key, aliases, nearestOnly) {
    const [{ group = 0, binding = 0 }] = aliases;
    const image = aliases.find((variable) => variable.type.image);
    const samplers = aliases.filter(({ kind }) => kind === 'sampler' || kind === 'combined');
    const buffers = aliases.filter((variable) => variable.type.members);
    if (buffers.length > 0 && buffers.length < aliases.length)
      throw new Unsupported('a buffer and a texture share a binding');
    let { kind } = image ?? aliases.at(-1);
    if (image?.type.image.dim === Dim.Buffer) kind = kind === 'storage-texture' ? 'storage-texels' : 'uniform-texels';
    else if (image && samplers.length > 0) kind = 'combined';
    const unsized = this.choices.get(key)?.arrayLength ?? UNSIZED_ARRAY_LENGTH;
    const lengthOf = ({ type }) => type.lengths.reduce((product, { value }) => product * (value || unsized), 1);
    const length = Math.max(...aliases.map(lengthOf));
    for (const { id, type } of aliases) if (type.lengths[0]?.value === 0) this.arrayLengths[id] = unsized;
    const elements = sequence(length, (element) => {
      const name = `${kind} ${key}${aliases.some(({ type }) => type.lengths.length > 0) ? `[${element}]` : ''}`;
      if (buffers.length > 0) {
        const types = buffers.map((variable) => ({ ...variable.type, lengths: [] }));
        return {
          buffer: this.#addBuffer(
            bufferContents(types, this.#values(name, kind === 'uniform'), this.#heaps),
            kind === 'storage' ? name : undefined,
          ),
        };
      }
      if (kind.endsWith('texels')) return this.#addTexelBuffer(name, key, image, kind);
      return {
        ...(image && { texture: this.#addShaderTexture(name, key, image, aliases) }),
        ...(samplers.length > 0 && this.#addSampler(samplers, nearestOnly)),
      };
    });
    return { group, binding, kind, elements, attachment: image?.attachment };
  }

  #declaredFormat(key, { format, texel }) {
    const found = format === 0 ? (FORMATS[this.choices.get(key)?.format] ?? wideFormat(texel)) : formatOfImage(format);
    if (!found) throw new Unsupported('a texel format that WebGPU lacks');
    return found;
  }

  #addTexelBuffer(name, key, { type }, kind) {
    const format = this.#declaredFormat(key, type.image);
    const contents = { data: texels(format, BUFFER_TEXELS, this.#values(name)), kinds: [wordOfLane(format.lane)] };
    return { buffer: this.#addBuffer(contents, kind === 'storage-texels' ? name : undefined), format };
  }

  #shapeOf({ dim, arrayed, multisampled }, isSampled) {
    const [width, height] = isSampled && !multisampled && this.attempt.profile.roomy ? ROOMY_SIZE : [WIDTH, HEIGHT];
    const suffix = arrayed ? '-array' : '';
    const layers = arrayed ? LAYERS : 1;
    if (dim === Dim.OneD) return { view: `1d${suffix}`, size: [width, 1, layers] };
    if (dim === Dim.ThreeD) return { view: '3d', size: [WIDTH / 2, HEIGHT / 2, SLICES] };
    if (dim === Dim.Cube) return { view: `cube${suffix}`, size: [CUBE_SIZE, CUBE_SIZE, arrayed ? 18 : 6] };
    return { view: `2d${suffix}`, size: [width, height, layers] };
  }

  #addShaderTexture(name, key, { kind, type: { image } }, aliases) {
    const storage = kind === 'storage-texture';
    const attachment = kind === 'input-attachment';
    const depth = aliases.some(({ id }) => this.facts.compared.has(id));
    const shape = this.#shapeOf(image, !storage && !attachment);
    if (image.multisampled) {
      if (storage || image.arrayed) throw new Unsupported('a multisampled array or storage image');
      return this.#addTexture({
        ...shape,
        format: FORMATS[`rgba16${image.texel}`],
        samples: SAMPLES,
        attachment: true,
        painted: true,
      });
    }
    const format = storage ? this.#declaredFormat(key, image) : depth ? FORMATS.depth16unorm : wideFormat(image.texel);
    const levels = storage || attachment || (image.dim === Dim.OneD && this.choices.get(key)?.oneLevel) ? 1 : LEVELS;
    const texture = { ...shape, format, levels, storage, attachment };
    const data = textureContents(texture, this.#values(name));
    return this.#addTexture({ ...texture, data }, storage ? { name, initial: data } : undefined);
  }

  // `plainSampler` is its twin without comparison. The original has only one sampler for both uses.
  #addSampler(variables, nearestOnly) {
    const turn = this.#samplerCount++ % 2;
    const filter = variables.some(({ id }) => nearestOnly.has(id)) ? 'nearest' : 'linear';
    const [addressModeU, addressModeV, addressModeW] = ADDRESS_MODES[turn];
    const plain = {
      magFilter: filter,
      minFilter: filter,
      mipmapFilter: filter,
      addressModeU,
      addressModeV,
      addressModeW,
    };
    const plainSampler = this.samplers.push(plain) - 1;
    if (!variables.some(({ id }) => this.facts.compared.has(id))) return { sampler: plainSampler, plainSampler };
    this.samplesBothWays ||= variables.some(({ id }) => this.facts.sampled.some((ids) => ids.includes(id)));
    return { sampler: this.samplers.push({ ...plain, compare: ['less', 'greater'][turn] }) - 1, plainSampler };
  }

  #setUpCompute() {
    const workgroupSize = this.entry.workgroupSize.map(
      ({ value, specId }) => this.constants.find((constant) => constant.specId === specId)?.value ?? value,
    );
    if (workgroupSize.includes(null)) throw new Unsupported('a workgroup size that is an expression');
    const { builtins } = this.facts;
    const several =
      !this.attempt.profile.single && (builtins.has(Builtin.GlobalInvocationId) || builtins.has(Builtin.WorkgroupId));
    const hasTextures = this.textures.length > 0;
    const groups = (size, limit) =>
      several && !(hasTextures && size * 2 > limit) ? Math.max(2, Math.floor(8 / size)) : 1;
    const [x, y] = workgroupSize;
    this.grid = { workgroupSize, dispatch: [groups(x, WIDTH), y > 1 || hasTextures ? groups(y, HEIGHT) : 1, 1] };
  }

  #addTarget(format, output, samples = 1) {
    const clear = format.depth ? CLEAR_DEPTH : format.texel === 'float' ? CLEAR_FLOAT : CLEAR_INTEGER;
    const texture = { format, view: '2d', size: [WIDTH, HEIGHT, 1], attachment: true, clear, samples };
    const initial = texels(format, WIDTH * HEIGHT, { source: () => () => clear });
    return this.#addTexture(texture, output && { ...output, initial });
  }

  // Each triangle has a tile to itself, and the recorder stores what every covered pixel receives.
  #setUpVertex(inputs, outputs) {
    const { profile, specialized } = this.attempt;
    const [across, triangles] = profile.single ? [2, profile.roomy ? 2 : 1] : [4, 16];
    const tile = [WIDTH / across, HEIGHT / across];
    const draws = sequence(triangles, (index) => ({
      viewport: [(index % across) * tile[0], Math.floor(index / across) * tile[1], ...tile],
      first: index * 3,
      count: 3,
    }));
    const [baseVertex, firstInstance] = specialized
      ? [2, 1]
      : [0, this.facts.builtins.has(Builtin.BaseInstance) ? 0 : 1];
    this.draw = { draws, indices: Uint32Array.from(sequence(triangles * 3)), baseVertex, firstInstance };
    const classes = classesOf(inputs);
    const values = this.#values('vertices');
    // Location 0 is nearly always the position: spread it over the view.
    const spread = (value, location, lane) =>
      location > 0
        ? value
        : lane === 3
          ? values.random.real(0.8, 1.2)
          : values.random.real(lane === 2 ? 0.1 : -0.9, 0.9);
    this.vertices = {
      stride: classes.length * 16,
      data: vertexContents(triangles * 3 + baseVertex, classes, values, spread),
    };
    this.inputs = inputs;
    this.varyings = outputs;
    this.row = classesOf(outputs).length + 1;
    const depthAndW = { location: -1, component: 2, components: 2, texel: 'float' };
    const record = {
      data: Buffer.alloc(WIDTH * HEIGHT * this.row * 16),
      kinds: rowKinds([depthAndW, ...outputs], 4, -1, this.row),
    };
    this.partnerBuffer = this.#addBuffer(record, 'vertex outputs');
    this.targets = [{ format: FORMATS.r32float, texture: this.#addTarget(FORMATS.r32float) }];
    this.samples = 1;
  }

  // Four tiles, each with a front-facing and a back-facing triangle that cover some pixels in part.
  #setUpFragment(inputs, outputs) {
    const corners = [
      [-0.9, -1],
      [0.95, -0.9],
      [-1, 0.9],
      [0.95, -0.9],
      [-1, 0.9],
      [0.9, 1],
    ];
    const [left, top] = this.attempt.profile.single ? [2, 2] : [12, 9];
    const draws = sequence(4, (index) => ({
      viewport: [left + (index % 2) * 8, top + (index >> 1) * 8, 8, 8],
      first: index * 6,
      count: 6,
    }));
    this.draw = { draws, indices: Uint32Array.from(sequence(24)) };
    const values = this.#values('varyings');
    const w = sequence(24, () => values.random.real(0.7, 1.6));
    const place = (value, slot, lane, vertex) =>
      slot > 0 ? value : [...corners[vertex % 6], values.random.real(0.1, 0.9), 1][lane] * w[vertex];
    const classes = ['float', ...classesOf(inputs)];
    this.varyings = inputs;
    this.row = classes.length;
    this.partnerBuffer = this.#addBuffer({ data: vertexContents(24, classes, values, place) });

    const { builtins, discards } = this.facts;
    const perSample =
      inputs.some(({ sampling }) => sampling !== 'center') ||
      [Builtin.SampleId, Builtin.SamplePosition, Builtin.SampleMask].some((builtin) => builtins.has(builtin));
    const resolvable = outputs.every(({ texel }) => texel === 'float');
    this.samples = perSample && resolvable && this.attempt.multisampled ? SAMPLES : 1;
    this.targets = classesOf(outputs).map((texel, location) =>
      texel
        ? this.#addColorTarget(
            texel,
            location,
            outputs.filter((output) => output.location === location),
          )
        : null,
    );
    const depth = { name: 'depth', telling: discards || builtins.has(Builtin.FragDepth) };
    this.depth = this.#addTarget(FORMATS.depth32float, this.samples === 1 ? depth : undefined, this.samples);
  }

  #addColorTarget(texel, location, parts) {
    const wide = wideFormat(texel, Math.max(...parts.map(({ component, components }) => component + components)));
    const kinds = rowKinds(parts, wide.channels, location, 1);
    const name = `colour target ${location}`;
    const dualSource = parts.some(({ index }) => index === 1);
    if (this.samples === 1) return { format: wide, dualSource, texture: this.#addTarget(wide, { name, kinds }) };
    // WebGPU resolves no 32-bit format. A word holds two channels here.
    const format = FORMATS[wide.name.replace('32', '16')];
    const pairs = sequence(Math.ceil(kinds.length / 2), (pair) =>
      kinds.subarray(pair * 2, pair * 2 + 2).includes(Word.ignored) ? Word.ignored : Word.float16,
    );
    const texture = this.#addTarget(format, undefined, this.samples);
    return { format, dualSource, texture, resolve: this.#addTarget(format, { name, kinds: pairs }) };
  }
}
