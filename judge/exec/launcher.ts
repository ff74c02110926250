import type { Readable, Writable } from "node:stream";
import { withoutInherited } from "./descriptors.ts";
import { MINIMAL_ENV } from "./machine.ts";

const DONE = "\n.\n";

const ORDER_EVERY_MS = 20;

/** A way to talk to a script while it runs. */
export interface ScriptChannel {
  hear(line: string): void;
  /** A byte to send down its lifeline, if any. */
  order(): number | undefined;
}

interface Shell {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly ended: Promise<unknown>;
}

async function startShell(): Promise<Shell> {
  const { execa } = await import("execa");
  const [program, ...words] = withoutInherited(["/bin/sh"]);
  // It runs in a session of its own, so that Ctrl-C reaches the judge alone, which then stops each run in order.
  const shell = execa(program, words, {
    cwd: "/",
    env: MINIMAL_ENV,
    extendEnv: false,
    detached: true,
    buffer: false,
    reject: false,
    stderr: "ignore",
  });
  shell.stdin.on("error", () => {});
  shell.stdout.setEncoding("utf8");
  return { stdin: shell.stdin, stdout: shell.stdout, ended: shell };
}

/**
 * Starts commands from a few small shells that stay alive, since forking the judge itself costs
 * milliseconds. A script reads the shell's stdin as its lifeline: it ends when the judge cancels or dies.
 */
export class Launcher {
  readonly #idle: Shell[] = [];
  readonly #alive = new Set<Shell>();
  #closed = false;

  /** Resolves with what the script printed, once it has ended. Cancelled scripts are waited for too. */
  async run(script: string, signal: AbortSignal, channel?: ScriptChannel): Promise<string> {
    signal.throwIfAborted();
    const shell = this.#idle.pop() ?? (await this.#start());
    const cancel = (): void => void shell.stdin.end();
    if (signal.aborted) cancel();
    else shell.stdin.write(`(${script}\n); printf '\\n.\\n'\n`);
    signal.addEventListener("abort", cancel);
    // It is sent again and again, because the shell may read the first along with the script.
    const ordering =
      channel &&
      setInterval(() => {
        const order = channel.order();
        if (order !== undefined) shell.stdin.write(Buffer.of(order));
      }, ORDER_EVERY_MS);
    const printed = await new Promise<string>((resolve) => {
      let text = "";
      const finish = (): void => {
        shell.stdout.off("data", collect).off("close", finish);
        resolve(text);
      };
      const collect = (chunk: string): void => {
        text += chunk;
        if (channel) for (const line of chunk.split("\n")) channel.hear(line);
        if (text.endsWith(DONE)) finish();
      };
      shell.stdout.on("data", collect).on("close", finish);
      if (shell.stdout.closed) finish();
    });
    clearInterval(ordering);
    signal.removeEventListener("abort", cancel);
    signal.throwIfAborted();
    if (!printed.endsWith(DONE)) return printed;
    this.#idle.push(shell);
    return printed.slice(0, -DONE.length);
  }

  async #start(): Promise<Shell> {
    const shell = await startShell();
    this.#alive.add(shell);
    void shell.ended.then(() => this.#alive.delete(shell));
    if (this.#closed) shell.stdin.end();
    return shell;
  }

  /** Cuts every lifeline, and waits until the shells and their scripts have ended. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const shell of this.#alive) shell.stdin.end();
    await Promise.all([...this.#alive].map((shell) => shell.ended));
  }
}
