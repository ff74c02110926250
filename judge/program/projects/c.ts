// Which sources of a project in C or C++ are linked, and where its headers are.
import { dirname, extname, join, relative } from "node:path";
import { groupBy, memoised } from "../../core/collections.ts";
import { stemOf } from "../../store/paths.ts";
import { withoutComments } from "../comments.ts";
import {
  asideness,
  isNamedInBuild,
  least,
  nearest,
  othersOf,
  reached,
  type Plan,
  type Planner,
  type Project,
} from "./project.ts";

const INCLUDE = /^[ \t]*#[ \t]*include\s*(["<])([^">\n]+)/gm;
const DIRECTIVE_OR_TEXT = /^[ \t]*#(?:.*\\\n)*.*|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n]){1,16}'/gm;
const OPEN_SCOPE = /\b(namespace\b[\w\s:]*|extern\s*)$/;
/** A member goes by the name of its class. */
const FUNCTION = /(?:(\w+)\s*::\s*)?(?:~?(\w+)|operator\s*[^\w\s(]+)\s*\(/;
const NOT_LINKED = /\b(static|typedef|using|template|inline)\b/;

interface Unit {
  /** The names that it gives to the linker. */
  readonly defines: ReadonlySet<string>;
  /** The names that it calls or declares, and may ask of the linker. */
  readonly mentions: readonly string[];
}

/** Reads the outermost declarations. It can be wrong, so it only ever chooses what the compiler is given. */
function unitOf(text: string): Unit {
  const code = withoutComments(text).replace(DIRECTIVE_OR_TEXT, " ");
  const defines = new Set<string>();
  const declared: string[] = [];
  let depth = 0;
  for (const [, head, end] of code.matchAll(/([^{};]*)([{};]|$)/g)) {
    const isScope = depth === 0 && end === "{" && OPEN_SCOPE.test(head.slice(-200));
    if (depth === 0 && !isScope) {
      const [left] = head.slice(0, 1000).split(/(?<!operator\W*)=/);
      const [, owner, name] = FUNCTION.exec(left) ?? [];
      const variables = Array.from(left.matchAll(/(\w+)\s*(?:\[|,|$)/g), ([, each]) => each);
      if (/\bextern\b/.test(left) && end === ";") declared.push(...variables);
      else if (owner ?? name) {
        if (end === "{" && (owner || !NOT_LINKED.test(left))) defines.add(owner ?? name);
      } else if (!NOT_LINKED.test(left) && !/^\s*(struct|class|enum|union)\s+\w*\s*(:|$)/.test(left))
        for (const each of variables) defines.add(each);
    }
    if (!isScope) depth = Math.max(0, depth + Number(end === "{") - Number(end === "}"));
  }
  const called = Array.from(code.matchAll(/\b(\w+)\s*\(|\b(?:class|struct)\s+(\w+)/g), ([, a, b]) => a ?? b);
  return { defines, mentions: [...new Set([...declared, ...called])] };
}

class Linker {
  /** Where headers were found that the compiler would not find by itself. */
  readonly folders = new Set<string>();
  readonly unitAt = memoised((path: string) => unitOf(this.#project.texts.get(path) ?? ""));
  readonly sources: readonly string[];
  readonly #project: Project;

  constructor(project: Project) {
    this.#project = project;
    this.sources = othersOf(project, [...project.language.extensions, ".c"]);
  }

  #find(from: string, mark: string, name: string): string[] {
    const { main, texts } = this.#project;
    const plain = [...(mark === '"' ? [from] : []), main].map((file) => join(dirname(file), name));
    const found = plain.find((path) => texts.has(path));
    if (found) return [found];
    const elsewhere = [...texts.keys()].filter((path) => `/${path}`.endsWith(`/${name}`));
    const chosen = nearest(elsewhere, from).slice(0, 1);
    for (const path of chosen) this.folders.add(path.slice(0, -name.length) || ".");
    return chosen;
  }

  /** The file, and all that it includes. */
  readonly partsOf = memoised((source: string) =>
    reached(source, (file) =>
      [...(this.#project.texts.get(file) ?? "").matchAll(INCLUDE)].flatMap(([, mark, name]) =>
        this.#find(file, mark, name),
      ),
    ),
  );

  /** A main that only some builds have, as for a self-test, does not make it a program. */
  isProgram(path: string): boolean {
    const text = this.#project.texts.get(path) ?? "";
    return this.unitAt(path).defines.has("main") && !/#\s*if[^#]*\bmain\s*\(/.test(text);
  }

  /** With `byNames`, a source is taken for what it defines, and not only for its header. */
  units(byNames: boolean): string[] {
    const { main, texts } = this.#project;
    const helpers = this.sources.filter((path) => !this.isProgram(path));
    const offers = groupBy(
      helpers.flatMap((path) => [...this.unitAt(path).defines].map((name) => ({ name, path }))),
      ({ name }) => name,
    );
    const all = reached(main, (file, found) => {
      const parts = this.partsOf(file);
      const own = parts.slice(1).flatMap((header) =>
        nearest(
          helpers.filter((path) => stemOf(path) === stemOf(header)),
          header,
        ),
      );
      const taken = [...found, ...own].flatMap(this.partsOf);
      const definers = (byNames ? parts.flatMap((part) => this.unitAt(part).mentions) : [])
        .filter((name) => offers.has(name) && !taken.some((part) => this.unitAt(part).defines.has(name)))
        .map((name) => offers.get(name)!.map(({ path }) => path))
        .flatMap((paths) =>
          nearest(
            least(paths, (path) => Number(!isNamedInBuild(path, texts))),
            file,
          ),
        );
      return [...own, ...definers];
    });
    const included = all.flatMap((file) => this.partsOf(file).slice(1));
    return all.slice(1).filter((file) => !included.includes(file));
  }
}

function plans(project: Project): Plan[] {
  const { main, language } = project;
  const linker = new Linker(project);
  const needed = linker.units(true);
  const included = [main, ...needed].flatMap(linker.partsOf);
  // A source may matter though nothing names it, as when it only has a constructor.
  const spare = linker.sources.filter(
    (path) =>
      language.extensions.includes(extname(path)) &&
      !included.includes(path) &&
      !linker.isProgram(path) &&
      asideness(path) <= asideness(main),
  );
  const planFor = (units: readonly string[]): Plan => {
    units.forEach(linker.partsOf);
    // The system's own headers come before the project's, where a name is in angle brackets.
    const flags = [...linker.folders].flatMap((folder) =>
      ["-iquote", "-idirafter"].flatMap((flag) => [flag, `{folder}/${relative(dirname(main), folder)}`]),
    );
    return {
      units,
      build: language.build?.flatMap((word) => (word === "{sources}" ? [...flags, word] : word)),
    };
  };
  const likeliest = { ...planFor(needed), isLikeliest: true };
  return [planFor([...needed, ...spare]), likeliest, planFor(linker.units(false))];
}

export const cPlanner: Planner = {
  uses(project) {
    const linker = new Linker(project);
    return [project.main, ...linker.units(true)].flatMap(linker.partsOf).slice(1);
  },
  plans,
};
