// Compares the interface of a module with that of its translation by --interface native. SPIRV-Cross describes both,
// so nothing here relies on our own reflection. The output may leave out what only dead code used, and nothing else.
import { UNSIZED_ARRAY_LENGTH, slotKey } from './scene.mjs';

const isResource = ({ binding }) => binding !== undefined;

/** The flags that tell the translator how long a Scene makes each unsized array of resources. */
export function arrayLengthFlags(entryPoints) {
  return entryPoints
    .flatMap(({ variables }) => variables.filter((each) => isResource(each) && each.type.lengths[0]?.value === 0))
    .map(({ group = 0, binding }) => `--array-length=${slotKey(group, binding)}=${UNSIZED_ARRAY_LENGTH}`);
}

const elementCount = ({ lengths }) => lengths.reduce((product, { value }) => product * value, 1);

function descriptor({ kind, group = 0, binding, attachment, type }) {
  const { dim, arrayed, multisampled } = type.image ?? {};
  const format = kind === 'storage-texture' ? type.image.format : undefined;
  // The length of an array may be a specialization constant, which the translation fixes.
  const count = type.lengths.length > 0 ? 'array' : 'one';
  return JSON.stringify({ kind, group, binding, attachment, count, dim, arrayed, multisampled, format });
}

// One text for each lane of each location.
function lanes(variable, next = {}, inherited = {}) {
  const { kind, type, component = 0, index = 0, flat, noPerspective, centroid, sample } = { ...inherited, ...variable };
  next.location = variable.location ?? next.location;
  return Array.from({ length: elementCount(type) * type.columns }).flatMap(() => {
    if (type.members) return type.members.flatMap((member) => lanes(member, next, { ...inherited, ...variable }));
    const location = next.location;
    next.location += type.bits === 64 && type.rows > 2 ? 2 : 1;
    const isFloat = type.class === 'float';
    const qualifiers = kind === 'input' && isFloat ? [flat, noPerspective, centroid, sample].map((each) => each !== undefined) : [];
    return Array.from({ length: type.rows }, (_, lane) =>
      JSON.stringify({ kind, location, lane: component + lane, index, class: type.class, bits: type.bits, qualifiers }),
    );
  });
}

// The byte after the last that a member of a block covers.
function extent({ offset = 0, type, arrayStride, matrixStride, rowMajor }) {
  const [strided, packed] = rowMajor === undefined ? [type.columns, type.rows] : [type.rows, type.columns];
  const element = type.members
    ? Math.max(...type.members.map(extent))
    : (strided - 1) * (matrixStride ?? 0) + (packed * type.bits) / 8;
  const [outermost] = type.lengths;
  if (!outermost) return offset + element;
  return offset + (type.lengths.length > 1 ? outermost.value * arrayStride : (outermost.value - 1) * arrayStride + element);
}

function facts({ variables, constants }) {
  return [
    ...variables.filter(isResource).map(descriptor),
    ...variables.filter(({ kind }) => kind === 'input' || kind === 'output').flatMap((each) => lanes(each)),
    ...constants.map(({ specId, type, bits }) => `constant ${specId}: ${type.bits} bits, ${bits}`),
  ];
}

const pushConstantBytes = ({ variables }) =>
  Math.max(0, ...variables.filter(({ kind }) => kind === 'push-constants').map(extent));

/** Each is an entry point as SPIRV-Cross describes it. Gives the first difference, if any. */
export function interfaceMismatch(original, translated) {
  const [before, after] = [original, translated].map((entry) => new Set(facts(entry)));
  const added = [...after].find((fact) => !before.has(fact));
  if (added) return `only the output has ${added}`;
  const lost = [...before].find((fact) => fact.includes('"output"') && !after.has(fact));
  if (lost) return `only the original has ${lost}`;
  const [had, has] = [original, translated].map(pushConstantBytes);
  if (has > 4 * Math.ceil(had / 4)) return `the push constants take ${has} bytes, not ${had}`;
  const [size, newSize] = [original, translated].map(({ workgroupSize }) => JSON.stringify(workgroupSize));
  return size === newSize ? undefined : `the workgroup size is ${newSize}, not ${size}`;
}
