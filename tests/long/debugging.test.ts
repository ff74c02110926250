// These tests cover --inspect, --profile, and what the sanitizers say of a failure.
import { once } from "node:events";
import { SourceMap } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeEach, describe, expect, test } from "vitest";
import WebSocket from "ws";
import { findProgram } from "../../judge/exec/machine.ts";
import {
  needs,
  needsPrograms,
  pathWithOnly,
  problem,
  READ,
  refilledWorkspace,
  SAMPLE,
  UNTIL_FAILURE,
} from "../support.ts";

const workspace = refilledWorkspace();
const CASES = "limits: { time: 300ms }\nsamples: [{ input: 1 2, output: 3 }, { input: 20 22, output: 42 }]";

/** Gives a minimal client of the Chrome DevTools protocol. */
async function attach(url) {
  const socket = new WebSocket(url);
  const messages = [];
  socket.on("message", (data) => messages.push(JSON.parse((data as Buffer).toString())));
  await once(socket, "open");
  const take = async (isWanted) => {
    while (!messages.some(isWanted)) await once(socket, "message");
    return messages.splice(messages.findIndex(isWanted), 1)[0];
  };
  let last = 0;
  return {
    socket,
    event: async (name, fits = (_params) => true) =>
      (await take(({ method, params }) => method === name && fits(params))).params,
    async send(method, params = {}) {
      const id = ++last;
      socket.send(JSON.stringify({ id, method, params }));
      const { result, error } = await take((message) => message.id === id);
      if (error) throw new Error(`${method}: ${error.message}`);
      return result;
    },
  };
}

describe("--inspect", () => {
  test("lets a debugger stop on a line of a TypeScript helper and read a variable, long past the time limit", async () => {
    const helper =
      "interface Gone {\n  a: 1;\n}\n\nexport function add(a: number, b: number): number {\n  const sum: number = (a + b) % 10;\n  return sum;\n}\n";
    const folder = workspace(
      problem(CASES, {
        "main.ts": `import { add } from "./_add.ts";\n${READ}console.log(add(numbers[0], numbers[1]));`,
        "_add.ts": helper,
      }),
    );
    const judging = folder.judge("p --inspect");
    let said = "";
    while (!/ws:\S+\s/.test(said)) said += String(await once(judging.stderr, "data"));
    expect(said).toContain("main.ts on sample/2, where it is WA");

    const client = await attach(/ws:\S+/.exec(said)[0]);
    await client.send("Debugger.enable");
    await client.send("Runtime.runIfWaitingForDebugger");
    await client.event("Debugger.paused");
    // As an editor does: it finds the script whose map names the file, and the line that the map leads to.
    const payloadOf = ({ sourceMapURL }) =>
      sourceMapURL && JSON.parse(Buffer.from(sourceMapURL.split(",")[1], "base64").toString());
    const own = pathToFileURL(folder.path("solutions/p/_add.ts")).href;
    const script = await client.event(
      "Debugger.scriptParsed",
      (each) => payloadOf(each)?.sources?.[0] === own,
    );
    const map = new SourceMap(payloadOf(script));
    const lineNumber = [...Array(script.endLine).keys()].find(
      (line) => (map.findEntry(line, 99) as { originalLine }).originalLine === 6,
    );
    const { breakpointId } = await client.send("Debugger.setBreakpoint", {
      location: { scriptId: script.scriptId, lineNumber },
    });
    await client.send("Debugger.resume");
    const paused = await client.event("Debugger.paused");
    expect(paused.hitBreakpoints).toEqual([breakpointId]);
    const expression = "for (const end = Date.now() + 1200; Date.now() < end; ); [a, sum].join()";
    const { result } = await client.send("Debugger.evaluateOnCallFrame", {
      callFrameId: paused.callFrames[0].callFrameId,
      expression,
    });
    expect(result.value).toBe("20,2");
    client.socket.close();
    expect(await judging).toMatchObject({ exitCode: 0, stdout: "2" });
  });

  const inC = {
    "a.c":
      '#include <stdio.h>\n#include "_add.h"\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }',
    "_add.h": "int add(int a, int b) {\n  int sum = (a + b) % 10;\n  return sum;\n}",
  };

  test("gives C to gdb, with the case as the program's input", async (context) => {
    needsPrograms(context, "gcc");
    needs(context, findProgram("gdb"), "gdb");
    const { stdout } = await workspace(problem(CASES, inC)).judge("p --inspect", {
      input: "break _add.h:3\ncontinue\nprint a + sum\ncontinue\n",
    });
    expect(stdout).toMatch(/3\s+return sum;[^]*\$1 = 22\n[^]*exited normally/);
  });

  test("says what to install where there is no gdb", async (context) => {
    needsPrograms(context, "gcc");
    const folder = workspace(problem(CASES, inC));
    const env = pathWithOnly(
      folder,
      Object.fromEntries(["gcc", "cc", "as", "ld"].map((name) => [name, findProgram(name)])),
    );
    expect((await folder.json("p --inspect", { env })).error.message).toContain("apt install gdb");
  });

  test.for([
    [CASES, "from _add import add\nprint(add(*map(int, input().split())))"],
    [
      'signature: "f(a: number, b: number): number"\nsamples: [{ input: "20\\n22", output: 42 }]',
      "from _add import add\ndef f(a, b): return add(a, b)",
    ],
  ])("gives Python to pdb (%#)", async ([spec, main], context) => {
    needsPrograms(context, "python3");
    const folder = workspace(
      problem(spec, { "a.py": main, "_add.py": "def add(a, b):\n    sum = (a + b) % 10\n    return sum" }),
    );
    const { stdout } = await folder.judge("p --inspect", {
      input: "break _add.py:3\ncontinue\np (a, sum)\ncontinue\n",
    });
    expect(stdout).toContain(`${dirname(folder.path("solutions/p/a.py"))}/_add.py(3)add()`);
    expect(stdout).toContain("(20, 2)");
  });
});

