import { randomInt } from "node:crypto";
import { resolve } from "node:path";
import { JudgeFailure, UsageError } from "../../core/errors.ts";
import { NoSandbox } from "../../exec/runner.ts";
import type { Services } from "../../grade/services.ts";
import { renderGraded, staleMarks } from "../../report/class/table.ts";
import { renderWorksheet } from "../../report/class/worksheet.ts";
import { isFolder, realPlace } from "../../store/files.ts";
import { isInside } from "../../store/paths.ts";
import { gradeClass, type ClassOptions } from "../../workflows/class/grade-class.ts";
import { worksheetFiller } from "../../workflows/class/worksheet/index.ts";
import { queueOf, reported, type CommonFlags, type Context, type CommandOutcome } from "../context.ts";
import { feedbackWriter, feedbackZip } from "../feedback-files.ts";
import { publishReport, reportPaths, writeReport } from "../report-files.ts";

interface GradeFlags
  extends CommonFlags, Pick<ClassOptions, "file" | "layout" | "cache" | "reveal" | "similar" | "starter"> {
  readonly worksheet?: string;
  readonly column?: string;
  readonly stress?: boolean;
  readonly time?: number;
  readonly inputs?: number;
  readonly seed?: number;
  readonly save?: boolean;
  readonly yes?: boolean;
  readonly csv?: string;
  readonly html?: string;
  readonly feedback?: string;
  readonly queue?: string;
}

/** Each flag has the one that it depends on. */
const NEEDS = {
  worksheet: "csv",
  column: "worksheet",
  time: "stress",
  inputs: "stress",
  seed: "stress",
  save: "stress",
  yes: "save",
  starter: "similar",
} as const;

function refuseLoneFlags(flags: GradeFlags): void {
  if (flags.reveal && flags.feedback === undefined)
    throw new UsageError("--reveal changes what --feedback writes.\nGive that too.");
  for (const [flag, needed] of Object.entries(NEEDS))
    if (flags[flag as keyof typeof NEEDS] !== undefined && flags[needed] === undefined)
      throw new UsageError(`--${flag} does nothing without --${needed}.\nGive that too.`);
}

function stressOf({ signal }: Context, flags: GradeFlags): ClassOptions["stress"] {
  const { inputs, time, seed = randomInt(1_000_000), save = false, yes, reveal = false } = flags;
  return flags.stress
    ? { allowance: { inputs, timeMs: time }, seed, save, yes, reveal, stop: signal }
    : undefined;
}

export async function perform(
  context: Context,
  id: string,
  words: string[],
  flags: GradeFlags,
): Promise<CommandOutcome> {
  const { cwd } = context.where;
  const { feedback } = flags;
  if (words.length !== 1)
    throw new UsageError(
      `Name one folder or zip that holds the hand-ins.\nFor example: ${context.terminal.look.command(["grade", id, "class.zip"])}`,
    );
  refuseLoneFlags(flags);
  const [handIns] = words;
  const inside = [flags.csv, flags.html, feedback].find(
    (typed) =>
      typed !== undefined && isInside(realPlace(resolve(cwd, handIns)), realPlace(resolve(cwd, typed))),
  );
  if (inside !== undefined)
    throw new UsageError(
      `${inside} would lie among the hand-ins, and be taken for one.\nWrite it somewhere else.`,
    );
  const hasZip = feedback !== undefined && /\.zip$/i.test(feedback) && !isFolder(resolve(cwd, feedback));
  const freePaths = (): { csv?: string; html?: string; feedback?: string } =>
    reportPaths(
      context,
      { csv: flags.csv, html: flags.html, feedback: hasZip ? feedback : undefined },
      { kind: "marks", input: flags.worksheet },
    );
  freePaths();
  const stress = stressOf(context, flags);

  async function gradeAndWrite(services: Services): Promise<CommandOutcome> {
    const filler = await worksheetFiller(services, id, { ...flags, handIns });
    const zip = hasZip ? feedbackZip(services) : undefined;
    const { result, exhibits } = await gradeClass(services, id, {
      ...flags,
      handIns,
      stress,
      withExhibits: flags.html !== undefined,
      feedbackFor(students) {
        filler?.match(students);
        return feedback === undefined
          ? undefined
          : (zip?.writerFor(students) ?? feedbackWriter(context, feedback, students));
      },
    });
    const filled = filler?.fill(result);
    const draft = await zip?.pack();
    // A teacher may have saved an edit while the class was judged.
    const { csv, html, feedback: zipPath } = freePaths();
    if (csv)
      writeReport(csv, filled?.csv ?? (await import("../../report/class/csv.ts")).renderCsv(result), "csv");
    if (html)
      writeReport(
        html,
        (await import("../../report/class/page.ts")).renderClassPage(result, exhibits),
        "markup",
      );
    if (draft && zipPath) publishReport(draft, zipPath);
    const written = [csv ?? [], html ?? [], feedback === undefined ? [] : resolve(cwd, feedback)].flat();
    return reported({ ...result, worksheet: filled?.result }, ({ worksheet }, look) => [
      ...renderGraded(result, look, written),
      ...(worksheet ? renderWorksheet(worksheet, look, hasZip) : []),
      ...staleMarks(result, look),
    ]);
  }

  const overrides = {
    sandbox: flags.sandbox === "off" ? "off" : "on",
    queue: queueOf(flags),
    // Ctrl-C ends the hunt but not the session, so that the marks are not lost.
    ...(stress && { signal: undefined }),
  } as const;
  return context.session(gradeAndWrite, overrides).catch((error: unknown) => {
    if (!(error instanceof NoSandbox)) throw error;
    throw new JudgeFailure(
      `Hand-ins are run only in the sandbox, and ${error.reason}.\nIf you trust all of them with your files and the answers, use --sandbox off.`,
    );
  });
}
