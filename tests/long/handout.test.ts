// A handout holds no secret, and gives true verdicts on the samples.
import { linkSync, readFileSync, symlinkSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { canPrintPdf } from "../../judge/exchange/statement/typst.ts";
import { FEWEST_ROUNDS, needs, READ, SUM, workspaces } from "../support.ts";

const workspace = workspaces();

/** It is a number, so that a case can hold it. */
const MARK = "7310559";
const KIT = `// ${MARK}\nimport * as kit from "knight-judge/kit";\n`;
/** Any two numbers with the input's sum are right. */
const CHECKER = `${KIT}kit.check(({ input, output }) => {
  if (input.int() + input.int() !== output.int() + output.int()) kit.reject("another sum");
});`;
const printing = (text) => `${READ}console.log(${text});`;

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

async function handOut(folder, id) {
  const out = workspace();
  const result = await folder.json(["export", id, "--format", "handout", "--out", out.root]);
  expect(result.error).toBeUndefined();
  return { out, result };
}

async function judged(out, id, source) {
  const { solutions, error } = await out.write({ "mine.js": source }).json(["run", id, "mine.js", "--all"]);
  return (
    error?.message ??
    solutions[0].cases.map(({ verdict, checked }) => verdict + (checked ? "" : " unchecked")).join()
  );
}

/** A page keeps its pictures in base64. */
function readingsOf(bytes) {
  const text = Buffer.from(bytes).toString("latin1");
  return [text, ...Array.from(text.matchAll(/base64,([\w+/=]+)/g), ([, data]) => atob(data))];
}

test("a marker in every secret file is in no file of a handout, nor in any name", async (context) => {
  needs(context, canPrintPdf(), "the PDF library");
  const folder = workspace({
    "judge.yaml": `# ${MARK}\nlanguages: { javascript: { timeMultiplier: 2 }, cpp: { flags: -I/home/${MARK} } }`,
    "contests/spring/contest.yaml": `# ${MARK}\ntitle: Spring\nproblems: [pair, { id: guess, label: G }] # ${MARK}\nduration: 90m`,
    "contests/spring/notes.md": MARK,
    ...under("problems/pair", {
      "problem.yaml": `# ${MARK}
source: round ${MARK}
limits: { time: { from: right-${MARK}.js, times: 20 } }
reference: right-${MARK}.js
checker: { run: check-${MARK}.ts, args: [${MARK}] }
validator: { run: validate.ts }
unread: [${MARK}]
samples: [{ input: 1 2 }] # ${MARK}
overrides: [{ cases: "secret-${MARK}", args: [${MARK}], include: hidden.txt }]
generated: [{ name: group-${MARK}, run: make-${MARK}.js, args: [${MARK}] }]
subtasks: [{ name: all, points: 100, cases: ["*${MARK}*"] }]
expect: { wrong-${MARK}.js: WA }`,
      "statement.md": `# Pair\n\nSplit the sum. <!-- ${MARK} -->\n\n<!--\n${MARK}\n![](unused.svg)\n-->\n\n[//]: # (${MARK})\n\n![](shown.svg)\n`,
      "problem.de.tex": `\\problemname{Paar}\nTeile. % ${MARK}\n\\iffalse ${MARK} \\input{notes} \\fi\n\\begin{comment}\n${MARK}\n\\end{comment}\n`,
      "shown.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>',
      "notes.tex": MARK,
      "unused.svg": MARK,
      "editorial.md": MARK,
      "hidden.txt": MARK,
      "helper.ts": `export const secret = ${MARK};`,
      [`check-${MARK}.ts`]: `import "./helper.ts";\n${CHECKER}`,
      "validate.ts": `${KIT}kit.accept();`,
      [`make-${MARK}.js`]: `console.log(${MARK}, 1);`,
      "attachments/tools/try.py": "print(1)",
      "attachments/.history": MARK,
    }),
    ...under("cases/pair", {
      [`secret-${MARK}.in`]: `${MARK} 0\n`,
      [`secret-${MARK}.ans`]: `0 ${MARK}\n`,
      "sample/more.in": "5 5\n",
      "sample/notes.md": MARK,
      "samples/other.in": `${MARK} 2\n`,
    }),
    [`solutions/pair/right-${MARK}.js`]: `// ${MARK}\n${printing("0, numbers[0] + numbers[1]")}`,
    [`solutions/pair/wrong-${MARK}.js`]: `console.log(0, ${MARK});`,
    ...under("problems/guess", {
      "problem.yaml": `interactor: { run: talk.ts }\nsamples: [{ input: ${MARK} }]`,
      "talk.ts": `${KIT}kit.accept();`,
      "statement.md": "Guess it.",
      "samples/1.interaction": "> 500\n< higher\n",
    }),
    "problems/other/problem.yaml": `title: ${MARK}`,
  });
  const links = {
    check: `../check-${MARK}.ts`,
    helper: "../helper.ts",
    spec: "../problem.yaml",
    editorial: "../editorial.md",
    cases: "../../../cases/pair",
    other: "../../other/problem.yaml",
  };
  for (const [name, target] of Object.entries(links))
    symlinkSync(target, folder.path(`problems/pair/attachments/${name}`));
  linkSync(folder.path(`solutions/pair/right-${MARK}.js`), folder.path("problems/pair/attachments/start.js"));

  const { error, leftOut } = await folder.json("export spring --format handout --out spring.zip");
  expect(error).toBeUndefined();
  const files = Object.entries(unzipSync(readFileSync(folder.path("spring.zip"))));
  const leaks = files.filter(([name, bytes]) =>
    [name, ...readingsOf(bytes)].some((text) => text.includes(MARK)),
  );
  expect(leaks.map(([name]) => name)).toEqual([]);
  expect(files.map(([name]) => name.replace("spring/", "")).sort()).toEqual([
    "README.md",
    "cases/pair/sample/more.ans",
    "cases/pair/sample/more.in",
    "contests/spring/contest.yaml",
    "judge.yaml",
    "problems/guess/problem.yaml",
    "problems/guess/samples/1.interaction",
    "problems/guess/statement.md",
    "problems/pair/attachments/tools/try.py",
    "problems/pair/problem.de.tex",
    "problems/pair/problem.yaml",
    "problems/pair/shown.svg",
    "problems/pair/statement.md",
    "statements/A-pair.de.html",
    "statements/A-pair.de.pdf",
    "statements/booklet.html",
    "statements/booklet.pdf",
  ]);
  expect(leftOut.map(({ what }) => what)).toContain("problems/pair/attachments/helper");

  const out = workspace(
    Object.fromEntries(files.map(([name, bytes]) => [name.replace("spring/", ""), bytes])),
  );
  // A PDF's text cannot be searched. It is clean if the clean files give the same again.
  await out.judge("statement spring --out again.pdf");
  expect(out.read("again.pdf").startsWith(out.read("statements/booklet.pdf"))).toBe(true);
  expect(await judged(out, "pair", printing("0, numbers[0] + numbers[1]"))).toBe("AC,AC");
  expect(await judged(out, "pair", printing("...numbers"))).toBe("SKIP unchecked,SKIP unchecked");
  expect(await judged(out, "pair", "process.exit(1);")).toBe("RE unchecked,RE unchecked");
  expect(await judged(out, "guess", "")).toContain("The interactor of guess is not handed out");
  out.write({ "solutions/pair/a.js": "", "solutions/guess/a.js": "console.log(500);" });
  expect(await out.json("bundle guess a.js")).toMatchObject({
    verdict: "SKIP",
    text: expect.stringContaining("500"),
  });
  const { notReady } = await out.json("spring");
  expect(notReady.filter(({ kind }) => kind !== "error").map(({ message }) => message)).toEqual([
    "the checker is not handed out, so no solution is known to be right",
    "the interactor is not handed out, so no solution is known to be right",
  ]);
  expect((await out.json("list")).contests).toMatchObject([{ title: "Spring", durationMs: 5_400_000 }]);
});

test("with a secret checker, another output than the sample's is neither passed nor failed", async () => {
  const folder = workspace({
    "problems/p/problem.yaml": `checker: { run: check.ts }
samples: [{ input: 0 3, output: 0 3 }, { input: 1 2, output: 0 3 }, { input: 4 4, output: 4 4 }]`,
    "problems/p/check.ts": CHECKER,
  });
  const { out } = await handOut(folder, "p");
  out.write({
    "class/other.js": printing("...numbers"),
    "class/crash.js": printing("...(numbers[0] === 4 ? null : numbers)"),
    "class/same.js": printing('numbers[0] === 4 ? "4 4" : "0 3"'),
  });
  const { verdicts, of } = await out.json("p class/other.js class/crash.js class/same.js");
  expect(verdicts).toEqual({ "other.js": "SKIP", "crash.js": "RE", "same.js": "AC" });
  expect(of["other.js"].cases.map(({ verdict }) => verdict)).toEqual(["AC", "SKIP", "AC"]);

  const { stdout, exitCode } = await out.judge("p class/other.js --html page.html --junit tests.xml");
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/\? SKIP +other\.js +not checked/)]);
  expect(out.read("tests.xml")).toContain('failures="0" errors="0" skipped="1"');
  const compared = await out.judge(`compare p class/other.js class/same.js ${FEWEST_ROUNDS}`);
  expect(compared.stdout).toMatch(/other\.js .* baseline +not checked/);
  for (const report of [stdout, out.read("page.html"), compared.stdout]) {
    expect(report).toContain("could not be judged, and may be right or wrong");
    expect(report).not.toMatch(/✓|expected verdict|All pass/);
  }

  expect(await out.json("bundle p class/other.js")).toMatchObject({
    exitCode: 0,
    verdict: "SKIP",
    warnings: [expect.stringContaining("sample/2: not checked")],
  });

  const graded = await out.json("grade p class");
  expect([graded.exitCode, graded.error.message]).toEqual([2, expect.stringContaining("is not handed out")]);
});

