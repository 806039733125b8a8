// A bindless engine declares resources of several types on one binding, and puts in each element of it whichever type the
// shader will ask for there. The runner cannot know that, so on Vulkan it moves each further type to a binding of its
// own, where every element has that type. A shader that is valid on the shared binding computes the same.
import { Dim, Module, Op, stringWords } from './module.mjs';
import { slotKey } from './scene.mjs';

const [BINDING_DECORATION, SET_DECORATION] = [33, 34];
// OpName, OpMemberName, OpModuleProcessed and the annotations: a name may stand before any of them.
const AFTER_NAMES = [5, 6, 330, 71, 72, 73, 332, 5632, 5633];

const slotOf = ({ group = 0, binding = 0 }) => slotKey(group, binding);
const resourcesOf = ({ variables }) => variables.filter(({ binding }) => binding !== undefined);
const isSampledImage = ({ kind, type }) => (kind === 'texture' || kind === 'combined') && type.image.dim !== Dim.Buffer;

/** The module with a name of its own for each variable that shares a binding, since the reflection tells them by name. */
export function withDistinctNames(code) {
  const module = new Module(code);
  const decorated = (wanted) =>
    new Map(module.globals.flatMap(([op, id, kind, value]) => (op === Op.Decorate && kind === wanted ? [[id, value]] : [])));
  const [sets, bindings, names] = [decorated(SET_DECORATION), decorated(BINDING_DECORATION), module.names()];
  const ids = [...bindings.keys()];
  const share = (a, b) => a !== b && sets.get(a) === sets.get(b) && bindings.get(a) === bindings.get(b);
  const unclear = ids.filter((a) => ids.some((b) => share(a, b) && (!names.get(a) || names.get(a) === names.get(b))));
  if (unclear.length === 0) return code;
  module.globals = module.globals.filter(([op, id]) => op !== Op.Name || !unclear.includes(id));
  const place = module.globals.findIndex(([op]) => AFTER_NAMES.includes(op));
  module.globals.splice(place, 0, ...unclear.map((id) => [Op.Name, id, ...stringWords(`alias_${id}`)]));
  return module.bytes();
}

export class Aliases {
  #byView = new Map();
  #byName = new Map();
  #firstImages = new Map();

  /** `entry` is SPIRV-Cross's description of the original, and `facts` are from inspect(). */
  constructor(entry, facts) {
    const resources = resourcesOf(entry);
    for (const image of resources.filter(isSampledImage).reverse()) this.#firstImages.set(slotOf(image), this.#viewOf(image, facts));
    let free = 1 + Math.max(0, ...resources.map(({ binding }) => binding));
    const keepers = new Map();
    for (const variable of resources) {
      const [slot, view] = [slotOf(variable), this.#viewOf(variable, facts)];
      if (!keepers.has(slot)) keepers.set(slot, view);
      if (keepers.get(slot) === view) continue;
      if (!this.#byView.has(view)) this.#byView.set(view, free++);
      this.#byName.set(`${slot} ${facts.names.get(variable.id) || variable.name}`, this.#byView.get(view));
    }
  }

  // Variables with one view take the same descriptors. A sampler and a texture make a combined image sampler.
  #viewOf(variable, { compared }) {
    const { id, kind, type } = variable;
    const slot = slotOf(variable);
    if (kind === 'sampler' && this.#firstImages.has(slot)) return this.#firstImages.get(slot);
    return JSON.stringify([slot, kind === 'combined' ? 'texture' : kind, type.image, compared.has(id)]);
  }

  get isEmpty() {
    return this.#byView.size === 0;
  }

  /** The original, or a module with its interface, and its description, with the resources moved. */
  separate(code, entry, facts) {
    if (this.isEmpty) return { code, entry };
    const moved = new Map(resourcesOf(entry).map((each) => [each.id, this.#byView.get(this.#viewOf(each, facts))]));
    const module = new Module(code);
    for (const instruction of module.globals) {
      const [op, id, decoration, binding] = instruction;
      if (op === Op.Decorate && decoration === BINDING_DECORATION) instruction[3] = moved.get(id) ?? binding;
    }
    const variables = entry.variables.map((each) => ({ ...each, binding: moved.get(each.id) ?? each.binding }));
    return { code: module.bytes(), entry: { ...entry, variables } };
  }

  /** An entry point of our reflection, whose origins name the places that separate() gives. */
  follow(reflected) {
    const resources = reflected.resources.map(({ origin, ...resource }) => {
      const binding = this.#byName.get(`${slotKey(origin.set, origin.binding)} ${origin.name}`);
      return { ...resource, origin: binding === undefined ? origin : { ...origin, binding } };
    });
    return { ...reflected, resources };
  }
}
