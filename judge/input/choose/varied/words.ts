// These characters and words are where common mistakes show.
import { memoised } from "../../../core/collections.ts";
import type { Random } from "../../../core/random.ts";
import type { Scalar } from "../../model/value.ts";
import { anyPlace, rearranged } from "./sequences.ts";

/** The edges are the ends of the alphabet and of each class in it, and whatever is in no class. */
const edgesOf = memoised((chars: string) => chars[0] + chars.at(-1) + chars.replace(/[b-yB-Y1-8]/g, ""));

/** The alphabet's edges are more likely, and so are the constants and their neighbours. */
export function tellingChar(chars: string, constants: readonly Scalar[], random: Random): string {
  if (random.chance(0.4)) return random.pick(chars);
  for (let tries = constants.length > 0 && random.chance(0.5) ? 4 : 0; tries > 0; tries--) {
    const constant = random.pick(constants);
    const code =
      typeof constant === "string" ? random.pick(constant || chars).charCodeAt(0) : Number(constant);
    const char = String.fromCharCode(code + random.pick([-1, 0, 0, 0, 0, 1]));
    if (chars.includes(char)) return char;
  }
  return random.pick(edgesOf(chars));
}

function otherCase(char: string): string {
  return char === char.toLowerCase() ? char.toUpperCase() : char.toLowerCase();
}

/** It keeps up to three of the characters, one class of them, those of the constants, or all. */
export function subAlphabet(chars: string, constants: readonly Scalar[], random: Random): string {
  const within = (text: string): string =>
    Array.from(text)
      .filter((char) => chars.includes(char))
      .join("") || chars;
  if (random.chance(chars.length <= 3 ? 0.65 : 0.25)) return chars;
  if (random.chance(0.1))
    return within(constants.filter((constant) => typeof constant === "string").join(""));
  if (random.chance(0.1)) return chars.match(random.pick([/[a-z]/g, /[A-Z]/g, /\d/g]))?.join("") ?? chars;
  let some = tellingChar(chars, constants, random);
  for (let more = random.pick([0, 1, 1, 1, 2, 2]); more > 0; more--) {
    const beside = chars[chars.indexOf(some[some.length - 1]) + random.pick([-1, 1])] ?? "";
    some += random.chance(0.4)
      ? random.pick([beside, beside, otherCase(some[0])])
      : tellingChar(chars, constants, random);
  }
  return within(some);
}

/** Characters are taken out or put in, together or apart, until the length is right. */
function fitted(word: string, length: number, random: Random, draw: () => string): string {
  let result = word;
  while (result.length !== length) {
    const gap = Math.abs(length - result.length);
    const count = gap < 10 && random.chance(0.5) ? 1 : gap;
    const isShort = result.length < length;
    const at = anyPlace(result.length + 1 - (isShort ? 0 : count), random);
    const added = isShort ? Array.from({ length: count }, draw).join("") : "";
    result = result.slice(0, at) + added + result.slice(isShort ? at : at + count);
  }
  return result;
}

export function wordLike(word: string, length: number, random: Random, draw: () => string): string {
  const letters = fitted(word, length, random, draw).split("");
  const at = anyPlace(length, random);
  const edits = [
    () => letters,
    () => letters,
    () => letters.with(at, draw()),
    () => letters.with(at, otherCase(letters[at])),
    () => rearranged(letters, random),
    () => random.shuffle(letters),
  ];
  return random.pick(edits)().join("");
}

/** The starts and ends of pieces come too, and single characters. */
export function wordOfPieces(
  pieces: readonly string[],
  length: number,
  random: Random,
  draw: () => string,
): string {
  let word = "";
  while (word.length < length) {
    const piece = random.pick(pieces);
    const at = random.int(0, piece.length - 1);
    word += random.pick([piece, piece, piece, piece.slice(0, at), piece.slice(at), draw()]);
  }
  return word.slice(0, length);
}
