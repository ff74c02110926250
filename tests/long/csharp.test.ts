// C# under the .NET SDK and under Mono.
import { chmodSync, readFileSync } from "node:fs";
import { beforeEach, describe, expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { inFolder, meaningOf, roundTrip } from "../exchange-support.ts";
import {
  AC,
  graded,
  judged,
  LIMITS,
  outcome,
  outcomesOf,
  problemsWithTools,
  TRUE_LIMITS,
} from "../language-support.ts";
import { hasRedis, redis, startWorker } from "../redis.ts";
import {
  hasSandbox,
  needs,
  needsPrograms,
  pathWithOnly,
  problem,
  refilledWorkspace,
  REPOSITORY,
  SAMPLE,
  SUM,
  utf16,
  workspaces,
} from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();

const [SDK, MONO] = [["dotnet"], ["mcs", "mono"]];

/** The options of a judge that finds these programs, and those of its sandbox and its supervisor. */
function having(programs, folder = workspace()) {
  const found = [...programs, "bwrap", "cc", "gcc"]
    .filter(findProgram)
    .map((name) => [name, findProgram(name)]);
  return { env: pathWithOnly(folder, Object.fromEntries(found)) };
}

const READ = "var n = Array.ConvertAll(Console.ReadLine().Split(' '), int.Parse);";
const main = (sum = "n[0] + n[1]", name = "Program") =>
  `class ${name} { static void Main() { ${READ}\nConsole.WriteLine(${sum}); } }\n`;
const CLASSIC = `using System;\n${main()}`;
const MODERN = `${READ}\nConsole.WriteLine(n.Sum());\n`;
/** It is right only under .NET. */
const UNDER_SDK = `using System;\n${main('Type.GetType("Mono.Runtime") == null ? 3 : 4')}`;

const PARTS = String.raw`using System; using System.Collections.Generic; using System.Globalization; using System.Linq;
namespace Parts { class Late { public static int Number; static Late() { Number = int.Parse("x"); } } static class Program {
  static long Down(int n) { return n == 0 ? 0 : Down(n - 1) % 1000003 + n; }
  static int Up(int n) { return Up(n + 1) + Up(n + 2); }
  static void Churn(int mebibytes, int size) {
    var live = new byte[mebibytes * 1048576L / size][];
    for (long at = 0; at < (2L << 30) / size; at++) live[at % live.Length] = Touched(size);
  }
  static byte[] Touched(long size) { var bytes = new byte[size]; for (long at = 0; at < size; at += 512) bytes[at] = 1; return bytes; }
  static unsafe int Pointed(int n) { return *&n; }
  private static int Main() {
    var words = Console.ReadLine().Split(' ');
    int n = words.Skip(1).Select(int.Parse).Sum();
    switch (words[0]) {
      case "large-garbage": Churn(n, 4 << 20); break;
      case "small-garbage": Churn(n, 1000); break;
      case "array": { var big = new long[n * 131072L]; for (int at = 0; at < big.Length; at += 512) big[at] = 1; break; }
      case "list": { var list = new List<int>(); while (list.Count < n * 262144) list.Add(1); break; }
      case "deep": Down(n); break;
      case "endless": Up(0); break;
      case "throw": Throw(); break;
      case "index": Console.WriteLine(words[7]); break;
      case "static": return Late.Number;
      case "exit": return Pointed(n);
      case "numbers": if (1.5 + 2.5.ToString(new CultureInfo("en-US")) + System.Numerics.BigInteger.One != "1.52.51") return 9; break;
      case "é": Console.OutputEncoding = System.Text.Encoding.UTF8; break;
      case "judged":
#if ONLINE_JUDGE
        if (Environment.GetEnvironmentVariable("ONLINE_JUDGE") == "1") break;
#endif
        return 9;
      default: return 9;
    }
    Console.WriteLine("ok");
    return 0;
  }
  [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
  static void Throw() { throw new InvalidOperationException("é"); }
} }`;

const TOOLS = String.raw`using System; using System.IO; using System.Linq;
class Tools { static int Main(string[] args) {
  if (args.Contains("generate")) Console.WriteLine("1 2");
  if (args.Contains("validate")) return Console.ReadLine() == "1 2" ? 0 : 1;
  if (args.Contains("check")) return int.Parse(File.ReadAllText(args[1])) == 3 ? 0 : 1;
  if (args.Contains("interact")) { Console.WriteLine("1 2"); return Console.ReadLine() == "3" ? 0 : 1; }
  return 0;
} }`;

const adder = (sign = "+", more = "") =>
  `public class Adder { public static int Add(int a, int b) { return a ${sign} b; } ${more} }\n`;
const USING_ADDER = `using System;\n${main("Adder.Add(n[0], n[1])")}`;
const csproj = (items = "") => `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>${items}</ItemGroup></Project>\n`;
const ASSEMBLY_INFO = '[assembly: System.Reflection.AssemblyTitle("Sum")]\n';
const DOTNET_NEW = {
  "Sum.csproj": csproj(),
  "Program.cs": USING_ADDER,
  "Solution.cs": adder(),
  "obj/Debug/net8.0/Sum.AssemblyInfo.cs": ASSEMBLY_INFO,
  "obj/Release/net8.0/Sum.AssemblyInfo.cs": ASSEMBLY_INFO,
  "obj/Debug/net8.0/Sum.GlobalUsings.g.cs": "global using global::System;\n",
  "bin/Debug/net8.0/Sum.dll": "MZ\0",
};

describe.for([
  ["the SDK", SDK],
  ["Mono", MONO],
] as const)("under %s alone", ([, programs]) => {
  beforeEach((context) => needsPrograms(context, ...programs));

  test("the knight's solution is AC, with nothing written to the home folder", async () => {
    const folder = workspace({
      "solutions/knight/Knight.cs": readFileSync(`${REPOSITORY}/tests/programs/Knight.cs`),
    });
    folder.copy(["problems/knight", "cases/knight", "solutions/knight"]);
    const home = workspace();
    const env = { ...having(programs).env, HOME: home.root, LC_ALL: "de_DE.UTF-8" };
    expect((await folder.json("knight Knight.cs", { env })).of["Knight.cs"]).toMatchObject({
      verdict: "AC",
    });
    expect(await folder.json("bundle knight Knight.cs --sandbox off", { env })).toMatchObject({
      verdict: "AC",
    });
    expect(home.files(".")).toEqual([]);
  });

  test("its limits are true, and a crash gives its cause and its place", async () => {
    const expected = {
      ...TRUE_LIMITS,
      "list 100": AC,
      throw: outcome("RE", "System.InvalidOperationException: é (solutions/p/a b.cs:38)"),
      index: outcome("RE", /^System.IndexOutOfRangeException.*(a b.cs:22|in Parts.Program.Main)\)$/),
      static: outcome("RE", /^System.FormatException.*a b.cs:2\)/),
      "exit 3": outcome("RE", "exited with status 3"),
      numbers: AC,
      é: AC,
      judged: AC,
    };
    expect(await outcomesOf(refilled, "a b.cs", PARTS, Object.keys(expected), having(programs))).toEqual(
      expected,
    );
  });

  test("a source is built however it was saved and named", async () => {
    const solutions = {
      "windows.cs": `\ufeff${CLASSIC.replaceAll("\n", "\r\n")}`,
      "wide.cs": utf16(CLASSIC),
      "code page.cs": Buffer.from(`// \xe9\n${CLASSIC}`, "latin1"),
      "-a, b; é.cs": CLASSIC,
      "clash.cs": `using System; using Own;\nnamespace Own { class Path { public static int Sum = 3; } }\n${main("Path.Sum")}`,
      "broken.cs": `using System; using Own;\nnamespace Own { class Path {} }\n${main("new Path() + missing")}`,
      ...inFolder("project", DOTNET_NEW),
    };
    expect(await judged(refilled, solutions, having(programs))).toEqual({
      "windows.cs": AC,
      "wide.cs": AC,
      "code page.cs": AC,
      "-a, b; é.cs": AC,
      "clash.cs": AC,
      "broken.cs": outcome("CE", /^solutions\/p\/broken.cs\(4,\d+\): error CS0103.*missing/),
      project: AC,
    });
  });

  test("projects get true marks", async () => {
    const students = {
      new: DOTNET_NEW,
      solution: {
        "App/App.csproj": csproj(String.raw`<ProjectReference Include="..\Core\Core.csproj" />`),
        "App/Program.cs": USING_ADDER,
        "App/Properties/AssemblyInfo.cs": ASSEMBLY_INFO,
        "Core/Core.csproj": csproj(),
        "Core/Adder.cs": adder(),
        "Core/Properties/AssemblyInfo.cs": ASSEMBLY_INFO,
        "Another/Another.csproj": csproj(),
        "Another/Adder.cs": adder("-"),
        "App.Tests/App.Tests.csproj": csproj('<PackageReference Include="xunit" />'),
        "App.Tests/UnitTest1.cs": "using Xunit;\npublic class UnitTest1 { [Fact] public void Adds() {} }\n",
      },
      "two mains": { "Program.cs": USING_ADDER, "Adder.cs": adder("+", "static void Main() {}") },
      drafts: {
        "Program.cs": USING_ADDER,
        "Adder.cs": adder(),
        "Adder2.cs": adder("-"),
        "old/Program.cs": "class {",
      },
      broken: { ...DOTNET_NEW, "Solution.cs": `\n${adder("+ +* ;")}` },
    };
    expect(await graded(refilled, students, having(programs))).toEqual({
      new: AC,
      solution: AC,
      "two mains": AC,
      drafts: AC,
      broken: outcome("CE", "Solution.cs(2,"),
    });
  });

  test("a problem's own programs may be in it, and still work once exported", async () => {
    const folder = refilled({ ...problemsWithTools("tools.cs", TOOLS), "solutions/q/sum.cs": CLASSIC });
    const options = having(programs);
    expect((await folder.json("q", options)).verdicts).toEqual({ "sum.cs": "AC" });
    // The checker throws on a word.
    expect((await folder.json("p", options)).verdicts).toEqual({
      "right.js": "AC",
      "wrong.js": "WA",
      "odd.js": "JE",
    });
    await folder.judge("export q --out again", options);
    await folder.judge("import again", options);
    expect((await folder.json("again", options)).verdicts).toEqual({ "sum.cs": "AC" });
  });

  test("doctor finds it, and its starters work", async () => {
    const folder = refilled({ "problems/.keep": "" });
    const options = having(programs);
    const { languages } = await folder.json("doctor", options);
    expect(languages.find(({ id }) => id === "csharp")).toMatchObject({
      status: "works",
      detail: expect.stringContaining(programs.at(-1)),
    });
    await folder.judge("new p --language cs", options);
    expect((await folder.json("p", options)).verdicts).toEqual({ "main.cs": "AC" });
  });

  test("judge.yaml can add flags and variables", async () => {
    const source = `using System;\n#if OWN\n${main('Environment.GetEnvironmentVariable("THREE")')}#endif\n`;
    const settings = { "judge.yaml": "languages: { csharp: { flags: -define:OWN, env: { THREE: 3 } } }" };
    expect(await judged(refilled, { "a.cs": source }, having(programs), settings)).toEqual({ "a.cs": AC });
  });
});

