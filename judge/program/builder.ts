import { extname } from "node:path";
import { UnmarkedUtf16 } from "../core/clean-text.ts";
import { memoised } from "../core/collections.ts";
import { JudgeFailure, UsageError } from "../core/errors.ts";
import { listNames } from "../core/names.ts";
import { fileTree } from "../store/content.ts";
import { hashValue } from "../store/hash.ts";
import { displayPath } from "../store/paths.ts";
import { stampOf } from "../store/stamp.ts";
import { compile } from "./compile.ts";
import { gateFor } from "./confinement.ts";
import { entryAt, type Entry } from "./entry.ts";
import { pathsInSource } from "./named-paths.ts";
import { buildForNode } from "./node/build.ts";
import { mayLoseOutput } from "./node/hints.ts";
import type { Build, BuildRequest, BuildServices } from "./program.ts";
import { withFlags } from "./toolchain.ts";
import { typeErrors } from "./typecheck.ts";

export type Builder = (request: BuildRequest) => Promise<Build>;

/** A problem's own program starts at the first file that it could, since its cases must stay as they are. */
function entryOf({ workspace, languages }: BuildServices, path: string, isSolution: boolean): Entry {
  const name = workspace.show(path);
  const entry = entryAt(path, languages);
  if (!entry)
    throw new JudgeFailure(
      `${name} is in no language that the judge knows.\nA language can be added in judge.yaml.`,
    );
  if (entry.starts.length === 1 || !isSolution) return entry;
  throw new UsageError(
    `This folder holds several programs, and none is its main one: ${listNames(entry.starts.map((file) => displayPath(path, file)))}.\n` +
      `A folder is one program. Move them out of it, or rename its starting file to main${extname(entry.main)}.`,
    { file: name },
  );
}

/** Builds each program at most once. A compiler that is missing or broken is a JE for that program alone. */
export function builder(services: BuildServices): Builder {
  const { workspace, store, languages } = services;

  async function build(request: BuildRequest): Promise<Build> {
    const { path, root = workspace.root, role = "solution" } = request;
    const entry = entryOf(services, path, role === "solution");
    const language = withFlags(entry.language, role === "solution");
    const toolchain = await services.toolchains(language.id);
    const gate = services.sandboxed ? gateFor(path, root, languages) : undefined;
    const built = await (language.runsOnNode ? buildForNode : compile)(
      request,
      { ...entry, language },
      gate,
      services,
    );
    if ("errors" in built) return { failure: { verdict: "CE", message: built.errors } };
    const {
      main,
      className = "",
      files,
      sources,
      texts,
      hostPaths,
      refusals = [],
      stamp,
      computesImports,
    } = built;
    // Outside the sandbox such a program may load anything, so no later command may use its runs.
    const unknown = computesImports && !services.sandboxed && Math.random();
    const named = stampOf(texts.flatMap(pathsInSource)).hash;
    const program = {
      name: workspace.show(path),
      language,
      tree: fileTree(files, built.links),
      textOf: (file: string) => store.text(files[file]),
      main,
      className,
      sources,
      hostPaths,
      refusals,
      fingerprint: hashValue([toolchain.fingerprint, stamp, named, unknown]),
      mentionsDev: texts.some((text) => /\bdev\b/.test(text)),
      mayLoseOutput: texts.some(mayLoseOutput),
    };
    const errors =
      request.typecheck && language.typed ? await typeErrors(program, entry.main, services) : undefined;
    return errors === undefined ? { program } : { failure: { verdict: "CE", message: errors } };
  }

  return memoised(
    (request: BuildRequest) =>
      build(request).catch((error: unknown): Build => {
        if (error instanceof JudgeFailure) return { failure: { verdict: "JE", message: error.message } };
        if (error instanceof UnmarkedUtf16)
          return {
            failure: { verdict: "CE", message: `${workspace.show(error.file ?? "")}: ${error.message}` },
          };
        throw error;
      }),
    ({ path, edited, role = "solution", typecheck = false, asOneFile = false }) =>
      JSON.stringify([path, edited, role, typecheck, asOneFile]),
  );
}
