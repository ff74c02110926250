// A bound that is typed in a statement is held to `input`. Where a difference may have a harmless cause, it is not reported.
import { memoised } from "../../core/collections.ts";
import { ValueError } from "../../core/schema.ts";
import type { Signature } from "../../core/signature.ts";
import { describeArguments } from "../../input/arguments/index.ts";
import { constraintsOf, type Constraints } from "../../input/constraints.ts";
import { describeInput } from "../../input/describe.ts";
import type { WrittenItem } from "../../input/kinds/index.ts";
import type { Description } from "../../input/model/description.ts";
import { NoValue } from "../../input/model/narrowing.ts";
import { conditionsIn, narrow, type Bounds } from "../../input/narrow.ts";
import { whyNoInput } from "../../input/no-input.ts";
import { isCall, namesIn, valueOf } from "../formula/arithmetic.ts";
import type { Fact } from "../phrases/fact.ts";
import { readStatement } from "../read-statement.ts";
import {
  implies,
  isSameLevel,
  levelOf,
  limitsOfInput,
  ONE,
  scaled,
  showLevel,
  slackOf,
  type End,
  type Level,
  type Limit,
} from "./limits.ts";
import { lineOfWords } from "./line.ts";
import { typedBounds, type Typed, type TypedBounds } from "./typed.ts";

export interface WrongBound {
  readonly file: string;
  readonly line: number;
  /** It is the placeholder that gives the bound of `input`, such as N.max. */
  readonly bound: string;
  /** These are the bound's two values. Each is digits, or a name with what is added to it. */
  readonly inStatement: string;
  readonly inInput: string;
  /** The statement says this, as it was read. */
  readonly words: string;
}

export interface TypedStatement {
  readonly file: string;
  readonly kind: "md" | "tex";
  /** It has no placeholders, and each line is in its place. */
  readonly text: string;
  /** The file had these. */
  readonly placeholders: readonly string[];
}

export interface Described {
  readonly input: readonly WrittenItem[];
  readonly signature: Signature | undefined;
  readonly subtasks: readonly Bounds[];
}

/** The statement's other rules may close the gap to the end that `input` has, as "n is odd" does between 40 and 39. */
function closesGap(fact: Fact, { subject, end, level }: Typed, own: Level): boolean {
  if (fact.kind === "multiple")
    return fact.name === subject && slackOf(level, own, end) < (valueOf(fact.of) ?? 0n) * ONE;
  if (fact.kind !== "compare" || !namesIn(fact.left).concat(namesIn(fact.right)).includes(subject))
    return false;
  if (fact.sign === "!=") return slackOf(level, own, end) === ONE;
  // A part of a sum or a product is at most the whole.
  return (
    end === "max" && isCall(fact.left, "+", "*", "sum", "total") && isSameLevel(levelOf(fact.right), own)
  );
}

function isOfSubtask({ subject, level }: Typed, subtasks: readonly Bounds[]): boolean {
  const [name] = subject.split(".");
  const texts = subtasks.flatMap((bounds) => [
    JSON.stringify(bounds.with?.[name] ?? ""),
    ...conditionsIn(bounds).filter((text) => text.split(/\W+/).includes(name)),
  ]);
  const numbers = texts.join(" ").match(/-?\d+(?:\.\d+)?(?:e\d+)?/g) ?? [];
  return numbers.some((text) => scaled(text) === level.offset);
}

class Comparison {
  readonly #read: TypedBounds;
  readonly #constraints: Constraints;
  readonly #limits: readonly Limit[];
  readonly #placeholders: readonly string[];
  readonly #subtasks: readonly Bounds[];
  readonly #description: (_: void) => Description;

