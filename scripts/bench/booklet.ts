import { folderOf, interleaved, repeated, type Row } from "./tools.ts";
import { Usage } from "./usage.ts";

const PROBLEMS = 12;
const TURNS = 5;

const SPEC = `input:
  - line: { N: 1..200000 }
  - list: { name: A, length: N, each: 1..1e9 }
subtasks: [{ name: small, points: 30, with: { N: 1..100 } }, { name: all, points: 70 }]
samples: [${'{ input: "2\\n1 2", output: 3 },'.repeat(3)}]`;

/** Each problem has numbers of its own, since Typst sets a formula that it has seen only once. */
function statement(number: number): string {
  const paragraph = (at: number): string =>
    `Of the $N + ${number}$ numbers $A_1, \\dots, A_{${at}}$, find $\\sum_{i=${number}}^{${at}} \\frac{A_i}{2}$. ${"Then go on as before. ".repeat(15)}\n\n`;
  const text = Array.from({ length: 15 }, (_, at) => paragraph(at)).join("");
  return `# Problem ${number}\n\n${text}![](picture.svg)\n\n{{constraints}}\n\n{{subtasks}}\n`;
}

export const BOOKLET: readonly Row[] = [
  {
    name: `a booklet of ${PROBLEMS} problems as a PDF / one of them`,
    must: 4,
    async measure() {
      const root = folderOf({
        "contests/c/contest.yaml": `problems: [${Array.from({ length: PROBLEMS }, (_, at) => `p${at}`).join(", ")}]`,
        ...repeated(PROBLEMS, (at) => ({
          [`problems/p${at}/problem.yaml`]: SPEC,
          [`problems/p${at}/statement.md`]: statement(at),
          [`problems/p${at}/picture.svg`]: `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100"><circle cx="50" cy="50" r="${at + 20}"/></svg>`,
        })),
      });
      const usage = new Usage();
      const printing = (id: string) => async (): Promise<number> =>
        (await usage.of(root, ["statement", id, "--out", `${id}.pdf`])).ms;
      return usage.withPeak(await interleaved(TURNS, printing("c"), printing("p0")));
    },
  },
];
