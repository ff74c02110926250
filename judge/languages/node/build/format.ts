// This decides whether a translated file becomes CommonJS or an ES module.
import type { ModuleGraph, Module } from "./module-graph.ts";
import { formatByName, type Format } from "./translate.ts";

const DEFINITIONS: Readonly<Record<string, string>> = {
  require: 'process.getBuiltinModule("module").createRequire(import.meta.url)',
  module: "{ exports: {} }",
  __filename: "import.meta.filename",
  __dirname: "import.meta.dirname",
};

/**
 * Says whether translated ES modules must stay so. As CommonJS, which is what contest sites make, they start sooner.
 */
export function needsModules({ main, modules }: ModuleGraph): boolean {
  const wantsImport = (module: Module): boolean =>
    module.scan.usesMeta ||
    (module.isModule && !module.isTranslated) ||
    [...module.targets.values()].some((target) => target.require === undefined);
  return (
    formatByName(main.path) === "module" ||
    [...modules.values()].some(
      (module) =>
        module.need !== "nearby" && (module.scan.awaits || (!module.inPackage && wantsImport(module))),
    )
  );
}

/** Such a file may have `import` too, but it exports as CommonJS does. */
export function exportsAsCommonJs({ text, scan }: Module): boolean {
  return (
    scan.exports?.length === 0 &&
    scan.commonJsNames.includes("exports") &&
    /\bmodule\.exports\b|\bexports\./.test(text)
  );
}

export function formatOf(module: Module, programFormat: Format): Format {
  const { path, isModule, scan } = module;
  if (scan.awaits || scan.usesMeta) return "module";
  const byName = formatByName(path);
  return byName === "commonjs" || !(isModule || byName) || exportsAsCommonJs(module)
    ? "commonjs"
    : programFormat;
}

/**
 * TypeScript may use `require` beside `import`, even when a top-level `await` keeps it from becoming CommonJS.
 * It may also ask `import.meta.main`, which Node 20 lacks.
 */
export function preludeOf({ path, text, scan }: Module, isMain: boolean): string {
  const names = /\.mts$/i.test(path) ? [] : scan.commonJsNames.filter((name) => name in DEFINITIONS);
  return [
    ...names.map((name) => `var ${name} = ${DEFINITIONS[name]};`),
    ...(isMain && names.includes("require") && names.includes("module") ? ["require.main = module;"] : []),
    ...(scan.usesMeta && text.includes("import.meta.main") ? [`import.meta.main = ${isMain};`] : []),
  ].join(" ");
}
