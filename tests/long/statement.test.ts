// `judge statement`, with the PDFs read back by poppler and the pages opened in Chromium.
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { CHROMIUM, launchBrowser } from "../browser.ts";
import { needs, needsPrograms, problem, REPOSITORY, SAMPLE, SUM, utf16, workspaces } from "../support.ts";

const workspace = workspaces();
const raw = String.raw;

const SPEC = `title: Sum\nlimits: { time: 1.5s }\ninput: [{ line: { a: 0..200000, b: 0..9 } }]\n${SAMPLE}`;
const svg = (inside) => `<svg xmlns="http://www.w3.org/2000/svg" width="120" height="40">${inside}</svg>`;
const DRAWING = svg('<text y="20">Drawn</text>');
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);
const STATEMENT = raw`# Add & go

Is $a \le {{a.max}}$? See #read("/etc/passwd") and <script>document.title = "ran"</script>.[^1]

$$\sum_{i=1}^{2} \frac{x_i}{\text{"); panic("}}$$

| Group | Rule |
|---|---|
| first | $|a| < 5$ |

![](drawing.svg) ![](<a dot.png>)

{{samples}}

Goodbye.

[^1]: Noted.
`;

const withStatement = (statement, others = {}, spec = SPEC) =>
  workspace(
    problem(
      spec,
      {},
      {
        "problems/p/statement.md": statement,
        "problems/p/drawing.svg": DRAWING,
        "problems/p/a dot.png": PNG,
        ...others,
      },
    ),
  );

async function textOf(folder, file) {
  const { stdout } = await execa("pdftotext", ["-layout", folder.path(file), "-"]);
  return stdout.normalize("NFKC");
}

async function printed(folder, words = "p") {
  expect(await folder.judge(`statement ${words} --out out.pdf`)).toMatchObject({ exitCode: 0 });
  return textOf(folder, "out.pdf");
}