test("the SDK takes what `dotnet new console` does, also behind a wrapper", async (context) => {
  needsPrograms(context, ...SDK);
  const tools = workspace({ "bin/dotnet": `#!/bin/sh\nexec '${findProgram("dotnet")}' "$@"\n` });
  chmodSync(tools.path("bin/dotnet"), 0o755);
  const solutions = {
    "top.cs": MODERN,
    "async.cs": `namespace A.B;\nrecord Pair(int A, int B);\n${main().replace("void Main() {", "async Task Main() { await Task.Yield();")}`,
    "generated.cs": `using System.Text.RegularExpressions;\nConsole.WriteLine(P.Digit().Count(Console.ReadLine()!) + 1);
partial class P { [GeneratedRegex(@"\\d")] public static partial Regex Digit(); }`,
    "ambiguous.cs": "var list = new List<int>();\nConsole.WriteLine(Math.Round(list.Count));",
    "parts/Start.cs": `${READ}\nConsole.WriteLine(n[0].Plus(n[1]));`,
    "parts/More.cs": "static class More { public static int Plus(this int a, int b) => a + b; }",
  };
  expect(await judged(refilled, solutions, having([], tools))).toEqual({
    "top.cs": AC,
    "async.cs": AC,
    "generated.cs": AC,
    "ambiguous.cs": outcome("CE", /^solutions\/p\/ambiguous.cs\(2,\d+\): error CS0121/),
    parts: AC,
  });
});

