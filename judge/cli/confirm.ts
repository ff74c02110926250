// Asks the user whether to save what the judge found in a problem with `unread`.
import { addAbortSignal } from "node:stream";
import { isatty, ReadStream } from "node:tty";
import { stack, type Look } from "../report/text.ts";
import { renderUnconfirmed } from "../report/unread.ts";
import type { Confirmable } from "../suite/save-cases.ts";
import { reported, type CommandOutcome, type Context } from "./context.ts";

export interface Presentation<Result> {
  readonly render: (result: Result, look: Look) => readonly string[];
  /** It says what was saved, where the rest of the report came before the question. */
  readonly renderSaved: (result: Result, look: Look) => readonly string[];
  readonly exitCodeOf: (result: Result) => number;
  readonly question: string;
  /** These words of a command find the same again. */
  readonly repeat: readonly string[];
}

/** After Ctrl-C the judge has only seconds left, and so asks nothing. */
export function canAsk({ json, signal }: Context): boolean {
  return !json && !signal.aborted && isatty(0) && isatty(1);
}

/** Ctrl-C and the end of input are no. */
async function ask({ terminal, signal }: Context, question: string): Promise<boolean> {
  terminal.prompt(`${question} [y/N] `);
  let typed = "";
  try {
    // A stream ends for good at Ctrl-D, and the terminal does not.
    for await (const piece of addAbortSignal(signal, new ReadStream(0))) {
      typed += String(piece);
      if (typed.includes("\n")) return /^\s*y(es)?\s*$/i.test(typed);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  terminal.print([""]);
  return false;
}

/** If there is a question, the report is printed before it, and the outcome renders only what came of the answer. */
export async function confirmed<Result extends object>(
  context: Context,
  { result, confirm }: Confirmable<Result>,
  { render, renderSaved, exitCodeOf, question, repeat }: Presentation<Result>,
): Promise<CommandOutcome<Result>> {
  if (!confirm) return reported(result, render, exitCodeOf(result));
  const { terminal } = context;
  const isAsked = canAsk(context);
  if (isAsked) terminal.print(render(result, terminal.look));
  if (isAsked && (await ask(context, question))) {
    const saved = await confirm();
    return reported(saved, renderSaved, exitCodeOf(saved));
  }
  const confirmWith = terminal.look.command([...repeat, "--yes"]);
  return reported(
    { ...result, confirmWith },
    (_, look) => stack(!isAsked && render(result, look), renderUnconfirmed(confirmWith, look)),
    exitCodeOf(result),
  );
}
