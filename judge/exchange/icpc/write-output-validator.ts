// The format has one output validator. Where the problem has more, or one that gives scores, a script calls them.
import { isLenient, judgeOf, judgesOf, type Checker, type Checking } from "../../problem/rules.ts";
import { readText } from "../../store/files.ts";
import { assetPath } from "../../store/package-files.ts";
import type { Comparison } from "../../verdict/compare.ts";
import { flagsFromChecker } from "./default-validator.ts";
import { nodeProgram } from "./program-files.ts";
import { callerScript, type ScriptCall } from "./write-caller.ts";
import { putProgram, putScriptsOver, putTool } from "./write-tool.ts";
import type { Writing } from "./writing.ts";

export interface OutputValidator {
  readonly isCustom: boolean;
  readonly argumentsOf: (rules: Checking) => readonly string[];
}

interface JudgingStep {
  readonly role: "interactor" | "checker";
  readonly judge: Checker;
}

function stepsOf(rules: Checking): JudgingStep[] {
  return judgesOf(rules).map((judge, at) => (at === 0 ? judgeOf(rules) : { role: "checker", judge }));
}

const programOf = ({ role, judge }: JudgingStep): string =>
  JSON.stringify(judge.kind === "program" ? { role, ...judge, args: undefined } : {});

function argumentsOf({ judge }: JudgingStep): readonly string[] {
  return judge.kind === "program" ? judge.args : [JSON.stringify({ ...judge, kind: undefined })];
}

async function putStep(
  writing: Writing,
  folder: string,
  { role, judge }: JudgingStep,
  isCalled = false,
): Promise<void> {
  if (judge.kind === "program") return putTool(writing, folder, judge, role, { isCalled });
  putProgram(writing, folder, nodeProgram("main.cjs", readText(assetPath("output-validator.cjs"))), role);
}

function remarkOnPardons({ remark }: Writing, variants: readonly Checking[]): void {
  if (variants.some(isLenient))
    remark(
      "checker",
      "the package's validator is lenient too, but a last read that finds no input, or the exit status of void main, is a run-time error there",
    );
}

/** `preface` is a part of the script that comes before it reads its arguments. */
export async function putCaller(
  writing: Writing,
  folder: string,
  variants: readonly Checking[],
  preface?: string,
): Promise<OutputValidator> {
  remarkOnPardons(writing, variants);
  const programs = new Map(variants.flatMap(stepsOf).map((step) => [programOf(step), step]));
  const numberOf = (step: JudgingStep): number => [...programs.keys()].indexOf(programOf(step)) + 1;
  for (const step of programs.values()) await putStep(writing, `${folder}/${numberOf(step)}`, step, true);
  const callsOf = (rules: Checking): ScriptCall[] =>
    stepsOf(rules).map((step) => ({ role: step.role, program: numberOf(step), args: argumentsOf(step) }));
  const keyOf = (rules: Checking): string => JSON.stringify(callsOf(rules));
  const lists = new Map(variants.map((rules) => [keyOf(rules), callsOf(rules)]));
  putScriptsOver(
    writing,
    folder,
    Array.from(programs.values(), (step) => `(cd ${numberOf(step)} && ./build) || exit 1`).join("\n"),
    callerScript([...lists.values()], preface),
  );
  return {
    isCustom: true,
    argumentsOf: (rules) => (lists.size > 1 ? [String([...lists.keys()].indexOf(keyOf(rules)) + 1)] : []),
  };
}

/** Gives undefined unless the format's default validator can compare every case. */
export function defaultValidator(
  writing: Writing,
  variants: readonly Checking[],
): OutputValidator | undefined {
  const judges = variants.flatMap(judgesOf);
  const comparisons = judges.filter((judge) => judge.kind === "comparison");
  const isBeyond = ({ mode, tolerance }: Comparison): boolean =>
    (mode !== "tokens" && mode !== "exact") || tolerance?.integers === "exact";
  if (comparisons.length < judges.length || comparisons.some(isBeyond)) return undefined;
  if (comparisons.some(({ tolerance }) => tolerance?.exponents === false))
    writing.remark(
      "checker",
      "under a tolerance, the format also accepts numbers that are written like 1e-7",
    );
  return {
    isCustom: false,
    argumentsOf: ({ checker }) => (checker?.kind === "comparison" ? flagsFromChecker(checker) : []),
  };
}

export async function writeOutputValidator(
  writing: Writing,
  variants: readonly Checking[],
): Promise<OutputValidator> {
  const isLegacy = writing.format === "legacy";
  const folder = isLegacy ? "output_validators/validator" : "output_validator";
  const steps = variants.flatMap(stepsOf);
  const isSeveral = steps.length > variants.length || new Set(steps.map(programOf)).size > 1;
  // Legacy splits its flags at spaces.
  const wouldSplit = isLegacy && steps.flatMap(argumentsOf).some((word) => !/^\S+$/.test(word));
  if (isSeveral || wouldSplit || writing.scores.mayScore) return putCaller(writing, folder, variants);
  const plain = defaultValidator(writing, variants);
  if (plain) return plain;
  remarkOnPardons(writing, variants);
  await putStep(writing, folder, steps[0]);
  return { isCustom: true, argumentsOf: (rules) => argumentsOf(judgeOf(rules)) };
}
