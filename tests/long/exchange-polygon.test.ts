// The programs of these Polygon packages stand in for testlib's, with its arguments and its exit statuses.
import { existsSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { inFolder, meaningOf, roundTrip, WRONG, zip } from "../exchange-support.ts";
import { needsPrograms, READ, refilledWorkspace, SUM, utf16, workspaces } from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();

const source = (path, type = "js") => `<source path="${path}" type="${type}"/>`;
const solution = (tag, name, type?) =>
  `<solution tag="${tag}">${source(`solutions/${name}`, type)}</solution>`;
const FILES =
  'const fs = require("fs");\nconst words = process.argv.slice(2);\nconst read = (file) => fs.readFileSync(file, "utf8").trim();\n';

const PARTS = {
  name: "Sum &amp; &#x421;um",
  judging: 'input-file="" output-file=""',
  tests: `<test method="manual" sample="true" group="0" points="0"/>
        <test method="generated" cmd="gen 2 2" group="small" points="10"/>
        <test method="manual" group="small" points="20"/>
        <test method="generated" cmd="gen 7 &quot;2&quot;" group="large" points="70"/>`,
  groups: `<group name="0" points-policy="each-test"/><group name="small" points-policy="each-test"/>
        <group name="large" points="70" points-policy="complete-group">
          <dependencies><dependency group="small"/></dependencies>
        </group>`,
  assets: `<checker type="testlib">${source("files/check.js")}</checker>
    <validators><validator>${source("files/val.js")}</validator></validators>`,
  solutions:
    solution("main", "sum.js") + solution("wrong-answer", "small.js") + solution("rejected", "three.js"),
};

function xml(changes = {}) {
  const { name, judging, tests, groups, assets, solutions } = { ...PARTS, ...changes };
  return `<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem revision="1" short-name="sum">
  <names><name language="english" value="${name}"/></names>
  <statements><statement language="english" path="statements/english/problem.tex" type="application/x-tex"/></statements>
  <judging ${judging}>
    <testset name="tests">
      <time-limit>2500</time-limit>
      <memory-limit>536870912</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>${tests}</tests>
      <groups>${groups}</groups>
    </testset>
  </judging>
  <files><executables><executable>${source("files/gen.js")}</executable></executables></files>
  <assets>${assets}<solutions>${solutions}</solutions></assets>
</problem>
`;
}

const standard = (changes = {}, files = {}) => ({
  "problem.xml": xml(changes),
  "statements/english/problem.tex": "Add two numbers.\n",
  "tests/01": "1 2\r\n",
  "tests/03": "3 3\r\n",
  "files/gen.js": 'console.log(process.argv.slice(2).join(" "));\n',
  "files/check.js": `${FILES}process.exit(Number(read(words[1])) === Number(read(words[2])) ? 0 : 1);\n`,
  "files/val.js": `${READ}process.exit(numbers.length === 2 && (numbers[0] < 5 || process.argv.includes("large")) ? 0 : 3);\n`,
  "solutions/sum.js": SUM,
  "solutions/small.js": WRONG,
  "solutions/three.js": `${READ}console.log(numbers[0] === 3 ? 0 : (numbers[0] + numbers[1]).toFixed(1));\n`,
  ...files,
});
const FULL = {
  "tests/02": "2 2\r\n",
  "tests/04": "7 2\r\n",
  "tests/01.a": "3\r\n",
  "tests/02.a": "4\r\n",
  "tests/03.a": "6\r\n",
  "tests/04.a": "9\r\n",
};
const asFolder = (changes = {}, files = {}) => inFolder("sum", standard(changes, files));
const MEANING = {
  exitCode: 0,
  outcomes: { sum: ["AC", 100], small: ["WA", 30], three: ["WA", 10] },
  cases: ["1 2\n", "2 2\n", "3 3\n", "7 2\n"],
};

describe("a Polygon package", () => {
  test("of the standard kind keeps its limits, its order, its groups and its tags", async () => {
    const folder = refilled(asFolder());
    expect(await folder.json("import sum --verify")).toMatchObject({
      exitCode: 0,
      format: "polygon",
      title: "Sum & Сum",
      limits: { timeMs: 2500, memoryBytes: 512 * 2 ** 20 },
      leftOut: [],
      verification: { judged: 3, agreed: 3 },
    });
    expect(parse(folder.read("problems/sum/problem.yaml"))).toMatchObject({
      reference: "sum.js",
      generated: [{ seed: false }, { seed: false }],
    });
    expect(
      folder
        .files("problems/sum")
        .map((file) => folder.read(`problems/sum/${file}`))
        .join(),
    ).toContain("Add two numbers.");
    expect((await folder.json("sum sum")).of["sum.js"].cases.map(({ name }) => name)).toEqual([
      "sample/1",
      "generated/02-1",
      "cases/03",
      "generated/04-1",
    ]);
    expect(await meaningOf(folder, "sum")).toEqual(MEANING);
    expect(await roundTrip(folder, "sum")).toEqual(MEANING);
  });

  test("of the full kind, zipped and saved on Windows, means the same without its generators", async () => {
    const files = standard(
      {},
      { ...FULL, "files/gen.js": "throw 1;\n", "problem.xml": utf16(xml().replaceAll("\n", "\r\n")) },
    );
    const folder = refilled({ "sum-3$windows.zip": zip(files) });
    await folder.judge("import sum-3$windows.zip --as sum");
    expect(await meaningOf(folder, "sum")).toEqual(MEANING);
  });

  test("has its validator told each test's group", async () => {
    const { verification } = await refilled(asFolder({}, { "tests/03": "6 3\n" })).json(
      "import sum --verify",
    );
    expect(verification.error.message).toContain("val.js");
  });

  test("may name the files that solutions use", async () => {
    const files = {
      "solutions/sum.js": `${FILES}fs.writeFileSync("out.txt", read("in.txt").split(" ").reduce((a, b) => +a + +b) + "");\n`,
      "solutions/three.js": SUM,
    };
    const changes = {
      judging: 'input-file="in.txt" output-file="out.txt"',
      solutions: solution("main", "sum.js") + solution("rejected", "three.js"),
    };
    expect((await refilled(asFolder(changes, files)).json("import sum --verify")).verification).toMatchObject(
      { judged: 2, agreed: 2 },
    );
  });

  test("may have an interactor, whose output the checker reads", async () => {
    const talk = `${FILES}console.log(read(words[0]));\nfs.writeFileSync(words[1], read(0));\n`;
    const byLine = (text) =>
      text.replace(
        READ,
        'const buffer = Buffer.alloc(99);\nconst numbers = buffer.toString("utf8", 0, require("fs").readSync(0, buffer)).split(" ").map(Number);\n',
      );
    const solutions = Object.entries(standard()).flatMap(([name, text]) =>
      name.startsWith("solutions/") ? [[name, byLine(text)]] : [],
    );
    const folder = refilled(
      asFolder(
        { assets: `${PARTS.assets}<interactor>${source("files/talk.js")}</interactor>` },
        { "files/talk.js": talk, ...Object.fromEntries(solutions) },
      ),
    );
    await folder.judge("import sum");
    expect(await meaningOf(folder, "sum")).toEqual(MEANING);
    expect(await roundTrip(folder, "sum")).toEqual(MEANING);
  });

  test("lists the solutions that it cannot take", async () => {
    const solutions =
      PARTS.solutions +
      solution("accepted", "gone.js") +
      solution("accepted", "old.py", "python.2") +
      solution("do-not-run", "idle.js");
    const { leftOut } = await refilled(
      asFolder({ solutions }, { "solutions/old.py": "", "solutions/idle.js": "" }),
    ).json("import sum");
    expect(leftOut.map(({ what }) => what)).toEqual([
      "solutions/gone.js",
      "solutions/old.py",
      "solutions/idle.js",
    ]);
  });

  test("has its C++ built as it was on Windows, where that does not build here", async (context) => {
    needsPrograms(context, "g++");
    const main = (body) => `int main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", ${body}); }\n`;
    const files = {
      "solutions/sum.cpp": `#include <cstdio>\n#include <csignal>\nint n, link[2];\nint __builtin_popcount(int n) { return n; }\n${main("link[0] + __builtin_popcount(a) + (int) sqrt(b * b)")}`,
      "solutions/old.cpp": `#include <cstdio>\n#include <vector>\nusing namespace std;\nint size, concept;\n${main("a + b + size")}`,
    };
    const folder = refilled(
      asFolder(
        {
          solutions: solution("main", "sum.cpp", "cpp.g++11") + solution("accepted", "old.cpp", "cpp.g++11"),
        },
        files,
      ),
    );
    expect((await folder.json("import sum --verify")).verification).toMatchObject({ judged: 2, agreed: 2 });
    folder.write({ "solutions/sum/broken.cpp": "\nint main( {\n" });
    expect((await folder.json("sum broken")).of["broken.cpp"]).toMatchObject({
      verdict: "CE",
      message: expect.stringContaining("broken.cpp:2"),
    });
  });

  test("is imported without running any of its code", async () => {
    const folder = refilled();
    const trap = `require("fs").writeFileSync(${JSON.stringify(folder.path("ran"))}, "");\n`;
    const programs = Object.keys(standard()).filter((name) => name.endsWith(".js"));
    folder.write(asFolder({}, Object.fromEntries(programs.map((name) => [name, trap]))));
    expect((await folder.json("import sum --sandbox off")).exitCode).toBe(0);
    expect(existsSync(folder.path("ran"))).toBe(false);
  });
});

describe("a bad problem.xml", () => {
  test.for([
    [xml().replace("</time-limit>", "</limit>"), 7, "not valid XML"],
    [xml().split("\n").slice(0, 8).join("\n"), 8, "ends before"],
    [xml().replace("2500", "soon"), 7, "no time limit"],
    [xml().replace("tests/%02d<", "../%02d<"), 9, "outside the package"],
    [xml().replace("files/check.js", "/etc/passwd"), 22, "outside the package"],
    [xml().replace("solutions/sum.js", "..\\sum.js"), 23, "outside the package"],
    [xml().replace("gen 2 2", "make 2 2"), 12, 'no generator called "make"'],
    [xml().replace('dependency group="small"', 'dependency group="tiny"'), 17, 'no group called "tiny"'],
    [xml().replace("complete-group", "complete"), 16, "no points-policy"],
    [
      xml().replace(
        '"small" points-policy="each-test"/>',
        '"small"><dependencies><dependency group="large"/></dependencies></group>',
      ),
      17,
      "depend on each other",
    ],
  ] as const)("is refused with its line, and leaves nothing (%#)", async ([text, line, message]) => {
    const folder = workspace(asFolder({}, { "problem.xml": text }));
    expect(await folder.json("import sum")).toMatchObject({
      exitCode: 2,
      error: { file: "problem.xml", line, message: expect.stringContaining(message) },
    });
    expect(readdirSync(folder.root)).toEqual(["sum"]);
  });

  test("has no entity of its own expanded", async () => {
    const text = xml({ name: "&own; &lt;" }).replace(
      "<problem ",
      '<!DOCTYPE problem [<!ENTITY own "grown">]>\n<problem ',
    );
    expect((await refilled(asFolder({}, { "problem.xml": text })).json("import sum")).title).toBe("&own; <");
  });
});

test("a long and deep statement is imported", async () => {
  const body = `${"Add.\n".repeat(300_000)}${"{".repeat(60_000)}${" ".repeat(500_000)}Two numbers.`;
  const tex = `\\begin{problem}{Sum}\n${body}\n\\end{problem}`;
  const folder = refilled(inFolder("sum", standard({}, { "statements/english/problem.tex": tex })));
  await folder.judge("import sum");
  expect(folder.read("problems/sum/statement.md").endsWith(`\n${body}\n`)).toBe(true);
});
