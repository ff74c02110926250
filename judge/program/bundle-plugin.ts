import { readFileSync, realpathSync } from "node:fs";
import { basename, dirname, extname, resolve } from "node:path";
import type { Loader, Plugin } from "esbuild";
import { decodeText } from "../core/clean-text.ts";
import { assetPath } from "../store/package-files.ts";
import { refusal, type Gate } from "./confinement.ts";
import type { SourceReader } from "./footprint.ts";

const LOADERS: Readonly<Record<string, Loader>> = {
  ".ts": "ts",
  ".mts": "ts",
  ".cts": "ts",
  ".js": "js",
  ".mjs": "js",
  ".cjs": "js",
  ".json": "json",
};

export const KIT = "knight-judge/kit";
export const QUICK_CONSOLE = "knight-judge/quick-console";
export const SEEDED_RANDOM = "knight-judge/seeded-random";

const OWN_MODULES: Readonly<Record<string, string>> = {
  [KIT]: "kit.js",
  [QUICK_CONSOLE]: "quick-console.js",
  [SEEDED_RANDOM]: "seeded-random.js",
};

const IS_MAIN =
  /\brequire\.main *([=!])==? *module\b(?!\.)|\bmodule *([=!])==? *require\.main\b(?!\.)|\bimport\.meta\.main\b/g;

/** In a bundle every file shares one `module`, so a helper would think that it is the program. Columns stay. */
function settleIsMain(source: string, isMain: boolean): string {
  return source.replace(IS_MAIN, (test, before?: string, after?: string) =>
    String(isMain !== ((before ?? after) === "!")).padEnd(test.length),
  );
}

function candidatesFor(path: string): string[] {
  const endings = Object.keys(LOADERS);
  const asTypeScript = path.replace(/\.([cm]?)js$/, ".$1ts");
  return [
    path,
    asTypeScript,
    ...endings.map((ending) => path + ending),
    ...endings.map((ending) => `${path}/index${ending}`),
  ];
}

export interface BundleEntry {
  readonly path: string;
  /** Texts that stand in for files, by path. */
  readonly edited?: Readonly<Record<string, string>>;
  readonly gate?: Gate;
}

/**
 * Resolves and loads local files itself. That records what the build depends on, reads files
 * however they were saved, and keeps a nearby package.json from changing what a file means.
 */
export function localFiles(entry: BundleEntry, reader: SourceReader): Plugin {
  return {
    name: "local-files",
    setup(build) {
      build.onResolve({ filter: /^knight-judge\// }, ({ path }) =>
        path in OWN_MODULES ? { path, namespace: "own" } : undefined,
      );
      build.onLoad({ filter: /./, namespace: "own" }, ({ path }) => ({
        contents: readFileSync(assetPath(OWN_MODULES[path])),
      }));
      build.onResolve({ filter: /^\.{0,2}\/|^\.\.?$/ }, ({ path, importer, kind }) => {
        if (kind === "entry-point") return { path: entry.path };
        if (importer.includes("/node_modules/") && importer !== entry.path) return undefined;
        const found = candidatesFor(resolve(dirname(importer), path)).find((candidate) =>
          reader.exists(candidate),
        );
        if (found === undefined) return { errors: [{ text: `There is no file "${path}" to import.` }] };
        // The link counts too: it may be pointed elsewhere.
        reader.read(found);
        return { path: realpathSync.native(found) };
      });
      build.onLoad({ filter: /./, namespace: "file" }, ({ path }) => {
        const reason = entry.gate?.(path);
        if (reason) return { errors: [{ text: refusal(basename(path), reason) }] };
        const loader = LOADERS[extname(path).toLowerCase()];
        if (!loader) return { errors: [{ text: "Only TypeScript, JavaScript and JSON can be imported." }] };
        const source = entry.edited?.[path] ?? decodeText(reader.read(path));
        // Esbuild would read whatever file such a comment names.
        const code = source.replace(/(?<=[#@] *source)(?=MappingURL=)./g, "m");
        return { contents: loader === "json" ? source : settleIsMain(code, path === entry.path), loader };
      });
    },
  };
}