describe("a statement", () => {
  test("is a PDF with all its parts, and the same however its file was saved", async (context) => {
    needsPrograms(context, "pdftotext");
    const folder = withStatement(STATEMENT);
    const text = await printed(folder);
    expect(text).toMatch(
      /Add & go\s+Time limit: 1\.5 seconds +Memory limit: 256 MiB\s+Is a ≤ 2 ⋅ 105 ?\? See #read\("\/etc\/passwd"\) and <script>/,
    );
    expect(text).toMatch(
      /panic\([^]*first +\|a\| < 5\s+Drawn\s+Sample Input 1 +Sample Output 1\s+1 2 +3\s+Goodbye\.[^]*Noted/,
    );
    const bytes = readFileSync(folder.path("out.pdf"));
    await printed(folder.write({ "problems/p/statement.md": utf16(STATEMENT.replaceAll("\n", "\r\n")) }));
    expect(readFileSync(folder.path("out.pdf")).equals(bytes)).toBe(true);
  });

  test("is a page that loads nothing, runs nothing, and fits a phone", async (context) => {
    needs(context, CHROMIUM, "Chromium");
    const folder = withStatement(STATEMENT, {
      "problems/p/drawing.svg": svg('<image href="a%20dot.png" width="9"/>'),
    });
    await folder.judge("statement p --out out.html");
    const browser = await launchBrowser();
    context.onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const loaded = [];
    page.on("request", (request) => loaded.push(request.url()));
    const address = pathToFileURL(folder.path("out.html")).href;
    await page.goto(address);
    const tops = () => page.$$eval(".sample pre", (boxes) => new Set(boxes.map((box) => box.offsetTop)).size);
    expect(await page.title()).toBe("Add & go");
    expect(await page.$$eval("img", (images) => images.map((image) => image.naturalWidth))).toEqual([120, 1]);
    expect(await page.locator(".katex").count()).toBe(3);
    expect(
      await page.evaluate(
        "document.fonts.ready.then((all) => [...all].some((font) => font.status === 'loaded'))",
      ),
    ).toBe(true);
    expect(await tops()).toBe(1);
    await page.setViewportSize({ width: 360, height: 700 });
    expect(await tops()).toBe(2);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    expect(loaded.filter((url) => !url.startsWith("data:"))).toEqual([address]);
  });

  test("in LaTeX takes in files, and may be asked for by its language", async (context) => {
    needsPrograms(context, "pdftotext");
    const folder = withStatement("English", {
      "problems/p/problem.de.tex": raw`\problemname{Gr\"o\ss e}\input{part}\includegraphics[width=3cm]{drawing}`,
      "problems/p/part.tex": raw`\begin{Input}Bis {{b.max}} in \timelimit{} s.\end{Input}`,
    });
    expect(await printed(folder, "p --language de")).toMatch(
      /Größe\s+Zeitlimit[^]*Eingabe\s+Bis 9 in 1\.5 s\.\s+Drawn\s+Beispieleingabe 1/,
    );
    expect((await folder.judge("statement p --language fr --out out.pdf")).stderr).toMatch(
      /no statement in "fr"\.\nIt has: en, de/,
    );
  });

  test("that is only a PDF, or has one as a picture, is shown in a page too", async (context) => {
    needsPrograms(context, "pdftotext");
    const folder = withStatement(`One\n\n${"and more\n\n".repeat(60)}Last`);
    await printed(folder);
    const original = readFileSync(folder.path("out.pdf"));
    folder.write({ "problems/q/problem.yaml": "", "problems/q/problem.en.pdf": original });
    expect(await printed(folder, "q")).toMatch(/One[^]*Last/);
    await folder.judge("statement q --out q.html");
    expect(folder.read("q.html").match(/<img [^>]*src="data:image\/svg\+xml/g)).toHaveLength(2);
  });

  test("loses nothing of a wide sample, and gets a missing answer from the reference", async (context) => {
    needsPrograms(context, "pdftotext");
    const numbers = Array.from({ length: 80 }, (_, at) => 1000 + at);
    const folder = withStatement(
      "Add.",
      { "solutions/p/sum.js": SUM },
      `reference: sum.js\nsamples: [{ input: ${numbers.join(" ")} }]`,
    );
    const found = (await printed(folder)).match(/\d{4,}/g).map(Number);
    expect(found).toEqual([...numbers, numbers.reduce((a, b) => a + b)]);
  });

  test("shows a right solution's dialogue, unless one is written", async (context) => {
    needsPrograms(context, "pdftotext");
    const folder = workspace().copy(["problems/guess", "solutions/guess"], "docs/examples");
    expect(await printed(folder, "guess")).toMatch(
      /Read +Sample Interaction 1 +Write\n+ {20,}500\n+ {0,4}correct/,
    );
    folder.write({ "problems/guess/samples/1.interaction": ">7\n<higher\n---\n>8\n" });
    expect(await printed(folder, "guess")).toMatch(/ {20,}7\n+ {0,4}higher\s+Next pass\s+8/);
    folder.write({ "problems/guess/samples/1.interaction": ">7\nhigher\n" });
    expect((await folder.judge("statement guess --out out.pdf")).stderr).toContain(
      "1.interaction:2: This line of the dialogue has no side",
    );
  });
});

describe("a mistake", () => {
  test.for([
    ["{{a.mx}}", "a.max"],
    ["$1 < {{a_max}}$", "no placeholder {{a_max}}"],
    ["$1 < {{a}}$", "no placeholder {{a}}"],
    ["$1 < {a.max}$", "two braces"],
    ["![](Drawing.svg)", 'Did you mean "drawing.svg"?'],
    [raw`$\frac{a}$`, "does not render"],
    ["![](none.png)", "no picture at problems/p/none.png"],
    ["![](https://example.org/a.png)", "loads nothing from elsewhere"],
    ["![](broken.png)", "picture cannot be printed"],
    ["\u{10FFF0}", "U+10FFF0"],
    ["![](unknown.svg)", "U+10FFF1"],
    ["![](../../outside.svg)", "outside the problem's folder"],
    ["![](link.svg)", "outside the problem's folder"],
    ["![](linking.svg)", "outside the problem's folder"],
    ["![](solution/a.svg)", "an answer or a solution"],
  ])("such as %j is an error with its line, and the earlier file stays", async ([text, cause]) => {
    const folder = withStatement(`# T\n\n{{constraints}}\n\nText\n${text}\n`, {
      "out.pdf": "earlier",
      "outside.svg": DRAWING,
      "problems/p/solution/a.svg": DRAWING,
      "problems/p/linking.svg": svg('<image href="../../outside.svg"/>'),
      "problems/p/unknown.svg": svg("<text>\u{10FFF1}</text>"),
      "problems/p/broken.png": PNG.subarray(0, 30),
    });
    symlinkSync("../../outside.svg", folder.path("problems/p/link.svg"));
    expect(await folder.json("statement p --out out.pdf")).toMatchObject({
      exitCode: 2,
      error: { file: "problems/p/statement.md", line: 6, message: expect.stringContaining(cause) },
    });
    expect(folder.read("out.pdf")).toBe("earlier");
  });

  test.for([
    raw`\input{/etc/passwd}`,
    raw`\input{../../cases/p/1.in}`,
    raw`\verbatiminput{problem.yaml}`,
    raw`\input{solution}`,
  ])("%s reads nothing", async (text) => {
    const files = {
      "problems/p/problem.tex": `\n${text}`,
      "problems/p/solution.tex": "a",
      "cases/p/1.in": "1 2",
    };
    expect(await workspace(problem(SPEC, {}, files)).json("statement p --out out.html")).toMatchObject({
      error: { file: "problems/p/problem.tex", line: 2, message: expect.stringContaining("cannot take in") },
    });
  });

  test("in --out replaces nothing of the workspace", async () => {
    const folder = withStatement("a", { "problems/p/problem.de.pdf": "mine" });
    expect((await folder.judge("statement p --out problems/p/problem.de.pdf")).stderr).toContain(
      "would replace",
    );
    expect((await folder.judge("statement p --out problems/p/statement.md")).stderr).toContain(
      ".pdf or .html",
    );
    expect(folder.read("problems/p/problem.de.pdf")).toBe("mine");
  });
});

describe("a booklet", () => {
  const CONTEST =
    "title: Spring round\nstart: 2027-03-01T10:00+01:00\nduration: 90m\nproblems: [q, { id: p, label: X }]";

  test("has a cover, labels and page numbers", async (context) => {
    needsPrograms(context, "pdftotext");
    const folder = withStatement(STATEMENT, {
      "contests/c/contest.yaml": CONTEST,
      "problems/q/problem.yaml": "title: Long",
      "problems/q/statement.md": "and more\n\n".repeat(60),
    });
    const pages = (await printed(folder, "c")).split("\f");
    expect(pages[0]).toMatch(
      /Spring round\s+1 March 2027 at 10:00 \(UTC\+01:00\)\s+1 hour 30 minutes[^]*A +Long +2 seconds +256 MiB +2\s+X +Add & go +1\.5 seconds +256 MiB +4/,
    );
    expect(pages[2]).toMatch(/^Spring round +Problem A: Long[^]*3 ?\/ ?4/);
    expect(pages[3]).toMatch(/Problem X\s+Add & go/);
  });

  test("has nothing of any secret file", async (context) => {
    needsPrograms(context, "pdftotext");
    const spec = `# MARKER\nreference: MARKER.js\nchecker: { run: check.js }\nsamples: [{ input: 1 2 }]\ngenerated: [{ name: MARKER, run: make.js }]\nsubtasks: [{ name: all, points: 9, cases: "cases/MARKER" }]`;
    const secrets = [
      "cases/p/MARKER.in",
      "cases/p/MARKER.ans",
      "problems/p/editorial.md",
      "problems/p/make.js",
    ];
    const folder = withStatement(
      "Open <!-- MARKER -->\n\n[//]: # (MARKER)\n\n{{subtasks}}",
      {
        ...Object.fromEntries(secrets.map((file) => [file, "MARKER"])),
        "solutions/p/MARKER.js": `${SUM}console.error("MARKER");`,
        "problems/p/check.js": 'console.error("MARKER"); process.exit(42);',
        "problems/q/problem.yaml": "",
        "problems/q/problem.tex": "Plain % MARKER\n\\iffalse MARKER \\fi\\begin{comment}MARKER\\end{comment}",
        "contests/c/contest.yaml": `# MARKER\n${CONTEST}`,
      },
      spec,
    );
    await folder.judge("statement c --out out.html");
    for (const text of [await printed(folder, "c"), folder.read("out.html")]) {
      expect(text).toMatch(/Plain[^]*Open[^]*Sample Output 1/);
      expect(text).not.toContain("MARKER");
    }
  });

  test("is made again after a save, and --watch outlives a mistake", async (context) => {
    const folder = withStatement("First", { "contests/c/contest.yaml": "problems: [p]" });
    const watching = folder.judge("statement c --watch --out problems/p/out.html");
    context.onTestFinished(() => void watching.kill("SIGKILL"));
    let seen = "";
    watching.stdout.on("data", (chunk) => (seen += chunk));
    const page = () =>
      existsSync(folder.path("problems/p/out.html")) ? folder.read("problems/p/out.html") : "";
    await expect.poll(() => seen).toContain("Watching");
    folder.write({ "problems/p/statement.md": "$x^$" });
    await expect.poll(() => seen).toContain("does not render");
    expect(page()).toContain("First");
    folder.write({ "problems/p/statement.md": "Second" });
    await expect.poll(page).toContain("Second");
    folder.write({ "contests/c/contest.yaml": "title: Renamed\nproblems: [p]" });
    await expect.poll(page).toContain("Renamed");
    expect(seen).not.toMatch(/Changed:.*out\.html/);
    watching.kill("SIGINT");
    expect((await watching).exitCode).toBe(130);
  });
});

test("without the PDF library, only a PDF is refused", async () => {
  const install = workspace().copy(["dist", "package.json", "docs"]);
  mkdirSync(install.path("node_modules"));
  for (const name of readdirSync(`${REPOSITORY}/node_modules`).filter((each) => each !== "@myriaddreamin"))
    symlinkSync(`${REPOSITORY}/node_modules/${name}`, install.path(`node_modules/${name}`));
  const { root } = withStatement(STATEMENT, { "solutions/p/sum.js": SUM });
  const judge = (words) =>
    execa(process.execPath, [install.path("dist/judge.cjs"), ...words.split(" ")], {
      cwd: root,
      reject: false,
      env: { NODE_PATH: "" },
    });
  expect(await judge("statement p --out a.pdf")).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("optional package"),
  });
  const others = [
    "p",
    "statement p --out a.html",
    ...["legacy", "domjudge", "handout"].map((format) => `export p --format ${format} --out ${format}.zip`),
  ];
  for (const words of others) expect(await judge(words)).toMatchObject({ exitCode: 0 });
});

test("a legacy export keeps a table and the pictures, and fills the placeholders", async () => {
  const folder = withStatement(STATEMENT);
  await folder.judge("export p --format legacy --out out");
  expect(folder.files("out/problem_statement")).toEqual([
    "picture-en-1.pdf",
    "picture-en-2.png",
    "problem.en.tex",
  ]);
  expect(folder.read("out/problem_statement/problem.en.tex")).toMatch(
    /^\\providecommand\{\\remainingsamples\}\{\}[^]*a \\le 2 \\cdot 10\^5[^]*\\begin\{tabular\}[^]*first & \$\|a\| < 5\$[^]*\{picture-en-1\.pdf\}[^]*\\remainingsamples/,
  );
  await folder.judge("export p --out new");
  expect(folder.read("new/statement/problem.en.md")).toMatch(
    /a \\le 2 \\cdot 10\^5[^]*\{\{remainingsamples\}\}/,
  );
});

test("a legacy export converts the SVG of a LaTeX statement, and lists a bad formula", async () => {
  const files = {
    "problems/p/problem.tex": raw`\includegraphics{a.svg} $\summ$`,
    "problems/p/a.svg": DRAWING,
  };
  const folder = workspace(problem(SPEC, {}, files));
  const { leftOut } = await folder.json("export p --format legacy --out out");
  expect(leftOut).toContainEqual({
    what: "problems/p/problem.tex:1",
    why: expect.stringContaining("\\summ"),
  });
  expect(folder.files("out/problem_statement")).toEqual(["picture-en-1.pdf", "problem.en.tex"]);
});

test("a contest's table has a statement that cannot be printed, and printing warns of a typed bound", async () => {
  const folder = withStatement("![](none.png)", {
    "contests/c/contest.yaml": "problems: [p]",
    "solutions/p/sum.js": SUM,
  });
  expect(await folder.json("c")).toMatchObject({
    exitCode: 0,
    notReady: expect.arrayContaining([
      expect.objectContaining({
        kind: "statement",
        message: expect.stringContaining("statement.md:1: There is no picture"),
      }),
    ]),
  });
  folder.write({
    "problems/p/statement.md": utf16("## Input\r\n\r\nA line with $a$ and $b$ ($0 \\le b \\le 8$)."),
  });
  expect((await folder.judge("statement p --out a.html")).stderr).toContain(
    "statement.md:3: This has 8 for {{b.max}}",
  );
  folder.write({ "contests/c/contest.yaml": Buffer.from("title: München\nproblems: [p]", "latin1") });
  expect((await folder.judge("statement c --out a.html")).stderr).toMatch(/contest\.yaml:1: .*not in UTF-8/);
});

test("a derived time limit is printed, and one that cannot be derived is left out with a warning", async () => {
  const spec = `limits: { time: { from: sum.js, times: 1, step: 30s } }\n${SAMPLE}`;
  const folder = withStatement("Add.", { "solutions/p/sum.js": SUM }, spec);
  await folder.judge("statement p --out a.html");
  expect(folder.read("a.html")).toContain("Time limit: 30 seconds");
  folder.write({ "problems/p/problem.yaml": `validator: { run: v.js }\n${spec}`, "problems/p/v.js": "= =" });
  expect((await folder.judge("statement p --out a.html")).stderr).toContain("shows no time limit");
  expect(folder.read("a.html")).toMatch(/"facts"><span>Memory limit/);
});
