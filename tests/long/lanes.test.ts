// These tests cover the lanes that fork, and a problem's own programs in their lanes.
// odd-programs.test.ts holds them against processes.
import { beforeEach, describe, expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { rulesFor } from "../../judge/problem/problem.ts";
import { CheckedLane } from "../../judge/search/lanes/checked-lane.ts";
import { caseFeed } from "../../judge/search/lanes/feeds.ts";
import { openProblem } from "../../judge/suite/open-problem.ts";
import { withSession } from "../../judge/workflows/session.ts";
import {
  needs,
  needsPrograms,
  problem,
  processesNaming,
  READ,
  refilledWorkspace,
  REPOSITORY,
  UNTIL_FAILURE,
  UNTIL_STOPPED,
} from "../support.ts";

const refilled = refilledWorkspace();
beforeEach((context) =>
  needs(
    context,
    process.platform === "linux" && ["gcc", "python3"].every(findProgram),
    "gcc and python3 on Linux",
  ),
);

const INPUT =
  "limits: { time: 2s, memory: 64MiB, output: 1MiB }\ninput: [{ line: { a: 0..99, b: 0..99 } }]\n";
const SPEC = `reference: sum.c\n${INPUT}`;
const HUNT = `${UNTIL_FAILURE} --no-save --jobs 1`;
const HEADERS = "pthread signal stdio stdlib string unistd".replace(/(\S+) ?/g, "#include <$1.h>\n");
const inC = (body, before = "") =>
  `${HEADERS}${before}\nint main(void) { int a, b; scanf("%d %d", &a, &b); ${body}; printf("%d\\n", a + b); }`;
const inPython = (body) => `import os, time\na, b = map(int, input().split())\n${body}\nprint(a + b)`;
const SUM = { "sum.c": inC("") };
const SLIP = "if (a > 40 && b > 6) a = b = 0";
const LEAST = { input: "41 7\n", verdict: "WA" };

/** Gives the outcomes of the inputs in one solution's lane, which must have held it. */
function inLane({ root }, name, inputs, sandbox = "auto") {
  return withSession({ cwd: REPOSITORY, root, sandbox }, async (services) => {
    const rules = rulesFor((await openProblem(services, "p")).problem, "cases/a");
    const { program } = await services.build({ path: `${root}/solutions/p/${name}` });
    const lane = new CheckedLane(services, { program, limits: rules.limits, feed: caseFeed(rules) });
    const outcomes = await lane.runAll(inputs, services.signal);
    expect(lane.fallbackReason).toBeUndefined();
    return outcomes.map(({ kind, output }) => output ?? kind);
  });
}

describe.for(["auto", "off"] as const)("with --sandbox %s", (sandbox) => {
  beforeEach((context) => needsPrograms(context, "ps"));

  const FAULTS = {
    "a.c": inC(`if (a == 1) abort(); while (a == 2) {} while (a == 3) puts("flood");
      for (; a == 4;) ((volatile char *)memset(malloc(1 << 20), 1, 1 << 20))[0];
      if (a == 5) pause(); if (a == 6) kill(getppid(), SIGKILL), pause(); if (a == 7) kill(getppid(), SIGSTOP);
      if (a == 8) for (int i = 0; i < 99; i++) if (!fork()) pause()`),
    "a.py": inPython(`if a == 1: a / 0
while a == 2: pass
while a == 3: print("flood" * 99)
if a == 4: big = b"x" * 10**8
if a == 5: time.sleep(99)
if a == 6: os.kill(os.getppid(), 9), time.sleep(99)
if a == 7: os.kill(os.getppid(), 19)
if a == 8 and not os.fork(): time.sleep(99)`),
  };

  test.for(Object.keys(FAULTS))("the lane of %s notices each fault, and goes on after it", async (name) => {
    const folder = refilled(problem(INPUT, FAULTS));
    const noticed = [/crash/, /hang/, /crash/, /crash|hang/, /hang/, /crash/, /hang/, /8|crash|hang/];
    const inputs = noticed.flatMap((_, at) => [`${at + 1} 0\n`, `0 ${at}\n`]);
    expect(await inLane(folder, name, inputs, sandbox)).toEqual(
      noticed.flatMap((kind, at) => [expect.stringMatching(kind), `${at}\n`]),
    );
    expect(await processesNaming(folder.root)).toEqual([]);
  });

  test("nothing outlives a judge that is killed in a hunt", async () => {
    const folder = refilled(problem(SPEC, { ...SUM, "a.py": inPython("") }));
    const hunting = folder.judge(`stress p a.py ${UNTIL_STOPPED} --sandbox ${sandbox}`);
    const running = () => processesNaming(`${folder.root}/.judge`);
    await expect.poll(async () => (await running()).join()).toContain("fork-server.py");
    hunting.kill("SIGKILL");
    await expect.poll(running).toEqual([]);
  });
});

describe("judge stress", () => {
  const SLIPS = {
    "slip.c": inC(SLIP),
    "slip.py": inPython("if a > 40 and b > 6: a = b = 0"),
    "slip.rs": `fn main() { let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap();
      let n: Vec<i32> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
      println!("{}", if n[0] > 40 && n[1] > 6 { 0 } else { n[0] + n[1] }); }`,
  };

  test.for(Object.keys(SLIPS))("finds the least failing input of %s in its lane", async (name, context) => {
    needs(context, !name.endsWith("rs") || findProgram("rustc"), "rustc");
    expect(
      await refilled(problem(SPEC, { ...SUM, ...SLIPS })).json(`stress p ${name} ${HUNT}`),
    ).toMatchObject({
      inRealProcesses: [],
      counterexample: LEAST,
    });
  });

  test("gives a lane the problem's named files", async () => {
    const viaFiles = (source) =>
      source.replace("int a, b;", 'int a, b; freopen("a.in", "r", stdin); freopen("a.out", "w", stdout);');
    const solutions = { "sum.c": viaFiles(inC("")), "slip.c": viaFiles(inC(SLIP)) };
    const folder = refilled(problem(`${SPEC}files: { input: a.in, output: a.out }`, solutions));
    expect(await folder.json(`stress p slip ${HUNT}`)).toMatchObject({
      inRealProcesses: [],
      counterexample: LEAST,
    });
  });

  const EARLY = (code) =>
    `static void *idle(void *none) { pause(); return none; } static void early(void) { pthread_t thread; ${code}; }
    __attribute__((section(".preinit_array"), used)) static void (*first)(void) = early;`;
  test.for([
    ["linked statically", "", "languages: { c: { flags: [-static] } }"],
    ["threads or other processes", EARLY("pthread_create(&thread, NULL, idle, NULL)"), ""],
    ["could not be stopped", EARLY("if (fork()) { int status; wait(&status); _exit(0); } close(198)"), ""],
    ["a command that its lane does not know", "", 'languages: { c: { run: "env {build}/main" } }'],
  ])("takes real processes, and says why: %s", async ([because, before, settings]) => {
    const solutions = { ...SUM, "slip.c": inC(SLIP, `#include <sys/wait.h>\n${before}`) };
    const result = await refilled(problem(SPEC, solutions, { "judge.yaml": settings })).json(
      `stress p slip ${HUNT}`,
    );
    expect([result.inRealProcesses[0], result.counterexample]).toMatchObject([
      { program: "slip.c", because: expect.stringContaining(because) },
      LEAST,
    ]);
  });

  test("gives a program that is always slow a process for each input, and soon comes to large ones", async () => {
    const slow = `#include <stdio.h>\n#include <time.h>\nint main(void) { int n; scanf("%d", &n); while (clock() < CLOCKS_PER_SEC / 8) {} printf("%d", n < 10); }`;
    const spec =
      "reference: one\nlimits: { time: 200ms }\ninput: [{ line: { N: 1..12 } }, { list: { length: N, each: 1..1e9 } }]";
    const folder = refilled(
      problem(spec, { "one.c": '#include <stdio.h>\nint main(void) { puts("1"); }', "slow.c": slow }),
    );
    const hunting = folder.judge(`stress p slow ${HUNT} --json`);
    hunting.stderr.on("data", (chunk) => String(chunk).includes("Shrinking") && hunting.kill("SIGINT"));
    const { tried, inRealProcesses, counterexample } = JSON.parse((await hunting).stdout as string);
    expect([tried < 64, inRealProcesses[0].because, counterexample !== null]).toEqual([
      true,
      expect.stringContaining("half"),
      true,
    ]);
  });

  test("lets no variable that was never set pass for zero in a fork", async () => {
    const unset = inC(
      "volatile int unset[1024]; a = b = 0; for (int at = 0; at < 512; at++) a += unset[at] == 0",
    );
    const [zeros] = await inLane(refilled(problem(INPUT, { "a.c": unset })), "a.c", ["1 1"]);
    expect(zeros).toBe("0\n");
  });

  test("keeps the lane under the sanitizers", async () => {
    const settings = {
      "judge.yaml":
        'languages: { c: { flags: ["-fsanitize=address"], env: { ASAN_OPTIONS: detect_leaks=0 } } }',
    };
    expect(await inLane(refilled(problem(INPUT, SUM, settings)), "sum.c", ["1 2"])).toEqual(["3\n"]);
  });

  test("keeps the lane for another Python command", async () => {
    const settings = { "judge.yaml": 'languages: { python: { run: "python3 -O {build}/{main}" } }' };
    const folder = refilled(problem(SPEC, { ...SUM, "a.py": `assert False\n${SLIPS["slip.py"]}` }, settings));
    expect(await folder.json(`stress p a.py ${HUNT}`)).toMatchObject({
      inRealProcesses: [],
      counterexample: LEAST,
    });
  });

  test("gives each Python trial its own random numbers", async () => {
    const folder = refilled(problem(INPUT, { "a.py": "import random\nprint(random.random())" }));
    expect(new Set(await inLane(folder, "a.py", ["", "", ""])).size).toBe(3);
  });
});

describe("a problem's own programs run in their lanes:", () => {
  // Any two numbers with the same sum are right.
  const SOLUTIONS = {
    "ref.ts": `${READ} console.log(numbers[0], numbers[1]);`,
    "slip.ts": `${READ} console.log(numbers[0] > 40 && numbers[1] > 6 ? 0 : numbers[0] + numbers[1] + 1, -1);`,
  };
  const CHECKERS = {
    "kit.ts": `import { check, reject } from "knight-judge/kit";
      check(({ input, output }) => { if (input.int() + input.int() !== output.int() + output.int()) reject("no"); });`,
    "icpc.py": `import sys
total = lambda file: sum(map(int, file.read().split()))
open(sys.argv[3] + "judgemessage.txt", "x").write("seen")
sys.exit(42 if total(open(sys.argv[1])) == total(sys.stdin) else 43)`,
    "testlib.c": `${HEADERS} int total(char *path) { int a, b; fscanf(fopen(path, "r"), "%d %d", &a, &b); return a + b; }
      int main(int count, char **words) { return total(words[1]) != total(words[2]); }`,
  };

  test.for(Object.keys(CHECKERS))("the checker %s", async (name) => {
    const spec = `reference: ref\n${INPUT}checker: { run: ${name}, protocol: ${name.startsWith("testlib") ? "testlib" : "icpc"} }`;
    const folder = refilled(problem(spec, SOLUTIONS, { [`problems/p/${name}`]: CHECKERS[name] }));
    expect(await folder.json(`stress p slip ${HUNT}`)).toMatchObject({
      inRealProcesses: [],
      counterexample: LEAST,
    });
  });

  test("a checker that is kinder in its lane is found out", async () => {
    const folder = refilled(
      problem(
        `reference: ref\n${INPUT}checker: { run: k.js }`,
        { ...SOLUTIONS, "slip.ts": "console.log(-1, -1)" },
        {
          "problems/p/k.js":
            'process.exit(process.stdin.constructor.name === "Stdin" ? 42 : require("fs").readFileSync(0)[0] === 45 ? 43 : 42);',
        },
      ),
    );
    expect(await folder.json(`stress p slip ${HUNT}`)).toMatchObject({
      inRealProcesses: [{ program: "k.js" }],
      counterexample: { verdict: "WA" },
    });
  });

  test("a validator and a generator", async () => {
    const tools = {
      "problems/p/v.py": "import sys\nsys.exit(42 if int(input().split()[1]) >= 50 else 43)",
      "problems/p/g.c": `${HEADERS} int main(int count, char **words) { srand(atoi(words[1])); printf("%d %d\\n", rand() % atoi(words[2]), rand() % 100); }`,
    };
    const solutions = { ...SUM, "slip.c": inC(SLIP) };
    const folder = refilled(problem(`${SPEC}validator: { run: v.py }`, solutions, tools));
    expect(await folder.json(`stress p slip ${HUNT}`)).toMatchObject({
      inRealProcesses: [],
      counterexample: { input: expect.stringMatching(/^41 5\d\n$/) },
    });
    folder.write({
      "problems/p/problem.yaml":
        "reference: sum\nvalidator: { run: v.py }\ngenerated: [{ name: g, run: g.c, args: [42] }]",
    });
    expect(await folder.json(`stress p slip ${HUNT}`)).toMatchObject({
      inRealProcesses: [],
      counterexample: { input: expect.stringMatching(/^41 [5-9]\d\n$/) },
    });
  });
});
