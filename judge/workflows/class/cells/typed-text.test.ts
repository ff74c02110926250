import { describe, expect, test } from "vitest";
import {
  canvasPage,
  codeOf,
  escaped,
  handInOf,
  LANGUAGES,
  moodlePage,
  paragraphs,
  pre,
} from "../../../../tests/notebook-support.ts";
import { choose } from "../choose.ts";

const PYTHON = `import sys
# This adds two numbers, doesn't it?
def add(a, b):
    """
It gives the sum of them
    """
    if a < b and b > 0:
        return a + b

    return b + a
try:
    pair = input().split()
except EOFError:
    sys.exit()
else:
    print(add(*map(int, pair)), end="  &lt;")
`;
const JAVA = `import java.util.Scanner;
/* This adds
two of the numbers */
public class Adder
{
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println(in.nextInt() + in.nextInt());
    }
}
`;
const C =
  '#include <stdio.h>\ntypedef long long ll;\nll f(ll a, ll b)\n{ return a; }\nll a, b;\nint main()\n{\nscanf("%lld %lld", &a, &b);\nprintf("%lld", a + b);\n}\n';

const linesIn = (code) => code.trimEnd().split("\n").map(escaped);
const spaced = (line) => line.replaceAll("  ", "&nbsp; ");
const coloured = (line) =>
  line.replace(/^ +|[a-z]{5,}/g, (word) => `<span style="color: #00f;">${word}</span>`);
const EDITORS = {
  "a block": pre,
  "a block with breaks": (code) => `<pre>${linesIn(code).join("<br>")}</pre>`,
  "a block for each line": (code) =>
    linesIn(code)
      .map((line) => `<pre>${line || "<br>"}</pre>`)
      .join("\n"),
  "TinyMCE's sample of code": (code) => `<pre class="language-markup"><code>${escaped(code)}</code></pre>`,
  "a paragraph for each line": paragraphs,
  "a paragraph with breaks": (code) => `<p dir="ltr">${linesIn(code).map(spaced).join("<br />\r\n")}<br></p>`,
  "Moodle's own format": (code) => `<div class="text_to_html">${linesIn(code).join("<br />\n")}</div>`,
  "a paste from VS Code": (code) =>
    `<div style="font-family: Consolas;">\n${linesIn(code)
      .map((line) => (line ? `<div>${coloured(spaced(line))}</div>` : "<br>"))
      .join("\n")}\n</div>`,
  "a fence": (code) => paragraphs(`\`\`\`\n${code}\`\`\``),
  "signs that have no width": (code) =>
    paragraphs(code).replaceAll("<p>", "<p>\u200b").replaceAll("(", "\ufeff(\u200d"),
};
const BEFORE =
  "<h3>Homework 1</h3><p>Hello,</p><p>for this task I used print(x), and it's fine (I hope):</p>";
const AFTER = `<p>Output:</p>${pre("Enter: 1 2\nSum = 3")}<p>Thanks :)</p><p>student-a</p>`;

const filesOf = async (body) => (await handInOf({ "onlinetext.html": moodlePage(body) })).files;
async function chosen(files) {
  const choice = choose(await handInOf(files), { languages: LANGUAGES, isFunction: false, globs: [] });
  return typeof choice === "string" ? choice : choice.possiblePrograms.map(({ shown }) => shown).join();
}

describe.for(Object.entries(EDITORS))("%s", ([, saved]) => {
  test.for([
    [".py", PYTHON],
    ["/Adder.java", JAVA],
    [".c", C],
  ])("gives back the code of %s", async ([end, code]) => {
    for (const body of [saved(code), BEFORE + saved(code) + AFTER])
      for (const page of [moodlePage, canvasPage]) {
        const { files } = await handInOf({ "text.html": page(body) });
        expect(files.map((file) => [file.shown, file.path, file.parts, codeOf(file)])).toEqual([
          ["text.html", `text.html${end}`, undefined, codeOf({ text: code })],
        ]);
      }
  });
});

