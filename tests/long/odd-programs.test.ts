// odd-programs/<verdict>/ holds programs, as files or folders, that should print the sum of a list. Every shortcut
// of the judge is held to what their plain compiler or runtime makes of them, so a program that is added there tests them all.
import { cpSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { transformSync } from "esbuild";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { IS_THOROUGH, needs, needsPrograms, REPOSITORY, UNTIL_FAILURE, workspaces } from "../support.ts";

const ODD = join(REPOSITORY, "tests/odd-programs");
const PROGRAMS = readdirSync(ODD).flatMap((verdict) =>
  readdirSync(join(ODD, verdict)).map((name) => ({ verdict, name })),
);

// Some programs go wrong only where the sum is odd, and some only where a pipe cannot hold the input.
const CASES = [[2, 4], [1, 2], Array.from({ length: 9000 }, (_, at) => 999_999_000 + (at % 999))].map(
  (list) => ({
    input: `${list.length}\n${list.join(" ")}\n`,
    answer: String(list.reduce((a, b) => a + b)),
  }),
);
const SPEC = `reference: sum.js
input: [{ line: { N: 1..20000 } }, { list: { length: N, each: 0..1e9 } }]`;
const SUM =
  'console.log(require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).slice(1).reduce((a, b) => a + +b, 0));';

/** The last three fail only because their files do not fit together, which one file cannot show. */
const NO_BUNDLE = {
  "data-beside-the-source": /zero\.txt.*data file/,
  "computed-export-of-commonjs": /it is RE, and as one file AC/,
  "import-without-ending": /it is RE, and as one file AC/,
  "json-without-attribute": /it is RE, and as one file AC/,
};

const workspace = workspaces();
const judged = workspace({
  "problems/p/problem.yaml": SPEC,
  "solutions/p/sum.js": SUM,
  // The shipped workspace has one like it, and no public judge does.
  "package.json": '{ "type": "module" }',
  ...Object.fromEntries(
    CASES.flatMap(({ input, answer }, at) => [
      [`cases/p/${at}.in`, input],
      [`cases/p/${at}.ans`, answer],
    ]),
  ),
});
const plain = workspace();
for (const { verdict, name } of PROGRAMS)
  for (const folder of [judged.path("solutions/p"), plain.root])
    cpSync(join(ODD, verdict, name), join(folder, name), { recursive: true });

const filesOf = (name, folder = plain) =>
  statSync(folder.path(name)).isFile() ? [name] : folder.files(name).map((file) => `${name}/${file}`);
const TOOLS = { c: "gcc", cpp: "g++", py: "python3" };
/** Gives undefined for a program that Node runs. */
const toolOf = (name, folder = plain) => TOOLS[filesOf(name, folder)[0].split(".").at(-1)];

/** Gives the verdict that `node file` earns between two pipes, with TypeScript translated file by file. Others read a file. */
async function plainVerdict(name, expected, folder = plain) {
  const [files, tool] = [filesOf(name, folder), toolOf(name, folder)];
  const translated = (file) => file.replace(/\.ts$/, ".js");
  for (const file of files.filter((each) => each.endsWith(".ts"))) {
    try {
      folder.write({
        [translated(file)]: transformSync(folder.read(file), { loader: "ts", logLevel: "silent" }).code,
      });
    } catch {
      return "CE";
    }
  }
  const main = folder.path(translated(files.find((file) => /\/main\./.test(file)) ?? name));
  const isCompiled = tool?.startsWith("g");
  if (isCompiled) await execa(tool, ["-O2", "-pthread", "-o", `${main}.exe`, main]);
  const command = isCompiled ? [`${main}.exe`] : [tool ?? process.execPath, main];
  // A program that should end is waited for, however busy the machine is.
  const timeout = `timeout ${expected === "TLE" ? 3 : 300}`;
  const script = tool
    ? `cat >"$0"; ${timeout} "$@" <"$0" >"$0.out" 2>&-; status=$?; cat "$0.out"; exit $status`
    : `set -o pipefail; { cat || true; } | ${timeout} "$@" | cat`;
  for (const { input, answer } of CASES) {
    const options = {
      input,
      reject: false,
      cwd: workspace().root,
      extendEnv: false,
      env: { PATH: process.env.PATH, PYTHONDONTWRITEBYTECODE: "1" },
    };
    const { exitCode, stdout, stderr } = await execa(
      "bash",
      ["-c", script, plain.path("input"), ...command],
      options,
    );
    // Node also calls it a SyntaxError when modules do not fit together, which is found only by running them.
    if (/^SyntaxError: (?!The requested module|Named export)/m.test(stderr)) return "CE";
    if (exitCode !== 0) return exitCode === 124 ? "TLE" : "RE";
    if (stdout.trim() !== answer) return "WA";
  }
  return "AC";
}

/** A lane gets the cases in order, and then some of them again. */
const ORDER = [0, 1, 2, 1, 2, 2];

/** Gives the outcome of each case in the program's lane. */
async function inTheLane(services, program) {
  const { CheckedLane } = await import("../../judge/search/lanes/checked-lane.ts");
  const { caseFeed } = await import("../../judge/search/lanes/feeds.ts");
  const limits = { timeMs: 60_000, memoryBytes: 2 ** 28, outputBytes: 2 ** 20 };
  const task = { program, limits, feed: caseFeed({ kind: "batch", files: {}, passes: 1 }) };
  const lane = new CheckedLane(services, task);
  const outcomes = await lane.runAll(
    ORDER.map((at) => CASES[at].input),
    services.signal,
  );
  await lane.close();
  return outcomes.map(({ kind, output }, index) => ({
    at: ORDER[index],
    kind,
    output,
    leftBecause: lane.fallbackReason,
  }));
}

// Without a C compiler a program gets files, and not pipes.
const hasPipes = process.platform === "linux" && ["cc", "gcc", "clang"].some(findProgram);

function needsToolsOf(context, name) {
  needs(context, hasPipes, "a C compiler on Linux");
  needsPrograms(context, "bash", "timeout", toolOf(name) ?? "sh");
}

describe("an odd program", () => {
  let run, unconfined;
  const lanes = {};
  beforeAll(async () => {
    if (!hasPipes) return;
    run = await judged.json("p --all");
    unconfined = IS_THOROUGH ? await judged.json("p --sandbox off") : run;
    const { withSession } = await import("../../judge/workflows/session.ts");
    await withSession({ cwd: REPOSITORY, root: judged.root }, async (services) => {
      for (const { name } of PROGRAMS) {
        const build = await services.build({ path: judged.path(`solutions/p/${name}`) });
        lanes[name] = "program" in build ? await inTheLane(services, build.program) : [];
      }
    });
  });

  test.for(PROGRAMS)(
    "$name is $verdict when run plainly and for the judge, and the lane is no kinder",
    async ({ verdict, name }, context) => {
      needsToolsOf(context, name);
      expect([await plainVerdict(name, verdict), run.verdicts[name], unconfined.verdicts[name]]).toEqual([
        verdict,
        verdict,
        verdict,
      ]);
      expect(lanes[name].map(({ at }) => at)).toEqual(verdict === "CE" ? [] : ORDER);
      const passedInLane = lanes[name].filter(({ at, output }) => output?.trim() === CASES[at].answer);
      expect(passedInLane.filter(({ at }) => run.of[name].cases[at].verdict !== "AC")).toEqual([]);
    },
  );

  test.for(PROGRAMS.filter(({ name }) => toolOf(name)))(
    "$name ends in its lane as it does in a process",
    ({ name }, context) => {
      needsToolsOf(context, name);
      const verdictOf = ({ at, kind, output, leftBecause }) =>
        leftBecause ??
        { crash: "RE", hang: "TLE" }[kind] ??
        (output.trim() === CASES[at].answer ? "AC" : "WA");
      expect(lanes[name].map(verdictOf)).toEqual(ORDER.map((at) => run.of[name].cases[at].verdict));
    },
  );

  test.for([
    "sloppy.js",
    "read-with-a-callback.js",
    "hashbang.ts",
    "live-binding",
    "await-in-helper",
    "is-main-by-parent",
    "stdout-patched.js",
    "extends-prototypes.js",
    "local-file-or-stdin.js",
    "lines-by-readline.mjs",
    "stdout-reopened-for-each-write.js",
  ])("%s does run in the lane", (name, context) => {
    needsToolsOf(context, name);
    expect(lanes[name].map(({ output }) => output?.trim())).toEqual(ORDER.map((at) => CASES[at].answer));
  });

  const bundled = IS_THOROUGH ? PROGRAMS : PROGRAMS.filter(({ name }) => !name.includes("."));
  test.for(bundled)(
    "$name is $verdict as a bundle, run plainly in an empty folder",
    async ({ verdict, name }, context) => {
      needsToolsOf(context, name);
      const empty = workspace();
      const main = filesOf(name).find((file) => /\/main\./.test(file)) ?? name;
      const file = basename(main).replace(/\.(ts|mjs)$/, ".js");
      const { error, exitCode } = await judged.json(["bundle", "p", name, "--out", empty.path(file)]);
      const refusal = verdict === "CE" ? /cannot be built/ : NO_BUNDLE[name];
      if (refusal) expect([error.message, empty.files(".")]).toEqual([expect.stringMatching(refusal), []]);
      else {
        expect([error, exitCode]).toEqual([undefined, verdict === "AC" ? 0 : 1]);
        expect(await plainVerdict(file, verdict, empty)).toBe(verdict);
      }
    },
  );

  const hunted = IS_THOROUGH
    ? PROGRAMS
    : PROGRAMS.filter(({ name }) => /^(written-as-utf16|await-that|own-file)/.test(name));
  test.for(hunted)("$name is $verdict for judge stress", async ({ verdict, name }, context) => {
    needsToolsOf(context, name);
    const budget = verdict === "AC" ? "--inputs 10 --seed 1" : UNTIL_FAILURE;
    const hunting = judged.judge(`stress p ${name} ${budget} --no-save --json`);
    // The verdict is known by then, and a large input would take long to shrink.
    hunting.stderr.on("data", (chunk) => String(chunk).includes("Shrinking") && hunting.kill("SIGINT"));
    const expected = {
      AC: { counterexample: null, tried: 10, checked: true },
      CE: { error: { message: expect.stringContaining("cannot be built") } },
    };
    expect(JSON.parse((await hunting).stdout as string)).toMatchObject(
      expected[verdict] ?? { counterexample: { verdict } },
    );
  });
});
