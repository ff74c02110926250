import { Random } from "../../judge/core/random.ts";
import { ShapedChooser } from "../../judge/input/choose/shaped.ts";
import { describeInput } from "../../judge/input/describe.ts";
import { drawer } from "../../judge/input/draw.ts";
import type { WrittenItem } from "../../judge/input/kinds/index.ts";
import { printInput } from "../../judge/input/model/print.ts";
import { SHAPES } from "../../judge/input/model/shapes.ts";
import { parseInput } from "../../judge/input/parse.ts";
import { folderOf, interleaved, JUDGE, repeated, timed, timer, type Figure, type Row } from "./tools.ts";
import { Usage } from "./usage.ts";

const CAT =
  "#include <unistd.h>\nint main() { static char b[1 << 16]; for (long n; (n = read(0, b, sizeof b)) > 0;) write(1, b, n); }";

function echoProblem(cases: number, solutions: number, text = "", spec = ""): string {
  return folderOf({
    "problems/p/problem.yaml": `limits: { time: 10s, output: 200MiB }\n${spec}`,
    ...repeated(solutions, (index) => ({
      [`solutions/p/${index}.cpp`]: `${CAT} const char *name = "${index}";`,
    })),
    // The answer differs in its spacing, so that the output is really compared.
    ...repeated(cases, (index) => ({
      [`cases/p/${index}.in`]: `${index}\n${text}`,
      [`cases/p/${index}.ans`]: `${index} ${text}`,
    })),
  });
}

/** Measures ten times the work against the work once, with the judge's own peak memory. */
async function tenfold(problem: (factor: number) => string): Promise<Figure> {
  const usage = new Usage();
  const judging = (root: string) => async (): Promise<number> =>
    (await usage.of(root, ["p", "--no-cache"])).ms;
  return usage.withPeak(await interleaved(1, judging(problem(10)), judging(problem(1))));
}

function roundTrip(item: (size: number) => WrittenItem): () => Promise<Figure> {
  const once = (factor: number) => async (): Promise<number> => {
    const description = describeInput([item(factor)]);
    const started = performance.now();
    parseInput(
      description,
      Buffer.from(
        printInput(
          drawer(description)(new ShapedChooser({ sizes: ["most"], shape: SHAPES[0] }, new Random(1))),
        ),
      ),
    );
    return performance.now() - started;
  };
  return () => interleaved(3, once(10), once(1));
}

async function dialogue(): Promise<Figure> {
  const talker = (first: string, status: number): string =>
    `#include <unistd.h>\nint main() { char b[2] = {49, 10}; ${first} for (int i = 0; i < 100000; i++) { if (read(0, b, 2) != 2) return 1; write(1, b, 2); } return ${status}; }`;
  const root = folderOf({
    "problems/p/problem.yaml": "limits: { time: 20s }\ninteractor: { run: i.cpp }\nsamples: [{ input: 1 }]",
    "problems/p/i.cpp": talker("write(1, b, 2);", 42),
    "solutions/p/a.cpp": talker("", 0),
  });
  await timed(root, [
    "sh",
    "-c",
    "g++ -O2 -o i problems/p/i.cpp && g++ -O2 -o a solutions/p/a.cpp && mkfifo back",
  ]);
  return interleaved(
    5,
    timer(root, [...JUDGE, "p", "--no-cache"]),
    timer(root, ["sh", "-c", "./i <back | ./a >back"]),
  );
}

const NUMBERS =
  "input: [{ line: { n: 0 } }, { repeat: { times: 1..1e9, of: [{ list: { length: 10, each: 0..1e9 } }] } }]";

export const SCALE: readonly Row[] = [
  { name: "100,000 exchanges / plain pipes", must: 1.5, measure: dialogue },
  { name: "2,000 cases / 200", must: 15, measure: () => tenfold((factor) => echoProblem(200 * factor, 1)) },
  { name: "50 solutions / 5", must: 15, measure: () => tenfold((factor) => echoProblem(20, 5 * factor)) },
  {
    name: "100 MB in and out / 10 MB",
    must: 15,
    measure: () =>
      tenfold((factor) =>
        echoProblem(1, 1, `${"123456789 ".repeat(9)}123456789\n`.repeat(100_000 * factor), NUMBERS),
      ),
  },
  {
    name: "draw, print, parse: 5,000×500 grid / 500×500",
    must: 20,
    measure: roundTrip((factor) => ({
      grid: { rows: `${500 * factor}`, columns: "500", cells: ".R", once: "SG" },
    })),
  },
  {
    name: "draw, print, parse: list of 2e6 / 2e5",
    must: 20,
    measure: roundTrip((factor) => ({ list: { length: `${2e5 * factor}`, each: "-1e18..1e18" } })),
  },
  {
    name: "draw, print, parse: tree of 2e6 / 2e5",
    must: 20,
    measure: roundTrip((factor) => ({ tree: { nodes: `${2e5 * factor}`, weight: "1..1e9" } })),
  },
];
