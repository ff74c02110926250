/** Where a mistake is. `file` is relative to the workspace when it lies inside it. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
}

/** Gives a text such as problem.yaml:4. */
export function formatPlace({ file = "", line }: Place): string {
  return line === undefined ? file : `${file}:${line}`;
}

/** An error whose message is written for the user: its first line is the cause, the rest what to do. */
export class JudgeError extends Error {
  /** It is 2 when the command line, the spec or a case is wrong; 3 when the judge or a problem's program failed. */
  readonly exitCode: 2 | 3;
  readonly file: string | undefined;
  readonly line: number | undefined;

  constructor(exitCode: 2 | 3, message: string, place: Place = {}) {
    super(message);
    this.name = "JudgeError";
    this.exitCode = exitCode;
    this.file = place.file;
    this.line = place.line;
  }

  toJSON(): Place & { message: string } {
    return { message: this.message, file: this.file, line: this.line };
  }
}

/** The command line, the spec or a case is wrong. */
export class UsageError extends JudgeError {
  constructor(message: string, place?: Place) {
    super(2, message, place);
  }
}

export class UnknownProblem extends UsageError {}

/** The judge, the reference, a generator or a checker failed. It is never a solution's fault. */
export class JudgeFailure extends JudgeError {
  constructor(message: string, place?: Place) {
    super(3, message, place);
  }
}

/** The `code` of a system error, such as ENOENT. */
export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
