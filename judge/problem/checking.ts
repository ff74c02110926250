// The keys of problem.yaml that say how cases and outputs are checked.
import { globMatcher } from "../core/names.ts";
import { ValueError, type KeyPath } from "../core/schema.ts";
import { warnAt, type LoadContext } from "./load-context.ts";
import type { Override, Problem } from "./problem.ts";
import type { Checker, Checking, Tool } from "./rules.ts";
import { CHECKER_TOOL_KEYS, type Spec, type WrittenTool } from "./schema.ts";
import { includedOf, toolOf } from "./tools.ts";

const LOOSE_TOLERANCE = 1;

/** Under an objective there is no one right answer, so a checker or an interactor needs none unless it says so. */
function judgingToolOf(written: WrittenTool, path: KeyPath, context: LoadContext): Tool {
  if (!context.spec.objective) return toolOf(written, path, context);
  if (written.quitp === "percent")
    throw new ValueError(
      [...path, "quitp"],
      "Under an objective, the number in quitp is the score. Remove quitp.",
    );
  const quitp = written.protocol === "testlib" ? "points" : written.quitp;
  return {
    ...toolOf({ ...written, answer: written.answer ?? false, quitp }, path, context),
    givesScore: true,
  };
}

function checkerOf(
  written: Exclude<Spec["checker"], unknown[]> = {},
  path: KeyPath,
  context: LoadContext,
): Checker {
  if (typeof written === "string") return checkerOf({ mode: written }, path, context);

  const { run } = written;
  const misplaced = Object.keys(written).find(
    (key) => CHECKER_TOOL_KEYS.includes(key) !== (run !== undefined),
  );
  if (misplaced)
    throw new ValueError(
      [...path, misplaced],
      `${misplaced} ${run === undefined ? "needs" : "does not go with"} run: a checker is a program, or a way of comparing.`,
    );
  if (run !== undefined) return judgingToolOf({ ...written, run }, path, context);
  const { mode: asked, ignoreCase = false, tolerance, exponents = false, integers, unordered } = written;
  if (asked === "lenient" && context.spec.interactor)
    throw new ValueError(
      path,
      "lenient does not go with an interactor, which reads the solution's output itself.\nRemove the checker, and let the interactor pass over prompts.",
    );
  // What a function prints never counts, and what it returns has no labels.
  const mode = context.signature && (asked ?? "lenient") === "lenient" ? "json" : (asked ?? "tokens");
  if (unordered && mode !== "json")
    throw new ValueError([...path, "unordered"], "unordered needs mode: json.");
  const plain = { kind: "comparison", mode, ignoreCase, ...(unordered && { unordered }) } as const;
  const { absoluteTolerance: absolute = tolerance, relativeTolerance: relative = tolerance } = written;
  if (absolute === undefined && relative === undefined) {
    if (exponents || integers)
      warnAt(path, context, "exponents and integers do nothing without a tolerance.");
    return plain;
  }
  if ((relative ?? 0) >= LOOSE_TOLERANCE) {
    warnAt(
      [...path, "tolerance"],
      context,
      `with a tolerance of ${relative}, almost anything would pass. Is it meant to be like 1e-6?`,
    );
  }
  return {
    ...plain,
    tolerance: { absolute: absolute ?? 0, relative: relative ?? 0, exponents, ...(integers && { integers }) },
  };
}

function toolsOf(written: Spec["validator"] = [], path: KeyPath, context: LoadContext): Tool[] {
  return Array.isArray(written)
    ? written.map((each, index) => toolOf(each, [...path, index], context))
    : [toolOf(written, path, context)];
}

function checkersOf(
  written: NonNullable<Spec["checker"]>,
  path: KeyPath,
  context: LoadContext,
): { checker: Checker; moreCheckers?: Tool[] } {
  if (!Array.isArray(written)) return { checker: checkerOf(written, path, context) };
  const [checker, ...more] = written.map((each, index) => judgingToolOf(each, [...path, index], context));
  if (more.length === 0) return { checker };
  if ((context.spec.passes ?? 1) > 1)
    throw new ValueError(path, "With passes there is one checker, since it writes the next pass's input.");
  return { checker, moreCheckers: more };
}

