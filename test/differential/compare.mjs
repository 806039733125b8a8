// Compares the outputs of two runs of a scene, word by word.
import { JUNK, WORD_KINDS } from './lanes.mjs';

const wordsOf = (bytes) => new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
const outputOf = (result, { list, index }) => result[list][index];
const kindAt = ({ kinds }, at) => WORD_KINDS[kinds[at % kinds.length]];
const valuesAt = (output, at, words) => kindAt(output, at).values(words[at], at, words);

// Whether a variant shows that the shader sets no value here, which makes the word no output at all.
const isUnset = (output, at, marks) => valuesAt(output, at, marks).some((value) => kindAt(output, at).close(JUNK, value));

/**
 * The words in which `actual` is not close to `expected`, as {output, at, expected, actual}. Words that the run
 * `junked` shows to be unset are left out.
 */
export function differences(scene, expected, actual, junked) {
  const found = [];
  for (const output of scene.outputs) {
    if (outputOf(expected, output).equals(outputOf(actual, output))) continue;
    const [want, got, marks] = [expected, actual, junked].map((result) => wordsOf(outputOf(result, output)));
    for (let at = 0; at < want.length; at++) {
      if (want[at] === got[at] || isUnset(output, at, marks)) continue;
      const kind = kindAt(output, at);
      const [wanted, given] = [valuesAt(output, at, want), valuesAt(output, at, got)];
      if (!wanted.every((value, i) => kind.close(value, given[i])))
        found.push({ output, at, expected: wanted, actual: given });
    }
  }
  return found;
}

/** Whether the run wrote anything but zero, infinity and NaN. */
export function isTelling(scene, result, junked) {
  return scene.outputs.some((output) => {
    if (!output.telling || outputOf(result, output).equals(output.initial)) return false;
    const [before, marks] = [wordsOf(output.initial), wordsOf(outputOf(junked, output))];
    return wordsOf(outputOf(result, output)).some(
      (word, at, words) =>
        word !== before[at] &&
        !isUnset(output, at, marks) &&
        valuesAt(output, at, words).some((value) => value !== 0 && Number.isFinite(value)),
    );
  });
}

export function describeDifferences(found) {
  const [{ output, at, expected, actual }] = found;
  return `${found.length} words, first in ${output.name} at word ${at}: ${actual.join(' ')} for ${expected.join(' ')}`;
}
