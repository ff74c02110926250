// A student's program and its sources, kept in the store, so that a whole class need not be held in memory.
import { join } from "node:path";
import type { Content } from "../../core/content.ts";
import { errorCode, UsageError } from "../../core/errors.ts";
import { BUILD_COPY, BUILD_FOLDER } from "../../core/execution.ts";
import type { Ruling } from "../../core/verdict.ts";
import type { Services } from "../../grade/services.ts";
import type { Problem } from "../../problem/problem.ts";
import { ENTRYPOINT_FILE, textOrNone } from "../../program/entry.ts";
import type { Program } from "../../program/program.ts";
import { fileTree } from "../../store/content.ts";
import { withCellsNamed } from "./cells/places.ts";
import type { PossibleProgram } from "./choose.ts";
import type { HandedFile } from "./handed-file.ts";

export interface Work {
  /** The folder is named by its hash, so two students with the same files have the same root. */
  readonly root: string;
  readonly main: string;
  readonly knowsItsPlace: boolean;
}

export interface BuiltHandIn {
  readonly program: Program;
  /** Makes a message name files as the student does. */
  readonly tidy: (text: string) => string;
}

export interface Source {
  /** It is the name that the student gave. */
  readonly name: string;
  /** Its ending tells the language. */
  readonly path: string;
  readonly text: string;
}

const FOLDER = "hand-in";
const BAD_NAME = ["ENAMETOOLONG", "ENOTDIR", "EEXIST", "EISDIR", "ERR_INVALID_ARG_VALUE"];

const OWN_PLACE = /__file__|__dirname|import\.meta\.(url|dirname)/;

/** A script may keep a log or a result beside itself. Its build is read-only, so each run gets a copy in its own folder. */
function inWritableCopy(program: Program): Program {
  const { language } = program;
  const script = `cp -R "$0" ${BUILD_COPY} && chmod -R u+w ${BUILD_COPY} && exec "$@"`;
  const copying = (command: readonly string[]): readonly string[] =>
    command.at(-1) === "{build}/{main}"
      ? ["/bin/sh", "-c", script, "{build}", ...command.with(-1, `${BUILD_COPY}/{main}`)]
      : command;
  const plainRun = language.plainRun && copying(language.plainRun);
  return { ...program, language: { ...language, run: copying(language.run), plainRun } };
}

function rulingOn(error: unknown): Ruling {
  if (BAD_NAME.includes(errorCode(error) ?? ""))
    return { verdict: "SKIP", message: "Its files have names that cannot be written to a disk." };
  if (error instanceof UsageError) return { verdict: "CE", message: error.message };
  throw error;
}

/**
 * The hand-in lies alone in a folder that is named by its hash, and that folder is all of the workspace that its build
 * may read. So it can reach no other, and an unchanged one finds its runs in the cache.
 */
export function keepWork({ store }: Services, { main, files }: PossibleProgram): Work | Ruling {
  try {
    const own = [...files(), [ENTRYPOINT_FILE, Buffer.from(`./${main}`)] as const];
    const named = own.map(([path, bytes]) => [join(FOLDER, path), store.putBytes(bytes)] as const);
    return {
      root: store.folderOf(fileTree(Object.fromEntries(named))),
      main,
      knowsItsPlace: own.some(([, bytes]) => OWN_PLACE.test(bytes.toString("latin1"))),
    };
  } catch (error) {
    return rulingOn(error);
  }
}

export async function buildHandIn(
  { workspace, build }: Services,
  { signature }: Problem,
  work: Work | Ruling,
): Promise<BuiltHandIn | Ruling> {
  if ("verdict" in work) return work;
  const { root, main, knowsItsPlace } = work;
  const path = join(root, FOLDER);
  const tidy = (text: string): string =>
    withCellsNamed(
      text
        .replaceAll(`${workspace.show(path)}/`, "")
        .replaceAll(`${BUILD_FOLDER}/`, "")
        .replaceAll(`${FOLDER}/`, ""),
      main,
      () => textOrNone(join(path, main)),
    );
  try {
    const built = await build({ path, root, signature, isProject: true });
    if ("failure" in built) return { ...built.failure, message: tidy(built.failure.message) };
    const program = { ...built.program, name: main };
    return { program: knowsItsPlace ? inWritableCopy(program) : program, tidy };
  } catch (error) {
    return rulingOn(error);
  }
}

/** Gives what reads them again. */
export function keepSources({ store }: Services, files: readonly HandedFile[]): () => Source[] {
  const kept = files.map(({ shown, path, text = "" }) => ({ shown, path, content: store.putText(text) }));
  return readerOf(store, kept);
}

/** A function of its own, so that what it returns does not hold on to the files. */
function readerOf(
  store: Services["store"],
  kept: readonly { shown: string; path: string; content: Content }[],
): () => Source[] {
  return () => kept.map(({ shown, path, content }) => ({ name: shown, path, text: store.text(content) }));
}
