import { basename } from "node:path";
import * as z from "zod/mini";
import { groupBy } from "../../core/collections.ts";
import { amount } from "../../core/schema.ts";
import type { Language } from "../../program/languages.ts";
import { stemOf, pathPrefixes } from "../../store/paths.ts";
import { nameGiver } from "../name-giver.ts";
import {
  OUR_VERDICTS,
  PACKAGE_VERDICTS,
  PARTIAL_FOLDER,
  SUBMISSION_FOLDERS,
  SUBMISSIONS_FILE,
  type PackageVerdict,
} from "./format.ts";
import { inPackage } from "./languages.ts";
import { isMapping, readYaml } from "./package-yaml.ts";
import { languageAt, leaveOut, withConstants, type Reading } from "./reading.ts";
import { globMatches } from "./submission-globs.ts";

const verdictList = z.optional(z.array(z.enum(PACKAGE_VERDICTS)));
const points = amount("", "30");
const ruleSchema = z.looseObject({
  permitted: verdictList,
  required: verdictList,
  score: z.optional(z.union([points, z.array(points).check(z.length(2))])),
  use_for_time_limit: z.optional(z.string()),
});
type Rule = z.output<typeof ruleSchema>;

export interface Submissions {
  /** problem.yaml's `expect`. */
  readonly expect: Record<string, unknown>;
  /** Those that the time limit must leave room for. */
  readonly timedSolutions: string[];
}

/** The rules for a submission such as accepted/a.py. One that is named as its folder changes that folder's own. */
function rulesFor(path: string, written: Readonly<Record<string, Rule>>): Rule[] {
  const [folder] = pathPrefixes(path);
  const usual = SUBMISSION_FOLDERS.get(folder);
  const matching = Object.keys(written).filter((glob) => globMatches(glob, path));
  const own = {
    ...(usual && { permitted: ["AC" as const, ...usual], required: [...usual] }),
    ...(matching.includes(folder) && written[folder]),
  };
  return [own, ...matching.filter((glob) => glob !== folder).map((glob) => written[glob])];
}

/** A solution's verdict is that of its first failure, which may be any that is permitted. */
function verdictsUnder(rules: readonly Rule[]): PackageVerdict[] {
  const ofGroups = rules.flatMap((rule) => Object.values(rule).filter(isMapping));
  const mustFail = [...rules, ...ofGroups].some(
    ({ required }) => Array.isArray(required) && !required.includes("AC"),
  );
  return PACKAGE_VERDICTS.filter(
    (verdict) =>
      !(verdict === "AC" && mustFail) && rules.every(({ permitted }) => permitted?.includes(verdict) ?? true),
  );
}

function scoreUnder(rules: readonly Rule[]): string | undefined {
  const ranges = rules.flatMap(({ score }) => (score === undefined ? [] : [[score].flat()]));
  const low = Math.max(...ranges.map((range) => range[0]));
  const high = Math.min(...ranges.map((range) => range.at(-1)!));
  return ranges.length === 0 ? undefined : low === high ? String(low) : `${low}..${high}`;
}

function setsTime(
  { format, isInteractive }: Reading,
  rules: readonly Rule[],
  verdicts: readonly PackageVerdict[],
): boolean {
  const said = rules.map((rule) => rule.use_for_time_limit?.toLowerCase());
  if (said.includes("lower") || said.includes("false")) return said.includes("lower");
  // After a wrong answer an interactor hangs up, and how long the solution goes on then means nothing.
  return format === "legacy" || isInteractive ? verdicts.join() === "AC" : !verdicts.includes("TLE");
}

/** Returns its name: a lone file becomes a folder when the package includes files with every submission. */
function copySubmission(
  reading: Reading,
  path: string,
  language: Language,
  nameFor: (wanted: string) => string,
): string {
  const { tree, draft } = reading;
  const folder = [`include/${inPackage(language).code ?? language.id}`, "include/default"].find(
    (each) => tree.below(each).length > 0,
  );
  const isWrapped = folder !== undefined && tree.has(path);
  const name = nameFor(isWrapped ? stemOf(path) : basename(path));
  const copy = (from: string, to: string): void => {
    for (const file of tree.below(from))
      draft.add("solutions", to + file.slice(from.length), withConstants(reading, file));
  };
  copy(path, isWrapped ? `${name}/${basename(path)}` : name);
  if (folder === undefined) return name;
  copy(folder, name);
  reading.remark(folder, "it is copied into the package's submissions, but not into solutions that you add");
  return name;
}

/** Adds the submissions to the draft. `fullScore` is what all subtasks are worth, if there are any. */
export function readSubmissions(reading: Reading, fullScore: number | undefined): Submissions {
  const { tree, draft, remark } = reading;
  const written = readYaml(reading, SUBMISSIONS_FILE, z.record(z.string(), ruleSchema));
  const paths = tree.children("submissions").flatMap((folder) => tree.children(folder));
  for (const [glob, rule] of Object.entries(written)) {
    const others = Object.keys(rule).filter((key) => !Object.hasOwn(ruleSchema.shape, key));
    if (others.length > 0)
      remark(SUBMISSIONS_FILE, `under ${glob}, the judge does not go by ${others.join(", ")}`);
    if (!paths.some((path) => globMatches(glob, path.slice("submissions/".length))))
      remark(SUBMISSIONS_FILE, `${glob} matches no submission`);
  }
  const namesakes = groupBy(paths, (path) => basename(path).toLowerCase());
  const give = nameGiver();
  const result = { expect: {}, timedSolutions: [] } as Submissions;
  for (const path of paths) {
    const [, folder, file] = path.split("/");
    const rules = rulesFor(`${folder}/${file}`, written);
    const language = languageAt(reading, path);
    const verdicts = verdictsUnder(rules);
    const isPartial = folder === PARTIAL_FOLDER;
    if (typeof language === "string") leaveOut(reading, path, language);
    else if (verdicts.length === 0) leaveOut(reading, path, "its rules allow no verdict");
    else if (reading.format === "legacy" && !isPartial && !SUBMISSION_FOLDERS.has(folder))
      leaveOut(reading, path, "its folder names no verdict");
    else {
      // A name that starts with _ would make it a helper.
      const keepsName = namesakes.get(file.toLowerCase())?.length === 1 && !/^_|^node_modules$/.test(file);
      const name = copySubmission(reading, path, language, (wanted) =>
        give(keepsName ? wanted : `${folder}-${wanted}`),
      );
      const verdict = verdicts.flatMap((each) => OUR_VERDICTS[each]);
      const score =
        (reading.isScoring ? scoreUnder(rules) : undefined) ??
        (isPartial && fullScore ? `0..${Number((fullScore * 0.99999).toFixed(5))}` : undefined);
      if (score !== undefined) result.expect[name] = { verdict, score };
      else if (verdict.join() !== "AC") result.expect[name] = verdict.length === 1 ? verdict[0] : verdict;
      if (setsTime(reading, rules, verdicts)) result.timedSolutions.push(name);
      draft.solutionPaths.set(name, path);
    }
  }
  return result;
}
