// A locator finds a program of a toolchain where the PATH alone does not lead to it.
import { join } from "node:path";
import { askProgram } from "../../exec/machine.ts";
import { isFile } from "../../store/files.ts";

export interface Located {
  readonly path: string;
  /** It needs to see these folders in the sandbox. By default that is the prefix that it was installed in. */
  readonly reads?: readonly string[];
  /** These other programs come with it. A {name} in braces may stand anywhere in a command, as a whole word. */
  readonly beside?: Readonly<Record<string, string>>;
  /** These variables depend on where it lies. A job holds no path, so they are set on the machine that runs it. */
  readonly env?: Readonly<Record<string, string>>;
  /** This tells apart two installations whose programs are the same files. */
  readonly version?: string;
}

/** It is given the program of its name on the PATH. Undefined means that this is of no use. */
export type Locator = (found: string) => Promise<Located | undefined> | Located | undefined;

/** Finds the real program behind a version manager's stand-in: what `words` print, then `below`. */
export function behindStandIn(words: readonly string[], below = ""): Locator {
  return async (found) => {
    if (/^\/(usr\/)?bin\//.test(found)) return { path: found };
    const path = join((await askProgram(found, words)) ?? "/", below);
    return isFile(path) ? { path } : undefined;
  };
}
