import { join } from "node:path";
import { errorCode, UsageError } from "../../core/errors.ts";
import type { Ruling } from "../../core/verdict.ts";
import type { Services } from "../../grade/services.ts";
import type { Problem } from "../../problem/problem.ts";
import { ENTRYPOINT_FILE } from "../../program/entry.ts";
import type { Program } from "../../program/program.ts";
import { fileTree } from "../../store/content.ts";
import type { Candidate } from "./choose.ts";

export interface BuiltHandIn {
  readonly program: Program;
  /** Makes a message name files as the student does. */
  readonly tidy: (text: string) => string;
}

const FOLDER = "hand-in";
const BAD_NAME = ["ENAMETOOLONG", "ENOTDIR", "EEXIST", "EISDIR", "ERR_INVALID_ARG_VALUE"];

/**
 * The hand-in lies alone in a folder that is named by its hash, and that folder is all of the workspace that its build
 * may read. So it can reach no other, and an unchanged one finds its runs in the cache.
 */
export async function buildHandIn(
  { store, workspace, build }: Services,
  { signature }: Problem,
  { main, files }: Candidate,
): Promise<BuiltHandIn | Ruling> {
  try {
    const named = [...files(), [ENTRYPOINT_FILE, Buffer.from(main)] as const].map(
      ([path, bytes]) => [join(FOLDER, path), store.putBytes(bytes)] as const,
    );
    const root = store.folderOf(fileTree(Object.fromEntries(named)));
    const path = join(root, FOLDER);
    const tidy = (text: string): string =>
      text.replaceAll(`${workspace.show(path)}/`, "").replaceAll(`${FOLDER}/`, "");
    const built = await build({ path, root, signature, isProject: true });
    return "program" in built
      ? { program: { ...built.program, name: main }, tidy }
      : { ...built.failure, message: tidy(built.failure.message) };
  } catch (error) {
    if (BAD_NAME.includes(errorCode(error) ?? ""))
      return { verdict: "SKIP", message: "Its files have names that cannot be written to a disk." };
    if (error instanceof UsageError) return { verdict: "CE", message: error.message };
    throw error;
  }
}
