// The manual's examples are run, and its links are followed.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { IS_THOROUGH, JUDGE, REPOSITORY, workspaces } from "./support.ts";

const workspace = workspaces();
const PAGES = readdirSync(join(REPOSITORY, "docs"), { recursive: true }).filter(
  (name) => name.endsWith(".md") && !name.startsWith("examples/"),
);
const WALK_THROUGHS = ["solving/README.md", "setting/README.md", "teaching/README.md"];
/** These wait for a browser or for jobs, need a download, or start the tests and the benchmarks. */
const NOT_RUN = [
  "solving/listen.md",
  "teaching/workers.md",
  "setting/polygon.md",
  "contributing/developing.md",
  "reference/performance.md",
];
/** Their first example shows an error. */
const REFUSED = ["setting/input.md"];

const textOf = (path) => readFileSync(join(REPOSITORY, path), "utf8");

function blocksOf(page) {
  return Array.from(
    textOf(`docs/${page}`).matchAll(/(?:(Write|Add to)\s`([^`]+)`:\n\n)?^```(\w*)\n([^]*?)^```$/gm),
    ([, verb, file, language, text]) => ({ verb, file, language, text }),
  );
}

/** A block after "Write `file`:" or "Add to `file`:" goes in that file. */
function asShell({ verb, file, language, text }) {
  if (verb) return `cat ${verb === "Write" ? ">" : ">>"} ${file} <<'END OF FILE'\n${text}END OF FILE\n`;
  return language === "sh" ? text : "";
}

const verdictsIn = (text) =>
  Array.from(
    text.matchAll(/^ ?([✓✗]) (\w+ +\S+|\S+: \w+)/gm),
    ([, mark, rest]) => `${mark} ${rest.replace(/ +/, " ")}`,
  );

test.for(PAGES)("%s starts with commands", (page) => {
  expect(blocksOf(page)[0].language).toBe("sh");
});

test.for(IS_THOROUGH ? PAGES.filter((page) => !NOT_RUN.includes(page)) : ["solving/README.md"])(
  "the examples of %s run",
  async (page) => {
    const all = blocksOf(page);
    const blocks = WALK_THROUGHS.includes(page) ? all : all.slice(0, all[1]?.language === "" ? 2 : 1);
    const { root } = workspace().copy([
      "problems",
      "solutions",
      "cases",
      "docs/examples/problems",
      "docs/examples/solutions",
      "docs/examples/class",
    ]);
    // Status 1 is a failing solution, which many examples are about.
    const judge = `judge() { "$NODE" "$JUDGE" "$@" || [ $? = ${REFUSED.includes(page) ? 2 : 1} ]; }`;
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
    const shown = blocks.filter(({ language }) => language === "").flatMap(({ text }) => verdictsIn(text));
    expect(verdictsIn(printed)).toEqual(expect.arrayContaining(shown));
  },
);

test.for(["README.md", ...PAGES.map((page) => `docs/${page}`)])(
  "every link of %s leads somewhere",
  (path) => {
    const anchorsOf = (file) =>
      Array.from(textOf(file).matchAll(/^#+ (.*)/gm), ([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
    const broken = [...textOf(path).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)].filter(
      ([, file, anchor]) => {
        const target = file === "" ? path : join(dirname(path), file);
        return !existsSync(join(REPOSITORY, target)) || (anchor && !anchorsOf(target).includes(anchor));
      },
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  },
);

test("the README links to every page", () => {
  expect(PAGES.filter((page) => !textOf("README.md").includes(`(docs/${page})`))).toEqual([]);
});
