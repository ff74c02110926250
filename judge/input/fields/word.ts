import * as z from "zod/mini";
import { ascending, memoised } from "../../core/collections.ts";
import type { Random } from "../../core/random.ts";
import { scalar } from "../../core/schema.ts";
import { formatNumber } from "../../core/units.ts";
import { quote } from "../../core/visible.ts";
import type { Context } from "../describe.ts";
import type { ScalarType } from "../description.ts";
import type { Drawing } from "../draw.ts";
import { isCut, resized, spansOf, without, type Edits, type Span } from "../edit.ts";
import { derive } from "../expression.ts";
import { nameKey, sizeKey, type Written } from "../keys.ts";
import type { Narrowing } from "../narrow.ts";
import type { Label, Parser } from "../parse.ts";
import { arrange, distinctDraws, drawMany } from "../patterns.ts";
import type { Range } from "../range.ts";
import { validSize } from "../requirements.ts";
import type { Pattern } from "../style.ts";
import { surveyCharacters, surveyLength } from "../survey.ts";
import type { Size } from "../value.ts";
import { anyPlace, edited } from "../variety/sequences.ts";
import { tellingChar } from "../variety/words.ts";
import type { Editing } from "../walk.ts";

interface WordSpec {
  readonly length: Range;
  /** Simplest first. One that is listed twice is drawn twice as often. */
  readonly chars: string;
}

const BLANK = /[ \t]/;

export const charsKey = (): z.ZodMiniString =>
  scalar("The characters allowed, simplest first, such as .# or a-z.");
const lengthKey = (): z.ZodMiniString => sizeKey("How long it is, or a range");
export const wordKeys = () => ({ chars: z.optional(charsKey()), length: z.optional(lengthKey()) }) as const;
/** A `string` item is a word on a line of its own. */
export const stringKeys = () => ({ name: nameKey(), length: lengthKey(), chars: charsKey() }) as const;

