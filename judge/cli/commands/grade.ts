import { randomInt } from "node:crypto";
import { resolve } from "node:path";
import { JudgeFailure, UsageError } from "../../core/errors.ts";
import { NoSandbox } from "../../exec/runner.ts";
import { renderGraded } from "../../report/class/table.ts";
import { realPlace } from "../../store/files.ts";
import { isInside } from "../../store/paths.ts";
import { gradeClass, type ClassOptions } from "../../workflows/class/grade-class.ts";
import { USUAL_HUNT_MS } from "../../workflows/class/stress/index.ts";
import { queueOf, reported, type CommonFlags, type Context, type CommandOutcome } from "../context.ts";
import { feedbackWriter } from "../feedback-files.ts";
import { reportPaths, writeReport } from "../report-files.ts";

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
  const {
    inputs,
    time = USUAL_HUNT_MS,
    seed = randomInt(1_000_000),
    save = false,
    yes,
    reveal = false,
  } = flags;
  const allowance = inputs === undefined ? { timeMs: time } : { inputs };
  return flags.stress ? { allowance, seed, save, yes, reveal, stop: signal } : undefined;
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
  const freePaths = (): { csv?: string; html?: string } =>
    reportPaths(context, { csv: flags.csv, html: flags.html }, { kind: "marks" });
  freePaths();
  const feedbackFor: ClassOptions["feedbackFor"] =
    feedback === undefined
      ? undefined
      : (students) =>
          feedbackWriter(
            context,
            feedback,
            students.map(({ student }) => student),
          );
  const stress = stressOf(context, flags);
  const options = { ...flags, handIns, feedbackFor, stress, withExhibits: flags.html !== undefined };
  const overrides = {
    sandbox: flags.sandbox === "off" ? "off" : "on",
    queue: queueOf(flags),
    // Ctrl-C ends the hunt but not the session, so that the marks are not lost.
    ...(stress && { signal: undefined }),
  } as const;
  const { result, exhibits } = await context
    .session((services) => gradeClass(services, id, options), overrides)
    .catch((error: unknown) => {
      if (!(error instanceof NoSandbox)) throw error;
      throw new JudgeFailure(
        `Hand-ins are run only in the sandbox, and ${error.reason}.\nIf you trust all of them with your files and the answers, use --sandbox off.`,
      );
    });
  // A teacher may have saved an edit while the class was judged.
  const { csv, html } = freePaths();
  if (csv) writeReport(csv, (await import("../../report/class/csv.ts")).renderCsv(result), "csv");
  if (html)
    writeReport(
      html,
      (await import("../../report/class/page.ts")).renderClassPage(result, exhibits),
      "markup",
    );
  const written = [csv ?? [], html ?? [], feedback === undefined ? [] : resolve(cwd, feedback)].flat();
  return reported(result, (_, look) => renderGraded(result, look, written));
}
