// This bundles a program with esbuild, which changes what an odd program does, so no verdict rests on it. It is for
// what fits in one file in no other way, and for generators, whose cases must keep their bytes.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { BuildOptions, BuildResult, Plugin } from "esbuild";
import { KIT } from "../../../core/kit-name.ts";
import type { BuildServices } from "../../../program/program.ts";
import { hashBytes } from "../../../store/hash.ts";
import { assetPath } from "../../../store/package-files.ts";
import { ORIGINS } from "../trace.ts";
import { rethrowComplaints } from "./compile-error.ts";
import type { RunnableFiles } from "./lay-out.ts";
import type { ModuleGraph } from "./module-graph.ts";
import { tryEsbuildOn } from "./parse.ts";
import { ESBUILD_OPTIONS, isTypeScript } from "./translate.ts";

const SEEDED_RANDOM = "knight-judge/seeded-random";
const OWN_MODULES: Readonly<Record<string, string>> = {
  [KIT]: "kit.js",
  [SEEDED_RANDOM]: "seeded-random.js",
};

// These are globals, so that a source which declares its own `require` or `__dirname` does not clash with them.
const COMMONJS_GLOBALS =
  'import { createRequire as __judgeCreateRequire } from "node:module"; ' +
  "globalThis.require = __judgeCreateRequire(import.meta.url); " +
  "globalThis.__filename = import.meta.filename; globalThis.__dirname = import.meta.dirname;";

const IS_MAIN =
  /\brequire\.main *([=!])==? *module\b(?!\.)|\bmodule *([=!])==? *require\.main\b(?!\.)|\bimport\.meta\.main\b/g;

/**
 * In a bundle every file shares one `module`, so a helper would think that it is the program. Each such test becomes a
 * constant of the same width, which keeps the columns.
 */
export function settleIsMain(source: string, isMain: boolean): string {
  return source.replace(IS_MAIN, (test, before?: string, after?: string) =>
    String(isMain !== ((before ?? after) === "!")).padEnd(test.length),
  );
}

/** Lets esbuild see what was gathered, and nothing else. */
function graphFiles({ main, modules, data, refusals }: ModuleGraph): Plugin {
  return {
    name: "gathered-files",
    setup(build) {
      build.onResolve({ filter: /./ }, ({ path, importer, kind }) => {
        if (Object.hasOwn(OWN_MODULES, path)) return { path, namespace: "own" };
        if (kind === "entry-point") return { path: main.path };
        const target = modules.get(importer)?.targets.get(path);
        const found = kind === "require-call" ? target?.require : target?.import;
        return found ? { path: found } : undefined;
      });
      build.onLoad({ filter: /./, namespace: "own" }, ({ path }) => ({
        contents: readFileSync(assetPath(OWN_MODULES[path])),
      }));
      build.onLoad({ filter: /./, namespace: "file" }, ({ path }) => {
        if (/\.json$/i.test(path) && data.has(path)) return { contents: data.get(path), loader: "json" };
        const text = modules.get(path)?.text;
        if (text === undefined)
          return {
            errors: [{ text: refusals[0] ?? "Only TypeScript, JavaScript and JSON can be imported." }],
          };
        // Esbuild would read whatever file such a comment names.
        const code = text.replace(/(?<=[#@] *source)(?=MappingURL=)./g, "m");
        return { contents: settleIsMain(code, path === main.path), loader: isTypeScript(path) ? "ts" : "js" };
      });
    },
  };
}

async function bundleAfresh(
  services: BuildServices,
  graph: ModuleGraph,
  seeded: boolean,
): Promise<RunnableFiles> {
  const { workspace } = services;
  for (const { path, text, isTranslated, need } of graph.modules.values())
    if (!isTranslated && need !== "nearby") await tryEsbuildOn(services, workspace.show(path), text, "js");
  const { build } = await import("esbuild");
  const show = (file: string): string => workspace.show(resolve(workspace.root, file));
  // CommonJS starts sooner and allows sloppy code, so it is used wherever it can be.
  const isModule = [...graph.modules.values()].some(
    ({ scan, need }) => need !== "nearby" && (scan.awaits || scan.usesMeta),
  );
  const asFormat = (format: "cjs" | "esm"): BuildOptions => ({
    ...ESBUILD_OPTIONS,
    entryPoints: [graph.main.path],
    absWorkingDir: workspace.root,
    outfile: join(workspace.root, "main.js"),
    write: false,
    bundle: true,
    format,
    banner: { js: format === "esm" ? COMMONJS_GLOBALS : "" },
    sourcemap: "external",
    treeShaking: false,
    inject: seeded ? [SEEDED_RANDOM] : [],
    plugins: [graphFiles(graph)],
  });
  // Not every use of `import.meta` is left after `settleIsMain`.
  const asCommonJs: BuildResult | undefined = await build(asFormat("cjs")).catch((error: unknown) =>
    isModule ? undefined : rethrowComplaints(error, show),
  );
  const fits = asCommonJs?.warnings.every(({ id }) => id !== "empty-import-meta");
  const { outputFiles = [] } =
    asCommonJs && fits
      ? asCommonJs
      : await build(asFormat("esm")).catch((error: unknown) => rethrowComplaints(error, show));
  const [map, code] = outputFiles;
  const payload = JSON.parse(map.text) as { sources: string[] };
  const sources = payload.sources.map((source) =>
    source.startsWith("own:") ? source.slice(4) : show(decodeURIComponent(source)),
  );
  const main = fits ? "main.cjs" : "main.mjs";
  const origin = { map: JSON.stringify({ ...payload, sources }) };
  return { main, files: { [main]: code.text, [ORIGINS]: JSON.stringify({ [main]: origin }) } };
}

/** With `seeded`, `Math.random` follows the first argument. */
export function bundle(services: BuildServices, graph: ModuleGraph, seeded: boolean): Promise<RunnableFiles> {
  const show = (path?: string): string | undefined => path && services.workspace.show(path);
  const modules = [...graph.modules.values()].map(({ path, text, targets }) => [
    show(path),
    text,
    Array.from(targets, ([name, target]) => [name, show(target.require), show(target.import)]),
  ]);
  const data = [...graph.data].map(([path, bytes]) => [show(path), hashBytes(bytes)]);
  return services.store.once(["bundle", show(graph.main.path), modules, data, seeded, process.version], () =>
    bundleAfresh(services, graph, seeded),
  );
}
