import * as z from "zod/mini";
import { ascending } from "../../../core/collections.ts";
import { scalar } from "../../../core/schema.ts";
import { formatNumber } from "../../../core/units.ts";
import { quote } from "../../../core/visible.ts";
import { anyPlace, edited } from "../../choose/varied/sequences.ts";
import { tellingChar } from "../../choose/varied/words.ts";
import type { Context } from "../../model/context.ts";
import { DeadEnd } from "../../model/dead-ends.ts";
import type { ScalarType } from "../../model/description.ts";
import type { Drawing } from "../../model/drawing.ts";
import {
  editEach,
  isCut,
  resized,
  spansOf,
  without,
  type Edits,
  type Size,
  type Span,
} from "../../model/edits.ts";
import { derive } from "../../model/expression.ts";
import { meetSize, type Keys, type WrittenBound } from "../../model/narrowing.ts";
import type { Label, Parser } from "../../model/parser.ts";
import type { Range } from "../../model/range.ts";
import { validSize } from "../../model/requirements.ts";
import type { Scope } from "../../model/scope.ts";
import type { Pattern } from "../../model/shapes.ts";
import { addCharacterTraits, addLengthTraits } from "../../model/trait-collector.ts";
import type { Editing } from "../../model/walk.ts";
import { nameKey, sizeKey, type Written } from "../keys.ts";
import { atKey, pastSize, type Loosening } from "../loosening.ts";
import { charsKey, describeChars, forbiddenChar, loosenChars, narrowChars, showChars } from "./chars.ts";
import { countKey, describeCount, loosenCount, narrowCount } from "./count.ts";
import { describePattern } from "./pattern.ts";
import type { WordRule } from "./word-rule.ts";

interface WordSpec {
  readonly length: Range;
  /** The simplest is first. One that is listed twice is drawn twice as often. */
  readonly chars: string;
  readonly rule?: WordRule;
  /** Its characters were not listed one by one, so in `with`, 1..9 is a length even if they include those. */
  readonly isWide?: boolean;
  readonly inJson?: boolean;
}

const BLANK = /[ \t]/;

export const wordKeys = () =>
  ({
    chars: z.optional(charsKey()),
    length: z.optional(sizeKey("How long it is, or a range")),
    count: countKey(),
    pattern: z.optional(scalar("A regular expression that all of it matches.")),
  }) as const;
/** A `string` item is a word on a line of its own. */
export const stringKeys = () => ({ name: nameKey(), ...wordKeys() }) as const;

export function describeWord(written: Written<typeof wordKeys>, context: Context): ScalarType<string> {
  const { inJson } = context.whole;
  const length = written.length === undefined ? undefined : context.range(written.length);
  if (written.pattern !== undefined) {
    if ((written.chars ?? written.count) !== undefined)
      throw context.error("A pattern says what the characters are. It goes with neither chars nor count.");
    const pattern = describePattern(written.pattern, context.at("pattern"));
    const lengths = length ?? pattern.length;
    if (!lengths) throw context.error("This pattern matches words of any length. Give it a length too.");
    return wordType({ ...pattern, length: lengths, isWide: true, inJson });
  }
  if (written.chars === undefined || !length)
    throw context.error("A word has chars and length, or a pattern.");
  const chars = describeChars(written.chars, context.at("chars"));
  const rule = written.count && describeCount(written.count, chars, context.at("count"));
  return wordType({ chars, length, rule, isWide: typeof written.chars !== "string", inJson });
}

export function loosenWord(written: Written<typeof wordKeys>, name: string): Loosening[] {
  return [
    ...pastSize(written, "length", `the length of ${name}`, !written.chars),
    ...atKey(written, "count", (count) => loosenCount(count, name)),
    ...atKey(written, "chars", (chars) => loosenChars(chars, name)),
    ...atKey(written, "pattern", (pattern) => [
      { rule: `${name} off its pattern`, changed: `(${pattern.replace(/^\^|\$$/g, "")})|.{1,3}` },
    ]),
  ];
}

