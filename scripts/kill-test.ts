// `npm run kill-test` kills the judge at random moments, and checks that nothing is lost, half-written or left running.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../judge/core/random.ts";
import { hashFile } from "../judge/store/files.ts";
import { listFiles } from "../judge/store/walk.ts";
import { folderOf, JUDGE, start, timed } from "./bench/tools.ts";

const KILLS = 100;
const SUM =
  'console.log(require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).reduce((a, b) => a + Number(b), 0));';
const casesIn = (folder: string): Record<string, string> =>
  Object.fromEntries(
    [1, 2, 3].flatMap((n) => [
      [`${folder}/${n}.in`, `${"1 ".repeat(200_000 * n)}\n`],
      [`${folder}/${n}.ans`, `${200_000 * n}\n`],
    ]),
  );

const root = folderOf({
  "problems/p/problem.yaml": "reference: sum\ngenerated: [{ name: g, run: g.js }]\nexpect: { wrong: WA }",
  "problems/p/g.js": 'console.log("2 ".repeat(9000))',
  "solutions/p/sum.js": SUM,
  "solutions/p/wrong.js": "console.log(1)",
  "cases/p/own.in": "1\n",
  "package/problem.yaml": "problem_format_version: 2025-09\nname: Sum\nlimits: { time_limit: 2 }",
  "package/submissions/accepted/sum.js": SUM,
  ...casesIn("offered"),
  ...casesIn("package/data/secret"),
});

function userFiles(): Map<string, string | undefined> {
  return new Map(listFiles(root).map((file) => [file, hashFile(join(root, file))]));
}

function keepOnly(files: ReadonlyMap<string, unknown>): void {
  for (const file of listFiles(root)) if (!files.has(file)) rmSync(join(root, file));
  for (const area of [".judge", "problems/q", "solutions/q", "cases/q"])
    rmSync(join(root, area), { recursive: true, force: true });
}

const before = userFiles();
const random = new Random(Number(process.argv[2] ?? 1));
const commands = [
  ["run", "p"],
  ["add", "p", "offered"],
  ["import", "package", "--as", "q"],
];
const whole: { ms: number; files: ReturnType<typeof userFiles> }[] = [];
for (const words of commands) {
  whole.push({ ms: (await timed(root, [...JUDGE, ...words])).ms, files: userFiles() });
  keepOnly(before);
}

for (let kill = 0; kill < KILLS; kill++) {
  const [words, { ms, files }] = [commands[kill % commands.length], whole[kill % commands.length]];
  const child = start(root, [...JUDGE, ...words]);
  const ended = once(child, "exit");
  await sleep(random.fraction() * ms);
  child.kill("SIGKILL");
  await ended;

  const survivors = (): string[] =>
    execFileSync("ps", ["-A", "-ww", "-o", "args="], { encoding: "utf8" })
      .split("\n")
      .filter((line) => line.includes(root));
  for (let tries = 0; tries < 40 && survivors().length > 0; tries++) await sleep(50);
  assert.deepEqual(survivors(), [], `${words[0]} left a process`);
  const after = userFiles();
  for (const [file, hash] of before) assert.equal(after.get(file), hash, `${words[0]} spoilt ${file}`);
  for (const [file, hash] of after)
    assert.equal(hash, files.get(file), `${words[0]} left ${file} half-written`);
  for (const file of after.keys())
    assert.ok(
      !/^cases\/p\/\d\.in$/.test(file) || after.has(file.replace(/in$/, "ans")),
      `${file} has lost its answer`,
    );
  if (words[0] === "import" && !after.has("problems/q/problem.yaml")) await timed(root, [...JUDGE, ...words]);
  await timed(root, [...JUDGE, "run", words[0] === "import" ? "q" : "p"]);
  keepOnly(before);
}
console.log(
  `After each of ${KILLS} kills, the files were whole, no process was left, and the next run was right.`,
);
