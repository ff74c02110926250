// The shape of problem.yaml: the one source of both the checks and the JSON Schema for editors.
import * as z from "zod/mini";
import { parseDecimal } from "../core/numbers.ts";
import { OBJECTIVES } from "../core/results.ts";
import { amount, flag, mapping, parsed, scalar, whole } from "../core/schema.ts";
import { GIB, parseDuration, parseSize } from "../core/units.ts";
import { EARNED_VERDICTS } from "../core/verdict.ts";
import { boundsKeys, inputSchema } from "../input/schema.ts";
import { COMPARISON_MODES, type Unordered } from "../verdict/compare.ts";
import { parseRange } from "../verdict/grader.ts";
import { INTEGER_RULES } from "../verdict/tolerance.ts";

export const SPEC_VERSION = 1;
export const MOST_CASES = 100_000;
export const MOST_PASSES = 10_000;

export const MOST_TIME_MS = 24 * 3_600_000;

function upTo(most: number, value: number | undefined): number | undefined {
  return value !== undefined && value <= most ? value : undefined;
}

const duration = (description: string): z.ZodMiniType<number> =>
  parsed(description, "a time such as 2s, 1.5s or 500ms", (text) => upTo(MOST_TIME_MS, parseDuration(text)));
const size = (description: string): z.ZodMiniType<number> =>
  parsed(description, "a size such as 256MiB or 1GiB", (text) => upTo(1024 * GIB, parseSize(text)));

const run = scalar("A program beside problem.yaml.");
const args = z.optional(z.array(scalar("An argument for the program.")));
const protocol = z.optional(z.enum(["icpc", "testlib"]));
const oneOrMore = (description: string): z.ZodMiniType<string | string[]> =>
  z.union([scalar(description), z.array(scalar(description))]);
const include = z.optional(
  oneOrMore("A file beside problem.yaml, or a folder of them, to put in the working folder."),
);
const scripts = z.optional(flag("It is a folder with its own build or run script."));
const tool = mapping({
  run,
  args,
  protocol,
  quitp: z.optional(z.enum(["points", "percent"])),
  scripts,
  include,
});
const checkerTool = mapping({
  ...tool.shape,
  answer: z.optional(flag("With false, it needs no answer, so the problem needs no reference.")),
});
export const CHECKER_TOOL_KEYS = Object.keys(checkerTool.shape);

const UNORDERED = new Map<string, Unordered | false>([
  ["true", "outermost"],
  ["yes", "outermost"],
  ["deep", "deep"],
  ["false", false],
  ["no", false],
]);

const mode = z.enum(COMPARISON_MODES);
const checker = mapping({
  ...checkerTool.shape,
  run: z.optional(run),
  mode: z.optional(mode),
  unordered: z.optional(
    parsed(
      "In JSON, the outermost array may be in any order; with deep, every array.",
      "true, false or deep",
      (text) => UNORDERED.get(text.toLowerCase()),
    ),
  ),
  ignoreCase: z.optional(flag("Upper and lower case ASCII letters count as the same.")),
  tolerance: z.optional(amount("The absolute or relative error allowed in numbers.", "1e-6")),
  absoluteTolerance: z.optional(amount("The absolute error allowed in numbers.", "1e-6")),
  relativeTolerance: z.optional(amount("The relative error allowed in numbers.", "1e-6")),
  exponents: z.optional(flag("Under a tolerance, numbers may be printed as 1e-7.")),
  integers: z.optional(z.enum(INTEGER_RULES)),
});

export function isFileName(text: string): boolean {
  return /^(?!\.\.?$|dev$)[^/\\\p{Cc}]+$/u.test(text) && Buffer.byteLength(text) <= 255;
}

const fileName = (description: string): z.ZodMiniType<string> =>
  parsed(description, "a file's name with no folder, such as cows.in", (text) =>
    isFileName(text) ? text : undefined,
  );

const files = mapping({
  input: z.optional(fileName("The file that solutions read, in place of stdin.")),
  output: z.optional(fileName("The file that solutions write, in place of stdout.")),
});

const CHECKED = new Map<string, boolean | "auto">([
  ["true", true],
  ["yes", true],
  ["auto", "auto"],
  ["false", false],
  ["no", false],
]);

const group = mapping({
  name: scalar("Its cases are called generated/<name>-1 and so on."),
  count: z.optional(whole("How many cases. By default 1.", 0, MOST_CASES)),
  ...boundsKeys,
  shape: z.optional(z.enum(["random"])),
  run: z.optional(run),
  args,
  scripts,
  include,
  seed: z.optional(flag("With false, the program gets its args alone.")),
  file: z.optional(fileName("The file in which the program writes the case, in place of stdout.")),
  checked: z.optional(
    parsed(
      "With false, its cases get no answers, and a checker that needs one is skipped. With auto, that is so only where no reference answers in time.",
      "true, false or auto",
      (text) => CHECKED.get(text.toLowerCase()),
    ),
  ),
});

const signed = (description: string): z.ZodMiniType<number> =>
  parsed(description, "a number such as 1 or -0.5", parseDecimal);

