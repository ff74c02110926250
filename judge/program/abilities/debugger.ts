// This starts a program under its language's debugger.
import { UsageError } from "../../core/errors.ts";
import type { Builder } from "../builder.ts";
import { namesOfThoseWith } from "../language.ts";
import type { BuildRequest, BuildServices, Program } from "../program.ts";

export interface Debugger {
  readonly name: string;
  readonly program: Program;
  readonly command: readonly string[];
  /** These words follow the command. */
  readonly args?: readonly string[];
  /** The debugger takes its commands from the terminal, and gives the program `STDIN_FILE` by itself. */
  readonly hasPrompt: boolean;
  /** This tells the user how to begin. */
  readonly advice: string;
}

export type DebugServices = Pick<BuildServices, "store" | "workspace"> & { readonly build: Builder };

/** The case's input lies here, seen from the folder in which the program runs. */
export const STDIN_FILE = "../stdin";

/** `plain` is the program as it is judged, and `args` are the words that it was run with. */
export type StartDebugger = (
  services: DebugServices,
  request: BuildRequest,
  plain: Program,
  args: readonly string[],
) => Promise<Debugger> | Debugger;

export async function debuggerFor(
  services: DebugServices & Pick<BuildServices, "languages">,
  request: BuildRequest,
  plain: Program,
  args: readonly string[] = [],
): Promise<Debugger> {
  const { language } = plain;
  if (language.debugger) return (await language.debugger())(services, request, plain, args);
  const able = namesOfThoseWith("debugger", services.languages);
  throw new UsageError(`--inspect works in ${able}, but not in ${language.name}.`);
}
