// C# is built by the .NET SDK, or by Mono where there is none.
import { MIB } from "../../core/units.ts";
import { retryWithWholeHeap } from "../../program/abilities/running.ts";
import type { Language } from "../../program/language.ts";
import { crashReader } from "./crash.ts";
import { LEXICON } from "./lexicon.ts";
import { MONO } from "./mono.ts";
import { packaging } from "./packaging.ts";
import { CSHARP_PRINTING } from "./printing.ts";
import { compileSources, plans, uses } from "./project.ts";
import { CSC, CSC_SCRIPT, locateSdk, NEEDS_GENERATORS } from "./sdk.ts";
import { isProgram } from "./source.ts";
import { EXAMPLE, SELF_TEST, starter } from "./starters.ts";

/** .NET takes about 30 MiB beside its heap, and more with each library that is used. */
const RUNTIME_MIB = 48;

/** .NET reads its variables as hexadecimal. */
const inHex = (mebibytes: number): string => (mebibytes * MIB).toString(16);

export const CSHARP: Language = {
  id: "csharp",
  name: "C#",
  extensions: [".cs"],
  build: ["/bin/sh", CSC, "{build}", "{flags}", "{sources}"],
  run: ["dotnet", "{build}/main.dll"],
  // By itself .NET sizes its young generation by the processor's cache.
  env: { DOTNET_GCHeapHardLimit: "{heapHex}", DOTNET_GCgen0size: "{youngHex}" },
  placeholders: (memoryMiB) => ({
    heapHex: inHex(Math.max(memoryMiB - RUNTIME_MIB, memoryMiB >> 2, 16)),
    memoryHex: inHex(Math.max(memoryMiB, 16)),
    youngHex: inHex(Math.max(1, Math.min(16, memoryMiB >> 4))),
    softHeapMiB: Math.ceil(0.7 * memoryMiB),
    hardHeapMiB: Math.ceil(1.25 * memoryMiB) + 16,
  }),
  rerun: retryWithWholeHeap((run) => ["/usr/bin/env", "DOTNET_GCHeapHardLimit={memoryHex}", ...run]),
  onlineJudge: { flag: "-define:ONLINE_JUDGE", after: /(^|[/-])(csc|mcs)$/ },
  locate: { dotnet: locateSdk },
  alternative: MONO,
  configure: (_, own) => ({
    env: { ...CSHARP.env, ...own.env },
    // The user's own command says which toolchain is meant.
    ...((own.build ?? own.run) && { alternative: undefined }),
    ...([own.build, own.run].some((words) => /(^|\/)(mcs|mono)$/.test(words?.[0] ?? "")) && {
      ...MONO,
      ...own,
    }),
  }),
  install:
    "apt install mono-mcs\nFor C# after version 7, install the .NET SDK (6 or later), and put its dotnet on the PATH.",
  make: compileSources,
  supplies: (texts) => ({
    files: { [CSC]: CSC_SCRIPT },
    env: { JUDGE_GENERATORS: texts.some((text) => NEEDS_GENERATORS.test(text)) ? "1" : "" },
  }),
  comment: "//",
  lexicon: LEXICON,
  mainFunction: { test: isProgram },
  planner: { uses, plans },
  plansEveryFolder: true,
  conventions: {
    telltale: { sign: /\bConsole\.(?:Write|Read)|^using System\b|\bstatic +\w+ +Main *\(/m, rank: 1 },
    buildFile: /\.csproj$/i,
    testLibrary: /^[ \t]*using\s+(Xunit|NUnit|Microsoft\.VisualStudio\.TestTools)\b/m,
    reading: /\bConsole\.(In|OpenStandardInput)\b/,
    printing: /\bConsole\.(Write|Out|OpenStandardOutput)/,
    outputs: [[/\.csproj$/i, ["bin", "obj"]]],
  },
  outOfMemory: /^Out of memory\.|System\.OutOfMemoryException/m,
  stackOverflow: /^Stack overflow\b|StackOverflowException/m,
  crashReader,
  endOfInput: /^Unhandled exception\. System\.InvalidOperationException: Cannot read keys/m,
  // This is Mono's way. .NET ends with a signal, which no protocol takes for a verdict.
  uncaught: { status: 1, sign: /^Unhandled Exception:/ },
  printing: CSHARP_PRINTING,
  selfTest: SELF_TEST,
  starter,
  example: EXAMPLE,
  packaging,
};
