// What a package says that a submission must get: by its folder, by submissions.yaml, or by a comment in it.
import * as z from "zod/mini";
import { amount } from "../../core/schema.ts";
import type { EarnedVerdict } from "../../core/verdict.ts";
import { caseGlobs } from "../case-rules.ts";
import { startOf } from "../package-programs.ts";
import { expectEntry, scoreBelow, type WrittenRule } from "../write-expectation.ts";
import {
  OUR_VERDICTS,
  PACKAGE_VERDICTS,
  PARTIAL_FOLDER,
  SUBMISSION_FOLDERS,
  SUBMISSIONS_FILE,
  type PackageVerdict,
} from "./format.ts";
import { readYaml } from "./package-yaml.ts";
import type { PackageCase } from "./read-data.ts";
import type { Scoring } from "./read-scoring.ts";
import type { IcpcReading } from "./reading.ts";
import { globMatches } from "./submission-globs.ts";
import { groupName } from "./test-groups.ts";

const verdictList = z.optional(z.array(z.enum(PACKAGE_VERDICTS)));
const points = amount("", "30");
const text = z.optional(z.string());
const ruleSchema = z.object({
  permitted: verdictList,
  required: verdictList,
  score: z.optional(z.union([points, z.array(points).check(z.length(2))])),
  message: text,
  use_for_time_limit: text,
});
const entrySchema = z.catchall(
  z.extend(ruleSchema, {
    language: text,
    entrypoint: text,
    authors: z.optional(z.unknown()),
    model_solution: text,
  }),
  z.union([ruleSchema, z.string(), z.array(z.unknown())]),
);
type Rule = z.output<typeof ruleSchema>;
type SubmissionEntry = z.output<typeof entrySchema>;

export interface SubmissionSettings {
  /** This is its entry in `expect`; undefined if it must simply pass. */
  readonly expectation: unknown;
  readonly setsTime: boolean;
  readonly language: string | undefined;
  readonly entrypoint: string | undefined;
}

/** DOMjudge's words, and BAPCtools' for them. */
const RESULTS: readonly [RegExp, readonly EarnedVerdict[]][] = [
  [/^(CORRECT|ACCEPTED)$/, ["AC"]],
  [/^(WRONG.ANSWER|NO.OUTPUT|PRESENTATION.ERROR)$/, ["WA"]],
  [/^(TIMELIMIT|TIME_LIMIT_EXCEEDED)$/, ["TLE"]],
  [/^(RUN.ERROR|RUN_TIME_ERROR|MEMORY.LIMIT)$/, OUR_VERDICTS.RTE],
  [/^OUTPUT.LIMIT$/, ["OLE"]],
  [/^COMPILER.ERROR$/, ["CE"]],
];

/** The verdicts after @EXPECTED_RESULTS@, of which its first failure must have one. */
function annotatedResults({ tree }: IcpcReading, path: string): EarnedVerdict[] {
  const words = tree.below(path).flatMap(
    (file) =>
      /@EXPECTED_RESULTS@:(.*)/i
        .exec(startOf(tree.path(file)))?.[1]
        .toUpperCase()
        .match(/[\w-]+/g) ?? [],
  );
  return [
    ...new Set(
      RESULTS.flatMap(([pattern, verdicts]) => (words.some((word) => pattern.test(word)) ? verdicts : [])),
    ),
  ];
}

const ours = (verdicts: readonly PackageVerdict[] | undefined): EarnedVerdict[] | undefined =>
  verdicts?.flatMap((verdict) => OUR_VERDICTS[verdict]);

function scoreUnder(rules: readonly Rule[]): string | undefined {
  const ranges = rules.flatMap(({ score }) => (score === undefined ? [] : [[score].flat()]));
  const low = Math.max(...ranges.map((range) => range[0]));
  const high = Math.min(...ranges.map((range) => range.at(-1)!));
  return ranges.length === 0 ? undefined : low === high ? String(low) : `${low}..${high}`;
}

function setsTime({ format, isInteractive }: IcpcReading, rules: readonly Rule[]): boolean {
  const said = rules.map((rule) => rule.use_for_time_limit?.toLowerCase());
  if (said.includes("lower") || said.includes("false")) return said.includes("lower");
  // After a wrong answer an interactor hangs up, and how long the solution goes on then means nothing.
  const barred: PackageVerdict[] = format === "legacy" || isInteractive ? ["WA", "TLE", "RTE"] : ["TLE"];
  return barred.every((verdict) => rules.some(({ permitted }) => permitted && !permitted.includes(verdict)));
}

