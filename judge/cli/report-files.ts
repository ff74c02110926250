import { accessSync, constants, existsSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { errorCode, UsageError } from "../core/errors.ts";
import { isFolder } from "../store/files.ts";
import type { CompareResult } from "../workflows/compare/compare.ts";
import type { Attempt } from "../workflows/run.ts";
import type { Context } from "./context.ts";

export interface ReportFlags {
  readonly html?: string;
  readonly junit?: string;
}

export type ReportWriter = (attempts: readonly (Attempt | CompareResult)[]) => Promise<void>;

function whyUnwritable(path: string): string | undefined {
  if (isFolder(path)) return "it is a folder";
  if (!isFolder(dirname(path))) return `there is no folder ${dirname(path)}`;
  try {
    if (existsSync(path)) accessSync(path, constants.W_OK);
    else {
      // Permissions do not tell the whole truth, for root or on a special file system.
      writeFileSync(path, "", { flag: "wx" });
      rmSync(path);
    }
    return undefined;
  } catch (error) {
    return `the system refuses it (${errorCode(error)})`;
  }
}

/** Checks the paths at once, so that no measurement is wasted on a report that cannot be written. */
export function reportWriter({ where }: Context, flags: ReportFlags): ReportWriter {
  const [html, junit] = [flags.html, flags.junit].map((typed) => {
    const path = typed === undefined ? undefined : resolve(where.cwd, typed);
    const cause = path && whyUnwritable(path);
    if (cause) throw new UsageError(`The report cannot be written to ${typed}: ${cause}.`);
    return path;
  });
  return async (attempts) => {
    if (html) writeFileSync(html, (await import("../report/html/page.ts")).renderPage(attempts));
    if (junit) writeFileSync(junit, (await import("../report/junit.ts")).renderJunit(attempts));
  };
}
