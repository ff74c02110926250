// Which of a problem's files and programs go into a handout.
import { join, relative } from "node:path";
import { UsageError } from "../../core/errors.ts";
import type { Services } from "../../grade/services.ts";
import { toolRequest } from "../../grade/tools.ts";
import type { Problem } from "../../problem/problem.ts";
import type { Checker, Included } from "../../problem/rules.ts";
import { filesAt } from "../../program/entry.ts";
import { listSources } from "../../program/list-sources.ts";
import { isInside } from "../../store/paths.ts";
import { ATTACHMENTS, attachmentsOf, privacyOf, toolsOf } from "../private-files.ts";
import type { Remarker } from "../remarks.ts";
import type { IsPublic } from "../statement/sources.ts";

export interface PublicFiles {
  /** The paths are absolute. */
  readonly attachments: readonly string[];
  readonly isPublic: IsPublic;
  /** A program is public where all of it is among the attachments. */
  readonly isPublicJudge: (judge: Checker) => boolean;
  /** Throws unless a sample may give these files to solutions. */
  readonly refusePrivate: (files: Included | undefined) => void;
}

export async function publicFilesOf(
  services: Services,
  problem: Problem,
  remark: Remarker,
): Promise<PublicFiles> {
  const { workspace } = services;
  const folder = workspace.problemFolder(problem.id);
  const sources = new Map<string, readonly string[]>();
  for (const tool of toolsOf(problem))
    if (!sources.has(tool.path))
      sources.set(
        tool.path,
        (await listSources({ ...services, ...services.runner }, toolRequest(tool))).files,
      );
  const whyPrivate = privacyOf(workspace, problem, [...sources.values()].flat());
  const isPublic: IsPublic = (file) => {
    const reason = whyPrivate(file);
    if (reason !== undefined)
      remark(workspace.show(join(folder, file)), `${reason}; to hand it out, put a copy in ${ATTACHMENTS}/`);
    return reason === undefined;
  };
  const attached = join(folder, ATTACHMENTS);
  const attachments = attachmentsOf(workspace, problem, isPublic, remark).map((name) => join(attached, name));
  return {
    attachments,
    isPublic,
    isPublicJudge(judge) {
      if (judge.kind === "comparison") return true;
      const { path, include = {} } = judge;
      const parts = [...filesAt(path), ...(sources.get(path) ?? []), ...Object.values(include)];
      const lacking = parts.find((part) => !attachments.includes(part));
      if (lacking !== undefined && isInside(attached, path))
        remark(
          workspace.show(path),
          `it needs ${workspace.show(lacking)}, which is no attachment, so it does not judge`,
        );
      return lacking === undefined;
    },
    refusePrivate(files = {}) {
      for (const path of Object.values(files)) {
        const reason = whyPrivate(relative(folder, path));
        if (reason !== undefined)
          throw new UsageError(
            `A sample gives ${workspace.show(path)} to solutions, but ${reason}.\nTo hand it out, put a copy in ${ATTACHMENTS}/, and name that under include.`,
            { file: problem.file },
          );
      }
    },
  };
}
