import { acceptSentProblem } from "../../exchange/companion.ts";
import { exportProblem } from "../../exchange/export.ts";
import type { PackageFormat } from "../../exchange/icpc/versions.ts";
import { importProblem } from "../../exchange/import.ts";
import type { Imported } from "../../exchange/install.ts";
import { listen } from "../../exchange/listen.ts";
import type { Services } from "../../grade/services.ts";
import { withRoot } from "../../problem/new-problem.ts";
import { renderExported, renderImported } from "../../report/exchange.ts";
import { openProblem } from "../../workflows/session.ts";
import { EXIT, type Context, type Outcome } from "../context.ts";
import { explainError } from "../errors.ts";

export interface ExportFlags {
  readonly out: string;
  readonly format: PackageFormat;
}

export interface ListenFlags {
  readonly port: number;
  readonly once?: boolean;
}

/** Importing runs no program, so it needs no sandbox. */
function importing<T>(context: Context, work: (services: Services) => Promise<T>): Promise<T> {
  return withRoot(context.where, (root) => context.session(work, { root, sandbox: "off" }));
}

export async function importCommand(
  context: Context,
  path: string,
  flags: { as?: string },
): Promise<Outcome> {
  const result = await importing(context, (services) => importProblem(services, path, flags.as));
  return { exitCode: EXIT.ok, document: result, render: (look) => renderImported(result, look) };
}

export async function exportCommand(context: Context, id: string, flags: ExportFlags): Promise<Outcome> {
  const result = await context.session((services) =>
    exportProblem(services, openProblem(services, id), flags),
  );
  return { exitCode: EXIT.ok, document: result, render: (look) => renderExported(result, look) };
}

/** Each problem is shown as it arrives. Under --json they are all in the one document at the end. */
export async function listenCommand(context: Context, { port, once = false }: ListenFlags): Promise<Outcome> {
  const { terminal, signal, json } = context;
  const problems: Imported[] = [];
  let exitCode: number = EXIT.ok;
  await listen({
    port,
    once,
    signal,
    onReady: (address) => {
      const lines = [
        `Listening on ${address}. Click Competitive Companion's plus on a problem or a contest. Ctrl-C ends.`,
      ];
      if (json) terminal.printError(lines);
      else terminal.print(lines);
    },
    onRefusal: (reason) => terminal.onEvent({ kind: "warning", message: `Not taken: ${reason}` }),
    onProblem: async (sent) => {
      const imported = await importing(context, (services) => acceptSentProblem(services, sent)).catch(
        (thrown: unknown) => {
          const error = explainError(thrown);
          exitCode = Math.max(exitCode, error.exitCode);
          terminal.endProgress();
          throw error;
        },
      );
      problems.push(imported);
      terminal.print(json ? [] : ["", ...renderImported(imported, terminal.look)]);
      return imported.problem;
    },
  });
  return { exitCode, document: { problems }, render: () => [] };
}
