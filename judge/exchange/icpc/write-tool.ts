import { readFileSync } from "node:fs";
import { dirname, extname } from "node:path";
import { shellWord } from "../../core/shell.ts";
import { toolRequest, type Role } from "../../grade/tools.ts";
import type { Included, Tool } from "../../problem/rules.ts";
import type { ScriptWords } from "../../program/abilities/packaging.ts";
import { OWN_SCRIPTS } from "../../program/tool-languages.ts";
import { isScoringSource } from "../../verdict/testlib.ts";
import type { FileBody } from "../draft.ts";
import { nameGiver } from "../name-giver.ts";
import { SCRIPT_MARK } from "./format.ts";
import { programFiles, type ProgramFiles } from "./program-files.ts";
import { testlibAdapter } from "./write-testlib-adapter.ts";
import type { Writing } from "./writing.ts";

type ToolRole = Exclude<Role, "generator">;
type ProtocolOptions = Pick<Tool, "protocol" | "quitp">;

const NOTHING_TO_BUILD = "# There is nothing to build.";
/** DOMjudge runs a program as another user than its owner. */
const PLACE = 'place() { mkdir -p "${2%/*}" && cp "$1" "$2" && chmod u+w,a+rx "$2" || exit 1; }';

function adapterOf(
  { problem }: Writing,
  run: string,
  { files }: ProgramFiles,
  role: ToolRole,
  { quitp }: ProtocolOptions,
): string {
  return testlibAdapter(run, {
    role,
    quitp,
    mayScore: [...files].some(([name, body]) =>
      isScoringSource(name, typeof body === "string" ? readFileSync(body) : body),
    ),
    isMultiPass: problem.checking.passes > 1,
  });
}

function scriptWords({ language, main, className = "", files }: ProgramFiles): ScriptWords {
  const sources = [...files.keys()].filter((file) => language.extensions.includes(extname(file)));
  return {
    main: shellWord(main),
    sources: sources.map(shellWord).join(" "),
    className: shellWord(className),
  };
}

function putScripts({ files }: Writing, folder: string, build: string, run: string): void {
  files.set(`${folder}/build`, Buffer.from(`#!/bin/sh\n${build}\n`));
  files.set(`${folder}/run`, Buffer.from(`#!/bin/sh\n${run}\n`));
}

/** Scripts for the programs below the folder. BAPCtools takes no folder inside a program, so `build` makes those. */
export function putScriptsOver(writing: Writing, folder: string, build: string, run: string): void {
  const { files } = writing;
  const inner = [...files].filter(([path]) => dirname(path).startsWith(`${folder}/`));
  const give = nameGiver();
  const placing = inner.map(([path, body]) => {
    const name = path.slice(folder.length + 1);
    const flat = give(name.replaceAll("/", "-"));
    files.delete(path);
    files.set(`${folder}/${flat}`, body);
    return `place ${shellWord(flat)} ${shellWord(name)}`;
  });
  putScripts(writing, folder, [PLACE, ...placing, build].join("\n"), run);
}

/** A program with scripts of its own. If it needs an adapter too, it goes one folder down. */
function putScripted(
  writing: Writing,
  folder: string,
  program: ProgramFiles,
  role: ToolRole,
  protocolOptions: ProtocolOptions,
): void {
  const own = protocolOptions.protocol === "icpc" ? folder : `${folder}/program`;
  writing.files.set(`${own}/build`, Buffer.from(`#!/bin/sh\n${NOTHING_TO_BUILD}\n`));
  for (const [name, body] of program.files) writing.files.set(`${own}/${name}`, body);
  if (own === folder) return;
  const call = adapterOf(writing, '"$here"/program/run', program, role, protocolOptions);
  putScriptsOver(writing, folder, "cd program && ./build", `here=$(dirname "$0")\n${call}`);
}

/** Puts a program in a folder of the package, with scripts unless the format needs none. One that `isCalled` by a script always has them. */
export function putProgram(
  writing: Writing,
  folder: string,
  program: ProgramFiles,
  role: ToolRole,
  { isCalled = false, ...protocolOptions }: ProtocolOptions & { readonly isCalled?: boolean } = {
    protocol: "icpc",
  },
): void {
  const { files } = program;
  const { protocol, quitp } = protocolOptions;
  if (program.language === OWN_SCRIPTS) return putScripted(writing, folder, program, role, protocolOptions);
  const { module, needsNoScripts, scripts } = program.language.packaging ?? {};
  const put = (name: string, body: FileBody): unknown => writing.files.set(`${folder}/${name}`, body);
  for (const [name, body] of files) put(name, body);
  if (module && files.size > 1 && !files.has(module.marker)) put(module.marker, Buffer.of());
  if (protocol === "icpc" && needsNoScripts && !isCalled) return;
  if (!scripts)
    return writing.remark(
      folder,
      "it needs build and run scripts that speak the format's protocol, and has none",
    );
  // The format allows run alone, but problemtools looks for it only where there is a build.
  const { build = NOTHING_TO_BUILD, run } = scripts(scriptWords(program));
  const call =
    protocol === "icpc" ? `exec ${run} "$@"` : adapterOf(writing, run, program, role, protocolOptions);
  putScripts(
    writing,
    folder,
    build,
    `${[SCRIPT_MARK, protocol, quitp ?? []].flat().join(" ")}\nhere=$(dirname "$0")\n${call}`,
  );
}

/** Does what `putProgram` does, and adds the files that it includes, but for those that its case gives it. */
export async function putTool(
  writing: Writing,
  folder: string,
  tool: Tool,
  role: ToolRole,
  { ofCase = {}, isCalled }: { readonly ofCase?: Included; readonly isCalled?: boolean } = {},
): Promise<void> {
  const program = await programFiles(writing, toolRequest(tool));
  const own = Object.entries(tool.include ?? {}).filter(
    ([name, path]) => ofCase[name] !== path && !program.files.has(name),
  );
  for (const [name, path] of own) writing.files.set(`${folder}/${name}`, path);
  if (tool.include && role !== "validator")
    writing.remark(folder, "its files lie beside it, but the format does not put them in its working folder");
  putProgram(writing, folder, program, role, { protocol: tool.protocol, quitp: tool.quitp, isCalled });
}