/** Expands a-z. A hyphen is itself unless it stands between two digits, or two letters of one case. */
export function describeChars(text: string, context: Context): string {
  const chars = text.replace(/[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d/g, (span) => {
    const first = span.charCodeAt(0);
    const last = span.charCodeAt(2);
    if (first > last) throw context.error(`${quote(span)} runs backwards.`);
    return String.fromCharCode(...Array.from({ length: last - first + 1 }, (_, index) => first + index));
  });
  if (chars === "") throw context.error('No characters are given. Put them in quotes, as in "#.".');
  if (/[\n\r\ud800-\udfff]/.test(chars))
    throw context.error("Line breaks, and characters above U+FFFF, cannot be among the characters.");
  return chars;
}

export function describeWord(written: Written<typeof stringKeys>, context: Context): ScalarType<string> {
  const chars = describeChars(written.chars, context);
  return wordType({ chars, length: context.range(written.length) });
}

export function narrowChars(chars: string, narrowing: Narrowing): string {
  const wanted = describeChars(narrowing.text, narrowing.context);
  narrowing.requireSubset(wanted.split(""), chars.split(""));
  return wanted;
}

const forbiddenChar = memoised((chars: string) => new RegExp(`[^${chars.replace(/[\\\]^-]/g, "\\$&")}]`));

function showChars(chars: string): string {
  const spans = {
    "a-z": /abcdefghijklmnopqrstuvwxyz/,
    "A-Z": /ABCDEFGHIJKLMNOPQRSTUVWXYZ/,
    "0-9": /0123456789/,
  };
  const short = Object.entries(spans).reduce((text, [span, spelt]) => text.replace(spelt, span), chars);
  return `the characters ${quote(short)}`;
}

export function readWord({ reader, scope }: Parser, { chars, length }: WordSpec, label: Label): string {
  if (BLANK.test(chars)) reader.restOfLine();
  else if (length.high.evaluate(scope) === 0n) return "";
  else if (!reader.nextToken()) {
    if (length.contains(0n, scope)) return "";
    throw reader.missing(`${label()}, of length ${length.show(scope)}`);
  }
  const word = reader.token();
  const forbidden = word.search(forbiddenChar(chars));
  if (forbidden >= 0) {
    const found = String.fromCodePoint(word.codePointAt(forbidden) ?? 0);
    const offset = reader.tokenStart + Buffer.byteLength(word.slice(0, forbidden));
    throw reader.error(`${label()} holds ${quote(found)}; allowed: ${showChars(chars)}`, offset);
  }
  reader.observe?.(length, BigInt(word.length), scope);
  if (length.contains(BigInt(word.length), scope)) return word;
  throw reader.error(`${label()} has length ${formatNumber(word.length)}; allowed: ${length.show(scope)}`);
}

function drawWord(length: number, chars: string, pattern: Pattern, random: Random): string {
  const last = chars.length - 1;
  if (pattern === "greatest" || pattern === "least")
    return chars[pattern === "least" ? 0 : last].repeat(length);
  // A short period and a palindrome are the extremes of string problems.
  if (pattern === "ends") return "".padEnd(length, drawWord(random.int(2, 4), chars, "random", random));
  if (pattern === "few") {
    const half = drawWord(Math.ceil(length / 2), chars, "small", random);
    const mirrored = half.slice(0, length - half.length).split("");
    return half + mirrored.toReversed().join("");
  }
  const top = pattern === "small" ? Math.min(1, last) : last;
  const drawn = drawMany(length, pattern, random, () => chars[random.int(0, top)]);
  return arrange(drawn, pattern).join("");
}

/** Exact for one character; otherwise it stops counting once there are plenty. */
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

/** With one character changed. */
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

function wordType(spec: WordSpec): ScalarType<string> {
  const { chars, length } = spec;
  const letters = BigInt(new Set(chars).size);
  const drawOfLength = (drawing: Drawing, count: number, pattern: Pattern): string => {
    drawing.spend(count);
    return drawing.style.variety?.word(chars, count) ?? drawWord(count, chars, pattern, drawing.random);
  };
  return {
    usableAs: "word",
    range: length,
    length,
    takesRestOfLine: BLANK.test(chars),
    valueCount: derive("", [length.low, length.high], (low, high) => countWords(letters, low, high)),
    namedRanges: (name) => [[length, `the length of ${name}`]],
    requirements: (name) => validSize(length, name),
    narrow(narrowing) {
      const { text } = narrowing;
      const looksLikeRange = /^[^.]+\.\.[^.]+$|^[1-9]\d*(e\d+)?$/.test(text);
      return looksLikeRange && !text.split("").every((char) => chars.includes(char))
        ? wordType({ ...spec, length: narrowing.range(length) })
        : wordType({ ...spec, chars: narrowChars(chars, narrowing) });
    },
    read: (parser, label) => readWord(parser, spec, label),
    draw(drawing, field) {
      const pattern = drawing.startScalar();
      const ends = length.ends(drawing.scope);
      const wanted = BigInt(drawing.length(length, drawing.targetOf(field.name)));
      return drawOfLength(drawing, Number(drawing.lookAhead(field, wanted, ends)), pattern);
    },
    drawElement(drawing, pattern) {
      const count = drawing.length(length, pattern === "greatest" ? "most" : "any");
      return drawOfLength(drawing, Math.max(1, count), pattern);
    },
    drawElements(drawing, count, distinct) {
      const { style, scope, random } = drawing;
      if (!style.variety || !distinct) return undefined;
      const [shortest, longest] = length.ends(scope).map(Number);
      let tries = 0;
      // A variety may have few words to give. Then plain ones follow, ever longer.
      return distinctDraws(count, () => {
        if (tries++ < 2 * count) return this.drawElement(drawing, "random");
        const least = Math.max(1, shortest);
        const size = random.int(least, Math.max(least, Math.min(longest, least + Math.floor(tries / count))));
        drawing.spend(size);
        return drawWord(size, chars, "random", random);
      });
    },
    *every(listing) {
      const alphabet = [...new Set(chars)];
      for (const count of listing.lengths(length))
        for (const picks of listing.sequences(alphabet.length, count))
          yield picks.map((pick) => alphabet[pick]).join("");
    },
    survey(word, survey) {
      surveyLength(survey, word.length, length);
      surveyCharacters(survey, word);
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
    cut: (word, cut, isOwn) =>
      isOwn || (!length.varies && isCut(length.high, cut)) ? wordWithout(word, cut) : word,
    repair: (word, scope) => resized(word.split(""), length, scope).join(""),
  };
}
