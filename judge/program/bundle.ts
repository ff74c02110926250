import { join, resolve } from "node:path";
import type { BuildFailure, BuildOptions, BuildResult, Message } from "esbuild";
import { shorten } from "../core/visible.ts";
import type { Workspace } from "../problem/workspace.ts";
import { localFiles, QUICK_CONSOLE, SEEDED_RANDOM, type BundleEntry } from "./bundle-plugin.ts";
import type { SourceReader } from "./footprint.ts";
import { SOURCE_MAP } from "./node-trace.ts";

export type Bundled =
  | { readonly main: string; readonly files: Record<string, string> }
  | { readonly errors: string };

const MOST_ERRORS = 5;

// Globals, so that a source which declares its own `require` or `__dirname` does not clash with them.
const COMMONJS_NAMES =
  'import { createRequire as __judgeCreateRequire } from "node:module"; ' +
  "globalThis.require = __judgeCreateRequire(import.meta.url); " +
  "globalThis.__filename = import.meta.filename; globalThis.__dirname = import.meta.dirname;";

function describeError({ text, location }: Message, workspace: Workspace): string {
  if (!location) return text;
  const { file, line, lineText } = location;
  const column = Buffer.from(lineText).toString("utf8", 0, location.column).length;
  const from = column > 50 ? column - 30 : 0;
  const code = shorten(lineText.slice(from).replaceAll("\t", " "), 70);
  const place = `${workspace.show(resolve(workspace.root, file))}:${line}:${column + 1}`;
  return `${place}: ${text}\n  ${code}\n  ${" ".repeat(column - from)}^`;
}

function withPlainPaths(sourceMap: string, workspace: Workspace): string {
  const map = JSON.parse(sourceMap) as { sources: string[] };
  const sources = map.sources.map((source) =>
    source.startsWith("own:")
      ? source.slice(4)
      : workspace.show(resolve(workspace.root, decodeURIComponent(source))),
  );
  return JSON.stringify({ ...map, sources });
}

async function attempt(
  options: BuildOptions,
): Promise<Pick<BuildResult, "errors" | "warnings" | "outputFiles">> {
  const { build } = await import("esbuild");
  try {
    return await build(options);
  } catch (error) {
    if (!Array.isArray((error as BuildFailure).errors)) throw error;
    return { ...(error as BuildFailure), outputFiles: undefined };
  }
}

/**
 * One file that plain Node runs. CommonJS comes first, since it starts sooner and allows sloppy
 * code; a source that needs top-level await or `import.meta` becomes a module.
 */
export async function bundle(
  entry: BundleEntry,
  seeded: boolean,
  reader: SourceReader,
  workspace: Workspace,
): Promise<Bundled> {
  const options: BuildOptions = {
    entryPoints: [entry.path],
    absWorkingDir: workspace.root,
    outfile: join(workspace.root, "main.js"),
    write: false,
    bundle: true,
    platform: "node",
    target: `node${process.versions.node}`,
    charset: "utf8",
    sourcemap: "external",
    treeShaking: false,
    tsconfigRaw: "{}",
    logLevel: "silent",
    inject: seeded ? [QUICK_CONSOLE, SEEDED_RANDOM] : [QUICK_CONSOLE],
    plugins: [localFiles(entry, reader)],
  };
  let main = "main.cjs";
  let result = await attempt({ ...options, format: "cjs" });
  if (
    [...result.errors, ...result.warnings].some(
      ({ id, text }) => id === "empty-import-meta" || /top-level await/i.test(text),
    )
  ) {
    main = "main.mjs";
    result = await attempt({ ...options, format: "esm", banner: { js: COMMONJS_NAMES } });
  }
  if (!result.outputFiles) {
    return {
      errors: result.errors
        .slice(0, MOST_ERRORS)
        .map((error) => describeError(error, workspace))
        .join("\n"),
    };
  }
  const [map, code] = result.outputFiles;
  return { main, files: { [main]: code.text, [SOURCE_MAP]: withPlainPaths(map.text, workspace) } };
}
