import { acceptSentProblem } from "../../exchange/companion.ts";
import type { Imported } from "../../exchange/install.ts";
import { listen } from "../../exchange/listen.ts";
import { languagesWith } from "../../languages/index.ts";
import { loadSettings } from "../../problem/settings.ts";
import { findRoot, Workspace } from "../../problem/workspace.ts";
import { starterOf, startingLanguage } from "../../program/abilities/starter.ts";
import { renderImported } from "../../report/exchange.ts";
import { authoring } from "../authoring.ts";
import { EXIT, type Context, type CommandOutcome } from "../context.ts";
import { explainError } from "../errors.ts";

interface ListenFlags {
  readonly port: number;
  readonly once?: boolean;
  readonly language?: string;
}

/** Each problem is shown as it arrives. Under --json they are all in the one document at the end. */
export async function perform(
  context: Context,
  { port, once = false, language }: ListenFlags,
): Promise<CommandOutcome> {
  const { terminal, signal, json } = context;
  const problems: Imported[] = [];
  let exitCode: number = EXIT.ok;
  // A slip is better told now than once the contest has begun.
  const root = findRoot(context.where);
  const workspace = root === undefined ? undefined : new Workspace(root);
  const starting = startingLanguage(
    languagesWith(workspace ? loadSettings(workspace) : { languages: [] }),
    language,
  );
  if (workspace) starterOf(workspace, starting);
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
      const imported = await authoring(context, (services) =>
        acceptSentProblem(services, sent, language),
      ).catch((thrown: unknown) => {
        const error = explainError(thrown);
        exitCode = Math.max(exitCode, error.exitCode);
        terminal.endProgress();
        throw error;
      });
      problems.push(imported);
      terminal.print(json ? [] : ["", ...renderImported(imported, terminal.look)]);
      return imported.problem;
    },
  });
  return { exitCode, document: { problems }, render: () => [] };
}
