// A contest as a folder of packages, with the files that name and order them.
import { resolve } from "node:path";
import type { Services } from "../grade/services.ts";
import { loadContest } from "../problem/contest.ts";
import { contestFiles, folderNames, type ListedProblem } from "./contest-files.ts";
import { deliver, refuseTarget, zipped } from "./deliver.ts";
import { bookletFiles } from "./domjudge/write-statement.ts";
import type { FileBody } from "./draft.ts";
import type { ExportOptions } from "./export.ts";
import { FORMAT_READERS, type JudgeFormat } from "./icpc/versions.ts";
import { makePackage, openForExport, type PackageSummary } from "./make-package.ts";
import { collectRemarks, type Remark } from "./remarks.ts";

export interface ExportedProblem extends PackageSummary {
  readonly label: string;
  /** This is its package's name in the export. */
  readonly folder: string;
}

export interface ContestExport {
  readonly contest: string;
  /** It is that of the first problem. With no --format, a problem with graders has one of its own. */
  readonly format: JudgeFormat;
  /** The path is absolute. */
  readonly out: string;
  /** These tools take all of its packages. */
  readonly readBy: readonly string[];
  readonly problems: readonly ExportedProblem[];
  /** These are the remarks on the contest itself. */
  readonly leftOut: readonly Remark[];
}

export async function exportContest(
  services: Services,
  id: string,
  { out: typed, format }: ExportOptions,
): Promise<ContestExport> {
  const contest = loadContest(services.workspace, id);
  const opened = contest.problems.map((each) => openForExport(services, each.id));
  const out = resolve(services.cwd, typed);
  refuseTarget(services, out);
  const isForDomjudge = format === "domjudge";
  const { remarks, remark } = collectRemarks();
  const folders = folderNames(contest, isForDomjudge, remark);
  const files = new Map<string, FileBody>(isForDomjudge ? await bookletFiles(services, contest, remark) : []);
  const problems: ExportedProblem[] = [];
  const listed: ListedProblem[] = [];
  for (const [at, { label, points }] of contest.problems.entries()) {
    const folder = folders[at];
    const seat = { id: folder, label, points, scoring: contest.scoring };
    const { summary, files: own, timeMs } = await makePackage(services, opened[at], format, seat);
    for (const [path, body] of own) files.set(`${folder}/${path}`, body);
    // DOMjudge's script takes the folder, and its web page the zip.
    if (isForDomjudge) files.set(`${folder}.zip`, await zipped(services, `${folder}.zip`, own, true));
    problems.push({ ...summary, label, folder });
    listed.push({ folder, label, points, title: opened[at].problem.title, timeMs });
  }
  for (const [path, body] of contestFiles(contest, listed, isForDomjudge, remark)) files.set(path, body);
  await deliver(services, out, files);
  const readBy = problems
    .map((each) => FORMAT_READERS[each.format])
    .reduce((a, b) => a.filter((tool) => b.includes(tool)));
  return { contest: contest.id, format: problems[0].format, out, readBy, problems, leftOut: remarks };
}
