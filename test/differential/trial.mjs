// Decides whether the translations of one entry point compute what the original does. docs/testing.md has the method.
import { Aliases } from './aliases.mjs';
import { describeDifferences, differences, isTelling } from './compare.mjs';
import { PROFILES, Random } from './inputs.mjs';
import { Builtin, Module, inspect } from './module.mjs';
import { interfaceMismatch } from './native.mjs';
import { STAGES, Scene, Unsupported, comparesOnlyWhenAsked } from './scene.mjs';
import { BadReflection, hostChoices, referenceJob, translatedJob, withImagesFromBuffers } from './sides.mjs';
import { otherChoices, otherDerivatives, otherRounding } from './variants.mjs';

const ROUNDING_VARIANTS = 4;
const MAX_REFERENCE_DEATHS = 2;
const MAX_SPECIALIZED_ATTEMPTS = 4;
// Compiling is most of the work, and grows with the module.
const secondsFor = (code) => Math.ceil(4 + code.length / 2000);
const TRANSLATION_PATIENCE = 4;
const HEAP_PADDING = Buffer.alloc(1 << 20, 0x3c);

const verdict = (name, reason = '') => ({ verdict: name, reason });

// What WebGPU's adapter would need, and lacks, to run the entry point.
function shortfall(entry, adapter) {
  const missing = [
    ...entry.features.filter((name) => !adapter.features.includes(name)),
    ...entry.languageFeatures.filter((name) => !adapter.languageFeatures.includes(name)),
    ...Object.keys(entry.limits).filter((name) => entry.limits[name] > adapter.limits[name]),
  ];
  return missing.length > 0 ? `the adapter lacks ${missing.join(', ')}` : undefined;
}

export class Trial {
  #variants = new Map();
  #deaths = 0;
  #aliases;

  /**
   * `subject` is {code, facts, flipY, original?, translate(language, overrides), describe(code)}, where `code` is a twin if
   * there is an `original`; `entry` is SPIRV-Cross's description of `code`;
   * `backends` is {wgsl, spirv}, each {run, info}; `settings` is {languages, seed, runs, attempts, log}.
   */
  constructor(subject, entry, backends, settings) {
    this.#aliases = new Aliases(entry, subject.facts);
    const separated = this.#aliases.separate(subject.code, entry, subject.facts);
    Object.assign(this, { subject: { ...subject, code: separated.code }, entry: separated.entry, backends, settings });
  }

  /** Gives {verdict, reason} for each language. */
  async run() {
    const { languages, runs, attempts } = this.settings;
    const sides = languages.map((language) => ({ language, agreed: 0, specialized: false, doubts: new Set() }));
    const { builtins } = this.subject.facts;
    const specializes =
      this.entry.constants.length > 0 || builtins.has(Builtin.BaseVertex) || builtins.has(Builtin.BaseInstance);
    for (const side of sides) side.final = (await this.#compareInterfaces(side.language)) ?? this.#precheck(side.language);
    for (let number = 0; number < attempts && this.#deaths < MAX_REFERENCE_DEATHS; number++) {
      const wantsSpecialized = specializes && number < 2 * MAX_SPECIALIZED_ATTEMPTS;
      const open = sides.filter(
        (side) => !side.final && (side.agreed < runs || (wantsSpecialized && !side.specialized)),
      );
      if (open.length === 0) break;
      const profile = PROFILES[number % PROFILES.length];
      if (profile.wild && this.#deaths > 0) continue;
      const specialized = wantsSpecialized && number % 2 === 1 && open.some((side) => !side.specialized);
      await this.#attempt(open, {
        seed: `${this.settings.seed}.${number}`,
        profile,
        specialized,
        multisampled: number !== 2,
      });
    }
    return sides.map(
      ({ final, agreed, doubts }) =>
        final ?? (agreed > 0 ? verdict('agrees') : verdict('inconclusive', [...doubts].join('; '))),
    );
  }

