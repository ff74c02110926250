// This puts TypeScript or JavaScript in one file, in the most readable way that keeps what the program does.
import { isBuiltin } from "node:module";
import { basename, dirname, extname, join } from "node:path";
import { transform } from "esbuild";
import MagicString from "magic-string";
import { KIT } from "../../../core/kit-name.ts";
import { PastSourceLimit } from "../../../core/source-limits.ts";
import {
  refusal,
  refuseData,
  type BundleRequest,
  type OneFile,
} from "../../../program/abilities/one-file.ts";
import { readGuardFor } from "../../../program/confinement.ts";
import type { BuildServices } from "../../../program/program.ts";
import { pathPrefixes } from "../../../store/paths.ts";
import { bundle } from "../build/bundle.ts";
import { exportsAsCommonJs, preludeOf } from "../build/format.ts";
import { ModuleGraphReader, type ModuleGraph, type Module } from "../build/module-graph.ts";
import { parseSource } from "../build/parse.ts";
import { filesOf } from "../build/resolve.ts";
import { ESBUILD_OPTIONS, formatByName, isTypeScript } from "../build/translate.ts";
import { flatten, type FlatScript } from "./flatten.ts";
import { Unlinkable, type Binding } from "./link.ts";
import { kitCode, wrap } from "./wrap.ts";

const BY_ESBUILD =
  "It mixes CommonJS with a top-level await or import.meta, so esbuild has joined its files. That turns a top-level const or let into var.";
/** Esbuild keeps only the comments that start with a !. */
const KEPT = "!kept-by-the-judge";

async function withoutTypes(services: BuildServices, text: string, isStrict: boolean): Promise<string> {
  const marked = new MagicString(text);
  const { comments } = await parseSource(services, "main.ts", text).catch((error: unknown) => {
    // A source that is too large to parse only loses its comments.
    if (error instanceof PastSourceLimit) return { comments: [] };
    throw error;
  });
  for (const { start } of comments) if (text[start] === "/") marked.appendLeft(start + 2, KEPT);
  const { code } = await transform(marked.toString(), {
    ...ESBUILD_OPTIONS,
    loader: "ts",
    legalComments: "inline",
    define: isStrict ? { this: "undefined" } : {},
  });
  return code.replaceAll(`//${KEPT}`, "//").replaceAll(`/*${KEPT}`, "/*");
}

function runsAsModule({ data }: ModuleGraph, module: Module): boolean {
  const { path, isModule, isTranslated } = module;
  const manifest = pathPrefixes(dirname(path))
    .map((folder) => data.get(join(folder, "package.json")))
    .findLast(Boolean);
  const isTyped = !isTranslated && !formatByName(path) && /"type"\s*:\s*"module"/.test(String(manifest));
  return (isModule || isTyped || formatByName(path) === "module") && !exportsAsCommonJs(module);
}

/** Many public judges have a Node that does not know the prefix. */
function withoutPrefix(specifier: string): string {
  return specifier.startsWith("node:") && isBuiltin(specifier.slice(5)) ? specifier.slice(5) : specifier;
}

/** The kit needs only Node's own modules, so its code stands where it was imported. */
function kitBindings(bindings: readonly Binding[]): string[] {
  const code = `((module, require) => {\n${kitCode()}\nreturn module.exports;\n})({}, process.getBuiltinModule)`;
  return [
    `const __judgeKit = ${code};`,
    ...bindings.map(
      ({ name, called }) => `const ${called} = __judgeKit${/^(\*|default)$/.test(name) ? "" : `.${name}`};`,
    ),
  ];
}

function importsOf(specifier: string, bindings: readonly Binding[], asModule: boolean): string[] {
  const from = JSON.stringify(withoutPrefix(specifier));
  const isWhole = ({ name }: Binding): boolean => name === "*" || name === "default";
  const named = bindings
    .filter((binding) => !isWhole(binding))
    .map(({ name, called }) => (name === called ? name : `${name}${asModule ? " as" : ":"} ${called}`));
  const clauses = [
    ...bindings
      .filter(isWhole)
      .map(({ name, called }) => (asModule && name === "*" ? `* as ${called}` : called)),
    ...(named.length > 0 ? [`{ ${named.join(", ")} }`] : []),
  ];
  if (specifier === KIT) return kitBindings(bindings);
  if (clauses.length === 0) return isBuiltin(specifier) ? [] : [`import ${from};`];
  return clauses.map((clause) =>
    asModule ? `import ${clause} from ${from};` : `const ${clause} = require(${from});`,
  );
}

/** Public judges run CommonJS, so the file is that unless the program could tell. */
function mustStayModule({ body, outside, usesThis }: FlatScript, modules: readonly Module[]): boolean {
  const asWritten = modules.filter(({ path, isTranslated }) => !isTranslated || /\.mts$/i.test(path));
  const isMissing = ([specifier, bindings]: [string, readonly Binding[]]): boolean =>
    !isBuiltin(specifier) ||
    bindings.some(
      ({ name }) =>
        !["*", "default"].includes(name) && !(name in Object(process.getBuiltinModule(specifier))),
    );
  return (
    modules.some(({ scan }) => scan.awaits || (scan.usesMeta && body.includes("import.meta"))) ||
    asWritten.some(({ scan }) => scan.commonJsNames.length > 0) ||
    (asWritten.length > 0 && (usesThis || [...outside].some(isMissing)))
  );
}

