// A program as files that build and run without the judge.
import { readFileSync } from "node:fs";
import { basename, extname, join, relative } from "node:path";
import { JudgeFailure } from "../../core/errors.ts";
import type { Protocol } from "../../problem/problem.ts";
import { entryAt, javaClasses } from "../../program/entry.ts";
import type { Language } from "../../program/languages.ts";
import { readText } from "../../store/files.ts";
import { hashChunks } from "../../store/hash.ts";
import { commonFolder } from "../../store/paths.ts";
import type { FileBody } from "../draft.ts";
import { SCRIPT_MARK } from "./format.ts";
import type { Writing } from "./writing.ts";

export interface ProgramFiles {
  readonly language: Pick<Language, "id" | "extensions">;
  readonly main: string;
  readonly files: ReadonlyMap<string, FileBody>;
}

export function nodeProgram(main: string, code: string): ProgramFiles {
  return {
    language: { id: "javascript", extensions: [] },
    main,
    files: new Map([[main, Buffer.from(code)]]),
  };
}

/** TypeScript and JavaScript become one file of JavaScript; other programs are their sources and what these import. */
export async function programFiles({ services }: Writing, path: string): Promise<ProgramFiles> {
  const entry = entryAt(path, services.languages);
  const build = await services.build({ path });
  // Without its compiler a program can still be handed on.
  if (!entry || ("failure" in build && build.failure.verdict === "CE")) {
    const message = "failure" in build ? build.failure.message : "";
    throw new JudgeFailure(`It cannot be built.\n${message}`, { file: services.workspace.show(path) });
  }
  const { language } = entry;
  if (language.bundled && "program" in build) {
    const { folder, main, sources } = build.program;
    if (sources.length === 1 && /\.[cm]?js$/.test(entry.main)) return nodeProgram(main, readText(entry.main));
    const code = readFileSync(join(folder, main), "utf8");
    // Bundling this again would declare the name a second time.
    return nodeProgram(
      main,
      code.replaceAll("__judgeCreateRequire", `createRequire${hashChunks([code]).slice(0, 8)}`),
    );
  }
  const sources = "program" in build ? build.program.sources : entry.files;
  const top = commonFolder(sources);
  const isModule = language.id === "python" && sources.length > 1 && !sources.includes(join(top, "run"));
  const nameOf = (file: string): string => {
    if (file === entry.main && isModule) return "__main__.py";
    const publicName =
      file === entry.main && language.id === "java" && javaClasses(readText(file)).publicName;
    return relative(top, publicName ? join(file, "..", `${publicName}.java`) : file);
  };
  return { language, main: nameOf(entry.main), files: new Map(sources.map((file) => [nameOf(file), file])) };
}

interface Recipe {
  readonly build?: string;
  readonly run: string;
}

const quoted = (name: string): string => `"${name.replace(/["$`\\]/g, "\\$&")}"`;

function recipeFor({ language, main, files }: ProgramFiles): Recipe | undefined {
  const sources = [...files.keys()]
    .filter((file) => language.extensions.includes(extname(file)))
    .map(quoted)
    .join(" ");
  const className = (): string =>
    javaClasses(readText(String(files.get(main)))).main ?? basename(main, ".java");
  const recipes: Record<string, () => Recipe> = {
    javascript: () => ({ run: `node "$here"/${quoted(main)}` }),
    python: () => ({ run: `python3 "$here"/${quoted(main)}` }),
    c: () => ({ build: `cc -O2 -o main ${sources} -lm`, run: '"$here"/main' }),
    cpp: () => ({ build: `c++ -O2 -std=gnu++20 -o main ${sources}`, run: '"$here"/main' }),
    rust: () => ({ build: `rustc -O --edition 2021 -o main ${quoted(main)}`, run: '"$here"/main' }),
    java: () => ({
      build: `javac -encoding UTF-8 -d . ${sources}`,
      run: `java -cp "$here" ${quoted(className())}`,
    }),
  };
  return recipes[language.id]?.();
}

export type ToolRole = "validator" | "checker" | "interactor";

const TESTLIB_OPENING = "input=$1 answer=$2 feedback=$3\nshift 3";
const TESTLIB_RULING =
  '2>"$feedback/judgemessage.txt"\ncase $? in 0 | 7) exit 42 ;; 1 | 2 | 4 | 8) exit 43 ;; *) exit 1 ;; esac';

/** Calls a testlib program as it expects, and turns its exit status into the format's. */
function testlibAdapter(run: string, role: ToolRole): string {
  if (role === "validator") return `${run} "$@" && exit 42\nexit 43`;
  const saving = role === "checker" ? 'cat >"$feedback/output"\n' : "";
  return `${TESTLIB_OPENING}\n${saving}${run} "$input" "$feedback/output" "$answer" "$@" ${TESTLIB_RULING}`;
}

/** Puts a validator in a folder. The format builds C, C++ and Python by itself; the others get scripts. */
export function putTool(
  writing: Writing,
  folder: string,
  program: ProgramFiles,
  role: ToolRole,
  protocol: Protocol,
): void {
  const { language, files } = program;
  const put = (name: string, body: FileBody): unknown => writing.files.set(`${folder}/${name}`, body);
  for (const [name, body] of files) put(name, body);
  if (language.id === "python" && files.size > 1 && !files.has("__init__.py"))
    put("__init__.py", Buffer.of());
  if (protocol === "icpc" && ["c", "cpp", "python"].includes(language.id)) return;
  const recipe = recipeFor(program);
  if (!recipe)
    return writing.remark(
      folder,
      `it needs build and run scripts that speak the format's protocol, and has none`,
    );
  const script = protocol === "icpc" ? `exec ${recipe.run} "$@"` : testlibAdapter(recipe.run, role);
  // The format allows run alone, but problemtools looks for it only where there is a build.
  put("build", Buffer.from(`#!/bin/sh\n${recipe.build ?? "# There is nothing to build."}\n`));
  put("run", Buffer.from(`#!/bin/sh\n${SCRIPT_MARK} ${protocol}\nhere=$(dirname "$0")\n${script}\n`));
}
