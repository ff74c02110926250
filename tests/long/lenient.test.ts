import { expect, test } from "vitest";
import { SANDBOX } from "../class-support.ts";
import { needsPrograms, problem, SUM, UNTIL_FAILURE, workspaces } from "../support.ts";

const workspace = workspaces();
const SAMPLE = "samples:\n  - { input: 2 0, output: 2 }\n";
const LENIENT = `checker: lenient\n${SAMPLE}`;
const DRAWN = `${LENIENT}reference: sum.ts\ninput:\n  - line: { a: 0..20, b: 0..20 }\n`;

const ASK = 'a, b = map(int, input("Enter 2 numbers: ").split())\n';
const TELL = `${ASK}print("The sum is", a + b)\n`;
const PAUSE = 'input("Press Enter")\n';
const inC = (type, end, sum = "a + b") =>
  `#include <stdio.h>\n#include <stdlib.h>\n${type} main() { int a, b; printf("Enter 2 numbers: "); scanf("%d %d", &a, &b); printf("Sum = %d\\n", ${sum}); ${end} }\n`;
const inJava = (end) =>
  `import java.util.*;\npublic class Main { public static void main(String[] x) { Scanner in = new Scanner(System.in); System.out.print("Enter 2 numbers: "); System.out.print("Sum: " + (in.nextInt() + in.nextInt())); ${end} } }\n`;

/** Each name starts with its verdict under lenient. */
const PROGRAMS = {
  "AC-labels.py": TELL,
  "AC-pause.py": TELL + PAUSE,
  "AC-handler.py": `${ASK}try: input()\nexcept EOFError:\n  print(a + b)\n  ${PAUSE}`,
  "WA-echo.py": `${ASK}print(a, "+", b, "=", a * b)\n`,
  "WA-all.py": `${ASK}print(*range(9))\n`,
  "RE-early.py": 'a = input("Enter number 1: ")\nb = input("Enter number 2")\n',
  "RE-wrong.py": `${ASK}print(a * b)\n${PAUSE}`,
  "RE-crash.py": `${TELL}print(a // b)\n`,
  "RE-finally.py": `${TELL}try: a // b\nfinally: ${PAUSE}`,
  "RE-exit.py": `${TELL}exit(1)\n`,
  "AC-await.mjs": `import { createInterface } from "node:readline/promises";
const lines = createInterface({ input: process.stdin, output: process.stdout });
console.log("Sum:", (await lines.question("Enter 2 numbers: ")).split(" ").reduce((a, b) => +a + +b));
await lines.question("Press Enter");
`,
  "AC-void.c": inC("void", ""),
  "AC-void-return.c": inC("void", "if (a > 9) exit(8); return;"),
  "AC-pause.c": inC("int", 'getchar(); getchar(); system("pause");'),
  "WA-void.c": inC("void", "", "a * b"),
  "RE-void-exit.c": inC("void", "exit(1);"),
  "RE-void-abort.c": inC("void", "fflush(stdout); abort();"),
  "RE-return.c": inC("/* void main( */ int", "return 1;"),
};
const verdictsByName = (programs) =>
  Object.fromEntries(Object.keys(programs).map((name) => [name, name.slice(0, 2)]));

test("prompts, a last read and void main are forgiven, and nothing else is, cached or not", async (context) => {
  needsPrograms(context, "python3", "gcc");
  const folder = workspace(problem(LENIENT, PROGRAMS));
  const first = await folder.json("p");
  expect(first.verdicts).toEqual(verdictsByName(PROGRAMS));
  expect(first.of["WA-echo.py"].message).toBe('line 1: expected "2", got "0"');
  expect((await folder.json("p")).verdicts).toEqual(first.verdicts);
});

test("a Scanner may run out after the answer, but no other iterator may", async (context) => {
  needsPrograms(context, "javac");
  const programs = {
    "AC-line.java": inJava("in.nextLine(); in.nextLine();"),
    "AC-token.java": inJava("in.next();"),
    "RE-list.java": inJava("new ArrayList<String>().iterator().next();"),
  };
  expect((await workspace(problem(LENIENT, programs)).json("p")).verdicts).toEqual(verdictsByName(programs));
});

