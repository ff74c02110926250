// The manual's examples are run, and must give the verdicts that it shows.
import { execa } from "execa";
import { expect, test } from "vitest";
import { anchorOf, blocksOf, PAGES } from "../manual-support.ts";
import { hasSandbox, JUDGE, needs, needsPrograms, workspaces } from "../support.ts";

const workspace = workspaces();
const WALK_THROUGHS = ["solving", "setting", "teaching"].map((part) => `docs/${part}/README.md`);
/** These wait for a browser or for jobs, name files of the reader's own, or judge slow solutions for minutes. */
const NOT_RUN = [
  "docs/solving/public-judges.md#taking-problems-from-the-browser",
  "docs/solving/library.md#a-shared-library",
  "docs/setting/cases.md#adding-cases",
  "docs/setting/import.md#polygon-packages",
  "docs/setting/export.md#a-contest",
  "docs/setting/domjudge.md#a-contest",
  "docs/teaching/workers.md#judging-on-many-machines",
];

/** An example is a whole walk-through, or a block that stands right under a heading and calls the judge, with its output. */
function examplesOf(page) {
  const all = blocksOf(page);
  if (WALK_THROUGHS.includes(page)) return [{ name: page, blocks: all }];
  return all.flatMap(({ heading, language, text }, at) => {
    if (!heading || language !== "sh" || !/(^|\| )judge /m.test(text)) return [];
    const hasOutput = all[at + 1]?.language === "" && !all[at + 1].heading;
    return [{ name: `${page}#${anchorOf(heading)}`, blocks: all.slice(at, at + (hasOutput ? 2 : 1)) }];
  });
}

const EXAMPLES = new Map(PAGES.flatMap(examplesOf).map(({ name, blocks }) => [name, blocks]));

function asShell({ verb, file, language, text }) {
  if (verb) return `cat ${verb === "Write" ? ">" : ">>"} ${file} <<'END OF FILE'\n${text}END OF FILE\n`;
  return language === "sh" ? text : "";
}

const verdictsIn = (text) =>
  Array.from(
    text.matchAll(/^ ?([✓✗]) (\w+ +\S+|\S+: \w+)/gm),
    ([, mark, rest]) => `${mark} ${rest.replace(/ +/, " ")}`,
  );

test("each example that is passed over is still in the manual", () => {
  expect(NOT_RUN.filter((name) => !EXAMPLES.has(name))).toEqual([]);
});

test.for([...EXAMPLES.keys()].filter((name) => !NOT_RUN.includes(name)))("%s runs", async (name, context) => {
  needs(context, hasSandbox, "bubblewrap");
  needsPrograms(context, "gcc", "g++", "gdb", "python3", "go");
  const blocks = EXAMPLES.get(name);
  const shown = blocks
    .filter(({ language }) => language === "")
    .map(({ text }) => text)
    .join("");
  const error = /^error: [^…\n]*/m.exec(shown)?.[0];
  const { root } = workspace().copy([
    "problems",
    "solutions",
    "cases",
    "contests",
    "docs/examples/problems",
    "docs/examples/solutions",
    "docs/examples/class",
    "docs/examples/typed",
    "docs/examples/stairs.md",
  ]);
  // Status 1 is a failing solution, which many examples are about. Status 2 is for one that shows an error.
  const judge = `judge() { "$NODE" "$JUDGE" "$@" || [ $? = ${error ? 2 : 1} ]; }`;
  const { exitCode, all: printed } = await execa(
    "bash",
    ["-ec", `${judge}\n${blocks.map(asShell).join("")}`],
    {
      cwd: root,
      env: { NODE: process.execPath, JUDGE },
      input: "",
      all: true,
      reject: false,
    },
  );
  expect({ exitCode, printed }).toMatchObject({ exitCode: 0 });
  expect(verdictsIn(printed)).toEqual(expect.arrayContaining(verdictsIn(shown)));
  if (error) expect(printed).toContain(error);
});