async function asOneScope(
  services: BuildServices,
  flat: FlatScript,
  modules: readonly Module[],
  ending: string | undefined,
): Promise<OneFile> {
  const keepsTypes = isTypeScript(ending ?? "");
  const isModule = ending === ".mjs" || mustStayModule(flat, modules);
  const imports = [...flat.outside].flatMap(([name, bindings]) =>
    importsOf(name, bindings, isModule || keepsTypes),
  );
  const preludes =
    isModule && !keepsTypes
      ? modules.map((module) => (module.isTranslated ? preludeOf(module, false) : ""))
      : [];
  const isScript = !isModule && !(keepsTypes && imports.length > 0);
  const head = [...(isScript ? ['"use strict";'] : []), ...imports, ...new Set(preludes.filter(Boolean))];
  const text = [head.join("\n"), flat.body].filter(Boolean).join("\n\n");
  const code =
    keepsTypes || !modules.some(({ path }) => isTypeScript(path))
      ? text
      : await withoutTypes(services, text, true);
  // Whatever the file is called, Node then takes it for an ES module.
  const mark = isModule && !/^(import|export) /m.test(code) ? "export {};\n" : "";
  return { bytes: Buffer.from(code + mark), ending: keepsTypes ? ".ts" : isModule ? ".mjs" : ".js" };
}

/** Lists the modules and JSON files that the program may load. It throws where the program needs any other file. */
function partsOf(
  { main, modules, data }: ModuleGraph,
  show: (path: string) => string,
): { used: Module[]; json: string[] } {
  const all = [...modules.values()];
  const imported = all.filter(({ need }) => need !== "nearby");
  const computes = imported.some(({ scan }) => scan.computesImports);
  const used = computes ? all : imported;
  const targets = used.flatMap((module) => [...module.targets.values()].flatMap(filesOf));
  const native = [...data.keys()].find((path) => extname(path) === ".node");
  if (native) {
    const name = /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(native)?.[1];
    throw refusal(
      name ? `The package ${name}` : show(native),
      `it is native code, ${basename(native)}.\nUse one that is all JavaScript.`,
    );
  }
  const isLoadable = (path: string): boolean =>
    extname(path) === ".json" && (targets.includes(path) || (computes && basename(path) !== "package.json"));
  const json = [...data.keys()].filter(isLoadable);
  const unused = all.filter((module) => !used.includes(module)).map(({ path }) => path);
  const rest = [...data.keys(), ...unused].filter(
    (path) => !json.includes(path) && path !== main.path && basename(path) !== "package.json",
  );
  const names = used.flatMap(({ scan }) => [
    ...(scan.strings ?? []),
    ...scan.imports.map(({ specifier }) => specifier),
  ]);
  refuseData(rest, names, show);
  return { used, json };
}

/** `ending` is that of the file that is asked for, if one is. */
export async function oneFileOfNode(
  services: BuildServices,
  { request, entry: { main: start }, ending }: BundleRequest,
): Promise<OneFile> {
  const { path, signature, role = "solution" } = request;
  const { workspace, sandboxed, languages } = services;
  const show = (file: string): string => workspace.show(file);
  const guard = sandboxed ? readGuardFor(path, workspace.root, languages) : undefined;
  const graph = await new ModuleGraphReader(services, {
    path,
    main: start,
    translatesAll: role !== "solution" || isTypeScript(start),
    guard,
    hasDriver: signature !== undefined,
  }).read();
  const { main } = graph;
  const { used, json } = partsOf(graph, show);
  const keepsTypes = isTypeScript(ending ?? "");
  const functionName = signature?.name;
  const usesKit = used.some(({ scan }) => scan.imports.some(({ specifier }) => specifier === KIT));
  const isAlone = used.length + json.length === 1 && !usesKit;

  if (isAlone && !runsAsModule(graph, main) && !main.isModule) {
    const text =
      isTypeScript(main.path) && !keepsTypes ? await withoutTypes(services, main.text, false) : main.text;
    return { bytes: Buffer.from(text), ending: keepsTypes ? ".ts" : ".js" };
  }
  const isStatic = ({ scan, targets }: Module): boolean =>
    (isAlone || !scan.computesImports) &&
    scan.imports.every(({ kind, specifier }) => kind === "static" || !targets.has(specifier));
  const needsModule = used.some(({ scan }) => scan.awaits || scan.usesMeta);
  let obstacle = "it loads files as CommonJS does, or while it runs";
  try {
    if ((!usesKit || needsModule) && used.every((module) => runsAsModule(graph, module) && isStatic(module)))
      return await asOneScope(
        services,
        await flatten(services, graph, { keepsTypes, functionName, guard }),
        used,
        ending,
      );
  } catch (error) {
    if (!(error instanceof Unlinkable)) throw error;
    obstacle = error.message;
  }
  if (keepsTypes)
    throw refusal(
      `As TypeScript, ${show(path)}`,
      `${obstacle}.\nAsk for JavaScript, with an --out that ends in .js.`,
    );
  if (!needsModule)
    return { bytes: Buffer.from(await wrap(services, graph, used, json, functionName)), ending: ".js" };
  const joined = await bundle(services, graph, false);
  const isModule = joined.main.endsWith(".mjs");
  return {
    bytes: Buffer.from(joined.files[joined.main]),
    ending: isModule ? ".mjs" : ".js",
    warnings: isModule ? [BY_ESBUILD] : [],
  };
}
