// Kotlin, with its real compiler.
import { chmodSync } from "node:fs";
import { beforeEach, describe, expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { inFolder, sumPackage } from "../exchange-support.ts";
import {
  AC,
  graded,
  judged,
  LIMITS,
  outcome,
  outcomesOf,
  problemsWithTools,
  TRUE_LIMITS,
} from "../language-support.ts";
import { hasRedis, redis, startWorker } from "../redis.ts";
import {
  hasSandbox,
  needs,
  needsPrograms,
  pathWithOnly,
  problem,
  refilledWorkspace,
  SAMPLE,
  SUM,
  utf16,
  workspaces,
} from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();

const ADDING = 'println(readln().split(" ").sumOf { it.toInt() })';
const PLAIN = `fun main() {\n${ADDING}\n}\n`;
const USING_ADD =
  'fun main() {\nval (a, b) = readln().split(" ").map { it.toInt() }\nprintln(add(a, b))\n}\n';
const add = (sign = "+") => `fun add(a: Int, b: Int) = a ${sign} b\n`;

const PARTS = String.raw`fun down(n: Int): Long = if (n == 0) 0 else down(n - 1) % 1000003 + n
fun up(n: Int): Int = up(n + 1) + up(n + 2)
fun churn(mebibytes: Int, size: Int) {
    val live = arrayOfNulls<ByteArray>((mebibytes * 1048576L / size).toInt())
    for (at in 0 until (2L shl 30) / size) live[(at % live.size).toInt()] = ByteArray(size)
}
object Late { val number = "x".toInt() }
fun main(args: Array<String>) {
    val words = readln().split(Regex(" "))
    val n = words.drop(1).sumOf { it.toInt() }
    check("%.1f".format(1.5) == "1.5")
    when (words[0]) {
        "large-garbage" -> churn(n, 4 shl 20)
        "small-garbage" -> churn(n, 1000)
        "array" -> LongArray(n * 131072).fill(1)
        "deep" -> down(n)
        "endless" -> up(0)
        "index" -> println(words[7])
        "static" -> println(Late.number)
        "exit" -> kotlin.system.exitProcess(n)
        "é" -> {}
        else -> check(System.getProperty("ONLINE_JUDGE") != null && System.getenv("ONLINE_JUDGE") == "1")
    }
    println("ok")
}`;

const TOOLS = String.raw`import kotlin.system.exitProcess
fun accept(isRight: Boolean): Nothing = exitProcess(if (isRight) 0 else 1)
fun main(args: Array<String>) {
    if ("generate" in args) println("1 2")
    if ("validate" in args) accept(readln() == "1 2")
    if ("check" in args) accept(java.io.File(args[1]).readText().trim().toInt() == 3)
    if ("interact" in args) { println("1 2"); accept(readLine() == "3") }
}`;

describe("with kotlinc", () => {
  beforeEach((context) => needsPrograms(context, "kotlinc"));

  test("its limits are true, and a crash gives its cause and its line", async () => {
    const expected = {
      ...TRUE_LIMITS,
      index: outcome("RE", /^java.lang.\w*IndexOutOfBoundsException.* \(solutions\/p\/a-b é.kt:18\)$/),
      static: outcome("RE", /^java.lang.NumberFormatException.*a-b é.kt:19\)$/),
      "exit 3": outcome("RE", "exited with status 3"),
      é: AC,
      judged: AC,
    };
    expect(await outcomesOf(refilled, "a-b é.kt", PARTS, Object.keys(expected))).toEqual(expected);
  });

  test("main is found wherever it is, however the file was saved", async () => {
    const solutions = {
      "1.kt": `\ufeffpackage a.\`in\`\r\n${PLAIN.replaceAll("\n", "\r\n")}`,
      "named.kt": utf16(`@file:JvmName("Sum")\n${PLAIN}`),
      "object.kt": `object Sum { @JvmStatic fun main(args: Array<String>) { ${ADDING} } }`,
      "companion.kt": `class Sum(val a: Int) { companion object { @JvmStatic fun main(args: Array<String>) { ${ADDING} } } }`,
      "folder/App.kt": USING_ADD,
      "folder/Solution.kt": add(),
      "broken.kt": "\nfun main() = missing()",
    };
    expect(await judged(refilled, solutions)).toEqual({
      "1.kt": AC,
      "named.kt": AC,
      "object.kt": AC,
      "companion.kt": AC,
      folder: AC,
      "broken.kt": outcome("CE", /^solutions\/p\/broken.kt:2:\d+: error/),
    });
  });

  test("projects get true marks", async () => {
    const students = {
      gradle: {
        "build.gradle.kts": 'plugins { kotlin("jvm") }\n',
        "settings.gradle.kts": 'rootProject.name = "sum"\n',
        "src/main/kotlin/Main.kt": `package edu.sum\n${USING_ADD}`,
        "src/main/kotlin/Add.kt": `package edu.sum\n${add()}`,
        "src/test/kotlin/AddTest.kt": "import kotlin.test.Test\nclass AddTest { @Test fun adds() {} }\n",
        "build/generated/Add.kt": `package edu.sum\n${add("-")}`,
      },
      intellij: {
        "sum.iml": "<module />",
        "src/Main.kt": 'fun main() { println("Hello, World!") }\n',
        "src/Sum.kt": USING_ADD,
        "src/Add.kt": add(),
        "src/notes.kt": "to do: (\n",
        "out/production/sum/MainKt.class": "\0",
      },
    };
    expect(await graded(refilled, students)).toEqual({ gradle: AC, intellij: AC });
  });

  test("a problem's own programs may be in it, and still work once exported", async () => {
    const folder = refilled({ ...problemsWithTools("tools.kt", TOOLS), "solutions/q/sum.kt": PLAIN });
    expect((await folder.json("q")).verdicts).toEqual({ "sum.kt": "AC" });
    // The checker throws on a word.
    expect((await folder.json("p")).verdicts).toEqual({ "right.js": "AC", "wrong.js": "WA", "odd.js": "JE" });
    await folder.judge("export q --out again");
    await folder.judge("import again");
    expect((await folder.json("again")).verdicts).toEqual({ "sum.kt": "AC" });
  });

  test("a package may name the class that a submission starts at", async () => {
    const files = {
      "submissions/submissions.yaml": "accepted/two: { entrypoint: sum.SecondKt }\n",
      ...inFolder("submissions/accepted/two", {
        "first.kt": "fun main() {}\n",
        "second.kt": `package sum\n${PLAIN}`,
      }),
    };
    const folder = refilled({ "problems/.keep": "", ...sumPackage(files) });
    await folder.judge("import sum");
    expect((await folder.json("sum two")).verdicts).toEqual({ two: "AC" });
  });

  test("its starter is bundled behind a wrapper, with nothing written to the home folder, and doctor finds it", async () => {
    const folder = refilled({
      "problems/.keep": "",
      "wrapper/kotlinc": `#!/bin/sh\nexec '${findProgram("kotlinc")}' "$@"\n`,
    });
    chmodSync(folder.path("wrapper/kotlinc"), 0o755);
    const home = workspace();
    const env = { PATH: `${folder.path("wrapper")}:${process.env.PATH}`, HOME: home.root };
    await folder.judge("new p --language kotlin", { env });
    expect(await folder.json("bundle p --sandbox off", { env })).toMatchObject({
      language: "kotlin",
      verdict: "AC",
    });
    expect(home.files(".")).toEqual([]);
    const { languages } = await folder.json("doctor");
    expect(languages.find(({ id }) => id === "kotlin")).toMatchObject({ status: "works" });
  });

  test("a worker runs it for a judge that lacks it", async (context) => {
    needs(context, hasRedis && hasSandbox, "redis-server and bubblewrap");
    const { url } = await redis();
    await startWorker(workspace(), url, "worker");
    const folder = refilled(problem(LIMITS + SAMPLE, { "a.kt": PLAIN }));
    expect((await folder.json(`p --queue ${url}`, { env: pathWithOnly(folder) })).verdicts).toEqual({
      "a.kt": "AC",
    });
  });
});

test("without kotlinc, only its solutions are JE", async () => {
  expect(
    await judged(refilled, { "sum.ts": SUM, "a.kt": PLAIN }, { env: pathWithOnly(workspace()) }),
  ).toEqual({
    "sum.ts": AC,
    "a.kt": outcome("JE", /^Kotlin needs kotlinc.*\n.*install/),
  });
});

test("a kotlin that judge.yaml defines wins whole", async () => {
  const settings = { "judge.yaml": 'languages: { kotlin: { extensions: .kt, run: "sh {build}/{main}" } }' };
  expect(await judged(refilled, { "a.kt": 'echo "3$CLASSPATH"' }, {}, settings)).toEqual({ "a.kt": AC });
});
