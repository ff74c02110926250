import type { Services } from "../grade/services.ts";
import type { WorkspaceLocation } from "../problem/workspace.ts";
import type { Look } from "../report/text.ts";
import type { SessionOptions } from "../workflows/session.ts";
import type { Terminal } from "./terminal.ts";

export const EXIT = { ok: 0, unexpected: 1, usage: 2, failure: 3, interrupted: 130 } as const;

/** The flags that any command may have. */
export interface CommonFlags {
  readonly root?: string;
  readonly json?: boolean;
  readonly jobs?: number;
  readonly sandbox?: SessionOptions["sandbox"];
}

/** The flag comes before the variable, which keeps a password off the command line. */
export function queueOf({ queue }: { readonly queue?: string }): string | undefined {
  return (queue ?? process.env.JUDGE_QUEUE) || undefined;
}

/** What a command is given. */
export interface Context {
  readonly where: WorkspaceLocation;
  readonly json: boolean;
  readonly signal: AbortSignal;
  readonly terminal: Terminal;
  readonly inWorkspace: (root: string) => Context;
  /** While the work goes on, Ctrl-C is for a program that has the terminal, and not for the judge. */
  readonly ignoringCtrlC: <T>(work: () => Promise<T>) => Promise<T>;
  readonly session: <T>(
    work: (services: Services) => Promise<T>,
    overrides?: Partial<SessionOptions>,
  ) => Promise<T>;
}

/** What a command gives back: one result, as a document and as lines. */
export interface CommandOutcome<Document extends object = object> {
  readonly exitCode: number;
  readonly document: Document;
  readonly render: (look: Look) => readonly string[];
}

export function reported<T extends object>(
  result: T,
  render: (result: T, look: Look) => readonly string[],
  exitCode: number = EXIT.ok,
): CommandOutcome<T> {
  return { exitCode, document: result, render: (look) => render(result, look) };
}

export function printOutcome(
  { json, terminal }: Pick<Context, "json" | "terminal">,
  outcome: CommandOutcome,
): void {
  const warnings = terminal.warnings.splice(0);
  const document = { version: 1, ok: outcome.exitCode === EXIT.ok, ...outcome.document, warnings };
  // JSON leaves the controls above U+007E as they are, and a terminal would obey them.
  const escaped = (): string =>
    JSON.stringify(document).replace(
      /[\x7f-\x9f]/g,
      (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
    );
  terminal.print(json ? [escaped()] : outcome.render(terminal.look));
}