export function readWord({ reader, scope }: Parser, { chars, length, rule }: WordSpec, label: Label): string {
  const isThere = reader.nextWord(BLANK.test(chars), length.high.evaluate(scope) === 0n);
  if (!isThere && !length.contains(0n, scope))
    throw reader.missing(`${label()}, of length ${length.show(scope)}`);
  const word = isThere ? reader.token() : "";
  const errorAt = (at: number, reason: string): Error =>
    reader.error(`${label()} ${reason}`, reader.tokenStart + Buffer.byteLength(word.slice(0, at)));
  const forbidden = word.search(forbiddenChar(chars));
  if (forbidden >= 0) {
    const found = String.fromCodePoint(word.codePointAt(forbidden) ?? 0);
    throw errorAt(forbidden, `holds ${quote(found)}; allowed: ${showChars(chars)}`);
  }
  reader.observe?.(length, BigInt(word.length), scope);
  if (!length.contains(BigInt(word.length), scope))
    throw errorAt(0, `has length ${formatNumber(word.length)}; allowed: ${length.show(scope)}`);
  const refusal = rule?.refusal(word, scope, reader.observe);
  if (refusal) throw errorAt(refusal.at ?? 0, refusal.reason);
  return word;
}

/** It is exact for one character. Otherwise it stops counting once there are plenty. */
function countWords(letters: bigint, shortest: bigint, longest: bigint): bigint {
  if (letters === 1n) return longest - (shortest > 0n ? shortest : 1n) + 1n;
  let count = 0n;
  for (let length = longest; length >= shortest && length > 0n && count < 2n ** 40n; length--) {
    count += letters ** (length < 64n ? length : 64n);
  }
  return count;
}

export function measureWord(word: string, chars: string, size: Size): void {
  let ranks = 0;
  for (const char of word) ranks += Math.max(0, chars.indexOf(char));
  size.count += word.length;
  // A special cell outweighs any move of a mark.
  size.complexity += BigInt(ranks) << 32n;
}

export function wordWithout(word: string, span: Span): string {
  return without(word.split(""), span).join("");
}

export function* simplifyWord(word: string, chars: string, marks = ""): Edits<string> {
  const filled = (text: string, char: string): string =>
    Array.from(text, (old) => (marks.includes(old) ? old : char)).join("");
  const changed = ({ start, count }: Span, char: string): string =>
    word.slice(0, start) + filled(word.slice(start, start + count), char) + word.slice(start + count);
  for (const span of spansOf(word.length)) {
    yield () => changed(span, chars[0]);
    if (span.count === 1 && chars.indexOf(word[span.start]) > 1) yield () => changed(span, chars[1]);
  }
}

export function nudgeWord(word: string, chars: string, { drawing: { random }, constants }: Editing): string {
  if (word === "") return word;
  const at = anyPlace(word.length, random);
  const others = chars.replaceAll(word[at], "") || chars;
  const present = random.pick(word);
  const char =
    others.includes(present) && random.chance(0.5) ? present : tellingChar(others, constants, random);
  return word.slice(0, at) + char + word.slice(at + 1);
}

export function halfwayWord(a: string, b: string, either: (a: string, b: string) => string): string {
  return a.length === b.length ? Array.from(a, (char, at) => either(char, b[at])).join("") : either(a, b);
}

const WORD_KEYS: Keys<WordSpec> = {
  length: (spec, narrowing) => ({
    ...spec,
    length: narrowing.pass.isPlain ? narrowing.range(spec.length) : narrowing.size(spec.length),
  }),
  chars(spec, narrowing) {
    const chars = narrowChars(spec.chars, narrowing);
    return { ...spec, chars, rule: spec.rule?.over(chars) };
  },
  count: (spec, narrowing) => ({ ...spec, rule: narrowCount(spec.rule, spec.chars, narrowing) }),
  pattern(spec, narrowing) {
    const { name, text, context } = narrowing;
    if (spec.rule) throw context.error(`${name} has a pattern or a count already.`);
    const pattern = describePattern(text, context);
    const chars = Array.from(spec.chars)
      .filter((char) => pattern.chars.includes(char))
      .join("");
    if (chars === "") throw narrowing.noValue(`${name} holds none of the characters of this pattern.`);
    return { ...spec, chars, rule: pattern.rule.over(chars) };
  },
};

/** A text without a key is a length if it looks like one, and cannot be characters. */
export function plainKey(
  { chars, isWide }: Pick<WordSpec, "chars" | "isWide">,
  written: WrittenBound,
): string {
  const isLength =
    typeof written === "string" &&
    /^[^.]+\.\.[^.]+$|^[1-9]\d*(e\d+)?$/.test(written) &&
    (isWide || !written.split("").every((char) => chars.includes(char)));
  return isLength ? "length" : "chars";
}

