// Go, with whichever version is on the PATH.
import { chmodSync, readdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeEach, describe, expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { course, SANDBOX } from "../class-support.ts";
import { inFolder } from "../exchange-support.ts";
import { CALC, ENDINGS, go, goMod, HAND_INS, LAYOUTS, SUM_GO, usingCalc } from "../go-programs.ts";
import { hasRedis, redis, startWorker } from "../redis.ts";
import {
  hasSandbox,
  IS_THOROUGH,
  needs,
  needsPrograms,
  pathWithOnly,
  problem,
  refilledWorkspace,
  REPOSITORY,
  SAMPLE,
  SUM,
  workspaces,
} from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();
const SPEC = `limits: { time: 20s, memory: 256MiB }\n${SAMPLE}`;

const homeIn = (folder) => ({ HOME: folder.path("home"), XDG_CONFIG_HOME: "", XDG_CACHE_HOME: "" });
const messageOf = ({ message, cases }) => message || cases.find((each) => each.message)?.message || "";
const expected = (verdict = "AC", message = /^/) => [verdict, expect.stringMatching(message)];
const mapped = (table, change) =>
  Object.fromEntries(Object.entries(table).map(([name, value]) => [name, change(value)]));
const rulings = ({ of }) => mapped(of, (solution) => [solution.verdict, messageOf(solution)]);

test("without Go, its solutions alone are JE, and say what to install", async () => {
  const folder = workspace(problem(SPEC, { "sum.go": SUM_GO, "sum.js": SUM }));
  expect(rulings(await folder.json("p", { env: pathWithOnly(folder) }))).toEqual({
    "sum.go": expected("JE", /apt install golang-go/),
    "sum.js": expected(),
  });
});

test("a go that judge.yaml defines has nothing of the built-in one", async () => {
  const files = {
    "judge.yaml":
      'languages: { go: { extensions: .go, build: "cp {sources} {build}/main", run: "sh {build}/main" } }',
  };
  const script = 'env | grep -q "^GO\\|^CGO\\|^JUDGE_MEMORY" || echo 3\n';
  expect((await refilled(problem(SPEC, { "a_test.go": script }, files)).json("p")).verdicts).toEqual({
    "a_test.go": "AC",
  });
});

describe("with Go", () => {
  beforeEach((context) => needsPrograms(context, "go"));

  test("the knight is solved, and nothing is written to the home folder", async () => {
    const folder = refilled({
      "knight.go": readFileSync(join(REPOSITORY, "tests/programs/knight.go")),
      "home/mark": "",
    });
    folder.copy(["problems/knight", "solutions/knight", "cases/knight"]);
    const env = homeIn(folder);
    const { of } = await folder.json(`knight knight.go${IS_THOROUGH ? "" : " --case cases/*"}`, { env });
    expect(of["knight.go"].verdict).toBe("AC");
    expect(of["knight.go"].cases.length).toBeGreaterThan(20);
    expect(folder.files("home")).toEqual(["mark"]);
  });

  test("a version manager's stand-in is followed, and writes nothing to the home folder", async () => {
    const folder = refilled(problem(SPEC, { "sum.go": SUM_GO }, { "home/mark": "" }));
    folder.write({ "shims/go": `#!/bin/sh\nexec '${findProgram("go")}' "$@"\n` });
    chmodSync(folder.path("shims/go"), 0o755);
    const env = { ...homeIn(folder), PATH: `${folder.path("shims")}:${process.env.PATH}` };
    expect((await folder.json("p", { env })).verdicts).toEqual({ "sum.go": "AC" });
    expect(folder.files("home")).toEqual(["mark"]);
  });

  test("limits, crashes and faults get their verdicts, causes and lines", async () => {
    const folder = refilled(
      problem(
        SPEC,
        mapped(ENDINGS, ([source]) => source),
      ),
    );
    expect(rulings(await folder.json("p"))).toEqual(mapped(ENDINGS, ([, ...ruling]) => expected(...ruling)));
  });

  test("files and folders build as people have them", async () => {
    const names = new Set(Object.keys(LAYOUTS).map((path) => path.split("/")[0]));
    expect(rulings(await refilled(problem(SPEC, LAYOUTS)).json("p"))).toEqual(
      Object.fromEntries([...names].map((name) => [name, expected()])),
    );
  });

  test("a workspace may be a module, whose other solutions stay hidden", async (context) => {
    needs(context, hasSandbox, "bubblewrap");
    const solutions = {
      "shares.go": usingCalc("example.com/sum/calc"),
      "copies.go": usingCalc("example.com/sum/solutions/q/calc"),
      "newer/go.mod": goMod("", "1.999.1"),
      "newer/main.go": SUM_GO,
    };
    const others = { "go.mod": goMod(), "calc/calc.go": CALC, "solutions/q/calc/calc.go": CALC };
    expect(rulings(await refilled(problem(SPEC, solutions, others)).json("p"))).toEqual({
      "shares.go": expected(),
      "copies.go": expected("CE", /calc.go may not be read while building: it is another solution/),
      newer: expected("JE", /asks for Go 1.999, and Go 1.\d+ is installed/),
    });
  });

  test("outside the sandbox, a go.mod above the build is not read, and a trace has the user's names", async () => {
    const solutions = { "own/go.mod": goMod(), "own/a_test.go": go("panic(a)") };
    const folder = refilled(problem(SPEC, solutions, { "go.mod": "broken", "go.work": "broken" }));
    const { stdout } = await folder.judge("p --sandbox off");
    expect(stdout).toContain("panic: 1 (solutions/p/own/a_test.go:5)");
    expect(stdout).not.toMatch(/judge-source|\.judge\.go/);
  });

  test("hand-ins get true marks", async () => {
    const files = Object.entries(HAND_INS).map(([name, [own]]) => inFolder(`class/${name}`, own));
    const { submissions } = await refilled(course(Object.assign({}, ...files))).json(
      `grade p class${SANDBOX}`,
    );
    expect(
      Object.fromEntries(submissions.map((row) => [row.student, [row.verdict, messageOf(row)]])),
    ).toEqual(mapped(HAND_INS, ([, ...ruling]) => expected(...ruling)));
  });

  test("a problem's own programs may be in Go, also in an exported package; and one that panics gives no verdict", async () => {
    const tool = (body) => `package main\nimport ("fmt"; "os")\nfunc main() { var a, b, c int; ${body} }\n`;
    const spec = `limits: { time: 20s }\nreference: sum.go\nvalidator: { run: validate.go }\n${SAMPLE}`;
    const folder = refilled({
      ...problem(`${spec}checker: { run: check }\ngenerated: [{ name: g, count: 1, run: gen.go }]`, {
        "sum.go": SUM_GO,
      }),
      ...inFolder("problems/p", {
        "gen.go": tool("fmt.Fprintln(os.Stdout, a+b+c+4, 5)"),
        "validate.go": tool("c, _ = fmt.Scan(&a, &b); os.Exit(44 - c)"),
        "check/go.mod": goMod(),
        "check/calc/calc.go": CALC,
        "check/main.go": go(
          "in, _ := os.Open(os.Args[1]); sum := a; fmt.Fscan(in, &a, &b); if sum == calc.Add(a, b) { os.Exit(42) }; os.Exit(43)",
          ["os", "example.com/sum/calc"],
        ),
      }),
      "problems/talk/problem.yaml":
        "limits: { time: 20s }\ninteractor: { run: talk.go }\nsamples: [{ input: x }]",
      "problems/talk/talk.go": tool("fmt.Println(1, 2); fmt.Scan(&c); os.Exit(45 - c - a - b)"),
      "solutions/talk/sum.go": SUM_GO,
      "problems/panics/problem.yaml": `${SPEC}checker: { run: check.go, protocol: testlib }`,
      "problems/panics/check.go": tool("fmt.Fprintln(os.Stderr, a/(b+c))"),
      "solutions/panics/sum.go": SUM_GO,
      "wrong.go": go("fmt.Println(a * b)"),
    });
    expect((await folder.json("p sum.go wrong.go")).verdicts).toEqual({ "sum.go": "AC", "wrong.go": "WA" });
    expect((await folder.json("talk")).verdicts).toEqual({ "sum.go": "AC" });
    expect(rulings(await folder.json("panics"))).toEqual({ "sum.go": expected("JE", /divide by zero/) });

    expect((await folder.judge("export p --out package")).exitCode).toBe(0);
    expect(folder.read("package/submissions/accepted/sum.go")).toBe(SUM_GO);
    const { verification } = await folder.json("import package --as again --verify");
    expect(verification).toMatchObject({ judged: 1, agreed: 1 });
  });

  test("new, bundle and doctor know it", async () => {
    const folder = refilled({ "problems/.keep": "" });
    await folder.judge("new p --language go");
    const bundle = await folder.json("bundle p");
    expect(bundle).toMatchObject({ language: "go", verdict: "AC" });
    const programs = ["go", "bwrap", "cc"].flatMap((name) =>
      findProgram(name) ? [[name, findProgram(name)]] : [],
    );
    const { languages } = await folder.json("doctor", {
      env: pathWithOnly(folder, Object.fromEntries(programs)),
    });
    expect(languages.find(({ id }) => id === "go").status).toBe("works");
  });

  describe("the shared library", () => {
    // With -v, Go names each package that it compiles. With -trimpath, a Go that comes with a built library cannot use that.
    const SETTINGS = { "judge.yaml": "languages: { go: { flags: -v -trimpath } }" };
    const BROKEN = { "broken.go": go("undefined(bytes.MinRead)", ["bytes"]) };
    const ONLY_ITSELF = {
      "broken.go": expected("CE", /^command-line-arguments\nsolutions\/p\/broken.go:5:/),
    };

    test("is built once, is mended when damaged, and gives what plain go run does", async () => {
      const source = go(
        "var all []func() int; for i := 0; i < 2; i++ { all = append(all, func() int { return i }) }\n" +
          "words := strings.Fields(`b a`); sort.Strings(words); fmt.Println(all[0](), words, runtime.Version(), 1e21)",
        ["runtime", "sort", "strings"],
      );
      const folder = refilled(problem(SPEC, { ...BROKEN, "shows.go": source }, SETTINGS));
      const stored = () => readdirSync(folder.path(".judge/files"));
      const before = new Set(folder.files(".judge/files"));
      expect(rulings(await folder.json("p broken"))).toEqual(ONLY_ITSELF);

      const env = {
        GOCACHE: folder.path("cache"),
        XDG_CONFIG_HOME: folder.path("cache"),
        GOTOOLCHAIN: "local",
      };
      const plain = await execa("go", ["run", "shows.go"], {
        cwd: folder.path("solutions/p"),
        env,
        input: "",
      });
      expect((await folder.judge("p shows --input -")).stdout).toContain(plain.stdout);

      const count = stored().length;
      folder.write({ "solutions/p/shows.go": source.replace("b a", "c a") });
      expect((await folder.judge("p shows --input -")).stdout).toContain("[a c]");
      // This is the program, and nothing else.
      expect(stored()).toHaveLength(count + 1);

      for (const name of stored().filter((each) => !before.has(each)))
        truncateSync(folder.path(`.judge/files/${name}`), 9);
      expect(rulings(await folder.json("p broken"))).toEqual(ONLY_ITSELF);
    });

    test("is on a worker too, for a judge that has no Go", async (context) => {
      needs(context, hasRedis && hasSandbox, "redis-server and bubblewrap");
      const { url } = await redis();
      await startWorker(workspace(), url, "one");
      const folder = workspace(
        problem(SPEC, { ...BROKEN, "sum.go": SUM_GO, "endless.go": ENDINGS["endless.go"][0] }, SETTINGS),
      );
      expect(rulings(await folder.json(`p --queue ${url}`, { env: pathWithOnly(folder) }))).toEqual({
        ...ONLY_ITSELF,
        "sum.go": expected(),
        "endless.go": expected("MLE", /recursion was too deep/),
      });
    });
  });
});
