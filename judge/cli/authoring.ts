import type { FileServices } from "../grade/services.ts";
import { withRoot } from "../problem/new-workspace.ts";
import { withFiles } from "../workflows/session.ts";
import type { Context } from "./context.ts";

/** Runs work that writes problems and runs no program. It makes the workspace if there is none. */
export function authoring<T>(
  { where, signal, terminal }: Context,
  work: (services: FileServices) => Promise<T>,
): Promise<T> {
  return withRoot(where, (root) =>
    withFiles({ cwd: where.cwd, root, signal, onEvent: terminal.onEvent }, work),
  );
}
