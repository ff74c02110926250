import { extname } from "node:path";
import { ICPC, TESTLIB } from "../../core/exit-statuses.ts";
import { shellWord } from "../../core/shell.ts";
import type { Role } from "../../grade/tools.ts";
import type { Protocol } from "../../problem/rules.ts";
import type { FileBody } from "../draft.ts";
import { SCRIPT_MARK } from "./format.ts";
import { inPackage, type ScriptWords } from "./languages.ts";
import type { ProgramFiles } from "./program-files.ts";
import type { Writing } from "./writing.ts";

type ToolRole = Exclude<Role, "generator">;

const IN_OWN_FOLDER = [
  'here=$(realpath "$here") input=$(realpath "$input") answer=$(realpath "$answer") feedback=$(realpath "$feedback")',
  `own=$(mktemp -d) && trap 'rm -r "$own"' EXIT && ln -s "$feedback" "$own/feedback" && cd "$own" || exit 1`,
];

/** Calls a testlib program as it expects, and turns its exit status into the format's. */
function testlibAdapter(run: string, role: ToolRole, passes: number): string {
  const accept = `exit ${ICPC.accepted}`;
  const reject = `exit ${ICPC.rejected}`;
  if (role === "validator") return `${run} "$@" && ${accept}\n${reject}`;
  return [
    "input=$1 answer=$2 feedback=$3",
    "shift 3",
    // It asks for another pass in the folder feedback/, below where it stands.
    ...(passes > 1 ? IN_OWN_FOLDER : []),
    ...(role === "checker" ? ['cat >"$feedback/output"'] : []),
    `${run} "$input" "$feedback/output" "$answer" "$@" 2>"$feedback/judgemessage.txt"`,
    `case $? in ${TESTLIB.accepted} | ${TESTLIB.points}) ${accept} ;; ${TESTLIB.rejected.join(" | ")}) ${reject} ;; *) exit 1 ;; esac`,
  ].join("\n");
}

function scriptWords({ language, main, className = "", files }: ProgramFiles): ScriptWords {
  const sources = [...files.keys()].filter((file) => language.extensions.includes(extname(file)));
  return {
    main: shellWord(main),
    sources: sources.map(shellWord).join(" "),
    className: shellWord(className),
  };
}

/** Puts one of the problem's programs in a folder of the package, with scripts unless the format needs none. */
export function putTool(
  writing: Writing,
  folder: string,
  program: ProgramFiles,
  role: ToolRole,
  protocol: Protocol = "icpc",
): void {
  const { files } = program;
  const { module, needsNoScripts, scripts } = inPackage(program.language);
  const put = (name: string, body: FileBody): unknown => writing.files.set(`${folder}/${name}`, body);
  for (const [name, body] of files) put(name, body);
  if (module && files.size > 1 && !files.has(module.marker)) put(module.marker, Buffer.of());
  if (protocol === "icpc" && needsNoScripts) return;
  if (!scripts)
    return writing.remark(
      folder,
      "it needs build and run scripts that speak the format's protocol, and has none",
    );
  // The format allows run alone, but problemtools looks for it only where there is a build.
  const { build = "# There is nothing to build.", run } = scripts(scriptWords(program));
  const call =
    protocol === "icpc" ? `exec ${run} "$@"` : testlibAdapter(run, role, writing.problem.checking.passes);
  put("build", Buffer.from(`#!/bin/sh\n${build}\n`));
  put("run", Buffer.from(`#!/bin/sh\n${SCRIPT_MARK} ${protocol}\nhere=$(dirname "$0")\n${call}\n`));
}
