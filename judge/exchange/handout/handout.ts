// A handout is a workspace for contestants. It is put together from what they may have, and never cut from a copy.
import { resolve } from "node:path";
import type { Services } from "../../grade/services.ts";
import { contestIdIn, loadContest, type Contest } from "../../problem/contest.ts";
import { CONTEST_SCHEMA_COMMENT, yamlText } from "../../problem/write-spec.ts";
import { lengthText } from "../contest-import/times.ts";
import { deliver, refuseTarget } from "../deliver.ts";
import type { FileBody } from "../draft.ts";
import { collectRemarks, type Remark } from "../remarks.ts";
import { handOutProblem, type HandedProblem } from "./problem.ts";
import { readmeText } from "./readme.ts";
import { settingsText } from "./settings.ts";
import { printedStatements } from "./statements.ts";

export interface HandoutResult {
  /** One of these two is set. */
  readonly problem?: string;
  readonly contest?: string;
  readonly format: "handout";
  /** The path is absolute. */
  readonly out: string;
  readonly problems: readonly (HandedProblem & { readonly label?: string })[];
  /** These are the paths in the handout of all that it holds. */
  readonly files: readonly string[];
  readonly leftOut: readonly Remark[];
}

const lengthOf = (ms: number | undefined): string | undefined =>
  ms === undefined ? undefined : lengthText(ms / 1000);

function contestText({ title, problems, scoring, start, durationMs, freezeMs, penaltyMs }: Contest): string {
  const written = yamlText({
    title,
    problems: problems.map(({ id, label, points, file }) => ({ id, label, points, file })),
    scoring,
    start,
    duration: lengthOf(durationMs),
    freeze: lengthOf(freezeMs),
    penalty: scoring === "icpc" ? lengthOf(penaltyMs) : undefined,
  });
  return CONTEST_SCHEMA_COMMENT + written;
}

/** `target` is a problem's id, or a contest in the form that `contestIdIn` reads. */
export async function exportHandout(
  services: Services,
  target: string,
  { out: typed }: { readonly out: string },
): Promise<HandoutResult> {
  const { workspace } = services;
  const contestId = contestIdIn(target);
  const contest = contestId === undefined ? undefined : loadContest(workspace, contestId);
  const out = resolve(services.cwd, typed);
  refuseTarget(services, out);
  const { remarks, remark } = collectRemarks();
  const files = new Map<string, FileBody>();
  const problems: (HandedProblem & { label?: string })[] = [];
  for (const { id, label } of contest?.problems ?? [{ id: target, label: undefined }]) {
    const { handed, files: own } = await handOutProblem(services, id, remark);
    problems.push({ label, ...handed });
    for (const [path, body] of own) files.set(path, body);
  }
  const printed = await printedStatements(services, contest, problems, remark);
  for (const [path, body] of printed) files.set(path, body);
  if (contest) files.set(`contests/${contest.id}/contest.yaml`, Buffer.from(contestText(contest)));
  const settings = settingsText(workspace, remark);
  if (settings !== undefined) files.set("judge.yaml", Buffer.from(settings));
  files.set(
    "README.md",
    Buffer.from(readmeText(contest?.title ?? problems[0].title, problems, [...printed.keys()])),
  );
  await deliver(services, out, files);
  const subject = contest ? { contest: contest.id } : { problem: problems[0].problem };
  return {
    ...subject,
    format: "handout",
    out,
    problems,
    files: [...files.keys()].toSorted(),
    leftOut: remarks,
  };
}