test("grade names just those hand-ins that lenient then passes", async (context) => {
  needsPrograms(context, "python3", "gcc");
  const handIns = Object.entries(PROGRAMS).map(([name, text]) => [
    `class/${name.replace(".", "-")}/${name}`,
    text,
  ]);
  const folder = workspace(problem(SAMPLE, undefined, Object.fromEntries(handIns)));
  const those = async (holds) =>
    (await folder.json(`grade p class${SANDBOX}`)).submissions.filter(holds).map(({ student }) => student);
  const named = await those(({ passesLeniently }) => passesLeniently);
  folder.write(problem(LENIENT));
  expect(named).toHaveLength(7);
  expect(await those(({ verdict }) => verdict === "AC")).toEqual(named);
});

test("a reference that runs out of input gives no answer", async (context) => {
  needsPrograms(context, "python3");
  const spec = "checker: lenient\nreference: early.py\n";
  const folder = workspace(
    problem(spec, { "early.py": PROGRAMS["RE-early.py"] }, { "cases/p/a.in": "1 2\n" }),
  );
  expect((await folder.json("p")).error.message).toMatch(
    /The reference early.py failed on cases\/a.*EOFError/s,
  );
});

test.for([
  ["labels.py", (sum) => `${ASK}print(a, "+", b, "=", ${sum})\n`],
  ["pause.py", (sum) => `${ASK}print("Sum:", ${sum})\n${PAUSE}`],
  ["void.c", (sum) => inC("void", "", sum)],
] as const)("stress passes a right %s, and shrinks a wrong one's input", async ([name, program], context) => {
  needsPrograms(context, "python3", "gcc");
  const programs = {
    "sum.ts": SUM,
    [name]: program("a + b"),
    [`wrong-${name}`]: program("a + b + (a > 12)"),
  };
  const folder = workspace(problem(DRAWN, programs));
  const right = await folder.json(`stress p ${name} --inputs 20 --seed 1 --no-save`);
  expect(right).toMatchObject({ ok: true, tried: 20 });
  const wrong = await folder.json(`stress p wrong-${name} ${UNTIL_FAILURE} --no-save`);
  expect(wrong.counterexample.input).toBe("13 0\n");
});

test("in a function problem it compares JSON, and with an interactor it is refused", async () => {
  const spec =
    'checker: lenient\nsignature: "f(a: number): string"\nsamples:\n  - { input: 1, output: \'"5"\' }\n';
  const programs = {
    "AC.js": 'function f() { console.log(7); return "5"; }',
    "WA.js": 'function f() { return "a: 5"; }',
  };
  const folder = workspace(problem(spec, programs));
  expect((await folder.json("p")).verdicts).toEqual(verdictsByName(programs));
  folder.write({ ...problem(`${LENIENT}interactor: { run: talk.js }\n`), "problems/p/talk.js": "" });
  expect((await folder.json("p")).error.message).toMatch(/lenient does not go with an interactor/);
});

const PRINTERS = Object.fromEntries(
  Object.entries({
    "AC-label.js": "Enter 2 numbers: Sum = 2.001",
    "AC-echo.js": "a = 2, b = 0, sum = 2",
    "WA-echo.js": "2 + 0 = 0",
    "WA-other.js": "a = 7, b = 0, sum = 2",
  }).map(([name, text]) => [name, `console.log(${JSON.stringify(text)});\n`]),
);
const TOLERANT = `checker: { mode: lenient, tolerance: 0.01 }\n${SAMPLE}reference: sum.ts\nexpect: { WA-echo.js: WA, WA-other.js: WA }\n`;
const exportable = () =>
  workspace(problem(TOLERANT, { "sum.ts": SUM, ...PRINTERS }, { "cases/p/a.in": "2 0\n" }));

test.for(["2025-09", "legacy", "domjudge"])(
  "a package in the format %s rules alike, and says what it loses",
  async (format) => {
    const folder = exportable();
    const out = format === "domjudge" ? "out.zip" : "out";
    expect(JSON.stringify(await folder.json(`export p --out ${out} --format ${format}`))).toContain(
      "void main",
    );
    await folder.judge(`import ${out} --as again`);
    const { verdicts } = await folder.json("again");
    expect(verdicts).toMatchObject(verdictsByName(PRINTERS));
  },
);

test("a handout stays lenient", async () => {
  const folder = exportable();
  await folder.judge("export p --out out --format handout");
  folder.write(
    Object.fromEntries(Object.entries(PRINTERS).map(([name, text]) => [`out/solutions/p/${name}`, text])),
  );
  expect((await folder.json("p --root out")).verdicts).toMatchObject(verdictsByName(PRINTERS));
});