  #reflected({ reflection }) {
    const found = reflection.entryPoints.find(
      ({ originalName, stage }) => originalName === this.entry.name && stage === STAGES[this.entry.model],
    );
    return found && this.#aliases.follow(found);
  }

  #missingCapabilities({ capabilities }) {
    return capabilities.filter((id) => this.backends.spirv.info.missingCapabilities.includes(id));
  }

  // A native output as {code, entry}, with its resources moved as the original's are, or {error}.
  async #describeOutput({ code }) {
    const { entryPoints = [], error } = await this.subject.describe(code);
    const entry = entryPoints.find(({ name, model }) => name === this.entry.name && model === this.entry.model);
    return entry ? this.#aliases.separate(code, entry, inspect(code)) : { error };
  }

  async #compareInterfaces(language) {
    const translation = language === 'native' ? this.subject.translate(language) : {};
    if (!translation.code) return undefined;
    const { entry, error } = await this.#describeOutput(translation);
    if (error) return verdict('unsupported', `SPIRV-Cross cannot read the output: ${error}`);
    if (!entry) return verdict('differs', 'the output lacks the entry point');
    const mismatch = interfaceMismatch(this.entry, entry);
    return mismatch ? verdict('differs', mismatch) : undefined;
  }

  #precheck(language) {
    const translation = this.subject.translate(language);
    if (translation.error) return verdict(translation.crashed ? 'differs' : 'refused', translation.error);
    const reflected = this.#reflected(translation);
    if (!reflected) return verdict('differs', 'the reflection lacks the entry point');
    const missing = this.#missingCapabilities(this.subject.facts);
    // SPIR-V output may keep the feature that a twin does without.
    if (this.subject.original && language !== 'wgsl') missing.push(...this.#missingCapabilities(inspect(translation.code)));
    if (missing.length > 0) return verdict('unsupported', `the driver lacks capability ${missing.join(', ')}`);
    const lacking = language === 'wgsl' && shortfall(reflected, this.backends.wgsl.info);
    return lacking ? verdict('unsupported', lacking) : undefined;
  }

  async #attempt(sides, attempt) {
    const [{ language: first }] = sides;
    const choices = first === 'native' ? new Map() : hostChoices(this.#reflected(this.subject.translate(first)));
    let scene;
    try {
      scene = new Scene(this.entry, this.subject.facts, attempt, choices);
      this.#checkDriver(scene);
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      if (!attempt.specialized) for (const side of sides) side.final = verdict('unsupported', error.message);
      return;
    }
    const reference = await this.#reference(scene);
    const outcomes = await Promise.all(
      sides.map(({ language }) => (reference.verdict ? reference : this.#check(scene, reference, language))),
    );
    sides.forEach((side, index) => {
      const { verdict: name, reason } = outcomes[index];
      this.settings.log(`  ${this.entry.name} ${attempt.seed} ${side.language}: ${name} ${reason}`);
      if (name === 'differs') side.final = verdict(name, `seed ${attempt.seed}: ${reason}`);
      if (name === 'inconclusive') side.doubts.add(reason.replace(/:.*/s, ''));
      if (name === 'agrees')
        Object.assign(side, { agreed: side.agreed + 1, specialized: side.specialized || attempt.specialized });
    });
  }

  #checkDriver({ grid, targets, pushConstants, slots, samplesBothWays }) {
    const { name, maxInvocations, maxPushConstantBytes, maxSets, dualSource } = this.backends.spirv.info;
    const lacks = (what) => new Unsupported(`the driver lacks ${what}`);
    if (grid?.workgroupSize.reduce((product, size) => product * size) > maxInvocations)
      throw lacks('workgroups so large');
    if (pushConstants?.length > maxPushConstantBytes) throw lacks('push constants so large');
    if ([...slots.values()].some(({ group }) => group >= maxSets)) throw lacks('so many descriptor sets');
    if (samplesBothWays && !comparesOnlyWhenAsked(name)) throw lacks('samplers that compare only when asked to');
    if (!dualSource && targets?.some((target) => target?.dualSource)) throw lacks('dual-source blending');
  }

  #runOriginal(scene, code) {
    return this.backends.spirv.run(referenceJob(scene, code, this.subject), secondsFor(this.subject.code));
  }

  #runVariant(scene, key, make) {
    if (!this.#variants.has(key)) this.#variants.set(key, make(this.subject.code));
    return this.#runOriginal(scene, this.#variants.get(key));
  }

  #runOtherChoices(scene, choices) {
    const options = { ...choices, arrayLengths: scene.arrayLengths };
    return this.#runVariant(scene, JSON.stringify(options), (code) => otherChoices(code, options));
  }

  // Arithmetic on an address has no bound to clamp it to, so this looks whether more memory behind the heaps matters.
  async #leavesHeaps(scene, { expected, junked }) {
    if (scene.heaps.length === 0) return false;
    const job = referenceJob(scene, this.subject.code, this.subject);
    for (const heap of scene.heaps)
      job.buffers[heap] = { ...job.buffers[heap], data: Buffer.concat([job.buffers[heap].data, HEAP_PADDING]) };
    const result = await this.backends.spirv.run(job, secondsFor(this.subject.code));
    if (result.error) return false;
    const overwritten = (heap) => !result.buffers[heap].subarray(-HEAP_PADDING.length).equals(HEAP_PADDING);
    return scene.heaps.some(overwritten) || differences(scene, expected, result, junked).length > 0;
  }

  // Gives {expected, junked}, or the verdict that these inputs are of no use.
  async #reference(scene) {
    const failure = ({ error, died }) => {
      if (died) this.#deaths++;
      return verdict('inconclusive', `the original ${died ? 'hangs or crashes' : 'does not run'}: ${error}`);
    };
    // The variant goes first, because it stays in bounds.
    const junked = await this.#runOtherChoices(scene, { grid: scene.grid });
    if (junked.error) return failure(junked);
    if (!isTelling(scene, junked, junked)) return verdict('inconclusive', 'outputs are untouched, zero or NaN');
    const expected = await this.#runOriginal(scene, this.subject.code);
    if (expected.error) return failure(expected);
    const unstable = differences(scene, expected, junked, junked);
    if (unstable.length > 0) return verdict('inconclusive', `unstable: ${describeDifferences(unstable)}`);
    if (!isTelling(scene, expected, junked)) return verdict('inconclusive', 'outputs are untouched, zero or NaN');
    return (await this.#checkTwin(scene, { expected, junked })) ?? { expected, junked };
  }

  // Where the driver can run the original after all, its twin must compute the same.
  async #checkTwin(scene, reference) {
    const { original } = this.subject;
    if (!original || this.#missingCapabilities({ capabilities: new Module(original).capabilities() }).length > 0) return undefined;
    const actual = await this.#runOriginal(scene, original);
    if (actual.error) return verdict('inconclusive', `the original does not run beside its twin: ${actual.error}`);
    const found = differences(scene, reference.expected, actual, reference.junked);
    if (found.length === 0) return undefined;
    const judged = await this.#judge(scene, reference, found);
    return verdict(judged.verdict, `the twin is not the original: ${judged.reason}`);
  }

  async #check(scene, reference, language) {
    const frozen = new Set(this.subject.translate(language).reflection.frozenConstants.map(({ specId }) => specId));
    const translation = this.subject.translate(
      language,
      scene.constants.filter(({ specId }) => frozen.has(specId)),
    );
    if (translation.error)
      return verdict(translation.crashed ? 'differs' : 'inconclusive', `refused: ${translation.error}`);
    const { code } = language === 'native' && !this.#aliases.isEmpty ? await this.#describeOutput(translation) : translation;
    let job;
    try {
      job =
        language === 'native'
          ? referenceJob(scene, code, { flipY: false })
          : translatedJob(scene, language, code, this.#reflected(translation));
    } catch (error) {
      if (error instanceof BadReflection) return verdict('differs', error.message);
      throw error;
    }
    const actual = await this.backends[language === 'wgsl' ? 'wgsl' : 'spirv'].run(job, TRANSLATION_PATIENCE * secondsFor(this.subject.code));
    if (actual.error) return verdict('differs', actual.error);
    const found = differences(scene, reference.expected, withImagesFromBuffers(job, actual), reference.junked);
    return found.length === 0 ? verdict('agrees') : this.#judge(scene, reference, found);
  }

  // A difference stands unless the original itself gives other values in all those words when it runs with other
  // contents in unset memory, with other derivatives in quads that have parted, or with other rounding.
  async #judge(scene, { expected, junked }, found) {
    if (await this.#leavesHeaps(scene, { expected, junked }))
      return verdict('inconclusive', `an address leaves its heap: ${describeDifferences(found)}`);
    const experiments = [
      ['unstable', () => this.#runOtherChoices(scene, { zeroed: true })],
      ...(scene.stage === 'fragment' ? [false, true] : []).map((zeroed) => [
        'derivatives in part of a quad',
        () => this.#runVariant(scene, `derivatives ${zeroed}`, (code) => otherDerivatives(code, zeroed)),
      ]),
      ...Array.from({ length: ROUNDING_VARIANTS }, (_, index) => [
        'sensitive to rounding',
        () => this.#runVariant(scene, index, (code) => otherRounding(code, new Random(`rounding ${index}`))),
      ]),
    ];
    const place = ({ output, at }) => `${output.name} ${at}`;
    let left = found;
    for (const [doubt, experiment] of experiments) {
      const result = await experiment();
      const moved = new Set(result.error ? [] : differences(scene, expected, result, junked).map(place));
      left = left.filter((difference) => !moved.has(place(difference)));
      if (left.length === 0) return verdict('inconclusive', `${doubt}: ${describeDifferences(found)}`);
    }
    return verdict('differs', describeDifferences(left));
  }
}
