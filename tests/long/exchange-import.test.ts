import { existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { JudgeError } from "../../judge/core/errors.ts";
import { importFrom } from "../../judge/exchange/import.ts";
import { withFiles } from "../../judge/workflows/session.ts";
import {
  CURRENT,
  inFolder,
  LIMIT,
  outcomes,
  packageFiles,
  sumPackage,
  WRONG,
  zip,
} from "../exchange-support.ts";
import { pathWithOnly, READ, refilledWorkspace, repeats, SUM, workspaces } from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();
const listed = ({ leftOut }) => leftOut.map(({ what }) => what);

describe("importing an ICPC package", () => {
  test("keeps namesakes apart, lists what it leaves, and derives a legacy time limit once", async () => {
    const folder = workspace(
      sumPackage({
        "problem.yaml": "uuid: 1\nlimits:\n  memory: 512\n  time_multiplier: 2\n",
        "problem_statement/problem.tex": "\\problemname{Two Numbers}\n",
        "submissions/wrong_answer/sum.js": WRONG,
        "submissions/run_time_error/_crash.js": "throw 1;\n",
        "submissions/accepted/sum.hs": "main = return ()\n",
        "input_validators/format.ctd": "INT(1, 9)\n",
        "attachments/tool.txt": "",
        "data/secret/bad name.in": "",
      }),
    );
    const imported = await folder.json("import sum");
    expect(imported).toMatchObject({
      version: 1,
      ok: true,
      format: "legacy",
      title: "Two Numbers",
      cases: 3,
    });
    expect(imported.limits).toMatchObject({ timeMs: null, memoryBytes: 512 * 2 ** 20 });
    expect(listed(imported).sort()).toEqual([
      "attachments",
      "data/secret/bad name.in",
      "input_validators/format.ctd",
      "problem.yaml",
      "submissions/accepted/sum.hs",
    ]);
    const first = await folder.json("sum");
    expect(first.exitCode).toBe(0);
    expect(first.verdicts).toEqual({
      "accepted-sum.js": "AC",
      "wrong_answer-sum.js": "WA",
      "run_time_error-_crash.js": "RE",
    });
    expect(first.warnings.join()).toMatch(/derived as \d+ s: 2 times/);
    expect(first.limits.timeMs % 1000).toBe(0);
    expect(await folder.json("sum")).toMatchObject({ warnings: [], limits: first.limits });
  });

  test("says so when no submission can set the time limit", async () => {
    const folder = refilled(
      sumPackage({ "problem.yaml": "", "submissions/accepted/sum.js": "syntax error(" }),
    );
    await folder.judge("import sum");
    expect((await folder.json("sum")).warnings.join()).toContain("2 s is a guess");
  });

  test("gives each group its own validator arguments", async () => {
    const folder = refilled(
      sumPackage({
        "data/sample/1.ans": "Sum 3\n",
        "data/secret/a/1.ans": "SUM 4.04\n",
        "data/secret/a/test_group.yaml": "output_validator_args: [float_tolerance, '0.1']\n",
        "data/secret/b/1.ans": "Sum 9\n",
        "data/secret/b/test_group.yaml":
          "output_validator_args: [case_sensitive]\ninput_validator_args: { small: ['7'] }\n",
        "input_validators/small.js": `${READ}process.exit(numbers[0] <= (process.argv[2] ?? 2) ? 42 : 43);\n`,
        "submissions/accepted/sum.js": `${READ}console.log("{{word}}", numbers[0] + numbers[1]);\n`,
        "submissions/wrong_answer/lower.js": `${READ}console.log("sum", numbers[0] + numbers[1]);\n`,
        "problem.yaml": `${CURRENT}${LIMIT}constants: { word: Sum }\n`,
      }),
    );
    await folder.judge("import sum");
    const { exitCode, of } = await folder.json("sum");
    expect(exitCode).toBe(0);
    expect(of["lower.js"].cases.map(({ verdict }) => verdict)).toEqual(["AC", "AC", "WA"]);
  });

  test.for([
    {
      "problem.yaml": `${CURRENT}${LIMIT}type: scoring\n`,
      "data/secret/a/test_group.yaml": "max_score: 30\nrequire_pass: sample\n",
      "data/secret/b/test_group.yaml": "max_score: 70\nrequire_pass: secret/a\n",
      "submissions/submissions.yaml": "partially_accepted/{small,other}.*: { score: 30, required: [WA] }\n",
    },
    {
      "problem.yaml": "type: scoring\n",
      ".timelimit": "5\n",
      "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\n",
      "data/secret/a/testdata.yaml": "accept_score: 30\ngrader_flags: min\n",
      "data/secret/b/testdata.yaml": "accept_score: 70\ngrader_flags: min\n",
    },
  ])("turns groups into subtasks (%#)", async (files) => {
    const folder = refilled(sumPackage({ ...files, "submissions/partially_accepted/small.js": WRONG }));
    await folder.judge("import sum");
    const result = await folder.json("sum");
    expect(result).toMatchObject({ exitCode: 0, limits: { timeMs: 5000 } });
    expect(outcomes(result)).toEqual({ sum: ["AC", 100], small: ["WA", 30] });
  });

  test("keeps every sample's text, in problem.yaml or beside the other cases", async () => {
    const texts = [
      "  1\n 2\n",
      "#.#\n# .\n",
      "007\n",
      "\n\n",
      "",
      "...\n---\n",
      "a \n\n\n",
      "\ta\n",
      "x\x1b\n",
      "9 ".repeat(9000) + "\n",
    ];
    const samples = texts.flatMap((text, at) => [
      [`sample-${at}.in`, text],
      [`sample-${at}.out`, text],
    ]);
    const folder = refilled(inFolder("abc_a/test", { ...Object.fromEntries(samples), "lone.in": "1\n" }));
    const imported = await folder.json("import abc_a");
    expect(imported).toMatchObject({ problem: "abc_a", format: "samples", cases: texts.length });
    expect(listed(imported)).toEqual(["test/lone.in"]);
    expect(folder.files("cases/abc_a")).toContain("sample-9.in");
    await folder.judge("cases abc_a --out out");
    expect(
      folder
        .files("out")
        .map((file) => folder.read(`out/${file}`))
        .sort(),
    ).toEqual([...texts, ...texts].sort());
  });

  test("takes a zip with or without its folder, and runs none of its code", async () => {
    const folder = refilled();
    const trap = `require("fs").writeFileSync(${JSON.stringify(folder.path("ran"))}, "");\n`;
    const traps = {
      "output_validator/check.js": trap,
      "input_validators/check.js": trap,
      "submissions/accepted/sum.js": trap,
    };
    folder.write({ "Two Words.zip": zip(sumPackage(traps)), "flat.kpp": zip(packageFiles(traps)) });
    expect((await folder.json(["import", "Two Words.zip"])).problem).toBe("two-words");
    expect((await folder.json("import flat.kpp --as other")).problem).toBe("other");
    expect(existsSync(folder.path("ran"))).toBe(false);
  });

  test("warns of an input validator's missing language, and refuses an output validator's", async () => {
    const folder = workspace({
      ...sumPackage({ "input_validators/check.rs": "" }),
      ...inFolder("other", packageFiles({ "output_validator/check.rs": "" })),
    });
    const options = { env: pathWithOnly(folder) };
    expect(await folder.json("import sum", options)).toMatchObject({
      ok: true,
      warnings: [expect.stringContaining("rustc")],
    });
    expect((await folder.json("import other", options)).error.message).toMatch(/Verdicts depend on .* rustc/);
  });
});

describe("a bad import", () => {
  test.for([
    [sumPackage({ "data/secret/a/1.ans": undefined }), "sum", "data/secret/a/1.in has no answer"],
    [sumPackage({ "problem.yaml": `${CURRENT}type: submit-answer\n` }), "sum", "submit-answer"],
    [
      sumPackage({ "problem.yaml": "validator_flags: float_tolerance x\n" }),
      "sum",
      "float_tolerance needs a number",
    ],
    [sumPackage(), "sum --as ../up --root new/place", "cannot be a problem's id"],
    [{ "sum.zip": zip({ ...packageFiles(), "../up.txt": "" }) }, "sum.zip", "../up.txt points outside"],
    [{ "sum/notes.md": "" }, "sum", "no input with its answer"],
  ] as const)("is refused and leaves nothing (%#)", async ([files, words, message]) => {
    const folder = workspace(files);
    const before = readdirSync(folder.root);
    expect(await folder.json(`import ${words}`)).toMatchObject({
      exitCode: 2,
      error: { message: expect.stringContaining(message) },
    });
    expect(readdirSync(folder.root)).toEqual(before);
  });

  test("follows a link within the package, and names one that leaves it", async () => {
    const folder = refilled({ ...sumPackage(), "private.txt": "" });
    symlinkSync("a", folder.path("sum/data/secret/c"));
    expect((await folder.json("import sum")).cases).toBe(4);
    symlinkSync("../../../private.txt", folder.path("sum/data/secret/2.in"));
    expect((await folder.json("import sum --as b")).error.message).toContain(
      "data/secret/2.in points outside",
    );
  });

  test("never overwrites, but finishes an import that was killed before its last step", async () => {
    const folder = refilled(sumPackage());
    await folder.judge("import sum");
    expect((await folder.json("import sum")).error.message).toContain("problems/sum exists already");
    rmSync(folder.path("problems/sum"), { recursive: true });
    folder.write({ "solutions/sum/sum.js": "mine" });
    expect((await folder.json("import sum")).error.message).toContain("solutions/sum exists already");
    folder.write({ "solutions/sum/sum.js": SUM });
    expect((await folder.json("import sum")).ok).toBe(true);
  });

  test("of a damaged package gives a problem or a clear error", async () => {
    const whole = packageFiles({
      "problem.yaml": `${CURRENT}type: [scoring]\nlimits:\n  memory: 64\n  time_resolution: 0.5\nconstants:\n  n: 3\nsource:\n  - name: A\n`,
      "statement/problem.en.md": "Add {{n}}.\n",
      "data/secret/test_group.yaml": "max_score: 100\nscore_aggregation: sum\n",
      "data/secret/a/test_group.yaml": "max_score: 30\noutput_validator_args: [float_tolerance, 1e-6]\n",
      "data/secret/b/test_group.yaml":
        "max_score: 70\nrequire_pass: secret/a\ninput_validator_args:\n  v: [a]\n",
      "input_validators/v.js": "",
      "submissions/submissions.yaml":
        "accepted/{s,t}*.js:\n  score: [1, 100]\n  permitted: [AC]\n  sample:\n    required: [AC]\n",
    });
    const names = Object.keys(whole);
    const scrap = fc.oneof(
      fc.constantFrom(
        "",
        "[]",
        "{}",
        "[[]]",
        "{a: {b: c}}",
        "-1",
        "1e999",
        "0",
        "~",
        "*a",
        "unbounded",
        "__proto__",
        "secret/b",
        "\0",
      ),
      fc.string(),
    );
    const damage = fc.tuple(
      fc.constantFrom(...names),
      fc.constantFrom("remove", "folder", "splice", "value", "value", "value"),
      fc.nat(),
      scrap,
    );
    const damaged = (damages) => {
      const files = { ...whole } as Record<string, string>;
      for (const [name, how, at, text] of damages.filter(([each]) => each in whole)) {
        const [old, lines] = [files[name], files[name]?.split("\n")];
        if (old === undefined) continue;
        if (how === "remove" || how === "folder") delete files[name];
        if (how === "folder") files[`${name}/inner`] = old;
        if (how === "splice")
          files[name] = old.slice(0, at % (old.length + 1)) + text + old.slice((at % (old.length + 1)) + 3);
        if (how === "value")
          files[name] = lines
            .with(at % lines.length, `${lines[at % lines.length].split(":")[0]}: ${text}`)
            .join("\n");
      }
      return files;
    };
    const folder = workspace({ "problems/.keep": "" });
    let count = 0;
    await withFiles({ cwd: folder.root }, (services) =>
      fc.assert(
        fc.asyncProperty(
          fc.array(damage, { minLength: 1, maxLength: 3 }),
          fc.option(fc.nat(), { freq: 2 }),
          async (damages, flipped) => {
            const [id, files] = [`p${++count}`, damaged(damages)];
            const bytes = zip(files);
            if (flipped !== null) bytes[flipped % bytes.length] ^= 0x55;
            folder.write(flipped === null ? inFolder(`in/${id}`, files) : { [`in/${id}`]: bytes });
            const error = await importFrom(services, `in/${id}`).then(
              () => undefined,
              (thrown) => thrown,
            );
            if (error && !(error instanceof JudgeError)) throw error;
            expect(existsSync(folder.path(`problems/${id}`))).toBe(!error);
            expect(error && [...folder.files(`cases/${id}`), ...folder.files(`solutions/${id}`)]).toEqual(
              error && [],
            );
          },
        ),
        { seed: 7, numRuns: repeats(200) },
      ),
    );
  });
});

describe("domjudge-problem.ini", () => {
  const NEAR = `${READ}console.log(numbers[0] + numbers[1] + 1e-8);\n`;
  const ROUGH = `${READ}console.log(numbers[0] + numbers[1] + 1e-3);\n`;
  const OWN = { "output_validators/any/main.js": "process.exit(42);\n" };
  const withIni = (ini, changes = {}) =>
    refilled(
      sumPackage({
        "problem.yaml": undefined,
        "domjudge-problem.ini": `; A comment\r\nname = "Two; Numbers"\r\ntimelimit='3'\r\n${ini}\r\n`,
        "submissions/accepted/near.js": NEAR,
        "submissions/accepted/rough.js": ROUGH,
        ...changes,
      }),
    );

  test.for([
    ["special_compare=''\nspecial_run = NULL\n;special_compare = mine", {}, "WA WA"],
    ["special_compare = float ; as of old", {}, "AC WA"],
    ["special_compare = 'float'", { "problem.yaml": "validation: custom\n" }, "AC WA"],
    ["special_compare = float", { "problem.yaml": "validator_flags: float_tolerance 1e-2\n" }, "AC AC"],
    [
      'special_compare = compare\nspecial_compare_args = "float_tolerance 1E-2"\nspecial_run = run',
      {},
      "AC AC",
    ],
    ["special_compare = sum_cmp", OWN, "AC AC"],
    ["", OWN, "AC AC"],
  ])("has its say on verdicts: %j %j", async ([ini, changes, verdicts]) => {
    const folder = withIni(ini, changes);
    expect(await folder.json("import sum")).toMatchObject({
      title: "Two; Numbers",
      limits: { timeMs: 3000 },
    });
    const judged = (await folder.json("sum near rough")).verdicts;
    expect(`${judged["near.js"]} ${judged["rough.js"]}`).toBe(verdicts);
  });

  test.for([
    ["special_compare = boolfind_cmp", {}, 'special_compare "boolfind_cmp"'],
    ["special_compare = mine", { "problem.yaml": CURRENT }, 'special_compare "mine"'],
    ["special_run = boolfind_run", OWN, 'special_run "boolfind_run"'],
    ["special_compare_args = --exact", {}, "--exact"],
  ])("is refused where it names what the package lacks: %j", async ([ini, changes, cause]) => {
    const folder = withIni(ini, changes);
    expect((await folder.json("import sum")).error.message).toContain(cause);
    expect(folder.files("problems")).toEqual([]);
  });
});
