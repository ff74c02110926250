// C# under the .NET SDK. Its compiler is called directly: `dotnet build` wants a network, a home and ten times as long.
import { basename, dirname, join } from "node:path";
import { sortNaturally } from "../../core/names.ts";
import { askProgram } from "../../exec/machine.ts";
import type { Locator } from "../../program/abilities/locating.ts";
import { isFile, isFolder, namesIn } from "../../store/files.ts";

/** This is the first with implicit usings. */
const OLDEST_SDK = 6;

/** These hold for the compiler and for the program. */
export const RUNTIME_SETTINGS = {
  // Then it needs no libicu, and a program may still name a culture.
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY: "0",
  // The first makes pipes in the working folder, and the second a file that is larger than a run may have.
  DOTNET_EnableDiagnostics: "0",
  DOTNET_EnableWriteXorExecute: "0",
  DOTNET_gcServer: "0",
  DOTNET_gcConcurrent: "0",
};

/** `dotnet --list-sdks` prints the newest last, and nothing where there is only a runtime. */
export const locateSdk: Locator = async (found) => {
  const listed = (await askProgram(found, ["--list-sdks"])) ?? "";
  const [, version = "", folder = "/"] = /^(\S+) \[(.+)\]$/.exec(listed.split("\n").at(-1) ?? "") ?? [];
  const root = dirname(folder);
  const isWhole = isFile(join(root, "dotnet")) && isFolder(join(root, "packs/Microsoft.NETCore.App.Ref"));
  if (!isWhole || Number.parseInt(version) < OLDEST_SDK) return undefined;
  const runtimes = join(root, "shared/Microsoft.NETCore.App");
  const versions = sortNaturally(namesIn(runtimes));
  const own = versions.findLast((each) => Number.parseInt(each) === Number.parseInt(version));
  // The usual collector counts pages that it has freed against the limit, so a list that grows fails at half of it.
  const collector = own && namesIn(join(runtimes, own)).find((name) => name.startsWith("libclrgc."));
  const isConda = basename(dirname(root)) === "lib" && isFolder(join(root, "../../conda-meta"));
  return {
    path: join(root, "dotnet"),
    // Conda's needs the C++ library that lies beside it.
    reads: [isConda ? dirname(root) : root],
    env: {
      ...RUNTIME_SETTINGS,
      JUDGE_SDK: join(folder, version),
      ...(collector && { DOTNET_GCName: collector }),
    },
    version: [version, ...versions].join(),
  };
};

export const CSC = ".judge-csc";

const IMPLICIT_USINGS = [
  "",
  ".Collections.Generic",
  ".IO",
  ".Linq",
  ".Net.Http",
  ".Threading",
  ".Threading.Tasks",
];

/**
 * The script takes a folder to write to, and then the compiler's words. It builds as `dotnet new console` would.
 * Where the implicit usings make a name ambiguous it builds without them, and reports the way with fewer errors.
 */
export const CSC_SCRIPT = String.raw`unset DOTNET_GCHeapHardLimit DOTNET_GCgen0size
[ "$1" != -define:ONLINE_JUDGE ] || { judged=$1; shift; }
out=$1; shift
compiler=$JUDGE_SDK/Roslyn/bincore
major=$(sed -n 's/.*"tfm": "net\([0-9]*\).*/\1/p' "$compiler/csc.runtimeconfig.json")
for pack in "$JUDGE_SDK"/../../packs/Microsoft.NETCore.App.Ref/"$major".*; do :; done
{
  printf '%s\n' -nologo -nostdlib -warn:0 -utf8output -optimize+ -unsafe -debug:embedded -deterministic
  echo "$judged -define:NET,NETCOREAPP,RELEASE,TRACE,NET$major""_0"
  for old in $(seq 5 "$major"); do echo "-define:NET$old""_0_OR_GREATER"; done
  printf -- '-r:"%s"\n' "$pack"/ref/*/*.dll
  # Loading the generators of source doubles the time of a build.
  [ -z "$JUDGE_GENERATORS" ] || printf -- '-analyzer:"%s"\n' "$pack"/analyzers/dotnet/cs/*.dll
} >.judge-flags
printf 'global using global::%s;\n' ${IMPLICIT_USINGS.map((name) => `System${name}`).join(" ")} >.judge-usings.cs
cat "$compiler/csc.runtimeconfig.json" >"$out/main.runtimeconfig.json"
csc() { DOTNET_TieredPGO=0 dotnet "$compiler/csc.dll" -noconfig @.judge-flags "-out:$out/main.dll" "$@" 2>&1; }
with=$(csc "$@" .judge-usings.cs) && exit
case $with in *CS0104*|*CS0121*|*CS0229*)
  without=$(csc "$@") && exit
  [ $(echo "$without" | wc -l) -ge $(echo "$with" | wc -l) ] || with=$without
esac
printf '%s\n' "$with"
exit 1
`;

export const NEEDS_GENERATORS = /\b(GeneratedRegex|JsonSerializable|LibraryImport)\b/;