test("the SDK comes before Mono, a runtime alone is no SDK, and the cache keeps them apart", async (context) => {
  needsPrograms(context, ...SDK, ...MONO);
  const solutions = { "which.cs": UNDER_SDK, "top.cs": MODERN };
  const underSdk = { "which.cs": AC, "top.cs": AC };
  expect(await judged(refilled, solutions, having([...SDK, ...MONO]))).toEqual(underSdk);
  // A dotnet without an SDK lists none, and ends well.
  const runtime = workspace({ "bin/dotnet": "#!/bin/sh\n" });
  chmodSync(runtime.path("bin/dotnet"), 0o755);
  expect(await judged(refilled, solutions, having(MONO, runtime))).toEqual({
    "which.cs": outcome("WA"),
    "top.cs": outcome("CE", /^solutions\/p\/top.cs\(1,[^]*The .NET SDK takes newer C#/),
  });
  expect(await judged(refilled, solutions, having(SDK))).toEqual(underSdk);
  const settings = { "judge.yaml": 'languages: { csharp: { run: "mono {build}/main.exe" } }' };
  expect(await judged(refilled, { "which.cs": UNDER_SDK }, {}, settings)).toEqual({
    "which.cs": outcome("WA"),
  });
});

test("a worker runs only what its own toolchain built, and the SDK comes first there too", async (context) => {
  needsPrograms(context, ...SDK, ...MONO);
  needs(context, hasRedis && hasSandbox, "redis-server and bubblewrap");
  const { url } = await redis();
  const cases = ["a", "b", "c", "d"].flatMap((name) => [
    [`cases/p/${name}.in`, `1 ${name.charCodeAt(0)}`],
    [`cases/p/${name}.ans`, "3"],
  ]);
  const folder = refilled(problem(LIMITS, { "which.cs": UNDER_SDK }, Object.fromEntries(cases)));
  const verdicts = async () =>
    (await folder.json(`p --all --queue ${url}`, having([]))).solutions[0].cases.map(
      ({ verdict }) => verdict,
    );
  await startWorker(workspace(), url, "mono", having(MONO).env);
  expect(await verdicts()).toEqual(["WA", "WA", "WA", "WA"]);
  await startWorker(workspace(), url, "sdk", having(SDK).env);
  expect(await verdicts()).toEqual(["AC", "AC", "AC", "AC"]);
});

test("without a toolchain, only its solutions are JE", async () => {
  expect(await judged(refilled, { "sum.ts": SUM, "a.cs": CLASSIC }, having([]))).toEqual({
    "sum.ts": AC,
    "a.cs": outcome("JE", /^C# needs mono.*\n.*apt install mono-mcs\n.*\.NET SDK/),
  });
});

test("a csharp that judge.yaml defines wins whole", async () => {
  const settings = { "judge.yaml": 'languages: { csharp: { extensions: .cs, run: "sh {build}/{main}" } }' };
  expect(await judged(refilled, { "a.cs": 'echo "3$DOTNET_GCHeapHardLimit"' }, {}, settings)).toEqual({
    "a.cs": AC,
  });
});

test("a project is exported without what its builds left, and comes back the same", async (context) => {
  needsPrograms(context, ...MONO);
  const folder = refilled(
    problem(
      LIMITS + SAMPLE,
      { "sum.ts": SUM, ...inFolder("project", DOTNET_NEW) },
      { "cases/p/a.in": "2 2\n", "cases/p/a.ans": "4\n" },
    ),
  );
  expect(await roundTrip(folder, "p")).toEqual(await meaningOf(folder, "p"));
  expect(folder.files("again/submissions/accepted/project")).toEqual(["Program.cs", "Solution.cs"]);
});