  constructor({ text, file, placeholders }: TypedStatement, { input, signature, subtasks }: Described) {
    this.#constraints = constraintsOf(input, signature, true);
    this.#read = typedBounds(readStatement(text, file), this.#constraints, signature !== undefined);
    this.#limits = limitsOfInput(this.#constraints);
    this.#placeholders = placeholders;
    this.#subtasks = subtasks;
    this.#description = memoised(() =>
      signature ? describeArguments(input, signature) : describeInput(input),
    );
  }

  /** It says whether the other rules of `input` keep every input within the typed bound. */
  #isKeptAnyway({ subject, end, level }: Typed): boolean {
    const sign = this.#constraints.signs.get(subject);
    if (!sign) return false;
    const measure = sign.isWord
      ? `len(${subject})`
      : sign.outer === undefined
        ? subject
        : `${end}(${subject})`;
    const beyond = `${measure} ${end === "max" ? ">" : "<"} ${showLevel(level)}`;
    try {
      return whyNoInput(narrow(this.#description(), { require: beyond })) !== undefined;
    } catch (error) {
      if (error instanceof ValueError) return error instanceof NoValue;
      throw error;
    }
  }

  /** `input` may have another name for what the statement means, and use this one for something else. */
  #fitsAnother(typed: Typed, isRightElsewhere: boolean): boolean {
    const own = this.#read.typed.filter(
      (each) => each.subject === typed.subject && each.words === typed.words,
    );
    const has = (subject: string, { end, level }: Typed): boolean =>
      this.#limits.some(
        (each) => each.subject === subject && each.end === end && isSameLevel(each.level, level),
      );
    return [...this.#constraints.signs.keys()].some(
      (other) =>
        other !== typed.subject &&
        (isRightElsewhere || !this.#read.mentioned.has(other)) &&
        own.some(({ end }) => end === "max") &&
        own.every((each) => has(other, each)),
    );
  }

  /** Two ranges that share at most one value are of two things, which only happen to have one name. */
  #isApart({ subject, words }: Typed): boolean {
    const constantsOf = (limits: readonly Limit[], wanted: End): bigint[] =>
      limits.flatMap(({ subject: own, end, level }) =>
        own === subject && end === wanted && level?.name === "" ? level.offset : [],
      );
    const typed = this.#read.typed.filter((each) => each.words === words);
    const isBelow = (lower: readonly Limit[], upper: readonly Limit[]): boolean =>
      constantsOf(lower, "max").some((most) => constantsOf(upper, "min").some((least) => most <= least));
    return isBelow(typed, this.#limits) || isBelow(this.#limits, typed);
  }

  #isWrong(typed: Typed, own: Level, alike: readonly Typed[], isRight: (typed: Typed) => boolean): boolean {
    const { subject, end, level, isInSection, isWhole } = typed;
    const isLooser = slackOf(level, own, end) > 0n;
    const isTypedRight = alike.some(isRight);
    const isRightElsewhere =
      isTypedRight ||
      this.#placeholders.some((name) => name === "constraints" || name === `${subject}.${end}`);
    // The story may bound the same name for an example, the output or a subtask. What it says first is most likely the rule.
    if (!isInSection && (typed !== alike[0] || isTypedRight || !(isLooser || (isWhole && !isRightElsewhere))))
      return false;
    if (this.#fitsAnother(typed, isTypedRight) || this.#isApart(typed)) return false;
    if (isLooser) {
      const others = [
        ...this.#read.typed.filter((each) => !(isWhole && each.isWhole && alike.includes(each))),
        ...this.#limits.filter((each) => each.subject !== subject && this.#read.mentioned.has(each.subject)),
      ];
      return (
        !implies(others, subject, end, own) && !this.#read.facts.some((fact) => closesGap(fact, typed, own))
      );
    }
    const isOnePart = isRightElsewhere || alike.some((each) => slackOf(each.level, level, end) > 0n);
    if (isOnePart && !isWhole) return false;
    if ((isOnePart || !isWhole) && isOfSubtask(typed, this.#subtasks)) return false;
    return !this.#isKeptAnyway(typed);
  }

  /** Each is given with the level that `input` has. */
  wrong(): [Typed, Level][] {
    return this.#read.typed.flatMap((typed): [Typed, Level][] => {
      const isOwn = ({ subject, end }: Limit): boolean => subject === typed.subject && end === typed.end;
      const levels = this.#limits.filter(isOwn).map(({ level }) => level);
      const isRight = ({ level }: Typed): boolean => levels.some((each) => isSameLevel(each, level));
      // K ≤ 100 and K ≤ N may well say the same.
      const [own] = levels;
      if (!own || levels.some((each) => each?.name !== typed.level.name) || isRight(typed)) return [];
      const alike = this.#read.typed.filter((each) => isOwn(each) && each.level.name === own.name);
      return this.#isWrong(typed, own, alike, isRight) ? [[typed, own]] : [];
    });
  }
}

export function wrongBounds(statement: TypedStatement, described: Described): WrongBound[] {
  const { file, kind, text } = statement;
  return new Comparison(statement, described)
    .wrong()
    .map(([{ subject, end, level, sentence, words }, own]) => ({
      file,
      line: lineOfWords(text, kind, sentence, words),
      bound: `${subject}.${end}`,
      inStatement: showLevel(level),
      inInput: showLevel(own),
      words,
    }));
}
