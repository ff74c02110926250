// `npm run calibrate` holds `judge compare` against differences that are known.
import { folderOf, JUDGE, timed } from "./bench/tools.ts";

const COMPARISONS = 20;
const NEEDED = 19;
const working = (steps: number): string =>
  `let x = 1; for (let i = 0; i < ${steps}; i++) x = (Math.imul(x, 31) + i) % 1000003; console.log(x < 2e6 ? 1 : 0);`;
const root = folderOf({
  "problems/p/problem.yaml": "samples: [{ input: 1, output: 1 }]",
  "solutions/p/base.ts": working(2e7),
  "solutions/p/copy.ts": working(2e7),
  "solutions/p/more.ts": working(2.6e7),
});

const findings: string[][] = [];
while (findings.length < COMPARISONS) {
  const { stdout } = await timed(root, [
    ...JUDGE,
    "compare",
    "p",
    "base",
    "copy",
    "more",
    "--json",
    ...process.argv.slice(2),
  ]);
  findings.push(
    (JSON.parse(stdout) as { solutions: { finding: string }[] }).solutions.map(({ finding }) => finding),
  );
}
for (const [column, label, wanted] of [
  [1, "A copy", "indistinguishable"],
  [2, "30% more work", "slower"],
] as const) {
  const right = findings.filter((row) => row[column] === wanted).length;
  console.log(`${label} is ${wanted} in ${right} of ${COMPARISONS} comparisons.`);
  if (right < NEEDED) process.exitCode = 1;
}
