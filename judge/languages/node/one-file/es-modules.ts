// This reads the ES modules of a program, and finds what is needed of those that only give types.
import { extname } from "node:path";
import type { Node } from "oxc-parser";
import { PastSourceLimit } from "../../../core/source-limits.ts";
import type { ReadGuard } from "../../../program/confinement.ts";
import type { BuildServices } from "../../../program/program.ts";
import { readText } from "../../../store/files.ts";
import { settleIsMain } from "../build/bundle.ts";
import type { ModuleGraph } from "../build/module-graph.ts";
import { parseSource } from "../build/parse.ts";
import { isLocal, resolveImport } from "../build/resolve.ts";
import { isTypeScript } from "../build/translate.ts";
import { Unlinkable, type Binding, type Links, type EsModule } from "./link.ts";
import { factsOf, namesDeclaredBy } from "./module-facts.ts";

export interface FlattenOptions {
  readonly keepsTypes: boolean;
  /** Only a function problem has this. */
  readonly functionName: string | undefined;
  readonly guard: ReadGuard | undefined;
}

/** In an object literal, a key called __proto__ would set the prototype, so such JSON stays a string. */
function asModule(json: string): string {
  return `export default ${json.includes("__proto__") ? `JSON.parse(${JSON.stringify(json)})` : json};\n`;
}

/** Lists the modules that run, in their order, and then the others. */
export async function esModulesOf(
  services: BuildServices,
  { main, modules }: ModuleGraph,
  { keepsTypes, functionName, guard }: FlattenOptions,
): Promise<EsModule[]> {
  const known = new Map<string, EsModule>();
  const esModules: EsModule[] = [];
  const forTypes: [EsModule, specifier: string][] = [];

  async function load(path: string, isRun: boolean): Promise<EsModule> {
    const module = modules.get(path);
    const source = module?.text ?? readText(path);
    const isMain = path === main.path;
    const code = isMain && functionName ? source : settleIsMain(source, isMain);
    const text = extname(path) === ".json" ? asModule(source.trim()) : code;
    const name = isTypeScript(path) ? "module.ts" : "module.js";
    const { program } = await parseSource(services, name, text, true).catch((error: unknown) => {
      if (!(error instanceof PastSourceLimit)) throw error;
      throw new Unlinkable(`${services.workspace.show(path)} cannot be parsed, since ${error.message}`);
    });
    const facts = factsOf(text, program.body);
    const esModule: EsModule = { ...facts, path, text, isRun, targets: new Map() };
    known.set(path, esModule);
    // These are the imports that are left once the types are gone.
    for (const { specifier, kind } of isRun ? (module?.scan.imports ?? []) : []) {
      const target = module?.targets.get(specifier)?.import;
      if (kind === "static")
        esModule.targets.set(
          specifier,
          target ? (known.get(target) ?? (await load(target, true))) : specifier,
        );
    }
    for (const specifier of keepsTypes ? facts.specifiers : [])
      if (!esModule.targets.has(specifier)) forTypes.push([esModule, specifier]);
    if (facts.exportsAllOf.some((specifier) => typeof esModule.targets.get(specifier) === "string"))
      throw new Unlinkable("it hands on all of a module that stays outside");
    if (keepsTypes && /\bimport\(\s*["']\./.test(text)) throw new Unlinkable("it names a type by import()");
    esModules.push(esModule);
    return esModule;
  }

  await load(main.path, true);
  for (const [esModule, specifier] of forTypes) {
    const { import: file } = await resolveImport(esModule.path, specifier, true);
    if (!isLocal(specifier)) esModule.targets.set(specifier, specifier);
    else if (file && !guard?.(file))
      esModule.targets.set(specifier, known.get(file) ?? (await load(file, false)));
  }
  return esModules;
}

/** Finds the declarations that types need from modules which never run. None of them may have an effect. */
export function neededForTypes(esModules: readonly EsModule[], links: Links): Set<Node> {
  const needed = new Set<Node>();
  const wanted = new Set<Binding | undefined>();
  const want = (esModule: EsModule, from = 0, to = Infinity): void => {
    for (const { name, start } of esModule.mentions)
      if (start >= from && start < to) wanted.add(links.scopes.get(esModule)?.get(name));
  };
  for (const esModule of esModules) if (esModule.isRun) want(esModule);
  for (const binding of wanted) {
    if (typeof binding?.owner !== "object") continue;
    const { owner, name } = binding;
    if (name === "*") for (const [, member] of links.membersOf(owner)) wanted.add(member);
    for (const node of owner.isRun
      ? []
      : owner.statements.filter((each) => namesDeclaredBy(each).includes(name))) {
      const isVariable =
        /^(export\s+)?(const(?!\s+enum)|let|var|default(?!\s+(abstract|async|class|function|interface)))\b/;
      const text = owner.text.slice(node.start, node.end);
      if (isVariable.test(text) && /[\w)>]\(|\bawait\b/.test(text.split("=>")[0]))
        throw new Unlinkable(
          `a type needs ${name}, which would then be worked out though its file never runs`,
        );
      needed.add(node);
      want(owner, node.start, node.end);
    }
  }
  return needed;
}
