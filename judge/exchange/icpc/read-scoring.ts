// A package scores a tree of groups. Where a plain list of subtasks comes to the same, it becomes that.
import { UsageError } from "../../core/errors.ts";
import { scoreModeOf } from "../../verdict/grader.ts";
import { totalPoints } from "../../verdict/score.ts";
import { caseGlobs, withoutEmptyLists } from "../case-rules.ts";
import type { PackageCase, TestData } from "./read-data.ts";
import {
  changesVerdict,
  fullScoreOf,
  gradedSubtasks,
  legacyGroup,
  needsGraders,
  type LegacyGroup,
} from "./read-graders.ts";
import type { IcpcReading } from "./reading.ts";
import { groupName, subfolders, within } from "./test-groups.ts";

interface ScoredFolder {
  readonly folder: string;
  /** It is Infinity where there is no bound. */
  readonly points: number;
  readonly cases: readonly PackageCase[];
  readonly scoring: "all" | "sum";
  /** The folders of other parts. */
  readonly needs: readonly string[];
  /** Its score is the least of these parts'. */
  readonly leastOf?: readonly string[];
}

export interface Scoring {
  /** They are in the form that problem.yaml has. */
  readonly subtasks: readonly { readonly name: string }[];
  /** The best score, where there is one. */
  readonly fullScore: number | undefined;
}

const SAMPLE = "data/sample";
const SECRET = "data/secret";

function legacyParts(group: LegacyGroup, isScored: boolean): ScoredFolder[] {
  const { folder, cases, flags, onReject, acceptScore, most = 0 } = group;
  const mode = scoreModeOf(flags);
  const groups = group.groups
    .filter((inner) => inner.folder !== SAMPLE || !flags.includes("ignore_sample"))
    .map((inner) => legacyParts(inner, isScored));
  if (cases.length > 0) {
    const points = Math.max(0, isScored ? most : mode === "sum" ? acceptScore * cases.length : acceptScore);
    const scoring = mode !== "min" && (onReject === "continue" || isScored) ? "sum" : "all";
    groups.unshift([{ folder, points, cases, scoring, needs: [] }]);
  }
  // Under break, a group that fails keeps those after it from being judged.
  return groups.flatMap((parts, at) => {
    const earlier = onReject === "break" && at > 0 ? groups[at - 1].map((part) => part.folder) : [];
    return parts.map((part) => ({ ...part, needs: [...part.needs, ...earlier] }));
  });
}

function currentParts({ tree }: IcpcReading, { cases, own }: TestData): ScoredFolder[] {
  const required = (folder: string): string[] =>
    [own(folder).require_pass ?? []].flat().map((name) => `data/${name}`);
  const part = (folder: string, points: number, aggregation: string | undefined): ScoredFolder => ({
    folder,
    points,
    cases: within(cases, folder),
    scoring: aggregation === "sum" ? "sum" : "all",
    needs: [...new Set([...required(SECRET), ...required(folder)])],
  });
  const { max_score: total = 100, score_aggregation: aggregation = "sum" } = own(SECRET);
  const folders = [...subfolders(cases, SECRET).keys()];
  const isGrouped = folders.some(
    (folder) => tree.has(`${folder}/test_group.yaml`) || own(folder).max_score !== undefined,
  );
  const groups = folders.map((folder) =>
    part(folder, own(folder).max_score ?? Infinity, own(folder).score_aggregation),
  );
  const least = Math.min(...groups.map(({ points }) => points));
  const above = aggregation === "min" ? [{ ...part(SECRET, least, "min"), cases: [], leastOf: folders }] : [];
  const parts =
    isGrouped && aggregation !== "pass-fail" ? [...groups, ...above] : [part(SECRET, total, aggregation)];
  const sample = parts.some(({ needs }) => needs.includes(SAMPLE))
    ? [{ ...part(SAMPLE, 0, undefined), needs: [] }]
    : [];
  const all = [...sample, ...parts].filter((each) => each.cases.length > 0 || each.leastOf);
  const exists = (folder: string): boolean => all.some((each) => each.folder === folder);
  const unknown = all.flatMap(({ needs }) => needs).find((folder) => folder !== SAMPLE && !exists(folder));
  if (unknown !== undefined)
    throw new UsageError(
      `require_pass names ${unknown}, which is no group.\nMend the package's test_group.yaml.`,
    );
  return all.map((each) => ({ ...each, needs: each.needs.filter(exists) }));
}

function subtaskOf(part: ScoredFolder, all: readonly PackageCase[]): { name: string } {
  const { folder, points, cases, scoring, needs, leastOf = [] } = part;
  const isUnbounded = points === Infinity;
  const way =
    isUnbounded || leastOf.length > 0
      ? { grader: { args: [scoring === "sum" ? "sum" : "min"], acceptScore: 0 } }
      : { scoring: scoring === "sum" ? scoring : undefined };
  return {
    name: groupName(folder),
    ...withoutEmptyLists({
      points: isUnbounded ? 0 : points,
      cases: caseGlobs(cases, all),
      of: leastOf.map(groupName),
      ...way,
      needs: needs.map(groupName),
    }),
  };
}

function scoringOf(parts: readonly ScoredFolder[], { cases }: TestData): Scoring {
  const full = parts.find(({ leastOf }) => leastOf)?.points ?? totalPoints(parts);
  return {
    subtasks: parts.map((part) => subtaskOf(part, cases)),
    fullScore: full === Infinity ? undefined : full,
  };
}

export async function readScoring(reading: IcpcReading, data: TestData): Promise<Scoring> {
  if (!reading.isScoring) {
    const root = legacyGroup(data, 0);
    const subtasks = changesVerdict(root) ? await gradedSubtasks(reading, data, root, false) : [];
    return { subtasks, fullScore: undefined };
  }
  const hasLegacyKeys = data.cases.some(
    ({ settings }) => settings.grader_flags || settings.accept_score !== undefined,
  );
  if (reading.format !== "legacy" && !hasLegacyKeys) return scoringOf(currentParts(reading, data), data);
  const root = legacyGroup(data, 1);
  const isScored = reading.validation.includes("score");
  const scoring = needsGraders(root, isScored)
    ? {
        subtasks: await gradedSubtasks(reading, data, root, isScored),
        fullScore: fullScoreOf(root, isScored),
      }
    : scoringOf(legacyParts(root, isScored), data);
  return reading.isMinimising ? { ...scoring, fullScore: undefined } : scoring;
}
