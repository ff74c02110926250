import type { Executor } from "../core/execution.ts";
import type { Workspace } from "../problem/workspace.ts";
import type { FileSet, Store } from "../store/store.ts";
import type { Entry } from "./bundle-plugin.ts";
import { bundle } from "./bundle.ts";
import { languageOf, type Language } from "./languages.ts";
import type { Build } from "./program.ts";
import { filesRead, isUnchanged, SourceReader, type Footprint } from "./sources.ts";
import { typeErrors } from "./typecheck.ts";

export interface BuildRequest extends Entry {
  /** Seeds `Math.random` with the first argument, as a generator needs. */
  readonly seeded?: boolean;
  readonly typecheck?: boolean;
}

export interface BuildTools {
  readonly workspace: Workspace;
  readonly store: Store;
  readonly languages: readonly Language[];
  readonly execute: Executor;
  readonly signal: AbortSignal;
}

export type Builder = (request: BuildRequest) => Promise<Build>;

interface BuildRecord {
  readonly footprint: Footprint;
  readonly main: string;
  readonly files: FileSet;
}

async function buildOnce(request: BuildRequest, tools: BuildTools): Promise<Build> {
  const { workspace, store, languages } = tools;
  const { path, edited, seeded = false } = request;
  const name = workspace.show(path);
  const language = languageOf(path, languages);
  if (!language)
    return { failure: { verdict: "JE", message: `${name} is in no language that the judge knows.` } };

  const key = ["build", path, edited, seeded, process.version];
  let record = store.recall(key) as BuildRecord | undefined;
  let folder = record && isUnchanged(record.footprint) ? store.folderOf(record.files) : undefined;
  if (!record || folder === undefined) {
    const reader = new SourceReader();
    const bundled = await bundle(request, seeded, reader, workspace);
    if ("errors" in bundled) return { failure: { verdict: "CE", message: bundled.errors } };
    const files = Object.fromEntries(
      Object.entries(bundled.files).map(([file, code]) => [file, store.putText(code)]),
    );
    record = { footprint: reader.footprint, main: bundled.main, files };
    store.remember(key, record);
    folder = store.folderOf(files) ?? "";
  }
  const sources = filesRead(record.footprint);
  const program = {
    name,
    language,
    folder,
    main: record.main,
    command: language.run,
    fingerprint: process.version,
    sources,
  };
  const errors =
    request.typecheck && language.id === "typescript" ? await typeErrors(program, path, tools) : undefined;
  return errors === undefined ? { program } : { failure: { verdict: "CE", message: errors } };
}

/** Builds each source at most once, and not at all while the files that it read are unchanged. */
export function builder(tools: BuildTools): Builder {
  const builds = new Map<string, Promise<Build>>();
  return (request) => {
    const key = JSON.stringify([
      request.path,
      request.edited,
      request.seeded ?? false,
      request.typecheck ?? false,
    ]);
    const build = builds.get(key) ?? buildOnce(request, tools);
    builds.set(key, build);
    return build;
  };
}