function wordType(spec: WordSpec): ScalarType<string> {
  const { chars, length, rule, inJson = false } = spec;
  const letters = BigInt(new Set(chars).size);
  /** In a list of a text, an empty word could not be seen. */
  const shortestElement = inJson ? 0 : 1;
  const possibleLength = (wanted: number, scope: Scope, least = 0): number => {
    if (!rule) return wanted;
    const [shortest, longest] = length.ends(scope).map(Number);
    return rule.lengthNear(wanted, Math.max(least, shortest), longest, scope);
  };
  const fitted = (word: string, drawing: Drawing, pattern: Pattern): string => {
    const result = rule ? rule.fitted(word, drawing.scope, drawing, pattern) : word;
    if (result === undefined) throw new DeadEnd(`no word of length ${word.length} keeps to its rules`);
    return result;
  };
  const drawOfLength = (drawing: Drawing, wanted: number, pattern: Pattern, least = 0): string => {
    const count = possibleLength(Math.max(least, wanted), drawing.scope, least);
    drawing.spend(count);
    return fitted(drawing.chooser.word(chars, count, pattern), drawing, pattern);
  };
  return {
    usableAs: "word",
    range: length,
    length,
    takesRestOfLine: !inJson && BLANK.test(chars),
    alphabet: chars,
    mayBeEmpty: inJson,
    valueCount: derive(
      "",
      [length.low, length.high],
      (low, high) => countWords(letters, low, high) + (inJson && low <= 0n ? 1n : 0n),
    ),
    namedRanges: (name) => [[length, `the length of ${name}`], ...(rule?.namedRanges(name) ?? [])],
    requirements: (name) => [...validSize(length, name), ...(rule?.requirements(length, name) ?? [])],
    narrow: (narrowing) => wordType(narrowing.apply(spec, WORD_KEYS, plainKey(spec, narrowing.written))),
    meet: (implied, narrowing) => wordType({ ...spec, length: meetSize(length, implied, narrowing) }),
    read: (parser, label) => readWord(parser, spec, label),
    draw(drawing, field) {
      const pattern = drawing.startScalar();
      const ends = length.ends(drawing.scope);
      const wanted = BigInt(drawing.length(length, drawing.targetOf(field.name)));
      return drawOfLength(drawing, Number(drawing.lookAhead(field, wanted, ends)), pattern);
    },
    drawElement(drawing, pattern) {
      const count = drawing.length(length, pattern === "greatest" ? "most" : "any");
      return drawOfLength(drawing, count, pattern, shortestElement);
    },
    drawElements(drawing, count, distinct) {
      if (!distinct) return undefined;
      const { chooser, scope, random } = drawing;
      const drawPlain = (extra: number): string => {
        const [shortest, longest] = length.ends(scope).map(Number);
        const least = Math.max(1, shortest);
        const size = possibleLength(
          random.int(least, Math.max(least, Math.min(longest, least + extra))),
          scope,
          1,
        );
        drawing.spend(size);
        return fitted(chooser.plain().word(chars, size, "random"), drawing, "random");
      };
      return chooser.distinctWords(count, () => this.drawElement(drawing, "random"), drawPlain);
    },
    *every(listing) {
      for (const count of listing.lengths(length)) {
        const alphabet = listing.letters(chars, count);
        for (const picks of listing.arrangements(alphabet.length, count, "renaming")) {
          const word = picks.map((pick) => alphabet[pick]).join("");
          if (!rule?.refusal(word, listing.scope)) yield word;
        }
      }
    },
    addTraits(word, traits) {
      addLengthTraits(traits, word.length, length);
      addCharacterTraits(traits, word);
    },
    print: String,
    nudge: (word, editing) => nudgeWord(word, chars, editing),
    edit(word, editing) {
      const {
        drawing: { random },
        constants,
      } = editing;
      if (random.chance(0.3)) return nudgeWord(word, chars, editing);
      const fresh = (): string => tellingChar(chars, constants, random);
      if (word !== "" && random.chance(0.15)) return word.split(random.pick(word)).join(fresh());
      return edited(word.split(""), random, length.varies ? fresh : undefined, ascending).join("");
    },
    halfway: halfwayWord,
    measure: (word, size) => measureWord(word, chars, size),
    simplify: (word) => simplifyWord(word, chars),
    simplifyElements: (words) =>
      editEach(words, function* (word) {
        for (const span of length.varies ? spansOf(word.length) : [])
          if (word.length - span.count >= shortestElement) yield () => wordWithout(word, span);
      }),
    cut: (word, cut, isOwn) =>
      isOwn || (!length.varies && isCut(length.high, cut)) ? wordWithout(word, cut) : word,
    counts: rule?.counts,
    repair(word, scope) {
      const kept = resized(word.split(""), length, scope).join("");
      if (!rule) return kept;
      const size = possibleLength(kept.length, scope);
      return rule.fitted(kept.slice(0, size).padEnd(size, chars[0]), scope) ?? kept;
    },
  };
}