test.for([
  [
    "main.ts",
    `import { spin } from "./_spin.ts";\n${READ}console.log(numbers[0] > 1 ? spin() : 3);`,
    "_spin.ts",
    "type Gone = 1;\nexport function spin(): number {\n  for (let n = 1; ; ) n = (n * 7) % 1009;\n}",
  ],
  [
    "main.cpp",
    '#include <cstdio>\n#include "_spin.h"\nint main() { int a; scanf("%d", &a); printf("%d", a > 1 ? spin(a) : 3); }',
    "_spin.h",
    "template <class T> T spin(T start) {\n  volatile T n = start;\n  while (n) n = n * 7 % 1009;\n  return n;\n}",
  ],
  [
    "main.py",
    "from _spin import spin\nprint(spin() if int(input().split()[0]) > 1 else 3)",
    "_spin.py",
    "def spin():\n    n = 1\n    while n: n = n * 7 % 1009",
  ],
])(
  "--profile names the function and the line in which %s never ends",
  async ([name, main, helper, text], context) => {
    needsPrograms(context, ...({ cpp: ["g++", "addr2line"], py: ["python3"] }[name.split(".")[1]] ?? []));
    const profile = await workspace(
      problem(CASES.replace("300ms", "600ms"), { [name]: main, [helper]: text }),
    ).json("p --profile");
    const file = `solutions/p/${helper}`;
    expect(profile).toMatchObject({ exitCode: 0, case: "sample/2", verdict: "TLE" });
    expect(profile.functions.find((each) => each.file)).toMatchObject({ name: "spin", file });
    expect(profile.lines[0]).toMatchObject({ file, line: 3, code: expect.stringContaining("1009") });
  },
);

describe("a failure in C or C++", () => {
  beforeEach((context) => needsPrograms(context, "gcc", "g++"));

  const solutions = {
    "overflow.c":
      '#include <stdio.h>\nint main(void) {\n  int a, b; scanf("%d %d", &a, &b);\n  printf("%d", a * 2000000000 + b * 2000000000);\n}',
    "index.cpp": '#include <cstdio>\n#include "_last.h"\nint main() { printf("%d", last({1, 2})); }',
    "_last.h":
      "#include <vector>\nint last(std::vector<int> all) {\n  return all[all.size()] > 0 ? 7 : 8;\n}",
    "null.c": "int *volatile nowhere;\nint main(void) {\n  return *nowhere;\n}",
    "plain.c": '#include <stdio.h>\nint main(void) { puts("4"); }',
    "lucky.c": '#include <stdio.h>\nint main(void) { volatile int most = 2147483647; most++; puts("3"); }',
  };

  test("is explained with a file and a line, and keeps the plain build's verdict", async () => {
    const folder = workspace(problem(SAMPLE, solutions));
    const { of, verdicts } = await folder.json("p");
    expect(verdicts).toEqual({
      "overflow.c": "WA",
      "index.cpp": "WA",
      "null.c": "RE",
      "plain.c": "WA",
      "lucky.c": "AC",
    });
    const findingOf = (name) => of[name].cases[0].evidence?.finding;
    const at = (file, line, words) => ({
      file: `solutions/p/${file}`,
      line,
      message: expect.stringContaining(words),
    });
    expect(findingOf("overflow.c")).toMatchObject(at("overflow.c", 4, "signed integer overflow"));
    expect(findingOf("index.cpp")).toMatchObject(at("_last.h", 3, "an index is out of range"));
    expect(findingOf("null.c")).toMatchObject(at("null.c", 3, "null pointer"));
    expect([findingOf("plain.c"), findingOf("lucky.c")]).toEqual([undefined, undefined]);
    expect((await folder.judge("p null")).stdout).toMatch(
      /sanitizer solutions\/p\/null.c:3: .*\n +return \*nowhere;/,
    );
  });

  test("is explained where stress finds it, too", async () => {
    const spec = "reference: sum.js\ninput: [{ line: { a: 1..9, b: 1..9 } }]";
    const folder = workspace(
      problem(spec, {
        "overflow.c": solutions["overflow.c"],
        "sum.js": `${READ}console.log(numbers[0] + numbers[1]);`,
      }),
    );
    expect(
      (await folder.json(`stress p overflow --no-save ${UNTIL_FAILURE}`)).counterexample.evidence.finding,
    ).toMatchObject({
      line: 4,
    });
  });
});

test.for(["2 * 10**7", "10**12"])(
  "--profile gives Python's long library call, over %s numbers, to its own line",
  async (count, context) => {
    needsPrograms(context, "python3");
    const main = `def small():\n    return 3\ndef big():\n    return sum(range(${count}))\nbig()\nprint(small())`;
    const { lines } = await workspace(problem(SAMPLE, { "a.py": main })).json("p --profile");
    expect(lines[0]).toMatchObject({ name: "big", line: 4 });
  },
);
