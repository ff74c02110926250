import { fstatSync, writeFileSync } from "node:fs";
import { Chalk } from "chalk";
import { addNew } from "../core/collections.ts";
import type { JudgeEvent, Progress } from "../core/events.ts";
import { listNames } from "../core/names.ts";
import { shellWord } from "../core/shell.ts";
import { harmless } from "../core/visible.ts";
import { renderProgress } from "../report/progress.ts";
import { inline, renderWarning, type Look } from "../report/text.ts";
import { displayPath } from "../store/paths.ts";
import type { Invocation } from "./invocation.ts";

const LIVE_INTERVAL_MS = 100;
const PLAIN_INTERVAL_MS = 5000;

function hasColour(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR === undefined ? stream.isTTY && TERM !== "dumb" : !["0", "false"].includes(FORCE_COLOR);
}

function lookFor(stream: NodeJS.WriteStream, { cwd, viaNpm }: Invocation, root: string | undefined): Look {
  return {
    chalk: new Chalk({ level: hasColour(stream) ? 1 : 0 }),
    columns: (stream.isTTY && stream.columns) || Infinity,
    path: (absolute) => displayPath(cwd, absolute),
    viaNpm,
    command: (words) => {
      const all = [...words, ...(root === undefined ? [] : ["--root", root])];
      const needsDashes = all.some((word) => word.startsWith("-"));
      const program = viaNpm ? ["npm", "run", "judge", ...(needsDashes ? ["--"] : [])] : ["judge"];
      return [...program, ...all].map(shellWord).join(" ");
    },
  };
}

/** Node's stream would take a file that fills up half way for one that was written in full. */
function writeOut(text: string | Buffer): void {
  if (!fstatSync(1).isFile()) return void process.stdout.write(text);
  try {
    writeFileSync(1, text);
  } catch (error) {
    process.stdout.emit("error", error);
  }
}

/** Reports go to stdout. Progress and warnings go to stderr: live on a terminal, as plain lines elsewhere. */
export class Terminal {
  readonly look: Look;
  readonly errorLook: Look;
  readonly warnings: string[] = [];
  readonly #live = process.stderr.isTTY && process.env.TERM !== "dumb";
  readonly #noticed = new Set<string>();
  #progress: Progress | undefined;
  #timer: NodeJS.Timeout | undefined;
  #update: (((text: string) => void) & { clear(): void; done(): void }) | undefined;

  constructor(invocation: Invocation, root: string | undefined) {
    this.look = lookFor(process.stdout, invocation, root);
    this.errorLook = lookFor(process.stderr, invocation, root);
  }

  readonly onEvent = (event: JudgeEvent): void => {
    if (event.kind !== "progress") {
      if (event.kind === "warning") this.warnings.push(event.message);
      else if (!addNew(this.#noticed, event.message)) return;
      this.printError(renderWarning(event.message, this.errorLook));
      return;
    }
    this.#progress = event;
    this.#timer ??= setInterval(
      () => void this.#showProgress(),
      this.#live ? LIVE_INTERVAL_MS : PLAIN_INTERVAL_MS,
    ).unref();
  };

  async #showProgress(): Promise<void> {
    if (this.#live)
      this.#update ??= (await import("log-update")).createLogUpdate(process.stderr, { showCursor: true });
    if (!this.#progress) return;
    const line = renderProgress(this.#progress, this.errorLook, this.#live);
    if (this.#update) this.#update(line);
    else process.stderr.write(`${line}\n`);
  }

  endProgress(): void {
    clearInterval(this.#timer);
    this.#timer = this.#progress = undefined;
    this.#update?.clear();
  }

  print(lines: readonly string[]): void {
    this.endProgress();
    if (lines.length > 0) writeOut(`${lines.join("\n")}\n`);
  }

  /** The user's answer goes on the same line. */
  prompt(question: string): void {
    this.endProgress();
    writeOut(this.look.chalk.bold(question));
  }

  /** Prints byte for byte, unless a terminal would obey some of them. */
  printFile(bytes: Buffer): void {
    this.endProgress();
    writeOut(process.stdout.isTTY ? harmless(bytes.toString()) : bytes);
  }

  /** Begins a round of watching: on a terminal, with a clear screen. */
  startAfresh(changed: readonly string[]): void {
    if (changed.length === 0) return;
    const clear = this.#live && process.stdout.isTTY ? "\x1b[2J\x1b[H" : "\n";
    this.print([clear + this.look.chalk.dim(inline(`Changed: ${listNames(changed)}`))]);
  }

  printError(lines: readonly string[]): void {
    this.#update?.clear();
    process.stderr.write(`${lines.join("\n")}\n`);
  }
}
