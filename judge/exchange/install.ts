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

/** They are in the order in which they are put in place. */
export function foldersOf(id: string): string[] {
  return AREAS.map((area) => join(area, id));
}

/** A folder that holds just what would be put there is what an import that was killed has left, and is no obstacle. */
export function isInTheWay(staging: string, { root }: Workspace, folder: string): boolean {
  return isTaken(join(root, folder)) && !holdSame(join(staging, folder), join(root, folder));
}

/** Each folder appears whole. The last makes the problem or the contest exist, so it must be new. */
export function moveIn(staging: string, workspace: Workspace, folders: readonly string[]): void {
  const last = join(workspace.root, folders[folders.length - 1]);
  const moves = folders.flatMap((folder) => {
    const from = join(staging, folder);
    const to = join(workspace.root, folder);
    if (!isTaken(to)) return existsSync(from) ? [{ from, to }] : [];
    if (to !== last && !isInTheWay(staging, workspace, folder)) return [];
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
    if (isTaken(last)) throw alreadyExists(workspace, last);
    for (const step of undo.toReversed()) step();
    throw error;
  }
}

/** Writes the problem in a scratch folder, which is laid out as a workspace, and proves that it loads. */
export async function stage(services: FileServices, draft: Draft, folder: string): Promise<Imported> {
  const { id, samples } = draft;
  const { workspace, languages } = services;
  const spec =
    SCHEMA_COMMENT +
    yamlText(draft.spec) +
    draft.commented +
    (samples.length > 0 ? yamlText({ samples }) : "");
  if (!keepsSamples(spec, samples))
    throw new JudgeFailure("The samples do not read back from problem.yaml as they were written.");
  draft.add("problems", "problem.yaml", Buffer.from(spec));
  await placeFiles(services, `Importing ${id}`, folder, draft.files);
  const staged = new Workspace(folder);
  const problem = loadProblem(staged, id);
  return {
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
}

/**
 * Stages the problem, and only then moves it into the workspace. With `keeping`, the problem's folders may be there
 * already, and each of those files stands for the draft's.
 */
export async function install(
  services: FileServices,
  draft: Draft,
  keeping?: ReadonlySet<string>,
): Promise<Imported> {
  const { workspace, store } = services;
  const folder = store.scratchPath();
  const imported = await stage(services, draft, folder);
  services.signal.throwIfAborted();
  if (keeping) {
    const files = [...draft.files.keys()].filter((file) => !keeping.has(file));
    publishFiles(
      store,
      workspace.root,
      files.map((file) => [file, inlineContent(readBytes(join(folder, file)))]),
    );
  } else moveIn(folder, workspace, foldersOf(draft.id));
  return imported;
}