const grader = mapping({
  run: z.optional(run),
  args,
  scripts,
  onReject: z.optional(z.enum(["break", "continue"])),
  acceptScore: z.optional(
    signed("The score of an accepted case that its checker does not score. By default 1."),
  ),
  rejectScore: z.optional(signed("The score of a failed case. By default 0.")),
  range: z.optional(
    parsed(
      "What its score is held to. By default from 0 to the subtask's points.",
      "a range such as 0..100, -10..10 or 0..inf",
      (text) => parseRange(text.split("..")),
    ),
  ),
});

const subtask = mapping({
  name: scalar("What reports and `needs` call it."),
  points: amount("What it is worth.", "30"),
  cases: z.optional(oneOrMore("A glob on the names of its cases. By default, all cases within its bounds.")),
  ...boundsKeys,
  needs: z.optional(oneOrMore("A subtask that must be solved before this one scores.")),
  scoring: z.optional(z.enum(["all", "sum"])),
  weights: z.optional(
    z.record(
      z.string(),
      amount("Under scoring: sum, the weight of each case that matches. By default 1.", "2"),
    ),
  ),
  grader: z.optional(grader),
  of: z.optional(oneOrMore("A subtask whose result goes to this one's grader, and not to the total.")),
});

const timeRule = mapping({
  from: oneOrMore("A solution whose slowest case sets the time limit."),
  times: amount("What the slowest time is multiplied by.", "5"),
  step: z.optional(duration("The limit is rounded up to a multiple of this. By default 1s.")),
});

const checking = {
  checker: z.optional(
    z.union([mode, checker, z.array(checkerTool).check(z.minLength(1, "name a checker."))]),
  ),
  interactor: z.optional(checkerTool),
  validator: z.optional(z.union([tool, z.array(tool)])),
  args: z.optional(z.array(scalar("An argument for solutions."))),
  include,
};
const override = mapping({
  cases: oneOrMore("A glob on the names of the cases that this is for."),
  ...checking,
});

const verdicts = z.union([z.enum(EARNED_VERDICTS), z.array(z.enum(EARNED_VERDICTS))]);
const score = parsed(
  "The score that it must get, or a range.",
  "a score such as 30, or a range such as 30..60",
  (text) => {
    const [, low, high = low] = /^(\d+(?:\.\d+)?)(?:\.\.(\d+(?:\.\d+)?))?$/.exec(text) ?? [];
    return Number(low) <= Number(high) ? { low: Number(low), high: Number(high) } : undefined;
  },
);
const caseRule = {
  permitted: z.optional(verdicts),
  required: z.optional(verdicts),
  message: z.optional(scalar("Words that the message of some case must hold.")),
};
const expectation = z.union([
  ...verdicts.def.options,
  mapping({
    verdict: z.optional(verdicts),
    score: z.optional(score),
    ...caseRule,
    on: z.optional(
      z.array(
        mapping({ cases: oneOrMore("A glob on the names of the cases that this is for."), ...caseRule }),
      ),
    ),
    subtasks: z.optional(z.record(z.string(), score)),
  }),
]);

/** The newest comes first. */
export const CPP_STANDARDS = ["c++23", "c++20", "c++17", "c++14", "c++11", "c++98"] as const;

export const specSchema = mapping({
  version: z.optional(whole("The version of this format.", 1, SPEC_VERSION)),
  title: z.optional(scalar("By default, the problem's id.")),
  source: z.optional(scalar("Where the problem comes from.")),
  author: z.optional(oneOrMore("Who made the problem.")),
  license: z.optional(scalar("The terms on which others may use it, such as cc by-sa.")),
  rightsOwner: z.optional(scalar("Who holds the rights, if not the author.")),
  limits: z.optional(
    mapping({
      time: z.optional(z.union([duration("CPU time for each case."), timeRule])),
      memory: z.optional(size("Peak resident memory. By default 256MiB.")),
      output: z.optional(size("The most that a solution may print. By default 64MiB.")),
      tools: z.optional(duration("CPU time for each run of the problem's own programs. By default 10s.")),
    }),
  ),
  reference: z.optional(scalar("The solution that answers the cases that have no stored answer.")),
  signature: z.optional(
    scalar("Solutions are this function, as in twoSum(nums: number[], target: number): number[]"),
  ),
  objective: z.optional(z.enum(OBJECTIVES)),
  files: z.optional(files),
  passes: z.optional(
    whole("The most times that a solution is run on one case. By default 1.", 1, MOST_PASSES),
  ),
  ...checking,
  overrides: z.optional(z.array(override)),
  withheld: z.optional(z.enum(["checker", "interactor"])),
  input: z.optional(inputSchema),
  tidy: z.optional(
    flag("With false, a case keeps the trailing spaces and final blank lines that input forgives."),
  ),
  unread: z.optional(z.array(scalar("What the statement says of the input, and `input` does not."))),
  samples: z.optional(
    z.array(
      mapping({ input: scalar("Write it after a |."), output: z.optional(scalar("Write it after a |.")) }),
    ),
  ),
  generated: z.optional(z.array(group)),
  skipAttacks: z.optional(z.array(scalar("An attack that is never built, by its name or a glob."))),
  order: z.optional(z.enum(["kinds", "names"])),
  cppFallback: z.optional(z.array(z.enum(CPP_STANDARDS))),
  subtasks: z.optional(z.array(subtask)),
  expect: z.optional(z.record(z.string(), expectation)),
});

export type Spec = z.output<typeof specSchema>;
export type WrittenTool = z.output<typeof checkerTool>;
