// Joins the reflections of the stages of one pipeline into what WebGPU's calls take.

/** @import { EntryPoint } from './index.js' */

/** @param {object} layout */
const kindOf = (layout) => ['buffer', 'sampler', 'texture', 'storageTexture'].find((kind) => kind in layout) ?? '';

/** Makes `entry` serve another stage too, and says whether one entry can. @param {any} entry @param {any} other */
function widen(entry, other) {
  const kind = kindOf(entry);
  const [mine, theirs] = [entry[kind], { ...other[kind] }];
  /** @param {string} field @param {string} winner @param {string} loser */
  const prefer = (field, winner, loser) => {
    if ([mine, theirs].every((side) => side[field] === winner || side[field] === loser)) {
      mine[field] = theirs[field] = mine[field] === winner ? winner : theirs[field];
    }
  };
  entry.visibility |= other.visibility;
  prefer('sampleType', 'float', 'unfilterable-float');
  prefer('type', 'non-filtering', 'filtering');
  if (kind === 'buffer') mine.minBindingSize = theirs.minBindingSize = Math.max(mine.minBindingSize, theirs.minBindingSize);
  return kind === kindOf(other) && Object.keys(mine).every((field) => mine[field] === theirs[field]);
}

/** @param {EntryPoint[]} entryPoints */
export function bindGroupLayouts(...entryPoints) {
  /** @type {Map<number, import('./index.js').LayoutEntry>[]} */
  const groups = [];
  for (const { group, binding, layout } of entryPoints.flatMap(({ resources }) => resources)) {
    // WebGPU allows a handful, and a module may name any number.
    if (group >= 256) throw new RangeError(`group ${group} is beyond any device's limit`);
    while (groups.length <= group) groups.push(new Map());
    const entry = groups[group].get(binding);
    if (!entry) groups[group].set(binding, structuredClone(layout));
    else if (!widen(entry, layout)) throw new Error(`the stages disagree about group ${group}, binding ${binding}`);
  }
  return groups.map((group) => ({ entries: [...group.values()].sort((a, b) => a.binding - b.binding) }));
}

/** @param {EntryPoint[]} entryPoints */
export function deviceRequirements(...entryPoints) {
  /** @type {Record<string, number>} */
  const requiredLimits = {};
  for (const [name, value] of entryPoints.flatMap(({ limits }) => Object.entries(limits))) {
    requiredLimits[name] = Math.max(requiredLimits[name] ?? 0, value);
  }
  return { requiredFeatures: [...new Set(entryPoints.flatMap(({ features }) => features))], requiredLimits };
}
