// `run` and `audit` on a contest go through its problems in order, and end in a table of what is not ready.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { formatPlace, JudgeError } from "../../core/errors.ts";
import { printedStatementsOf, statementsOf } from "../../exchange/statement/files.ts";
import { StatementFolder } from "../../exchange/statement/folder.ts";
import { readWhole } from "../../exchange/statement/read.ts";
import { languagesWith } from "../../languages/index.ts";
import { loadContest, type Contest } from "../../problem/contest.ts";
import { loadProblem } from "../../problem/load.ts";
import type { Problem } from "../../problem/problem.ts";
import { loadSettings } from "../../problem/settings.ts";
import { openWorkspace, type Workspace } from "../../problem/workspace.ts";
import { Solutions } from "../../program/solutions.ts";
import { renderLabel, renderReadiness, type ContestReport } from "../../report/contest.ts";
import { renderRun } from "../../report/run.ts";
import { renderError, stack, type Look } from "../../report/text.ts";
import type { AuditResult } from "../../workflows/audit/result.ts";
import { lackOfError, lacksOfAudit, lacksOfFiles, lacksOfRun, type Lack } from "../../workflows/readiness.ts";
import { runEach, type RunOptions } from "../../workflows/run.ts";
import { EXIT, reported, type CommandOutcome, type Context } from "../context.ts";
import { explainError } from "../errors.ts";
import { exitCodeOf, type Judge } from "../judging-outcome.ts";
import type { ReportWriter } from "../report-files.ts";

/** What a command came to on one problem. */
interface Attempt {
  readonly exitCode: number;
  readonly document: object;
  readonly error?: JudgeError;
  readonly lacks?: (problem: Problem) => Lack[];
  /** These solutions should be right, and have proved not to be. */
  readonly failed?: readonly string[];
}

function lacksOfPrinting(workspace: Workspace, problem: Problem): Lack[] {
  return printedStatementsOf(workspace, problem.id).flatMap((statement) => {
    try {
      if (statement.kind !== "pdf") readWhole(new StatementFolder(workspace, problem), problem, statement);
      return [];
    } catch (thrown) {
      const error = explainError(thrown);
      const message = `a statement cannot be printed: ${formatPlace(error)}: ${error.message.split("\n")[0]}`;
      return { kind: "statement", message };
    }
  });
}

function lacksOfProblem(workspace: Workspace, id: string, { error, lacks, failed = [] }: Attempt): Lack[] {
  try {
    const problem = loadProblem(workspace, id);
    const { all } = new Solutions(workspace, problem, languagesWith(loadSettings(workspace)));
    const statements = statementsOf(workspace, id).map(({ file }) => join(workspace.problemFolder(id), file));
    return [
      ...(error ? [lackOfError(error)] : (lacks?.(problem) ?? [])),
      ...lacksOfFiles(problem, all, statements, failed),
      ...lacksOfPrinting(workspace, problem),
    ];
  } catch (thrown) {
    return [lackOfError(error ?? explainError(thrown))];
  }
}

/** The attempts are in the order of the contest's problems. */
function outcomeOfContest(
  workspace: Workspace,
  { id: contest, title, problems }: Contest,
  attempts: readonly Attempt[],
  render: (report: ContestReport, look: Look) => string[],
): CommandOutcome {
  const report = {
    contest,
    title,
    problems: problems.map(({ id, label }, at) => {
      const { exitCode, document } = attempts[at];
      return { version: 1, ok: exitCode === EXIT.ok, label, problem: id, ...document };
    }),
    notReady: problems.flatMap(({ id, label }, at) =>
      lacksOfProblem(workspace, id, attempts[at]).map((lack) => ({ label, problem: id, ...lack })),
    ),
  };
  return reported(report, render, Math.max(...attempts.map(({ exitCode }) => exitCode)));
}

function wordsFor(workspace: Workspace, command: string, { id }: Contest): string[] {
  return [command, existsSync(workspace.problemFolder(id)) ? `contests/${id}` : id];
}

export function contestJudge(id: string, options: RunOptions, writeReports: ReportWriter): Judge {
  return async (services, onSources) => {
    const { workspace } = services;
    // This comes first, since a file that is broken may be mended.
    onSources?.([workspace.contestFile(id)]);
    const contest = loadContest(workspace, id);
    const attempts = await runEach(
      services,
      contest.problems.map((each) => each.id),
      options,
    );
    await writeReports(attempts);
    const judged = attempts.map((document): Attempt => ({
      exitCode: exitCodeOf(document),
      document,
      ...("error" in document
        ? { error: document.error }
        : {
            lacks: (problem) => lacksOfRun(problem, document),
            failed: document.solutions.filter(({ ok }) => !ok).map(({ name }) => name),
          }),
    }));
    const partial = options.cases ? "Only some cases were judged. " : "";
    const outcome = outcomeOfContest(workspace, contest, judged, (report, look) =>
      stack(
        attempts.map((attempt, at) => [
          renderLabel(contest.problems[at].label, look),
          "error" in attempt ? renderError(attempt.error, look) : renderRun(attempt, look),
          "",
        ]),
        renderReadiness(
          report,
          `${partial}Look for holes in the cases with: ${look.command(wordsFor(workspace, "audit", contest))}`,
          look,
        ),
      ),
    );
    return { attempts, outcome };
  };
}

const NOT_BEGUN: Attempt = {
  exitCode: EXIT.interrupted,
  document: { error: new JudgeError(3, "Interrupted.") },
  lacks: () => [{ kind: "unaudited", message: "not audited, for Ctrl-C" }],
};

/** An audit takes minutes, so each problem's report is printed as it comes. */
export async function auditContest(
  { where, json, signal, terminal }: Context,
  id: string,
  timeMs: number | undefined,
  auditProblem: (id: string, timeMs: number | undefined) => Promise<CommandOutcome<AuditResult>>,
): Promise<CommandOutcome> {
  const workspace = openWorkspace(where);
  const contest = loadContest(workspace, id);
  // A budget decides which cases are chosen, so a share does not grow by what earlier problems left.
  const shareMs = timeMs && Math.max(1, Math.floor(timeMs / contest.problems.length));
  const { look } = terminal;
  const print = (lines: readonly string[]): void => terminal.print(json ? [] : lines);
  const attemptOn = async (problem: string, label: string): Promise<Attempt> => {
    print([renderLabel(label, look)]);
    try {
      const { exitCode, document, render } = await auditProblem(problem, shareMs);
      print([...render(look), ""]);
      const failed = document.rightSolutions.alreadyFailing;
      return { exitCode, document, lacks: () => lacksOfAudit(document), failed };
    } catch (thrown) {
      const error = explainError(thrown);
      print([...(signal.aborted ? ["Interrupted."] : renderError(error, look)), ""]);
      return signal.aborted ? NOT_BEGUN : { exitCode: error.exitCode, document: { error }, error };
    }
  };
  const attempts: Attempt[] = [];
  for (const problem of contest.problems)
    attempts.push(signal.aborted ? NOT_BEGUN : await attemptOn(problem.id, problem.label));
  const caveat = `Judge every solution with: ${look.command(wordsFor(workspace, "run", contest))}`;
  return outcomeOfContest(workspace, contest, attempts, (report) => renderReadiness(report, caveat, look));
}
