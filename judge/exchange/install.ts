import { existsSync, mkdirSync, rmdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { JudgeFailure, UsageError } from "../core/errors.ts";
import type { Limits } from "../core/execution.ts";
import type { ScoreRange } from "../core/results.ts";
import type { EarnedVerdict } from "../core/verdict.ts";
import type { FileServices } from "../grade/services.ts";
import { loadProblem } from "../problem/load.ts";
import { AREAS, Workspace } from "../problem/workspace.ts";
import { keepsSamples, SCHEMA_COMMENT, yamlText } from "../problem/write-spec.ts";
import { Solutions } from "../program/solutions.ts";
import { inlineContent } from "../store/content.ts";
import { hashFile, isTaken, readBytes, removeTree } from "../store/files.ts";
import { publishFiles, publishWhole } from "../store/publish.ts";
import { listFiles } from "../store/walk.ts";
import { allCaseNames } from "../suite/suite.ts";
import type { Draft } from "./draft.ts";
import { placeFiles } from "./place-files.ts";
import type { Remark } from "./remarks.ts";

export interface Imported {
  readonly problem: string;
  readonly title: string;
  /** The path is absolute. */
  readonly folder: string;
  /** `timeMs` is null where the first judging derives it. */
  readonly limits: Omit<Limits, "timeMs"> & { readonly timeMs: number | null };
  readonly cases: number;
  readonly subtasks: number;
  readonly solutions: readonly {
    readonly name: string;
    readonly from?: string;
    readonly expected: readonly EarnedVerdict[];
    readonly expectedScore?: ScoreRange;
  }[];
  readonly leftOut: readonly Remark[];
}

export function alreadyExists(workspace: Workspace, folder: string): UsageError {
  return new UsageError(
    `${workspace.show(folder)} exists already, and is never overwritten.\nChoose another id with --as. Or remove ${basename(folder)} from problems/, solutions/ and cases/.`,
  );
}

function holdSame(a: string, b: string): boolean {
  const files = listFiles(a);
  return (
    files.length === listFiles(b).length &&
    files.every((file) => hashFile(join(a, file)) === hashFile(join(b, file)))
  );
}

/**
 * Each folder appears whole, and problems/<id> last. A folder that holds just what would be put there
 * is what an import that was killed has left, and is kept.
 */
function moveIn(staging: string, workspace: Workspace, id: string): void {
  const moves = AREAS.flatMap((area) => {
    const from = join(staging, area, id);
    const to = join(workspace.root, area, id);
    if (!isTaken(to)) return existsSync(from) ? [{ from, to }] : [];
    if (area !== "problems" && holdSame(from, to)) return [];
    throw alreadyExists(workspace, to);
  });
  const undo: (() => void)[] = [];
  try {
    for (const { from, to } of moves) {
      if (mkdirSync(dirname(to), { recursive: true })) undo.push(() => rmdirSync(dirname(to)));
      publishWhole(from, to);
      undo.push(() => removeTree(to));
    }
  } catch (error) {
    // Where another import has won the race, it may rely on the folders that this one moved.
    if (isTaken(workspace.problemFolder(id))) throw alreadyExists(workspace, workspace.problemFolder(id));
    for (const step of undo.toReversed()) step();
    throw error;
  }
}

/**
 * Writes the problem in a scratch folder, proves that it loads, and only then moves it into the workspace. With
 * `keeping`, the problem's folders may be there already, and each of those files stands for the draft's.
 */
export async function install(
  services: FileServices,
  draft: Draft,
  keeping?: ReadonlySet<string>,
): Promise<Imported> {
  const { id, samples } = draft;
  const { workspace, store, languages } = services;
  const spec =
    SCHEMA_COMMENT +
    yamlText(draft.spec) +
    draft.commented +
    (samples.length > 0 ? yamlText({ samples }) : "");
  if (!keepsSamples(spec, samples))
    throw new JudgeFailure("The samples do not read back from problem.yaml as they were written.");
  draft.add("problems", "problem.yaml", Buffer.from(spec));
  const folder = store.scratchPath();
  await placeFiles(services, `Importing ${id}`, folder, draft.files);
  const staged = new Workspace(folder);
  const problem = loadProblem(staged, id);
  const imported = {
    problem: id,
    title: problem.title,
    folder: workspace.problemFolder(id),
    limits: { ...problem.limits, timeMs: problem.timeRule ? null : problem.limits.timeMs },
    cases: allCaseNames(staged, problem).length,
    subtasks: problem.subtasks.length,
    solutions: new Solutions(staged, problem, languages).all.map(({ name, expected, expectedScore }) => ({
      name,
      from: draft.solutionPaths.get(name),
      expected,
      expectedScore,
    })),
    leftOut: draft.notes.remarks,
  };
  services.signal.throwIfAborted();
  if (keeping) {
    const files = [...draft.files.keys()].filter((file) => !keeping.has(file));
    publishFiles(
      store,
      workspace.root,
      files.map((file) => [file, inlineContent(readBytes(join(folder, file)))]),
    );
  } else moveIn(folder, workspace, id);
  return imported;
}
