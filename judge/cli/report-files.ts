import { accessSync, constants, existsSync, fstatSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { errorCode, UsageError } from "../core/errors.ts";
import { OwnFiles } from "../problem/own-files.ts";
import { openWorkspace } from "../problem/workspace.ts";
import { isFile, isFolder, readBytes, realPlace } from "../store/files.ts";
import { publishWhole } from "../store/publish.ts";
import { isSealed, sealBeside, sealed, sealOf } from "../store/seal.ts";
import type { RunOrError } from "../workflows/run.ts";
import type { Context } from "./context.ts";

export interface ReportFlags {
  readonly html?: string;
  readonly junit?: string;
  readonly input?: string;
}

export type ReportWriter = (attempts: readonly RunOrError[]) => Promise<void>;

/** Each has what messages call it, and the endings that such a file has. */
const KINDS = {
  report: { noun: "report", ending: /^\.(x?html?|xml)$/i, example: () => "report.html or report.xml" },
  marks: {
    noun: "report",
    ending: /^\.(x?html?|xml)$/i,
    example: (flag: string) => (flag === "feedback" ? "new-feedback.zip" : `new-marks.${flag}`),
  },
  statement: { noun: "statement", ending: /^\.(html?|pdf)$/i, example: () => "printed.pdf or printed.html" },
};

type Kind = keyof typeof KINDS;

function isSameFile(a: string, b: string | number): boolean {
  if (!isFile(a) || (typeof b === "string" && !isFile(b))) return false;
  const [first, second] = [statSync(a), typeof b === "string" ? statSync(b) : fstatSync(b)];
  return first.dev === second.dev && first.ino === second.ino;
}

/**
 * Says what would be lost. A report replaces an earlier one that nobody has edited. Unless it holds marks, it also
 * replaces a page or an XML file that is not the workspace's.
 */
function whyHarmful(typed: string, path: string, own: OwnFiles, kind: Kind): string | undefined {
  if (existsSync(path) && !isFile(path)) return undefined;
  if (isSameFile(path, 1)) return "the judge's own output goes there";
  const real = realPlace(path);
  const isEmpty = !isFile(real) || statSync(real).size === 0;
  if (!isEmpty && isSealed(real, "report")) return undefined;
  const name = own.nameOf(real);
  if (name !== undefined) return `that would replace ${name}`;
  if (typed.startsWith("--") || own.isNameOfOne(typed)) return "its own name seems to be missing before that";
  if (/\.(ya?ml|in|ans)$/i.test(real)) return "it would be taken for a spec or a case";
  const isCalledReport = KINDS[kind].ending.test(extname(real));
  const area = own.areaOf(real);
  if (area && !isCalledReport) return `it would be taken for one of the files in ${area}/`;
  return isEmpty || (kind !== "marks" && isCalledReport && statSync(real).nlink === 1)
    ? undefined
    : `it is there already, and is not a ${KINDS[kind].noun} as the judge wrote it, so what it holds would be lost`;
}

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

/**
 * Checks the paths at once, so that no measurement is wasted on a report that cannot be written. Each path is keyed
 * by its flag.
 */
export function reportPaths<Flag extends string>(
  { where }: Context,
  typedPaths: Readonly<Record<Flag, string | undefined>>,
  { input, kind = "report" }: { input?: string; kind?: Kind },
): Partial<Record<Flag, string>> {
  const paths: [flag: string, path: string][] = [];
  for (const [flag, typed] of Object.entries<string | undefined>(typedPaths)) {
    if (typed === undefined) continue;
    const path = resolve(where.cwd, typed);
    const isInput = input !== undefined && isSameFile(path, resolve(where.cwd, input));
    const loss = isInput
      ? "that would replace the input"
      : whyHarmful(typed, path, new OwnFiles(openWorkspace(where)), kind);
    // A statement is delivered as an export is, into a folder that may be new.
    const getsFolder = kind === "statement" && !existsSync(dirname(path));
    const cause = loss ?? (getsFolder ? undefined : whyUnwritable(path));
    const { noun, example } = KINDS[kind];
    const advice = loss ? `\nGive the ${noun} a name of its own, such as ${example(flag)}.` : "";
    if (cause) throw new UsageError(`The ${noun} cannot be written to ${typed}: ${cause}.${advice}`);
    const twin = paths.find(
      ([, other]) => isSameFile(other, path) || (!existsSync(other) && realPlace(other) === realPlace(path)),
    );
    if (twin) throw new UsageError(`--${twin[0]} and --${flag} name the same file.\nGive each its own.`);
    paths.push([flag, path]);
  }
  return Object.fromEntries(paths) as Partial<Record<Flag, string>>;
}

export function writeReport(path: string, text: string, format: "markup" | "csv"): void {
  const bytes = Buffer.from(text);
  writeFileSync(path, format === "markup" ? sealed(bytes, "report", "<!--") : bytes);
  if (format === "csv" && isFile(path))
    writeFileSync(sealBeside(realPlace(path)), sealOf(bytes, "report", "#"));
}

/** Moves a finished zip to its place. Its seal lies beside it, as a spreadsheet's does. */
export function publishReport(draft: string, path: string): void {
  const [real, seal] = [realPlace(path), sealOf(readBytes(draft), "report", "#")];
  publishWhole(draft, real);
  writeFileSync(sealBeside(real), seal);
}

export function reportWriter(context: Context, flags: ReportFlags): ReportWriter {
  const { html, junit } = reportPaths(context, { html: flags.html, junit: flags.junit }, flags);
  return async (attempts) => {
    if (html) writeReport(html, (await import("../report/html/page.ts")).renderPage(attempts), "markup");
    if (junit) writeReport(junit, (await import("../report/junit.ts")).renderJunit(attempts), "markup");
  };
}
