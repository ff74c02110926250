import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { cleanBytes, decodeText } from "../../core/clean-text.ts";
import { UsageError, type JudgeError } from "../../core/errors.ts";
import { formatSize } from "../../core/units.ts";
import type { Services } from "../../grade/services.ts";
import { addKeys } from "../../problem/add-keys.ts";
import { caseNames } from "../../problem/groups.ts";
import { loadProblem } from "../../problem/load.ts";
import type { Problem } from "../../problem/problem.ts";
import type { Spec } from "../../problem/schema.ts";
import type { KnownCase, Statement } from "../../statement/index.ts";
import { isFile, readBytes } from "../../store/files.ts";
import { editText } from "../../store/publish.ts";
import { generatedCases } from "../../suite/generated-cases.ts";
import { findCaseFiles, openCaseFile } from "../../suite/stored-cases.ts";
import { asArguments } from "./arguments.ts";
import { describe, undescribed, type Findings } from "./describe.ts";
import { MOST_STATEMENT_BYTES, statementText } from "./file.ts";
import { readUnfilled, withOwnBounds } from "./unfilled.ts";

export interface InferResult extends Findings {
  readonly problem: string;
  /** This is the file that was read, from the workspace. */
  readonly statement: string | null;
  /** These are counts. The samples are among the cases. */
  readonly samples: number;
  readonly cases: number;
  /** These are the keys for problem.yaml, with their comments. */
  readonly text: string;
  /** This is the absolute path of problem.yaml, if it was changed. */
  readonly written: string | null;
  /** This says why nothing could be written. */
  readonly error?: JudgeError;
}

/** These are the names that `new`, `import` and setters give, in English and then in Japanese. */
const STATEMENTS = [
  ["statement", "problem.en", "statement.en", "problem", "statements/english/problem"],
  ["problem.ja", "statement.ja", "statements/japanese/problem"],
].flatMap((stems) =>
  stems.flatMap((stem) => ["md", "tex", "html", "txt"].map((ending) => `${stem}.${ending}`)),
);

/** Takes the first statement with a section on the input, or else the first that is more than a title. */
function findStatement({ workspace }: Services, problem: Problem): { statement?: Statement; file?: string } {
  let plain = {};
  for (const path of STATEMENTS.map((name) => join(workspace.problemFolder(problem.id), name)).filter(
    isFile,
  )) {
    const file = workspace.show(path);
    if (statSync(path).size > MOST_STATEMENT_BYTES)
      throw new UsageError(
        `This is larger than the limit of ${formatSize(MOST_STATEMENT_BYTES)} for a statement.`,
        { file },
      );
    const text = withOwnBounds(statementText(readBytes(path), file, path), file, problem);
    const statement = readUnfilled(text, basename(path));
    if (statement.input.length + statement.constraints.length > 0) return { statement, file };
    if (statement.legend.length > 0) plain = { statement, file, ...plain };
  }
  return plain;
}

/** A case is read each time that it is asked for, so that hundreds of large ones are never in memory together. */
async function knownCases(services: Services, problem: Problem): Promise<KnownCase[]> {
  const { workspace, store } = services;
  const known = (name: string, size: number, read: () => Buffer): KnownCase => ({
    name,
    size,
    get bytes() {
      return asArguments(problem.signature, name, cleanBytes(read(), name));
    },
  });
  const made = new Set(problem.groups.flatMap(caseNames));
  return [
    ...problem.samples.map(({ input }, at) =>
      known(`sample/${at + 1}`, input.length, () => Buffer.from(input)),
    ),
    ...findCaseFiles(workspace, problem.id).cases.map(({ name, input }) =>
      known(`cases/${name}`, openCaseFile(input, workspace.root).size, () => readBytes(input)),
    ),
    ...(await generatedCases(services, problem, (name) => made.has(name))).map(({ name, input }) =>
      known(name, input.size, () => store.read(input)),
    ),
  ];
}

/** What draws from `input` or narrows it does not load while that is missing. */
function withoutDrawing(spec: Spec): Spec {
  return {
    ...spec,
    generated: spec.generated?.filter(({ run }) => run !== undefined),
    subtasks: undefined,
    expect: undefined,
  };
}

function write({ workspace }: Services, { id, file }: Problem, keys: string): void {
  const advice = "The file is unchanged. To add the keys by hand, print them with --dry-run.";
  editText(workspace.specFile(id), (old, encoding) => {
    // The judge reads such a file as UTF-8, and its stray bytes only pass through as Latin-1.
    const edited = addKeys(old, encoding === "latin1" ? Buffer.from(keys).toString("latin1") : keys);
    if (edited === undefined) throw new UsageError(`This cannot be edited safely.\n${advice}`, { file });
    try {
      loadProblem(workspace, id, { text: decodeText(Buffer.from(edited, encoding), file) });
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      throw new UsageError(
        `With the input that was found, this would not load: ${error.message}\n${advice}`,
        { file },
      );
    }
    return edited;
  });
}

export async function infer(services: Services, id: string, isDryRun: boolean): Promise<InferResult> {
  const problem = loadProblem(services.workspace, id, { change: withoutDrawing });
  const { file, signature } = problem;
  if (problem.input && !isDryRun)
    throw new UsageError(
      `${problem.id} has an input already, which is never overwritten.\nTo see what would be found, add --dry-run.`,
      { file },
    );
  const cases = await knownCases(services, problem);
  if (cases.length === 0)
    throw new UsageError(
      `${problem.id} has no case to hold a description to.\nAdd a sample first: judge add ${problem.id}`,
      { file },
    );
  // An interactor's cases are not what the statement tells solutions about.
  const { statement, file: read } =
    problem.checking.kind === "interactive" ? {} : findStatement(services, problem);
  const casesAre = cases.length > problem.samples.length ? "cases" : "samples";
  const { findings, text } = statement?.isInteractive
    ? undescribed("The statement is of an interactive problem, and problem.yaml names no interactor.", [])
    : describe({ statement, signature, cases, casesAre }, true);
  const isWritten = findings.input !== null && !isDryRun;
  if (isWritten) write(services, problem, text);
  return {
    problem: problem.id,
    statement: read ?? null,
    samples: problem.samples.length,
    cases: cases.length,
    ...findings,
    text,
    written: isWritten ? services.workspace.specFile(problem.id) : null,
    error: findings.input
      ? undefined
      : new UsageError(
          `The input could not be read. ${findings.failure}\nWrite input by hand, as docs/setting/input.md describes.`,
          { file },
        ),
  };
}