/** The parts that are written at `path`, over those of `base`. */
function checkingOf(
  written: Pick<Spec, "checker" | "interactor" | "validator" | "args" | "include">,
  path: KeyPath,
  context: LoadContext,
  base?: Checking,
): Checking {
  const { files = {}, passes = 1, objective, withheld } = context.spec;
  const validators =
    base && !written.validator
      ? base.validators
      : toolsOf(written.validator, [...path, "validator"], context);
  const { checker, moreCheckers }: Partial<Checking> = written.checker
    ? checkersOf(written.checker, [...path, "checker"], context)
    : { ...base };
  const common = {
    validators,
    passes,
    moreCheckers,
    objective,
    args: written.args ?? base?.args,
    include: written.include ? includedOf(written.include, [...path, "include"], context) : base?.include,
  };
  if (withheld) {
    const clash = (["checker", "interactor"] as const).find((key) => written[key]);
    if (clash ?? objective)
      throw new ValueError(
        clash ? [...path, clash] : ["objective"],
        `withheld says that nothing here rules on an output, so it does not go with ${clash ?? "objective"}.\nRemove one of the two.`,
      );
    const { signature } = context;
    const same: Checker = { kind: "comparison", mode: signature ? "json" : "lines", ignoreCase: false };
    return {
      kind: "batch",
      files,
      checker: same,
      ...common,
      signature,
      withheld,
      unanswered: true,
      limitsOnly: true,
    };
  }
  const inherited = base?.kind === "interactive" ? base.interactor : undefined;
  if (written.interactor && base && !inherited)
    throw new ValueError(
      [...path, "interactor"],
      "Only an interactive problem has an interactor to override.",
    );
  const interactor = written.interactor
    ? judgingToolOf(written.interactor, [...path, "interactor"], context)
    : inherited;
  if (interactor)
    return {
      kind: "interactive",
      interactor,
      checker: interactor.protocol === "testlib" ? checker : undefined,
      ...common,
    };
  if (passes > 1 && checker?.kind !== "program")
    throw new ValueError(
      base ? [...path, "checker"] : ["passes"],
      "With passes, the checker must be a program, since it writes the next pass's input.\nName one, as in checker: { run: check.ts }, or an interactor.",
    );
  if (objective && checker?.kind !== "program")
    throw new ValueError(
      base ? [...path, "checker"] : ["objective"],
      "Under an objective, the checker must be a program, since it gives the score.\nName one, as in checker: { run: check.ts }, or an interactor.",
    );
  return {
    kind: "batch",
    files,
    checker: checker ?? checkerOf({}, path, context),
    ...common,
    signature: context.signature,
  };
}

export const UNUSED_CHECKER =
  "The checker is never run: an interactor in the ICPC protocol rules alone.\nRemove the checker; or, if the interactor uses testlib, give it protocol: testlib.";

export function checkingKeysOf(
  context: LoadContext,
): Pick<Problem, "checking" | "overrides" | "unusedChecker"> {
  const { spec } = context;
  const { files = {}, interactor, overrides: written = [] } = spec;
  if (interactor && (files.input ?? files.output) !== undefined)
    throw new ValueError(["files"], "files does not go with an interactor, which talks on stdin and stdout.");
  if (files.input !== undefined && files.input === files.output)
    throw new ValueError(["files", "output"], "The input and the output need different names.");
  if (spec.objective && spec.subtasks?.length)
    throw new ValueError(
      ["subtasks"],
      "subtasks do not go with an objective: they share out points, and here the cases' scores add up.\nTo look at some of the cases, use --case.",
    );
  const checking = checkingOf(spec, [], context);
  const overrides = written.map((override, at): Override => ({
    matches: globMatcher([override.cases].flat()),
    checking: checkingOf(override, ["overrides", at], context, checking),
    place: context.file.place(["overrides", at, "cases"]),
  }));
  const unused: KeyPath[] = written.flatMap(({ checker }, at) =>
    (checker ?? checking.checker) && !overrides[at].checking.checker
      ? [["overrides", at, checker ? "checker" : "interactor"]]
      : [],
  );
  if (spec.checker && !checking.checker) {
    // It only spells out the default, as many a spec does that was made from an example.
    if (spec.checker === "tokens") warnAt(["checker"], context, UNUSED_CHECKER);
    else unused.unshift(["checker"]);
  }
  return { checking, overrides, unusedChecker: unused[0] && context.file.place(unused[0]) };
}
