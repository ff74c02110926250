// This measures --similar on a large class whose runs are all cached, so that little else takes time.
import type { ClassResult } from "../../judge/workflows/class/results.ts";
import { disguised, madeUpProgram } from "./made-up-programs.ts";
import { echoCases, folderOf, interleaved, repeated, type Row } from "./tools.ts";
import { MOST_CLASS_MB, Usage } from "./usage.ts";

const [STUDENTS, COPIES] = [1000, 10];
const MOST_MS = 30_000;

/** It has about 150 lines. Everyone has three of its functions, and seven are its own. */
const program = (at: number): string =>
  `${madeUpProgram(1, 2, 3, ...Array.from({ length: 7 }, (_, part) => 10 * (at + 1) + part))}\nprint(input())\n`;

export const SIMILAR: readonly Row[] = [
  {
    name: "grading 1,000 hand-ins again with --similar / without",
    must: 4,
    async measure() {
      const root = folderOf({
        ...echoCases(1),
        ...repeated(STUDENTS, (at) => ({
          [`class/student-${at}.py`]: at < COPIES ? disguised(program(at + COPIES)) : program(at),
        })),
      });
      const usage = new Usage();
      const words = ["grade", "p", "class", "--jobs", "2", "--json"];
      await usage.of(root, words);
      async function comparing(): Promise<number> {
        const { ms, stdout } = await usage.of(root, [...words, "--similar"]);
        const found = (JSON.parse(stdout) as ClassResult).likeness?.groups.length;
        if (found !== COPIES || ms > MOST_MS)
          throw new Error(`It found ${found} groups in ${Math.round(ms)} ms.`);
        return ms;
      }
      return usage.withPeak(
        await interleaved(3, comparing, async () => (await usage.of(root, words)).ms),
        MOST_CLASS_MB,
      );
    },
  },
];