test("a handout judges a sample by that sample's own rules", async () => {
  const spec = (rules, input, output) => `${rules}\nsamples: [{ input: "${input}", output: "${output}" }]`;
  const folder = workspace({
    "contests/all/contest.yaml": "problems: [real, named, given, open, noted, lowest]",
    "problems/real/problem.yaml": spec("checker: { absoluteTolerance: 0.01 }", "1 2", "3.0"),
    "problems/named/problem.yaml": spec(
      "files: { input: a.in, output: a.out }\nlimits: { time: 1500ms, memory: 100MiB }",
      "1 2",
      3,
    ),
    "problems/given/problem.yaml": `args: [x]\ninclude: data.txt
overrides: [{ cases: sample/2, args: [], include: [], checker: { ignoreCase: true } }]
samples: [{ input: a, output: x here }, { input: b, output: NONE }]`,
    "problems/given/data.txt": "here",
    "problems/open/problem.yaml": spec("checker: { run: attachments/check.ts }", "1 2", "0 3"),
    "problems/open/attachments/check.ts": CHECKER,
    "problems/noted/problem.yaml": spec("checker: { run: check.ts }", "1 2", "9 9"),
    "problems/noted/check.ts": CHECKER,
    // Only the secret case shows that p lies in root.
    "problems/lowest/problem.yaml": `signature: "same(root: TreeNode, p: TreeNode): TreeNode"`,
    "cases/lowest/secret.in": "[1,2,3]\n2\n",
    "cases/lowest/secret.ans": "2\n",
  });
  const { out, result } = await handOut(folder, "all");
  expect(result.problems.map(({ withheld }) => withheld)).toEqual([null, null, null, null, "checker", null]);

  expect(await judged(out, "real", "console.log(3.009)")).toBe("AC");
  expect(await judged(out, "real", "console.log(3.02)")).toBe("WA");
  expect(
    await judged(
      out,
      "named",
      `require("fs").copyFileSync("a.in", "b"); require("fs").writeFileSync("a.out", "3")`,
    ),
  ).toBe("AC");
  expect((await out.json("run named mine.js")).limits).toMatchObject({
    timeMs: 1500,
    memoryBytes: 100 << 20,
  });
  const telling = `const fs = require("fs");
console.log(process.argv[2] ?? "", fs.existsSync("data.txt") ? fs.readFileSync("data.txt", "utf8") : "none");`;
  expect(await judged(out, "given", telling)).toBe("AC,AC");
  expect(await judged(out, "open", "console.log(2, 1)")).toBe("AC");
  expect(await judged(out, "open", "console.log(2, 2)")).toBe("WA");
  expect(await judged(out, "noted", "console.log(9, 9)")).toBe("SKIP unchecked");
  expect(out.read("problems/lowest/problem.yaml")).toContain("p: TreeNode in root");
});

test("a handout is refused where a sample gives solutions a secret file", async () => {
  const folder = workspace({
    "problems/p/problem.yaml": "include: all.ans\nsamples: [{ input: 1 2, output: 3 }]",
    "problems/p/all.ans": MARK,
    "solutions/p/sum.js": SUM,
  });
  const { exitCode, error } = await folder.json("export p --format handout --out out");
  expect([exitCode, error.message, folder.files("out")]).toEqual([
    2,
    expect.stringContaining("A sample gives problems/p/all.ans"),
    [],
  ]);
});
