// How one case is judged.
import type { Limits } from "../core/execution.ts";
import type { Objective } from "../core/results.ts";
import type { Signature } from "../core/signature.ts";
import type { Ruling } from "../core/verdict.ts";
import type { Comparison } from "../verdict/compare.ts";

export type Protocol = "icpc" | "testlib";

/** Files to put in a program's working folder: the absolute path of each, by its name there. */
export type Included = Readonly<Record<string, string>>;

/** One of a problem's own programs: a generator, validator, checker, interactor or grader. */
export interface Tool {
  readonly kind: "program";
  /** The path is absolute. */
  readonly path: string;
  readonly args: readonly string[];
  readonly protocol: Protocol;
  /** What the number in testlib's `quitp` is. By default it is a share up to 1, and points above that. */
  readonly quitp?: "points" | "percent";
  /** Its points are the score of a problem with an objective, so they may be any number. */
  readonly givesScore?: true;
  /** It is a checker or an interactor that says that it needs no answer. */
  readonly answer?: false;
  /** It is a folder that its own `build` and `run` scripts make into a program. */
  readonly scripts?: boolean;
  readonly include?: Included;
  readonly cppFallback?: readonly string[];
  /** It takes the place of the usual limit. */
  readonly timeMs?: number;
}

export type Checker = Tool | (Comparison & { readonly kind: "comparison" });

/** Where solutions read and write, in place of stdin and stdout. */
export interface NamedFiles {
  readonly input?: string;
  readonly output?: string;
}

/** All of the rules but the limits, which may have to be measured first. */
export type Checking = {
  readonly validators: readonly Tool[];
  /** The most times that a solution is run on one case. */
  readonly passes: number;
  /** It is set where a solution is a function, and its output is what that returned. */
  readonly signature?: Signature;
  /** It is set where every accepted run must be given points. */
  readonly objective?: Objective;
  /** The reference is not asked for an answer. */
  readonly unanswered?: true;
  /** For want of an answer, a checker is not asked. */
  readonly limitsOnly?: true;
  /** A handout lacks this program. Without its checker, an output is known to be right only where it is the answer. */
  readonly withheld?: "checker" | "interactor";
  /** What a solution is given beside its input. */
  readonly args?: readonly string[];
  readonly include?: Included;
  /** They must accept too, once the checker has. */
  readonly moreCheckers?: readonly Tool[];
} & (
  | { readonly kind: "batch"; readonly files: NamedFiles; readonly checker: Checker }
  /** A checker reads what the interactor wrote to its output file. */
  | { readonly kind: "interactive"; readonly interactor: Tool; readonly checker: Checker | undefined }
);

export type Rules = Checking & { readonly limits: Limits };

export function givesMoreThanInput({ args = [], include = {} }: Checking): boolean {
  return args.length > 0 || Object.keys(include).length > 0;
}

/** They come in the order in which they are asked. */
function checkersIn({ checker, moreCheckers = [] }: Checking): Checker[] {
  return checker ? [checker, ...moreCheckers] : [];
}

/** The interactor, if there is one, and then the checkers. */
export function judgesOf(rules: Checking): Checker[] {
  return [...(rules.kind === "interactive" ? [rules.interactor] : []), ...checkersIn(rules)];
}

export function isLenient({ checker }: Checking): boolean {
  return checker?.kind === "comparison" && checker.mode === "lenient";
}

export function isAnswerFree(checker: Checker): boolean {
  return checker.kind === "program" && checker.answer === false;
}

/** Whether all that is to be checked can be checked with no answer. */
export function checksWithoutAnswer(rules: Checking): boolean {
  return checkersIn(rules).every(isAnswerFree);
}

/** The checker programs that have a say on a case. */
export function programsToAsk(rules: Checking): Tool[] {
  const programs = checkersIn(rules).filter((checker) => checker.kind === "program");
  return rules.limitsOnly ? programs.filter(isAnswerFree) : programs;
}

/** Whether checker programs rule on every output, and none of them needs an answer. */
export function hasAnswerFreeChecker(rules: Checking): boolean {
  return rules.checker !== undefined && checksWithoutAnswer(rules);
}

/**
 * Gives the rules for a case that goes without an answer. An interactor still rules, since the solution cannot run
 * without it.
 */
export function withoutAnswer(rules: Rules): Rules {
  return { ...rules, unanswered: true, ...(!checksWithoutAnswer(rules) && { limitsOnly: true }) };
}

/** Gives the rules that can be kept where nothing gives an answer. */
export function withoutNeedOfAnswer(rules: Rules): Rules {
  return needsAnswer(rules) ? withoutAnswer(rules) : rules;
}

export const CHECKER_WITHHELD =
  "This output was not checked, and may be right or wrong: the problem's checker is not handed out, and may accept several answers.";

/** Without its interactor, or a checker that asks for passes, a solution has no input to run on. */
export function canRun({ withheld, passes }: Pick<Checking, "withheld" | "passes">): boolean {
  return !withheld || (withheld === "checker" && passes === 1);
}

/** Whether only a checker that is not handed out could rule on the case's output. */
export function isUndecided({ notes }: Pick<Ruling, "notes">): boolean {
  return notes?.includes(CHECKER_WITHHELD) ?? false;
}

export const CHECKER_AFTER_INTERACTOR = "The checker reads the interactor's output file.";
export const INTERACTOR_ALONE = "If the interactor is to decide alone, remove checker from problem.yaml.";

/** Gives a line that says how to have a checker program run, where one is held back for want of an answer. */
export function adviceOnChecker(rules: Checking): string {
  return rules.checker?.kind === "program" && !checksWithoutAnswer(rules)
    ? "\nIf the checker needs no answer, give it answer: false in problem.yaml."
    : "";
}

/** Gives the other ways out for a case that lacks the answer that it needs, as lines to add to the error. */
export function adviceWithoutAnswer(rules: Checking): string {
  if (rules.kind === "interactive") return `\n${CHECKER_AFTER_INTERACTOR} ${INTERACTOR_ALONE}`;
  return rules.checker.kind === "program"
    ? `${adviceOnChecker(rules)}\nIf it gives a score to compare, add objective: min or max.\nFor a multi-pass problem, add passes: 2 instead.`
    : "";
}

/** Whether an answer is worth asking the reference for. */
export function usesAnswer({ checker, unanswered }: Checking): boolean {
  return checker !== undefined && !unanswered;
}

/** A program that takes part in the run, by talking or by giving the next input, may know what is right by itself. */
export function needsAnswer(rules: Checking): boolean {
  const { kind, checker, passes, unanswered } = rules;
  if (unanswered || checksWithoutAnswer(rules)) return false;
  return checker?.kind === "comparison" || (kind === "batch" && passes === 1);
}

/** The interactor if there is one, and otherwise the checker. */
export function judgeOf(rules: Checking): {
  readonly role: "interactor" | "checker";
  readonly judge: Checker;
} {
  return rules.kind === "batch"
    ? { role: "checker", judge: rules.checker }
    : { role: "interactor", judge: rules.interactor };
}
