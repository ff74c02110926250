// This decides which sources of a project in C or C++ are linked, and finds its headers.
import { dirname, extname, join, relative } from "node:path";
import { groupBy, least, memoised } from "../../core/collections.ts";
import { withoutComments } from "../../program/comments.ts";
import { sideFileSigns, buildTextOf, namedInBuild } from "../../program/projects/conventions.ts";
import {
  isFurtherAside,
  nearest,
  othersOf,
  reached,
  type Plan,
  type Planner,
  type Project,
} from "../../program/projects/project.ts";
import { stemOf } from "../../store/paths.ts";

const INCLUDE = /^[ \t]*#[ \t]*include\s*(["<])([^">\n]+)/gm;
const DIRECTIVE_OR_TEXT = /^[ \t]*#(?:.*\\\n)*.*|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n]){1,16}'/gm;
const OPEN_SCOPE = /\b(namespace\b[\w\s:]*|extern\s*)$/;
/** A member goes by the name of its class. */
const FUNCTION = /(?:(\w+)\s*::\s*)?(?:~?(\w+)|operator\s*[^\w\s(]+)\s*\(/;
const HEADER_FOLDER = /(^|\/)(inc|includes?|headers?)\/$/i;
const SETTING = /(?<![\w-])-(?:D[A-Za-z_]\w*(?:=\w+)?|std=(?:c|gnu)(?:\+\+)?\w+)(?![\w=])/g;
const NOT_LINKED = /\b(static|typedef|using|template|inline)\b/;

interface LinkerSymbols {
  /** The source gives these names to the linker. */
  readonly defines: ReadonlySet<string>;
  /** It calls or declares these names, and may ask the linker for them. */
  readonly mentions: readonly string[];
}

/** Reads the outermost declarations. It can be wrong, so it only ever chooses what the compiler is given. */
function symbolsOf(text: string): LinkerSymbols {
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
  /** Headers were found in these folders, where the compiler would not look by itself. */
  readonly folders = new Set<string>();
  readonly symbolsAt = memoised((path: string) => symbolsOf(this.#project.texts.get(path) ?? ""));
  /** These sources may be linked to the main one. */
  readonly helpers: readonly string[];
  readonly #project: Project;
  readonly #isNamed: (path: string) => boolean;

  constructor(project: Project) {
    this.#project = project;
    this.#isNamed = namedInBuild(project.texts, [project.language]);
    const all = othersOf(project, [...project.language.extensions, ".c"]).filter(
      (path) => !this.#isProgram(path),
    );
    const definedBy = (path: string): string[] =>
      [...this.symbolsAt(path).defines].filter((name) => name !== "main");
    const settled = new Set(
      all.filter((path) => this.#isNamed(path) && !isFurtherAside(path, project)).flatMap(definedBy),
    );
    // Where two sources define the same name, the build file says which counts.
    this.helpers = all.filter(
      (path) => this.#isNamed(path) || !definedBy(path).some((name) => settled.has(name)),
    );
  }

  #find(from: string, mark: string, name: string): string[] {
    const { main, texts } = this.#project;
    const plain = [...(mark === '"' ? [from] : []), main].map((file) => join(dirname(file), name));
    const found = plain.find((path) => texts.has(path));
    if (found) return [found];
    const folderOf = (path: string): string => path.slice(0, -name.length) || ".";
    const elsewhere = [...texts.keys()].filter((path) => `/${path}`.endsWith(`/${name}`));
    const rankOf = (path: string): number =>
      4 * sideFileSigns(path, [this.#project.language]) -
      2 * Number(this.#isNamed(folderOf(path))) -
      Number(HEADER_FOLDER.test(folderOf(path)));
    const chosen = nearest(least(elsewhere, rankOf), from, this.#project.language).slice(0, 1);
    for (const path of chosen) this.folders.add(folderOf(path));
    return chosen;
  }

  /** Lists the file, and all that it includes. */
  readonly partsOf = memoised((source: string) =>
    reached(source, (file) =>
      [...(this.#project.texts.get(file) ?? "").matchAll(INCLUDE)].flatMap(([, mark, name]) =>
        this.#find(file, mark, name),
      ),
    ),
  );

  /** A main that only some builds have, as for a self-test, does not make it a program. */
  #isProgram(path: string): boolean {
    const text = this.#project.texts.get(path) ?? "";
    return this.symbolsAt(path).defines.has("main") && !/#\s*if[^#]*\bmain\s*\(/.test(text);
  }

  /** With `byNames`, a source is taken for what it defines, and not only for its header. */
  units(byNames: boolean): string[] {
    const { helpers } = this;
    const definersByName = groupBy(
      helpers.flatMap((path) => [...this.symbolsAt(path).defines].map((name) => ({ name, path }))),
      ({ name }) => name,
    );
    const all = reached(this.#project.main, (file, found) => {
      const parts = this.partsOf(file);
      const own = parts.slice(1).flatMap((header) =>
        nearest(
          helpers.filter((path) => stemOf(path) === stemOf(header)),
          header,
          this.#project.language,
        ),
      );
      const taken = [...found, ...own].flatMap(this.partsOf);
      const definers = (byNames ? parts.flatMap((part) => this.symbolsAt(part).mentions) : [])
        .filter(
          (name) => definersByName.has(name) && !taken.some((part) => this.symbolsAt(part).defines.has(name)),
        )
        .flatMap((name) =>
          nearest(
            definersByName.get(name)!.map(({ path }) => path),
            file,
            this.#project.language,
          ),
        );
      return [...own, ...definers];
    });
    const included = all.flatMap((file) => this.partsOf(file).slice(1));
    return all.slice(1).filter((file) => !included.includes(file));
  }
}

/** With -I, a project's own time.h would take the place of the system's, even in the standard headers. */
function searchFlags(folder: string): string[] {
  return ["-iquote", folder, "-idirafter", folder];
}

function plans(project: Project): Plan[] {
  const { main, language, texts } = project;
  const linker = new Linker(project);
  const needed = linker.units(true);
  const included = [main, ...needed].flatMap(linker.partsOf);
  const isOwn = (path: string): boolean => language.extensions.includes(extname(path));
  // A source may matter though nothing names it, as when it only has a constructor.
  const spare = linker.helpers.filter(
    (path) => isOwn(path) && !included.includes(path) && !isFurtherAside(path, project),
  );
  const place = (path: string): string => `{folder}/${relative(dirname(main), path)}`;
  const planFor = (units: readonly string[], more: readonly string[] = []): Plan => {
    // Following a unit's includes is what finds the folders of its headers.
    units.forEach(linker.partsOf);
    const flags = [...linker.folders].flatMap((folder) => searchFlags(place(folder)));
    const build = language.build?.flatMap((word) =>
      word === "{sources}"
        ? [...flags, word, ...more]
        : word === "-I{folder}"
          ? searchFlags("{folder}")
          : word,
    );
    return { units, build };
  };
  const inC = needed.filter((path) => !isOwn(path));
  // Older compilers let a header define a variable.
  const settings = ["-fcommon", ...new Set(buildTextOf(texts, [language]).match(SETTING))];
  return [
    planFor([...needed, ...spare]),
    { ...planFor(needed), isLikeliest: true },
    // A compiler for C++ takes C for C++, unless it is told.
    planFor(
      needed.filter(isOwn),
      inC.flatMap((path) => ["-xc", place(path)]),
    ),
    planFor(linker.units(false)),
    ...(needed.length > 0 || settings.length > 1 ? [planFor(needed, settings)] : []),
  ];
}

export const cPlanner: Planner = {
  uses(project) {
    const linker = new Linker(project);
    return [project.main, ...linker.units(true)].flatMap(linker.partsOf).slice(1);
  },
  plans,
};
