// A bindless engine declares images of several types on one binding, and puts in each element of it whichever type the
// shader will ask for there. The runner cannot know that, so on Vulkan it moves each further type to a binding of its
// own, where every element has that type. A shader that is valid on the shared binding computes the same.
import { Module, Op } from './module.mjs';
import { slotKey } from './scene.mjs';

const BINDING_DECORATION = 33;

const slotOf = ({ group = 0, binding = 0 }) => slotKey(group, binding);
const imagesOf = ({ variables }) => variables.filter(({ type }) => type.image);
const viewOf = (variable, { compared }) =>
  JSON.stringify([slotOf(variable), variable.kind === 'storage-texture', variable.type.image, compared.has(variable.id)]);

export class Aliases {
  #byView = new Map();
  #byName = new Map();

  /** `entry` is SPIRV-Cross's description of the original, and `facts` are from inspect(). */
  constructor(entry, facts) {
    let free = 1 + Math.max(0, ...entry.variables.map(({ binding = 0 }) => binding));
    const keepers = new Map();
    for (const variable of imagesOf(entry)) {
      const [slot, view] = [slotOf(variable), viewOf(variable, facts)];
      if (!keepers.has(slot)) keepers.set(slot, view);
      if (keepers.get(slot) === view) continue;
      if (!this.#byView.has(view)) this.#byView.set(view, free++);
      this.#byName.set(`${slot} ${variable.name}`, this.#byView.get(view));
    }
  }

  get isEmpty() {
    return this.#byView.size === 0;
  }

  /** The original, or a module with its interface, and its description, with the images moved. */
  separate(code, entry, facts) {
    if (this.isEmpty) return { code, entry };
    const moved = new Map(imagesOf(entry).map((each) => [each.id, this.#byView.get(viewOf(each, facts))]));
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
