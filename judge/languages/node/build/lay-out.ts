// This copies a program's files into a build folder, each in its place, for Node itself to load.
import { readFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import { addNew } from "../../../core/collections.ts";
import { KIT } from "../../../core/kit-name.ts";
import type { Language } from "../../../program/language.ts";
import type { BuildServices } from "../../../program/program.ts";
import { assetPath } from "../../../store/package-files.ts";
import { commonFolder, isInside } from "../../../store/paths.ts";
import { ORIGINS, type Origin } from "../trace.ts";
import { errorAt, positionOfQuoted } from "./compile-error.ts";
import { exportsAsCommonJs, formatOf, needsModules, preludeOf } from "./format.ts";
import type { ModuleGraph, Module } from "./module-graph.ts";
import type { Import } from "./scan.ts";
import { checkSyntax, type Runnable } from "./syntax.ts";
import { formatByName, translate, type Format } from "./translate.ts";

/** These are the contents of a build folder, and every name is relative to it. */
export interface RunnableFiles {
  readonly main: string;
  readonly start?: string;
  readonly files: Readonly<Record<string, string | Buffer>>;
  readonly links?: Readonly<Record<string, string>>;
}

/** Node finds a missing export when it links ES modules, but in CommonJS it would only be undefined. */
function checkImportedNames({ workspace }: BuildServices, { modules }: ModuleGraph, module: Module): void {
  for (const { specifier, names = [] } of module.scan.imports) {
    const target = modules.get(module.targets.get(specifier)?.import ?? "");
    const exports = target?.isModule && !exportsAsCommonJs(target) && target.scan.exports;
    // A name that is only exported again may be a type.
    const missing =
      exports && names.find((name) => !exports.includes(name) && !module.scan.exports?.includes(name));
    if (missing)
      throw errorAt(
        workspace.show(module.path),
        positionOfQuoted(module.text, specifier),
        `"${specifier}" has no export called ${missing}.`,
      );
  }
}

/** Makes each import in the code lead straight to its file, whose ending may have been left out or have changed. */
function relink(
  code: string,
  imports: readonly Import[],
  format: Format,
  pathTo: (specifier: string, isRequired: boolean) => string | undefined,
): string {
  return imports.reduceRight((text, { specifier, kind, start, end, isPrefix, hasAttributes }) => {
    const relativePath = isPrefix ? undefined : pathTo(specifier, kind === "require");
    if (relativePath === undefined) return text;
    // `import` takes a URL, and `require` a path.
    const written =
      kind === "require" ? relativePath : relativePath.replace(/[%?#\\\t\n]/g, encodeURIComponent);
    const isBareJson =
      format === "module" && kind === "static" && relativePath.endsWith(".json") && !hasAttributes;
    return `${text.slice(0, start)}${JSON.stringify(`./${written}`)}${isBareJson ? ' with { type: "json" }' : ""}${text.slice(end)}`;
  }, code);
}

function asksForKit({ scan }: Module): boolean {
  return scan.imports.some(({ specifier }) => specifier === KIT) || (scan.strings?.includes(KIT) ?? false);
}

function kitFiles(): RunnableFiles["files"] {
  const folder = `node_modules/${dirname(KIT)}`;
  return {
    [`${folder}/package.json`]: JSON.stringify({ exports: { "./kit": "./kit.cjs" } }),
    [`${folder}/kit.cjs`]: readFileSync(assetPath("kit.cjs")),
  };
}

/** This package.json hides any above the cache. Naming the type only spares Node finding it out, with a warning. */
function rootPackageFile(modules: readonly Module[]): string {
  const untyped = modules.filter(
    ({ path, isTranslated, inPackage }) => !isTranslated && !inPackage && !formatByName(path),
  );
  const isPlainlyModule = ({ isModule, scan }: Module): boolean =>
    isModule &&
    (scan.awaits || Boolean(scan.exports?.length) || scan.imports.some(({ kind }) => kind === "static"));
  return JSON.stringify(untyped.length > 0 && untyped.every(isPlainlyModule) ? { type: "module" } : {});
}

export async function layOut(
  services: BuildServices,
  language: Language,
  graph: ModuleGraph,
  root: string,
): Promise<RunnableFiles> {
  const { main, data } = graph;
  const modules = [...graph.modules.values()];
  const paths = [...graph.modules.keys(), ...data.keys(), ...[...graph.links].flat()];
  const base = paths.every((path) => isInside(root, path)) ? root : commonFolder(paths);
  const programFormat = needsModules(graph) ? "module" : "commonjs";

  const taken = new Set(paths);
  const places = new Map<string, string>();
  const links = new Map(graph.links);
  for (const module of modules.filter(({ isTranslated }) => isTranslated)) {
    const { path, need } = module;
    const ending = formatOf(module, programFormat) === "module" ? ".mjs" : ".cjs";
    const [stem] = path.split(/\.\w+$/);
    const place = [stem + ending, path + ending].find((name) => name === path || addNew(taken, name)) ?? path;
    places.set(path, place);
    // The link serves code that asks for the file by a name that is not rewritten.
    if (place !== path) links.set(path, place);
    if (need === "nearby" && addNew(taken, `${stem}.js`)) links.set(`${stem}.js`, place);
  }
  const placeOf = (path: string): string => places.get(path) ?? path;

  async function runnableOf(module: Module): Promise<Runnable> {
    const { path, text, isModule, isTranslated, targets, need } = module;
    if (!isTranslated) return { code: text, format: formatByName(path), compilesAsCommonJs: !isModule };
    const format = formatOf(module, programFormat);
    if (need === "sure") checkImportedNames(services, graph, module);
    const prelude = format === "module" ? preludeOf(module, module === main) : "";
    const { code, scan, ...rest } = await translate(services, module, {
      toCommonJs: format === "commonjs" && (isModule || formatByName(path) === "module"),
      // A helper's default export is found only by `require`, which cannot take a computed URL.
      importsByRequire: programFormat === "commonjs" && !module.scan.computesImports,
      prelude,
    });
    const pathTo = (specifier: string, isRequired: boolean): string | undefined => {
      const target = targets.get(specifier)?.[isRequired ? "require" : "import"];
      return target && relative(dirname(path), placeOf(target));
    };
    return { ...rest, format, code: relink(code, scan.imports, format, pathTo) };
  }

  const files: Record<string, string | Buffer> = {};
  const origins: Record<string, Origin> = {};
  for (const module of modules) {
    // A file that is only nearby may be no part of the program, and so is no reason to fail it.
    const runnable = await runnableOf(module).catch((error: unknown) => {
      if (module.need !== "nearby") throw error;
    });
    if (!runnable) continue;
    if (module.need === "sure" && !module.inPackage) await checkSyntax(services, language, module, runnable);
    const name = relative(base, placeOf(module.path));
    files[name] = runnable.code;
    origins[name] = { source: services.workspace.show(module.path), map: runnable.map };
  }
  for (const [path, bytes] of data) files[relative(base, path)] = bytes;
  if (modules.some(asksForKit)) Object.assign(files, kitFiles());
  files["package.json"] ??= rootPackageFile(modules);
  files[ORIGINS] = JSON.stringify(origins);
  return {
    main: relative(base, placeOf(main.path)),
    files,
    links: Object.fromEntries(
      [...links].map(([path, target]) => [relative(base, path), relative(dirname(path), target) || "."]),
    ),
  };
}
