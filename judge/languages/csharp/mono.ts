// C# under Mono, for a machine without the .NET SDK.
import { installationOf } from "../../exec/machine.ts";
import type { Make } from "../../program/abilities/building.ts";
import { textOrNone } from "../../program/entry.ts";
import type { Language } from "../../program/language.ts";
import { CompileError } from "../../program/program.ts";
import { compileSources, sourcesOf } from "./project.ts";
import { withoutConsoleMark } from "./source.ts";

export const MCS_FLAGS = [
  "-optimize+",
  "-unsafe",
  "-langversion:latest",
  "-codepage:utf8",
  "-r:System.Numerics",
];

const MAY_BE_NEWER =
  "Mono knows C# only up to version 7. The .NET SDK takes newer C#, such as top-level statements and implicit usings, and the judge uses it once it is installed.";

const SUMMARY = /^Compilation failed: .*\n+/;

const make: Make = async (request, entry, guard, services) => {
  const edited = { ...request.edited };
  for (const file of sourcesOf(entry)) {
    const text = edited[file] ?? textOrNone(file);
    const mended = withoutConsoleMark(text);
    if (mended !== text) edited[file] = mended;
  }
  try {
    return await compileSources({ ...request, edited }, entry, guard, services);
  } catch (error) {
    if (!(error instanceof CompileError && error.log)) throw error;
    throw new CompileError(`${error.message.replace(SUMMARY, "")}\n${MAY_BE_NEWER}`, error.log);
  }
};

export const MONO: Language["alternative"] = {
  toolchain: "csharp on mono",
  build: ["mcs", ...MCS_FLAGS, "-debug", "-warn:0", "{flags}", "-out:{build}/main.exe", "{sources}"],
  // Its collector goes by the soft limit. It crashes at the hard one, which therefore only refuses a huge array.
  run: [
    "mono",
    "--debug",
    "--gc-params=major=marksweep,soft-heap-limit={softHeapMiB}m,max-heap-size={hardHeapMiB}m",
    "{build}/main.exe",
  ],
  locate: {
    mono: (path) => ({
      path,
      reads: [...installationOf(path), "/etc/mono"],
      // After a crash it would start a debugger, and write a report to a file.
      env: { MONO_DEBUG: "no-gdb-backtrace", MONO_CRASH_NOFILE: "1" },
    }),
  },
  make,
  supplies: undefined,
  rerun: undefined,
};
