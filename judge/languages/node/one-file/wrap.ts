// This joins CommonJS modules into one text. Each is the body of a function, as it is for Node itself.
import { dirname, join, relative } from "node:path";
import { KIT } from "../../../core/kit-name.ts";
import type { BuildServices } from "../../../program/program.ts";
import { readText } from "../../../store/files.ts";
import { assetPath } from "../../../store/package-files.ts";
import type { ModuleGraph, Module } from "../build/module-graph.ts";
import { translate } from "../build/translate.ts";

/** The main file is the real one, so that it can start itself again. The others lie where they would from there. */
const LOADER = `(function (first, files) {
  const path = require("path");
  const self = typeof __filename === "string" ? __filename : path.resolve(first);
  const placeOf = (file) => (file === first ? self : path.resolve(self, "..", file));
  const endings = ["", ".js", ".cjs", ".ts", ".json", "/index.js", "/index.ts"];
  const cache = {};
  function load(file, parent) {
    const [filename, [links, run]] = [placeOf(file), files[file]];
    if (cache[filename]) return cache[filename];
    const computed = (name) => path.relative(path.dirname(self), path.resolve(filename, "..", name));
    const find = (name) =>
      Object.keys(links).includes(name)
        ? links[name]
        : /^[./]/.test(name) && endings.map((end) => computed(name) + end).find((each) => files[each]);
    const own = (name) => (find(name) ? load(find(name), module).exports : require(name));
    const module = (cache[filename] = { id: filename, filename, exports: {}, parent, require: own });
    const resolve = (name) => (find(name) ? placeOf(find(name)) : require.resolve(name));
    Object.assign(own, { main: cache[self], cache, resolve });
    try {
      run.call(module.exports, module.exports, own, module, filename, path.dirname(filename));
    } catch (error) {
      delete cache[filename];
      throw error;
    }
    return module;
  }
  return load(first, null);
})`;

export const kitCode = (): string => readText(assetPath("kit.cjs"));

async function bodyOf(services: BuildServices, { modules }: ModuleGraph, module: Module): Promise<string> {
  const { text, isModule, isTranslated, targets, scan } = module;
  const importsLater = scan.imports.some(
    ({ kind, specifier }) => kind === "dynamic" && targets.has(specifier),
  );
  if (!isTranslated && !isModule && !importsLater) return text.replace(/^#!.*/, "");
  const options = { toCommonJs: isModule, importsByRequire: true, prelude: "" };
  const { code } = await translate(services, module, options).catch((error: unknown) => {
    // It is in a branch that may never run.
    if (module.need === "sure") throw error;
    return { code: 'throw new SyntaxError("This file could not be read.");' };
  });
  // To Node, the default export of CommonJS is all of its exports, even where they claim to be an ES module's.
  const asNodeDoes = (call: string, specifier: string): string =>
    isTranslated || modules.get(targets.get(specifier)?.import ?? "")?.isModule !== false
      ? call
      : `${call}, 1`;
  return code.replace(/^#!.*/, "").replace(/__toESM\(require\("([^"]*)"\)/g, asNodeDoes);
}

/** With `functionName`, that function of the main file is handed to the top level. */
export async function wrap(
  services: BuildServices,
  graph: ModuleGraph,
  modules: readonly Module[],
  jsonFiles: readonly string[],
  functionName: string | undefined,
): Promise<string> {
  const { main, data } = graph;
  const paths = [...modules.map(({ path }) => path), ...jsonFiles];
  const nameOf = (path: string): string => JSON.stringify(relative(dirname(main.path), path));
  const entry = (path: string, links: string, body: string): string =>
    `${nameOf(path)}: [{${links}}, function (exports, require, module, __filename, __dirname) {\n${body.trim()}\n}],\n`;
  // The kit gets a path that no file of the program has.
  const kit = join(dirname(main.path), "node_modules", KIT);
  const usesKit = ({ scan }: Module): boolean => scan.imports.some(({ specifier }) => specifier === KIT);
  const handOver = `\n;module.solution = typeof ${functionName} === "function" ? ${functionName} : module.exports.${functionName};`;
  const entries = await Promise.all(
    modules.map(async (module) => {
      const links = [...module.targets].flatMap(([specifier, target]) => {
        const path = target.require ?? target.import;
        return path && paths.includes(path) ? `${JSON.stringify(specifier)}: ${nameOf(path)}` : [];
      });
      if (usesKit(module)) links.push(`"${KIT}": ${nameOf(kit)}`);
      const body = await bodyOf(services, graph, module);
      return entry(module.path, links.join(", "), module === main && functionName ? body + handOver : body);
    }),
  );
  for (const path of jsonFiles)
    entries.push(
      entry(path, "", `module.exports = JSON.parse(${JSON.stringify(String(data.get(path)).trim())});`),
    );
  if (modules.some(usesKit)) entries.push(entry(kit, "", kitCode()));
  const call = `${LOADER}(${nameOf(main.path)}, {\n\n${entries.join("\n")}\n})`;
  return functionName ? `var ${functionName} = ${call}.solution;\n` : `${call};\n`;
}
