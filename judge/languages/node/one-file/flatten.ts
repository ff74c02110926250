// This joins ES modules into one text, each after those that it imports. They keep their order, comments, types and
// `const`s.
import { extname } from "node:path";
import MagicString from "magic-string";
import type { Node } from "oxc-parser";
import { addNew, groupBy } from "../../../core/collections.ts";
import type { BuildServices } from "../../../program/program.ts";
import type { ModuleGraph } from "../build/module-graph.ts";
import { neededForTypes, esModulesOf, type FlattenOptions } from "./es-modules.ts";
import { Links, Unlinkable, type Binding, type EsModule } from "./link.ts";
import { isLinking, UNNAMED } from "./module-facts.ts";

export interface FlatScript {
  readonly body: string;
  /** It takes these bindings from modules that stay outside. One that is only loaded has none. */
  readonly outside: ReadonlyMap<string, readonly Binding[]>;
  readonly usesThis: boolean;
}

function stripExport(edits: MagicString, node: Node, esModule: EsModule, unnamed: string | undefined): void {
  if (
    (node.type !== "ExportNamedDeclaration" && node.type !== "ExportDefaultDeclaration") ||
    !node.declaration
  )
    return;
  const { start, type } = node.declaration;
  if (node.type === "ExportNamedDeclaration" || esModule.exports.get("default") !== UNNAMED)
    return void edits.remove(node.start, start);
  const keyword =
    /Declaration$|^TSDeclareFunction$/.test(type) &&
    /^(abstract\s+)?class|^(async\s+)?function(\s*\*)?/.exec(esModule.text.slice(start));
  if (keyword) edits.remove(node.start, start).appendLeft(start + keyword[0].length, ` ${unnamed}`);
  else edits.overwrite(node.start, start, `const ${unnamed} = `);
}

function textOf(
  esModule: EsModule,
  links: Links,
  isKept: (node: Node, esModule: EsModule) => boolean,
): string {
  const { text, statements, mentions, imports } = esModule;
  const scope = links.scopes.get(esModule) ?? new Map<string, Binding>();
  const edits = new MagicString(text);
  for (const { name, start, isShorthand, member } of mentions) {
    const { owner, called = name, ...binding } = scope.get(name) ?? {};
    const type =
      member &&
      "name" in binding &&
      binding.name === "*" &&
      typeof owner === "object" &&
      links.exported(owner, member.name);
    if (type) edits.overwrite(start, member.end, type.called ?? member.name);
    else if (called !== name)
      edits.overwrite(start, start + name.length, isShorthand ? `${name}: ${called}` : called);
    const from = owner === undefined && esModule.targets.get(imports.get(name)?.specifier ?? "");
    if (from && typeof from === "object" && extname(from.path) === ".json")
      throw new Unlinkable("it imports a key of a JSON file");
  }
  let followsGap = true;
  for (const node of statements) {
    const isAlias =
      node.type === "ExportDefaultDeclaration" &&
      node.declaration.type === "Identifier" &&
      !scope.has(UNNAMED);
    const isDropped = isLinking(node) || isAlias || !isKept(node, esModule);
    if (isDropped) edits.remove(node.start, node.end + Number(text[node.end] === "\n"));
    else stripExport(edits, node, esModule, scope.get(UNNAMED)?.called);
    // With no semicolon before it, it would go on with whatever now comes there.
    if (!isDropped && followsGap && /[([`+/<-]/.test(text[node.start])) edits.prependLeft(node.start, ";");
    followsGap = isDropped;
  }
  return edits.toString().replace(/^#!.*/, "").trim();
}

function namespaceOf(called: string | undefined, esModule: EsModule, links: Links): string {
  const getters = links
    .membersOf(esModule)
    .filter(([, { owner, name }]) => typeof owner === "string" || owner.declared.get(name) !== "type")
    .map(
      ([name, member]) =>
        `  get ${/^[\w$]+$/.test(name) ? name : JSON.stringify(name)}() { return ${member.called}; },\n`,
    );
  return `const ${called} = {\n  __proto__: null,\n${getters.join("")}};`;
}

/** Throws an `Unlinkable` where the modules cannot share a scope. */
export async function flatten(
  services: BuildServices,
  graph: ModuleGraph,
  options: FlattenOptions,
): Promise<FlatScript> {
  const esModules = await esModulesOf(services, graph, options);
  const running = esModules.filter(({ isRun }) => isRun);
  const links = new Links(
    [...running.toReversed(), ...esModules.slice(running.length)],
    options.functionName,
  );
  const namespaces = links.all.flatMap(({ owner, name, called }) =>
    name === "*" && typeof owner === "object" && owner.isRun ? namespaceOf(called, owner, links) : [],
  );
  const needed = neededForTypes(esModules, links);
  const ambient = new Set<string>();
  const isKept = (node: Node, { isRun, text }: EsModule): boolean =>
    "declare" in node && node.declare
      ? addNew(ambient, text.slice(node.start, node.end))
      : isRun || needed.has(node);
  const shown = esModules.filter(
    ({ isRun, statements }) => isRun || statements.some((node) => needed.has(node)),
  );
  const texts = shown.map((esModule) => {
    const text = textOf(esModule, links, isKept);
    return shown.length > 1
      ? `// ${services.workspace.show(esModule.path).replace(/\s/g, " ")}\n${text}`
      : text;
  });
  const taken = groupBy(links.all, ({ owner }) => owner);
  const outside = shown.flatMap(({ targets }) =>
    [...targets.values()].filter((target) => typeof target === "string"),
  );
  return {
    body: `${[...namespaces, ...texts].join("\n\n")}\n`,
    outside: new Map(outside.map((name) => [name, taken.get(name) ?? []])),
    usesThis: esModules.some(({ usesThis }) => usesThis),
  };
}
