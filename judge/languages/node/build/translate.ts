// Files are translated one at a time, and never in esbuild's bundling mode, which turns `const` into `var`.
import { extname } from "node:path";
import { compileFunction } from "node:vm";
import type { CommonOptions } from "esbuild";
import type { BuildServices } from "../../../program/program.ts";
import { rethrowComplaints } from "./compile-error.ts";
import { tryEsbuildOn } from "./parse.ts";
import { COMMONJS_NAMES, scan, type Scan } from "./scan.ts";

export type Format = "commonjs" | "module";

/** This is what a source tells by itself. One that is to be translated is scanned without its types. */
export interface SourceInfo {
  readonly scan: Scan;
  /** It has `import` or `export`, or anything else for which Node would take it for an ES module. */
  readonly isModule: boolean;
}

export interface Translation {
  readonly code: string;
  readonly map: string;
  readonly scan: Scan;
  readonly compilesAsCommonJs: boolean;
}

export interface SourceText {
  readonly path: string;
  readonly text: string;
}

export const ESBUILD_OPTIONS = {
  platform: "node",
  target: `node${process.versions.node}`,
  charset: "utf8",
  tsconfigRaw: "{}",
  logLevel: "silent",
} satisfies CommonOptions;

export function isTypeScript(path: string): boolean {
  return /\.[cm]?ts$/i.test(path);
}

/** Gives the format that a file's ending settles, if it settles one. */
export function formatByName(path: string): Format | undefined {
  return ({ c: "commonjs", m: "module" } as const)[extname(path).toLowerCase().slice(1, -2)];
}

/** Gives what V8 throws on compiling the code as Node compiles a CommonJS file. Nothing is run. */
export function commonJsError(code: string, filename = ""): Error | undefined {
  try {
    compileFunction(code, COMMONJS_NAMES, { filename });
    return undefined;
  } catch (error) {
    return error as Error;
  }
}

export function readAsWritten(services: BuildServices, { text }: SourceText): Promise<SourceInfo> {
  return services.store.once(["scan", text, process.version], async () => ({
    scan: await scan(services, text),
    // A RangeError only says that it is too deep for the judge's stack.
    isModule: commonJsError(text)?.name === "SyntaxError",
  }));
}

export function readWithoutTypes(services: BuildServices, { path, text }: SourceText): Promise<SourceInfo> {
  const { store, workspace } = services;
  const loader = isTypeScript(path) ? "ts" : "js";
  return store.once(["scan without types", text, loader, process.version], async () => {
    await tryEsbuildOn(services, workspace.show(path), text, loader);
    const { build } = await import("esbuild");
    // Only the metafile tells of an import that was dropped as unused, which still makes the file strict.
    const { outputFiles, metafile } = await build({
      ...ESBUILD_OPTIONS,
      stdin: { contents: text, loader },
      write: false,
      metafile: true,
    }).catch((error: unknown) => rethrowComplaints(error, () => workspace.show(path)));
    const code = outputFiles[0].text;
    const isModule =
      metafile.inputs["<stdin>"].format === "esm" ||
      /already been declared/.test(commonJsError(code)?.message ?? "");
    return { scan: await scan(services, code), isModule };
  });
}

export interface TranslateOptions {
  /** This turns an ES module into CommonJS. It stays strict, and its `this` stays undefined. */
  readonly toCommonJs: boolean;
  /** This turns `import()` into `require`. */
  readonly importsByRequire: boolean;
  /** This code goes before the first line. */
  readonly prelude: string;
}

export function translate(
  services: BuildServices,
  { path, text }: SourceText,
  { toCommonJs, importsByRequire, prelude }: TranslateOptions,
): Promise<Translation> {
  const { store, workspace } = services;
  const loader = isTypeScript(path) ? "ts" : "js";
  const options = {
    supported: { "dynamic-import": !importsByRequire },
    ...(toCommonJs
      ? ({ format: "cjs", banner: '"use strict";', define: { this: "undefined" } } as const)
      : { banner: prelude }),
  };
  return store.once(["translation", text, loader, options, process.version], async () => {
    await tryEsbuildOn(services, workspace.show(path), text, loader);
    const { transform } = await import("esbuild");
    const { code, map } = await transform(text, {
      ...ESBUILD_OPTIONS,
      ...options,
      loader,
      sourcemap: "external",
    }).catch((error: unknown) => rethrowComplaints(error, () => workspace.show(path)));
    return {
      code,
      map,
      scan: await scan(services, code),
      compilesAsCommonJs: commonJsError(code) === undefined,
    };
  });
}
