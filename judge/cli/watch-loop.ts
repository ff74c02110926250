import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { refuseUnknownProblem } from "../problem/ids.ts";
import { openWorkspace } from "../problem/workspace.ts";
import { renderError } from "../report/text.ts";
import { watchProblem } from "../workflows/watch/watcher.ts";
import { printOutcome, type CommandOutcome, type Context } from "./context.ts";
import { explainError } from "./errors.ts";

export interface Watch {
  /** With none, every problem is watched. */
  readonly id: string | undefined;
  readonly round: (changed: readonly string[], signal: AbortSignal) => Promise<CommandOutcome>;
  /** After each round, it gives the files outside the problem's folders that count too. */
  readonly others: () => readonly string[];
  /** The rounds write this file, so its change is no save. */
  readonly output?: string;
}

/** An editor's save is several changes in a row. */
const SETTLE_MS = 4;

async function showRound(
  context: Context,
  outcome: Promise<CommandOutcome>,
  signal: AbortSignal,
): Promise<void> {
  const { terminal, json } = context;
  try {
    printOutcome(context, await outcome);
  } catch (thrown) {
    if (signal.aborted) return terminal.endProgress();
    const error = explainError(thrown);
    printOutcome(context, {
      exitCode: error.exitCode,
      document: { error },
      render: (look) => renderError(error, look),
    });
  }
  if (!json) terminal.print(["", terminal.look.chalk.dim("Watching for changes. Ctrl-C ends.")]);
}

/** Does a round after every save, until it is interrupted. A save cancels the round that is under way. */
export async function watchLoop(context: Context, { id, round, others, output }: Watch): Promise<never> {
  const { terminal, signal, json } = context;
  const workspace = openWorkspace(context.where);
  // A spec that is broken may be mended, but a problem that does not exist is a slip of the hand.
  if (id !== undefined) refuseUnknownProblem(workspace, id);
  const changed = new Set<string>();
  let current = new AbortController();
  signal.addEventListener("abort", () => current.abort());
  const watcher = await watchProblem(workspace, id, (path) => {
    if (path === output) return;
    changed.add(path);
    current.abort();
  });
  try {
    for (;;) {
      signal.throwIfAborted();
      current = new AbortController();
      if (!json) terminal.startAfresh([...changed].map((path) => workspace.show(path)));
      const startedMs = Date.now();
      await showRound(context, round([...changed], current.signal), current.signal);
      watcher.include(others(), startedMs);
      if (!current.signal.aborted) {
        changed.clear();
        await once(current.signal, "abort");
      }
      await sleep(SETTLE_MS);
    }
  } finally {
    await watcher.close();
  }
}