test.for([
  [pre("#include <iostream>\nint main() { std::cout << 1; }"), ".cpp"],
  [`<pre class="language-c"><code>${escaped("#include <iostream>\nint main() {}")}</code></pre>`, ".cpp"],
  [`<pre><code class="language-cpp">${escaped(C)}</code></pre>`, ".cpp"],
  [pre("using System;\nclass P { static void Main() { Console.WriteLine(1); } }"), ".cs"],
  [pre('package main\nimport "fmt"\nfunc main() { fmt.Println(1) }'), ".go"],
  [pre('use std::io;\nfn main() { println!("1"); }'), ".rs"],
  [pre("fun main() { print(readln()) }"), ".kt"],
  [pre('const s = require("fs").readFileSync(0);\nconsole.log(s);'), ".js"],
  [pre("const n: number = 1;\nconsole.log(n);"), ".ts"],
  [pre('# not printf(x)\nprint(7 // 2, "console.log(")'), ".py"],
  [pre("int(input())\nprint({1}, vector < 2)"), ".py"],
  [paragraphs("```python3\nx = 1\n```"), ".py"],
])("tells the language of %j", async ([body, ending]) => {
  expect((await filesOf(body)).map(({ path }) => path)).toEqual([`onlinetext.html${ending}`]);
});

test("Moodle's pictures of smileys are turned back", async () => {
  const picture =
    '<img class="icon emoticon" alt="No" src="https://example.org/theme/image.php/boost/core/1/s/no">';
  expect(codeOf((await filesOf(`<p>n = input()</p><p>print${picture}</p>`))[0])).toBe(
    "n = input()\nprint(n)\n",
  );
});

test.for([
  [pre, "x = input()\nthis is no code\nprint(x)\n"],
  [paragraphs, "x = input()\nif x\nprint(“x”)\n"],
  [paragraphs, "for x in input():\nprint(x)\n"],
  [paragraphs, "x = input()\nprint x\n"],
] as const)("a mistake stays: %$", async ([saved, code]) => {
  expect(codeOf((await filesOf(saved(code)))[0])).toBe(code);
});

test("blocks with words between them are one program", async () => {
  const body = `<p>First I read:</p>${pre("n = int(input())")}<p>Then I double it:</p>${pre("n *= 2")}<p>And last:</p>${pre("print(n)")}<p>It once gave</p>${pre("Traceback (most recent call last):\n  print(m)")}`;
  expect((await filesOf(body)).map((file) => [codeOf(file), file.parts])).toEqual([
    ["n = int(input())\nn *= 2\nprint(n)\n", undefined],
  ]);
});

test("each public class gets its file", async () => {
  const files = await filesOf(pre(`${JAVA}public class Helper {\n}\n`));
  expect(files.map(({ path }) => path)).toEqual([
    "onlinetext.html/Adder.java",
    "onlinetext.html/Helper.java",
  ]);
});

describe("beside a file", () => {
  test.for([
    "<p>Here is my homework.</p>",
    "<p>see sum.py; I used input() and print() there</p><p>x = 5 was hard</p>",
    "",
    pre("print(input())"),
    pre(PYTHON),
  ])("%j is no rival", async (body) => {
    expect(await chosen({ "onlinetext.html": moodlePage(body), "sum.py": PYTHON })).toBe("sum.py");
  });

  test("other code is a part, for another exercise, and a copy is not", async () => {
    const partsBeside = async (code) =>
      (await handInOf({ "text.html": canvasPage(pre(code)), "sum.py": PYTHON })).files.flatMap(
        ({ parts = [] }) => parts.map(({ path }) => path),
      );
    expect([await partsBeside("print(input())"), await partsBeside(PYTHON)]).toEqual([["text code.py"], []]);
  });
});

test.for([
  "Here is my homework",
  "I could not import the file, sorry",
  "for you, print it out",
  "https://example.org/a?b=1",
  "if it is late: sorry",
])("the remark %j alone is no program", async (remark) => {
  expect(await chosen({ "onlinetext.html": moodlePage(paragraphs(remark)) })).toBe(
    "onlinetext.html holds no code in a language that the judge knows.",
  );
});

test.for([
  ["<b>".repeat(999), "its tags lie more than 500 deep"],
  ["<br>".repeat(99_999), "it has more than 20,000 lines"],
])("a page without end is refused: %$", async ([body, why]) => {
  expect(await chosen({ "text.html": canvasPage(body) })).toBe(`text.html cannot be read: ${why}.`);
});

test("Moodle's page may have any name, and a student's own page is not read", async () => {
  expect(await chosen({ "texte.html": moodlePage(pre(PYTHON)), "a.png": "" })).toBe("texte.html");
  expect(await chosen({ "report.html": `<style></style>${pre(PYTHON)}` })).toContain(
    "No file is in a language",
  );
});