/** The keys of an entry that are globs on cases, each with its rule. */
function scopedRules(entry: SubmissionEntry): [glob: string, Rule][] {
  return Object.entries(entry).filter(
    (pair): pair is [string, Rule] =>
      !Object.hasOwn(entrySchema.shape, pair[0]) && typeof pair[1] === "object" && !Array.isArray(pair[1]),
  );
}

/** Gives what is expected of a submission, by a path such as submissions/accepted/a.py; or why that is unknown. */
export function readSubmissionSettings(
  reading: IcpcReading,
  paths: readonly string[],
  cases: readonly PackageCase[],
  { subtasks, fullScore }: Scoring,
): (path: string) => SubmissionSettings | string {
  const { remark, format, isScoring } = reading;
  const written = readYaml(reading, SUBMISSIONS_FILE, z.record(z.string(), entrySchema));
  const matches = (glob: string, path: string): boolean =>
    globMatches(glob, path.slice(path.indexOf("/") + 1));
  for (const [glob, entry] of Object.entries(written)) {
    const known = [...Object.keys(entrySchema.shape), ...scopedRules(entry).map(([key]) => key)];
    const others = Object.keys(entry).filter((key) => !known.includes(key));
    if (others.length > 0)
      remark(SUBMISSIONS_FILE, `under ${glob}, the judge does not go by ${others.join(", ")}`);
    if (!paths.some((path) => matches(glob, path))) remark(SUBMISSIONS_FILE, `${glob} matches no submission`);
  }
  const hasOwnMessages = ["output_validator", "output_validators"].some(
    (folder) => reading.tree.children(folder).length > 0,
  );

  function ruleOf({ permitted, required, message }: Rule, glob?: string): WrittenRule[] {
    const own = glob === undefined ? cases : cases.filter(({ path }) => matches(glob, path));
    if (own.length === 0) remark(SUBMISSIONS_FILE, `${glob} matches no case`);
    if (message !== undefined && !hasOwnMessages)
      remark(SUBMISSIONS_FILE, "no message is asked for, since the judge words a difference in its own way");
    const rule = {
      permitted: ours(permitted),
      required: ours(required),
      message: hasOwnMessages ? message : undefined,
    };
    return own.length === 0
      ? []
      : [{ ...rule, cases: glob === undefined ? undefined : caseGlobs(own, cases) }];
  }

  return (path) => {
    const folder = path.split("/")[1];
    const usual = SUBMISSION_FOLDERS[format].get(folder);
    const globs = Object.keys(written).filter((glob) => matches(glob, path));
    // An entry that is named as its folder changes that folder's own rule.
    const isFolder = (glob: string): boolean => glob.replace(/\/$/, "") === folder;
    const entries = [
      Object.assign({}, usual, ...globs.filter(isFolder).map((glob) => written[glob])) as SubmissionEntry,
      ...globs.filter((glob) => !isFolder(glob)).map((glob) => written[glob]),
    ];
    const about = {
      language: entries.findLast(({ language }) => language)?.language,
      entrypoint: entries.findLast(({ entrypoint }) => entrypoint)?.entrypoint,
    };
    const annotated = folder === "accepted" ? [] : annotatedResults(reading, path);
    if (annotated.length > 0) return { ...about, setsTime: false, expectation: annotated };
    const isPartial = folder === PARTIAL_FOLDER;
    if (format === "legacy" && !usual && !isPartial && globs.length === 0)
      return "its folder names no verdict";

    const scoped = entries.flatMap(scopedRules);
    const scoresOf = (isFor: (glob: string) => boolean): Rule[] =>
      isScoring ? scoped.filter(([glob]) => isFor(glob)).map(([, rule]) => rule) : [];
    const below = isPartial ? scoreBelow(fullScore) : undefined;
    const expectation = expectEntry({
      rules: [
        ...entries.flatMap((entry) => ruleOf(entry)),
        ...scoped.flatMap(([glob, rule]) => ruleOf(rule, glob)),
      ],
      score: scoreUnder([...(isScoring ? entries : []), ...scoresOf((glob) => glob === "secret")]) ?? below,
      scores: Object.fromEntries(
        subtasks.flatMap(({ name }) => {
          const score = scoreUnder(
            scoresOf((glob) => glob !== "secret" && groupName(`data/${glob}`) === name),
          );
          return score === undefined ? [] : [[name, score]];
        }),
      ),
    });
    return expectation === null
      ? "its rules allow no verdict"
      : { ...about, setsTime: setsTime(reading, entries), expectation };
  };
}
