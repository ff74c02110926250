// The files that a statement may take in: those of its problem's folder that contestants may see.
import { statSync } from "node:fs";
import { isAbsolute, join, normalize } from "node:path";
import { UsageError, type Place } from "../../core/errors.ts";
import { nearestName } from "../../core/names.ts";
import { formatSize, MIB } from "../../core/units.ts";
import type { Problem } from "../../problem/problem.ts";
import type { Workspace } from "../../problem/workspace.ts";
import { isFile, readBytes } from "../../store/files.ts";
import { listFiles } from "../../store/walk.ts";
import { MOST_STATEMENT_BYTES, statementText } from "../from-statement/file.ts";
import { privacyOf } from "../private-files.ts";

const MOST_PICTURE_BYTES = 32 * MIB;

export class StatementFolder {
  readonly #workspace: Workspace;
  readonly #folder: string;
  readonly #whyPrivate: (file: string) => string | undefined;

  constructor(workspace: Workspace, problem: Problem) {
    this.#workspace = workspace;
    this.#folder = workspace.problemFolder(problem.id);
    this.#whyPrivate = privacyOf(workspace, problem, []);
  }

  /** Gives a file's name as messages have it. */
  show(file: string): string {
    return this.#workspace.show(join(this.#folder, file));
  }

  /** Gives the first of these that is a file. One that may not be shown is an error at the place that names it. */
  find(paths: readonly string[], place: Place): string | undefined {
    const refusal = (path: string, reason: string): UsageError =>
      new UsageError(
        `A statement cannot take in ${path}: ${reason}.\nIf contestants may see it, put a copy in ${this.show("attachments")}/.`,
        place,
      );
    const outside = paths
      .filter((path) => isAbsolute(path) || normalize(path).startsWith("../"))
      .toSorted((a, b) => a.length - b.length);
    const file = paths
      .filter((path) => !isAbsolute(path) && !path.includes("\0") && path.length < 1000)
      .map((path) => normalize(path))
      .find((path) => !path.startsWith("../") && isFile(join(this.#folder, path)));
    if (file === undefined && outside.length > 0)
      throw refusal(outside[0], "it lies outside the problem's folder");
    const reason = file === undefined ? undefined : this.#whyPrivate(file);
    if (reason !== undefined) throw refusal(file!, reason);
    return file;
  }

  /** Gives the file that a mistyped name may mean. */
  nearest(typed: string): string | undefined {
    return nearestName(typed, listFiles(this.#folder));
  }

  bytes(file: string, most = MOST_PICTURE_BYTES): Buffer {
    const path = join(this.#folder, file);
    if (statSync(path).size <= most) return readBytes(path);
    throw new UsageError(`This file is larger than the limit of ${formatSize(most)}.`, {
      file: this.show(file),
    });
  }

  text(file: string): string {
    return statementText(this.bytes(file, MOST_STATEMENT_BYTES), this.show(file));
  }
}
