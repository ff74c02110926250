import { memoised } from "../core/collections.ts";
import { JudgeFailure } from "../core/errors.ts";
import type { FileSet } from "../store/store.ts";
import { bundle } from "./bundle.ts";
import { compile } from "./compile.ts";
import { gateFor, refusal, type Gate } from "./confinement.ts";
import { entryAt, type Entry } from "./entry.ts";
import { filesRead, isUnchanged, SourceReader, type Footprint } from "./footprint.ts";
import type { Build, BuildServices, Compiled } from "./program.ts";
import { toolchainOf } from "./toolchain.ts";
import { typeErrors } from "./typecheck.ts";

export interface BuildRequest {
  /** A source file, or a folder of them. */
  readonly path: string;
  /** The copy of the workspace that it lies in, if not the workspace itself. */
  readonly root?: string;
  /** Texts that stand in for files, by path. Only for a language that is bundled. */
  readonly edited?: Readonly<Record<string, string>>;
  /** Seeds `Math.random` with the first argument, as a generator needs. */
  readonly seeded?: boolean;
  readonly typecheck?: boolean;
}

export type Builder = (request: BuildRequest) => Promise<Build>;

interface BundleRecord {
  readonly footprint: Footprint;
  readonly main: string;
  readonly files: FileSet;
}

/** Esbuild is not even started while the files that it read last time are unchanged. */
async function cachedBundle(
  request: BuildRequest,
  entry: Entry,
  gate: Gate | undefined,
  { workspace, store }: BuildServices,
): Promise<Compiled> {
  const { edited, seeded = false } = request;
  const reason = gate?.(entry.main);
  if (reason) return { errors: refusal(workspace.show(entry.main), reason) };
  const key = ["bundle", entry.main, edited, seeded, process.version, gate !== undefined];
  let record = store.recall(key) as BundleRecord | undefined;
  if (!record || !isUnchanged(record.footprint) || store.folderOf(record.files) === undefined) {
    const reader = new SourceReader();
    const bundled = await bundle({ path: entry.main, edited, gate }, seeded, reader, workspace);
    if ("errors" in bundled) return bundled;
    const files = Object.fromEntries(
      Object.entries(bundled.files).map(([file, code]) => [file, store.putText(code)]),
    );
    record = { footprint: reader.footprint, main: bundled.main, files };
    store.remember(key, record);
  }
  return { ...record, sources: filesRead(record.footprint) };
}

/** Builds each program at most once. A compiler that is missing or broken is a JE for that program alone. */
export function builder(services: BuildServices): Builder {
  const { workspace, store, languages } = services;
  const toolchains = memoised(toolchainOf);

  async function build(request: BuildRequest): Promise<Build> {
    const { path, root = workspace.root } = request;
    const name = workspace.show(path);
    const entry = entryAt(path, languages);
    if (!entry)
      throw new JudgeFailure(
        `${name} is in no language that the judge knows.\nA language can be added in judge.yaml.`,
      );
    const { language } = entry;
    const toolchain = await toolchains(language);
    if ("missing" in toolchain) throw new JudgeFailure(toolchain.missing);
    const gate = services.sandboxed ? gateFor(path, root, languages) : undefined;
    const built = language.bundled
      ? await cachedBundle(request, entry, gate, services)
      : await compile(path, entry, toolchain, gate, services);
    if ("errors" in built) return { failure: { verdict: "CE", message: built.errors } };
    const folder = store.folderOf(built.files);
    if (folder === undefined)
      throw new JudgeFailure("The cache changed while the judge was using it.\nRun this again.");
    const program = {
      name,
      language,
      toolchain,
      folder,
      main: built.main,
      className: built.className ?? "",
      sources: built.sources,
    };
    const errors =
      request.typecheck && language.typed ? await typeErrors(program, entry.main, services) : undefined;
    return errors === undefined ? { program } : { failure: { verdict: "CE", message: errors } };
  }

  return memoised(
    (request: BuildRequest) =>
      build(request).catch((error: unknown): Build => {
        if (error instanceof JudgeFailure) return { failure: { verdict: "JE", message: error.message } };
        throw error;
      }),
    ({ path, edited, seeded = false, typecheck = false }) =>
      JSON.stringify([path, edited, seeded, typecheck]),
  );
}
