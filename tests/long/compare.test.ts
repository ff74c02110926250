// What is found for a real difference depends on the clock, so `npm run calibrate` checks that, not a test.
import { renameSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { renderPage } from "../../judge/report/html/page.ts";
import { CHROMIUM, launchBrowser } from "../browser.ts";
import { FEWEST_ROUNDS, needs, problem, READ, SAMPLE, SUM, workspaces } from "../support.ts";

const workspace = workspaces();
const MARKUP = "<img src=x onerror=alert(1)>]]>&\"'";
const NOISY = `console.error("\\0\\x1b\\uffff"); console.log(${JSON.stringify(MARKUP)}, "x".repeat(1e6));`;
const SPEC = `title: ${JSON.stringify(`</title>${MARKUP}`)}\nreference: sum\ninput: [{ line: { N: 1..2 } }, { list: { length: N, each: 1..9 } }]\nsamples: [{ input: "1\\n2", output: 3 }]\nexpect: { meant: WA }`;
const folder = workspace(
  problem(SPEC, { "sum.ts": SUM, "twin.ts": `${SUM};`, "meant.ts": "", "<b>.ts": NOISY }),
);

describe("judge compare", () => {
  test("ranks what passes against the first, and only names what fails", async () => {
    const { exitCode, of, solutions, rounds } = await folder.json(
      `compare p twin sum meant --growth ${FEWEST_ROUNDS}`,
    );
    expect([exitCode, solutions.map(({ name }) => name)]).toEqual([0, ["twin.ts", "sum.ts", "meant.ts"]]);
    expect(of).toMatchObject({
      "twin.ts": { finding: "baseline", ratio: { estimate: 1 } },
      "meant.ts": { finding: "failed", verdict: "WA", ratio: null },
    });
    const { ratio, startUpMs, memoryBytes, growth } = of["sum.ts"];
    expect([
      ratio.low < ratio.estimate,
      ratio.estimate < ratio.high,
      startUpMs > 0,
      memoryBytes > 1e7,
      rounds >= 6,
    ]).toEqual(Array(5).fill(true));
    expect(growth.points.map(({ size }) => size)).toEqual([1, 2]);
  });

  test("reads an earlier version, and its helpers, from git", async (context) => {
    needs(context, findProgram("git"), "git");
    const old = workspace(
      problem(SAMPLE, {
        "a.ts": 'import { n } from "./_n"; console.log(n);',
        "_n.ts": "export const n = 4;",
      }),
    );
    for (const words of [
      "init",
      "add .",
      "-c user.name=test -c user.email=test@example.invalid commit -m old",
    ])
      await execa("git", words.split(" "), { cwd: old.root });
    old.write({ "solutions/p/_n.ts": "export const n = 3;" });
    expect((await old.json(`compare p a@HEAD ${FEWEST_ROUNDS}`)).verdicts).toEqual({
      "a.ts@HEAD": "WA",
      "a.ts": "AC",
    });
    expect(await old.json("compare p a a@nowhere")).toMatchObject({
      exitCode: 2,
      error: { message: expect.stringContaining('no commit called "nowhere"') },
    });
  });

  test.for([
    ["compare p sum", "nothing to compare"],
    ["compare p --html missing/report.html", "no folder"],
    ["p --junit problems", "is a folder"],
  ])("judge %s is exit 2", async ([words, message]) => {
    expect(await folder.json(words)).toMatchObject({
      exitCode: 2,
      error: { message: expect.stringContaining(message) },
    });
  });
});

test("--junit fails only the unexpected verdict, and an independent parser reads it", async (context) => {
  needs(context, findProgram("python3"), "python3");
  await folder.judge("p --junit report.xml");
  const script =
    "import json, xml.etree.ElementTree as T; r = T.parse('report.xml').getroot(); print(json.dumps([r.attrib, {c.get('name'): c.findtext('failure') for c in r.iter('testcase')}]))";
  const [totals, failures] = JSON.parse(
    (await execa("python3", ["-c", script], { cwd: folder.root })).stdout,
  );
  expect(totals).toMatchObject({ tests: "4", failures: "1", errors: "0" });
  expect(failures).toEqual({
    "sum.ts": null,
    "twin.ts": null,
    "meant.ts": null,
    "<b>.ts": expect.stringContaining(MARKUP),
  });
});

describe("the page", () => {
  let browser;
  beforeEach((context) => needs(context, CHROMIUM, "Chromium"));
  beforeAll(async () => {
    if (!CHROMIUM) return;
    await folder.judge(`compare p --growth --html report.html ${FEWEST_ROUNDS}`);
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  async function open(options = {}) {
    const page = await browser.newPage(options);
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(folder.path("report.html")).href);
    return { page, requests };
  }

  test("keeps markup as text, cuts huge output, and asks for nothing else", async () => {
    const { page, requests } = await open();
    expect(await page.locator("h1").innerText()).toBe(`</title>${MARKUP}`);
    expect([await page.locator("img, b, script").count(), requests.length]).toEqual([0, 1]);
    expect(await page.locator("details[open]").innerText()).toMatch(/Actual cut/);
    expect(statSync(folder.path("report.html")).size).toBeLessThan(50_000);
  });

  test("shows a failed case by keyboard", async () => {
    const { page } = await open();
    await page.getByRole("button", { name: "meant.ts: WA on sample/1" }).focus();
    await page.keyboard.press("Enter");
    expect(await page.locator(":popover-open").innerText()).toMatch(/Input\s+1\n2\s+Expected\s+3/);
    await page.keyboard.press("Escape");
    expect(await page.locator(":popover-open").count()).toBe(0);
  });

  test("fits a narrow screen, and follows the dark scheme", async () => {
    const { page } = await open({ viewport: { width: 340, height: 700 }, colorScheme: "dark" });
    expect(
      await page.evaluate(
        "[document.documentElement.scrollWidth, getComputedStyle(document.body).backgroundColor]",
      ),
    ).toEqual([340, "rgb(15, 19, 24)"]);
  });
});

test("a page of 1,000 failed cases for 10 solutions stays under 5 MB", async () => {
  const result = await folder.json("p");
  const noisy = result.of["<b>.ts"];
  const cases = Array.from({ length: 1000 }, (_, index) => ({
    ...noisy.cases[0],
    name: `generated/a-long-name-for-a-group-${index}`,
  }));
  expect(
    Buffer.byteLength(renderPage([{ ...result, solutions: Array(10).fill({ ...noisy, cases }) }])),
  ).toBeLessThan(5e6);
});

test("--watch judges each save, the last failing case first, and outlives renames and a broken spec", async () => {
  const spec = `limits: { time: 60s }\n${SAMPLE}  - { input: 2 2, output: 4 }\n`;
  const watched = workspace(
    problem(
      spec,
      { "a.ts": `import { f } from "../../lib/f"; ${READ} console.log(f(...numbers));` },
      { "lib/f.ts": "export const f = = 3;" },
    ),
  );
  const watching = watched.judge("p --watch");
  let seen = "";
  watching.stdout.on("data", (chunk) => (seen += chunk));
  const expectAfter = async (save, pattern) => {
    seen = "";
    save();
    await expect.poll(() => seen).toMatch(pattern);
  };
  try {
    await expectAfter(() => {}, /CE[^]*Watching/);
    await expectAfter(
      () => watched.write({ "lib/f.ts": "export const f = () => 3;" }),
      /WA on sample\/2[^]*Watching/,
    );
    await expectAfter(
      () => watched.write({ "problems/p/problem.yaml": "samples: [" }),
      /not valid YAML[^]*Watching/,
    );
    await expectAfter(
      () => watched.write({ "problems/p/problem.yaml": spec }),
      /✗ a\.ts: WA on sample\/2[^]*Watching/,
    );
    await expectAfter(
      () => watched.write({ "lib/f.ts": "export const f = () => { for (;;); };" }),
      /Changed: lib\/f\.ts/,
    );
    const saveByRename = () =>
      renameSync(
        watched.write({ "lib/.f.tmp": "export const f = (a, b) => a + b;" }).path("lib/.f.tmp"),
        watched.path("lib/f.ts"),
      );
    await expectAfter(saveByRename, /✓ a\.ts: AC on sample\/2[^]*with the expected verdict[^]*Watching/);
    await expectAfter(
      () => watched.write({ "cases/p/new.ans": "9", "cases/p/new.in": "1 1" }),
      /WA on cases\/new/,
    );
  } finally {
    watching.kill("SIGINT");
  }
  expect((await watching).exitCode).toBe(130);
});
