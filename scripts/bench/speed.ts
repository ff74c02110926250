import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import {
  folderOf,
  halvesOf,
  interleaved,
  JUDGE,
  knightSource,
  NODE,
  plainBuild,
  start,
  timed,
  timer,
  trialsASecond,
  write,
  type Figure,
  type Row,
} from "./tools.ts";

const CASES = 200;
const KNIGHT_BFS = knightSource("bfs.ts");
const INPUT =
  "input:\n  - line: { H: 1..8, W: 1..8 }\n  - grid: { rows: H, columns: W, cells: .R, once: SG }\n";

/**
 * This holds small knight boards as stored cases, with another solution's answers, and bfs.ts built without the judge.
 */
const knight = folderOf({
  "problems/drawn/problem.yaml": `reference: bidirectional\n${INPUT}generated: [{ name: a, count: ${CASES} }]`,
  "problems/knight/problem.yaml": INPUT,
  "solutions/drawn/bidirectional.ts": knightSource("bidirectional.ts"),
  "solutions/drawn/_board.ts": knightSource("_board.ts"),
  "solutions/drawn/bfs.ts": KNIGHT_BFS,
  "solutions/drawn/twin.ts": `${KNIGHT_BFS};`,
  "solutions/knight/bfs.ts": KNIGHT_BFS,
  "plain.cjs": plainBuild(KNIGHT_BFS),
});
await timed(knight, [...JUDGE, "cases", "drawn", "--out", "drawn"]);
await timed(knight, [...JUDGE, "add", "knight", "drawn"]);
await timed(knight, [...JUDGE, "knight"]);

const PLAIN = `'${NODE}' plain.cjs <$f >/dev/null`;
const bareNode = timer(knight, [NODE, "-e", "0"]);

/** Throws unless every case was judged, and from the cache just when that is meant. */
function judging(...flags: string[]): () => Promise<number> {
  return async () => {
    const { ms, stdout } = await timed(knight, [...JUDGE, "knight", "--jobs", "2", ...flags]);
    const wasCached = stdout.includes(`${CASES} of ${CASES} runs cached`);
    if (!stdout.includes(`${CASES} cases`) || wasCached === flags.includes("--no-cache"))
      throw new Error(`This is not the work that was to be measured:\n${stdout}`);
    return ms;
  };
}

const CPP = `#include <bits/stdc++.h>
using namespace std;
int main() {
  int h, w; cin >> h >> w;
  vector<string> rows(h);
  for (auto &row : rows) cin >> row;
  map<char, int> counts;
  for (auto &row : rows) for (char cell : row) counts[cell]++;
  cout << counts['G'] << endl;
}
`;
const plainCompiler = timer(folderOf({ "a.cpp": CPP }), ["g++", "-O2", "a.cpp"]);

async function saveToVerdict(
  name: string,
  source: string,
  turns: number,
  baseline: () => Promise<number>,
): Promise<Figure> {
  const spec = `${INPUT}samples: [{ input: "2 3\\nS..\\n..G", output: 1 }]`;
  const file = `solutions/p/${name}`;
  const root = folderOf({ "problems/p/problem.yaml": spec, [file]: source });
  const watching = start(root, [...JUDGE, "p", "--watch"]);
  let seen = "";
  let saves = 0;
  watching.stdout?.on("data", (chunk: Buffer) => (seen += String(chunk)));
  const until = async (pattern: RegExp): Promise<void> => {
    while (!pattern.test(seen)) await once(watching.stdout!, "data");
    if (/✗|error/.test(seen)) throw new Error(`The watched solution failed:\n${seen}`);
  };
  const save = async (): Promise<number> => {
    seen = "";
    const saved = performance.now();
    write(root, { [file]: `${source}// ${++saves}\n` });
    await until(/[✓✗]/);
    const ms = performance.now() - saved;
    await until(/Watching/);
    return sleep(150, ms);
  };
  await until(/Watching/);
  return interleaved(turns, save, baseline).finally(() => watching.kill("SIGINT"));
}

/** This runs on the 90 cases whose numbers have two digits. */
const twoProcessesATrial = async (): Promise<number> =>
  (1000 * 90) / (await halvesOf(knight, "a-?", `${PLAIN} && ${PLAIN}`)());

export const SPEED: readonly Row[] = [
  {
    name: "200 cases, sandbox off / the shell loop",
    must: 1.25,
    goal: 1.05,
    measure: () => interleaved(5, judging("--no-cache", "--sandbox", "off"), halvesOf(knight, "*", PLAIN)),
  },
  {
    name: "200 cases, sandbox on / the shell loop",
    must: 1.4,
    goal: 1.15,
    measure: () => interleaved(5, judging("--no-cache", "--sandbox", "on"), halvesOf(knight, "*", PLAIN)),
  },
  {
    name: "200 cases, cached / node -e 0",
    must: 7,
    goal: 4,
    measure: () => interleaved(31, judging(), bareNode),
  },
  {
    name: "judge --version / node -e 0",
    must: 2,
    goal: 1.3,
    measure: () => interleaved(21, timer(knight, [...JUDGE, "--version"]), bareNode),
  },
  {
    name: "save to first verdict / node -e 0",
    must: 6,
    goal: 3,
    measure: () => saveToVerdict("bfs.ts", KNIGHT_BFS, 15, bareNode),
  },
  {
    name: "save to first verdict in C++ / g++ -O2",
    must: 0.5,
    measure: () => saveToVerdict("a.cpp", CPP, 7, plainCompiler),
  },
  {
    name: "stress trials / two Node processes each",
    must: 200,
    goal: 400,
    atLeast: true,
    measure: () =>
      interleaved(
        3,
        () => trialsASecond(knight, ["drawn", "twin", "--against", "bfs"]),
        twoProcessesATrial,
        "a second",
      ),
  },
];
