import { rmSync } from "node:fs";
import { join } from "node:path";
import { folderOf, interleaved, repeated, timed, write, type Figure, type Files, type Row } from "./tools.ts";
import { Usage } from "./usage.ts";

const TESTS = 64;
/** One copy can take three times as long as the next, by what the disk is doing. */
const TURNS = 9;
/** Each test has 16 MiB. */
const TEST = "1234567 1234567\n".repeat(2 ** 20);

const PROBLEM_XML = `<problem short-name="p"><judging><testset name="tests">
  <time-limit>1000</time-limit><memory-limit>268435456</memory-limit><test-count>${TESTS}</test-count>
  <input-path-pattern>tests/%d</input-path-pattern><answer-path-pattern>tests/%d.a</answer-path-pattern>
</testset></judging></problem>`;

function importing(files: () => Files): () => Promise<Figure> {
  return async () => {
    const root = folderOf({});
    write(join(root, "p"), files());
    const usage = new Usage();
    const intoNewFolder = (work: () => Promise<{ ms: number }>) => async (): Promise<number> => {
      const { ms } = await work();
      rmSync(join(root, "new"), { recursive: true });
      return ms;
    };
    const figure = await interleaved(
      TURNS,
      intoNewFolder(() => usage.of(root, ["import", "p", "--root", "new"])),
      intoNewFolder(() => timed(root, ["cp", "-r", "p", "new"])),
    );
    rmSync(root, { recursive: true });
    return usage.withPeak(figure);
  };
}

export const IMPORT: readonly Row[] = [
  {
    name: "import a Polygon package of 1 GiB / cp -r",
    must: 3,
    measure: importing(() => ({
      "problem.xml": PROBLEM_XML,
      ...repeated(TESTS, (at) => ({ [`tests/${at + 1}`]: TEST, [`tests/${at + 1}.a`]: "1\n" })),
    })),
  },
  {
    name: "import an ICPC package of 1 GiB / cp -r",
    must: 3,
    measure: importing(() => ({
      "problem.yaml": "problem_format_version: 2025-09\nname: P\nlimits: { time_limit: 1 }\n",
      ...repeated(TESTS, (at) => ({ [`data/secret/${at}.in`]: TEST, [`data/secret/${at}.ans`]: "1\n" })),
    })),
  },
];
