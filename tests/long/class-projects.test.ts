// These tests run judge grade on projects as editors and build tools leave them. Each adds two numbers.
import { expect, test } from "vitest";
import { course, IN_C, RIGHT, SANDBOX, SMALL, zip } from "../class-support.ts";
import { inFolder } from "../exchange-support.ts";
import { IS_THOROUGH, needs, needsPrograms, refilledWorkspace, SUM } from "../support.ts";

const refilled = refilledWorkspace();

const ADD_PY = "def add(a, b): return a + b\n";
const usingPy = (line) => `${line}\nprint(add(*map(int, input().split())))\n`;
const venv = (folder) =>
  inFolder(folder, {
    "pyvenv.cfg": "home = /usr/bin\n",
    "bin/python": { link: "/usr/bin/python3" },
    "bin/activate_this.py": "print('activated')\n",
    "lib/python3.11/os.py": "def (\n",
    "lib/python3.11/site-packages/pip/__main__.py": "print('pip')\n",
  });

const ADD_C = "int add(int a, int b) { return a + b; }\n";
const WRONG_C = "int add(int a, int b) { return a - b; }\n";
const ADD_H = "int add(int a, int b);\n";
const usingC = (line) =>
  `#include <stdio.h>\n${line}\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }\n`;

const usingJava = (head, name = "App") => `${head}
public class ${name} { public static void main(String[] args) {
  java.util.Scanner in = new java.util.Scanner(System.in); System.out.println(Adder.add(in.nextInt(), in.nextInt())); } }\n`;
const adderJava = (head, sign = "+") =>
  `${head}\npublic class Adder { public static int add(int a, int b) { return a ${sign} b; } }\n`;
const JUNIT =
  "package edu.sum;\nimport org.junit.jupiter.api.Test;\nclass AdderTest { @Test void adds() {} }\n";

const usingRust = (line) => `${line}
fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();
  let n: Vec<i64> = s.split_whitespace().map(|w| w.parse().unwrap()).collect(); println!("{}", add(n[0], n[1])); }\n`;
const ADD_RS = "pub fn add(a: i64, b: i64) -> i64 { a + b }\n";
const cargo = (name, more = 'edition = "2021"') =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\n${more}\n`;

/** Each project has its files, and its verdict with a part of its message, unless that is AC. */
const PROJECTS = {
  "Python and TypeScript": {
    "a broken draft": [{ " add.py": RIGHT, "old/try.py": "def (\n" }],
    "a broken file in any folder": [{ "add.py": RIGHT, "misc/try.py": "def (\n", "notes.py": "to do: (\n" }],
    "an older version": [{ "add.py": RIGHT, "backup/add.py": SMALL, "add_old.py": SMALL }],
    "another exercise below": [{ "add.py": RIGHT, "week1/hello.py": "print('hi')\n" }],
    "an import of several lines": [
      {
        "run.py": usingPy("from core import (\n    add,\n)"),
        "core.py": `${ADD_PY}print(end="")\nif __name__ == "__main__": ${RIGHT}`,
      },
    ],
    "a module that nobody imports": [{ "add.py": RIGHT, "tools.py": ADD_PY }],
    "a broken import that is never reached": [{ "add.py": `if 0:\n import b\n${RIGHT}`, "b.py": "def (\n" }],
    "an environment": [{ "add.py": RIGHT, ...venv("my things") }],
    "an environment that holds the program": [{ "env/bin/add.py": RIGHT, ...venv("env") }],
    "an environment in the project's own folder": [{ "add.py": RIGHT, ...venv(".") }],
    "PyCharm's first file": [{ "add.py": RIGHT, "main.py": "name = 'PyCharm'\nprint(f'Hi, {name}')\n" }],
    "tests and tools": [
      {
        "add.py": `${ADD_PY}if __name__ == "__main__":\n    ${RIGHT}`,
        "test_add.py": "import pytest\nfrom add import add\n",
        "setup.py": "import setuptools\nsetuptools.setup()\n",
        "build/lib/add.py": SMALL,
        "tempCodeRunnerFile.py": "add(",
      },
    ],
    "a package": [
      {
        "sums/__init__.py": "",
        "sums/__main__.py": usingPy("from .core import add"),
        "sums/core.py": ADD_PY,
      },
    ],
    "a package that is named as its program": [
      {
        "src/sums/__init__.py": "",
        "src/sums/sums.py": usingPy("from sums.core import add"),
        "src/sums/core.py": ADD_PY,
      },
    ],
    "imports from the project's top": [
      { "src/main.py": usingPy("from src.core import add"), "src/core.py": ADD_PY },
    ],
    "what tsc made": [
      {
        "package.json": "{}",
        "tsconfig.json": "{}",
        "jest.config.js": "module.exports = {};",
        "src/sum.ts": `import "./io.js";\n`,
        "src/io.ts": SUM,
        "src/io.js": "console.log('stale');",
        "src/sum.test.ts": 'import "./sum";\n',
        "dist/sum.js": "console.log('stale');",
      },
    ],
    "a demonstration that imports the program": [
      {
        "add.py": `${ADD_PY}if __name__ == "__main__":\n    ${RIGHT}`,
        "demo.py": "import add\nprint(add.add(1, 2))\n",
      },
    ],
    "a program among drafts, and a module outside": [{ "scratch/add.py": RIGHT, "util.py": ADD_PY }],
    "a log beside the source": [{ "add.py": `open(__file__ + ".log", "a").write("run")\n${RIGHT}` }],
    "a log beside a source for Node": [
      { "add.js": `require("fs").writeFileSync(__dirname + "/log", "");\n${SUM}` },
    ],
    "a crash in a script that knows its folder": [
      { "add.ts": 'const here: string = __dirname;\nthrow new Error("no");\n' },
      "RE",
      "add.ts:2",
    ],
    "a broken attempt and a right example": [
      { "add.py": "print(1\n", "example.py": RIGHT },
      "SKIP",
      "several",
    ],
    "a silent attempt and a right one below": [
      { "add.py": "input()\n", "lecture/demo.py": RIGHT },
      "SKIP",
      "several",
    ],
    "an unfinished program and a right draft": [{ "add.py": ADD_PY, "old/add.py": RIGHT }, "WA"],
    "a wrong program and a right draft": [{ "add.py": SMALL, "old/add.py": RIGHT }, "WA"],
    "a broken program and a right draft": [{ "add.py": "def (\n", "old/add.py": RIGHT }, "CE", "add.py"],
    "a broken program and a right one below": [
      { "add.py": "def (\n", "v1/add.py": RIGHT },
      "SKIP",
      "several",
    ],
    "two programs that pass the samples": [{ "add.py": SMALL, "final/add.py": RIGHT }, "SKIP", "several"],
    "a broken helper": [
      { "main.py": usingPy("from core import add"), "core.py": "def (\n" },
      "CE",
      "core.py",
    ],
  },
  "C and C++": {
    "a broken draft": [{ "add.c": IN_C, "old/try.c": "int main( {\n", "notes.c": "to do: (\n" }],
    "a helper with no header": [
      { "main.c": usingC(ADD_H), "sums.c": ADD_C, "old/sums.c": WRONG_C, "junk.c": "(" },
    ],
    "two versions of a helper": [
      { "main.c": usingC('#include "b.h"'), "b.h": ADD_H, "b.c": ADD_C, "a.c": WRONG_C },
    ],
    "a source that is included": [{ "main.c": usingC('#include "sums.c"'), "sums.c": ADD_C }],
    "a header in another letter case": [
      { "main.c": usingC('#include "Sums.h"'), "sums.h": ADD_H, "sums.c": ADD_C },
    ],
    "headers with the names of the system's": [
      {
        "main.cpp": usingC(
          '#include <ctime>\n#include <string.h>\n#include "time.h"\n#include "String.h"\nint n = strlen("");',
        ),
        "time.h": `#pragma once\n${ADD_C}`,
        "String.h": "struct String {};\n",
      },
    ],
    "a main in a comment": [{ "run.c": usingC(ADD_H), "sums.c": `${ADD_C}// int main() { return 0; }\n` }],
    "a source that nothing names": [
      {
        "main.c": usingC("int zero = 1;\nint add(int a, int b) { return a + b + zero; }"),
        "start.c": "extern int zero;\n__attribute__((constructor)) static void start(void) { zero = 0; }\n",
      },
    ],
    CMake: [
      {
        "CMakeLists.txt": "add_executable(sum src/main.cpp src/ops.cpp)",
        "include/sum/adder.hpp": "namespace sum { struct Adder { int operator()(int, int); }; }\n",
        "src/main.cpp": usingC("#include <sum/adder.hpp>\nsum::Adder add;"),
        "src/ops.cpp":
          '#include "sum/adder.hpp"\nnamespace sum { int Adder::operator()(int a, int b) { return a + b; } }\n',
        "src/half.cpp": "template <",
        "tests/check.cpp": "#include <gtest/gtest.h>\nint main() {}\n",
        "cmake-build-debug/CMakeCache.txt": "",
        "cmake-build-debug/_deps/demo.cpp": "int main() {}\n",
      },
    ],
    "a Makefile that names the program": [
      { Makefile: "sum: second.o\n", "first.c": IN_C.replace("a + b", "3"), "second.c": IN_C },
    ],
    "a Makefile that names the helper": [
      {
        Makefile: "sum: main.c new.c\n",
        "main.c": usingC('#include "add.h"'),
        "add.h": ADD_H,
        "add.c": WRONG_C,
        "new.c": ADD_C,
      },
    ],
    "a Makefile that names a broken helper": [
      {
        Makefile: "sum: main.c new.c\n",
        "main.c": usingC('#include "add.h"'),
        "add.h": ADD_H,
        "add.c": ADD_C,
        "new.c": ADD_C.replace(";", ""),
      },
      "CE",
      "new.c:1",
    ],
    "a Makefile that names a broken program": [
      { Makefile: "sum: main.c\n", "main.c": IN_C.replace(";", ""), "sample.c": IN_C },
      "CE",
      "main.c:2",
    ],
    "a Makefile with flags": [
      {
        Makefile: "CFLAGS = -Imine -DZERO=0\n",
        "main.c": usingC('#include "add.h"\nint zero = ZERO;'),
        "first/add.h": WRONG_C,
        "mine/add.h": ADD_C,
      },
    ],
    "habits from Windows": [
      {
        "main.c": usingC('#include "inc\\sums.h"'),
        "inc/sums.h": `int calls;\n${ADD_H}`,
        "sums.c": `#include "inc\\sums.h"\n${ADD_C}`,
      },
    ],
    "C that C++ calls as C": [{ "main.cpp": usingC(`extern "C" { ${ADD_H} }`), "sums.c": ADD_C }],
    "C in a project of C++": [{ "main.cpp": usingC('#include "sums.h"'), "sums.h": ADD_H, "sums.c": ADD_C }],
    "a broken helper": [
      { "main.c": usingC('#include "sums.h"'), "sums.h": ADD_H, "sums.c": "int add(int a, {", "a.c": "(" },
      "CE",
      "sums.c:1",
    ],
  },
  "Java and Rust": {
    Maven: [
      {
        "pom.xml": "<project/>",
        "src/main/java/module-info.java": "module sum { requires org.junit.jupiter.api; }\n",
        "src/main/java/com/example/App.java": usingJava("package com.example;\nimport edu.sum.*;"),
        "src/main/java/edu/sum/Adder.java": adderJava("package edu.sum;"),
        "src/test/java/edu/sum/AdderTest.java": JUNIT,
        "target/site/jacoco/sort.js": "console.log(1);",
      },
    ],
    "Eclipse on Windows": [
      {
        "src/module-info.java": "module sum {}\n",
        "src/App.java": Buffer.from(usingJava("// Zoë's café"), "latin1"),
        "src/Adder.java": adderJava(""),
        "src/Half.java": "class Half { int (",
        "src/Main.java":
          'class Main { public static void main(String[] a) { System.out.printf("Hello and welcome!"); } }',
        "old/Adder.java": adderJava("", "-"),
      },
    ],
    "a class with a main to try it out": [
      {
        "App.java": usingJava(""),
        "Adder.java": adderJava("").replace(
          /}\n$/,
          "public static void main(String[] a) { System.out.println(4); } }",
        ),
      },
    ],
    Cargo: [
      {
        "Cargo.toml": `${cargo("my-sum")}[dependencies]\ncore-ops = { path = "ops" }\n[dev-dependencies]\nrand = "0.8"\n`,
        "src/main.rs": usingRust("use my_sum::add;"),
        "src/lib.rs": "mod inner;\npub use crate::inner::add;\n",
        "src/inner.rs": "pub use core_ops::add;\n",
        "ops/Cargo.toml": cargo("core-ops", ""),
        "ops/src/lib.rs": `${ADD_RS}pub fn async() {}\n`,
        "tests/adds.rs": "#[test] fn adds() {}\n",
        "examples/demo.rs": "fn main() {}\n",
        "target/debug/build/out.rs": "fn main() {}\n",
      },
    ],
    "a broken library": [
      { "Cargo.toml": cargo("sum"), "src/main.rs": usingRust("use sum::add;"), "src/lib.rs": "pub fn (" },
      "CE",
      "src/lib.rs:1",
    ],
  },
} as Record<string, Record<string, [object, string?, string?]>>;

/** Canvas keeps no folders, so there a project comes as a zip. */
const LAYOUTS = {
  plain: (name, _id, files) => inFolder(name, files),
  Moodle: (name, id, files) => inFolder(`${name}_${id}_assignsubmission_file`, files),
  Canvas: (name, id, files) => ({ [`${name}_${id}_${9000 + id}_hw-1.zip`]: zip(inFolder("hw", files)) }),
};

const cases = Object.keys(PROJECTS).flatMap((languages, at) =>
  Object.keys(LAYOUTS)
    .filter((_, index) => IS_THOROUGH || index === at)
    .map((layout) => [languages, layout]),
);

test.for(cases)("projects in %s get true marks in the %s layout", async ([languages, layout], context) => {
  const projects = Object.entries(PROJECTS[languages]);
  const files = projects.map(([name, [own]], at) => LAYOUTS[layout](name, 100 + at, own));
  const folder = refilled(course({ "class.zip": zip(Object.assign({}, ...files)) }));
  const { submissions } = await folder.json(`grade p class.zip${SANDBOX}`);
  needs(context, !submissions.some(({ message }) => message.includes("is not installed")), languages);
  expect(Object.fromEntries(submissions.map((each) => [each.student, [each.verdict, each.message]]))).toEqual(
    Object.fromEntries(
      projects.map(([name, [, verdict = "AC", message = ""]]) => [
        name,
        [verdict, expect.stringContaining(message)],
      ]),
    ),
  );
});

test("judge.yaml can say which code page Java is saved in", async (context) => {
  const java = (text) =>
    `class A { public static void main(String[] a) { System.out.println("${text}".equals("\\u0412") ? 3 : 0); } }`;
  const files = {
    "class/ann.java": Buffer.from(java("\xc2"), "latin1"),
    "class/bob.java": java("В"),
    "judge.yaml": "languages: { java: { flags: -encoding windows-1251 } }",
  };
  const { submissions } = await refilled(course(files)).json(`grade p class${SANDBOX}`);
  needs(context, submissions[0].verdict !== "JE", "Java");
  expect(submissions.map(({ cases: [sample] }) => sample.verdict)).toEqual(["AC", "AC"]);
});

test("--file builds only what the chosen program needs", async (context) => {
  needsPrograms(context, "gcc", "python3");
  const files = {
    "ann/add.py": RIGHT,
    "ann/old/try.py": "def (\n",
    "bob/add.c": IN_C,
    "bob/old/try.c": "int f( {\n",
    "bob/other.c": IN_C,
    "cy/add.py": RIGHT,
    "cy/old/add.py": SMALL,
  };
  const { submissions } = await refilled(course(inFolder("class", files))).json(
    `grade p class --file add.*${SANDBOX}`,
  );
  expect(submissions.map(({ score }) => score)).toEqual([100, 100, 100]);
});

test("Canvas's -1 is taken off only where the name is asked for without it", async (context) => {
  needsPrograms(context, "gcc", "python3");
  const files = {
    "ann_1_10_main.c": usingC('#include "lab-3.h"'),
    "ann_1_11_lab-3.h": ADD_C,
    "bob_2_12_main-1.c": usingC('#include "lab-3.h"'),
    "bob_2_13_lab-3-1.h": ADD_C,
    "cy_3_14_hw-2.zip": zip({ "lab-3.c": usingC('#include "lab-3.h"'), "lab-3.h": ADD_C }),
    "dee_4_15_main-2.js": 'require("./sum.lib.js");\n',
    "dee_4_16_sum-2.lib.js": SUM,
    "eve_5_17_main-1.py": usingPy("from core import add"),
    "eve_5_18_core-0b1c2d3e-1111-4222-8333-444455556666.py": ADD_PY,
    "fay_6_19_lab-3.c": "int main( {\n",
  };
  const { submissions } = await refilled(course(inFolder("class", files))).json(`grade p class${SANDBOX}`);
  expect(submissions.map(({ score }) => score)).toEqual([100, 100, 100, 100, 100, 0]);
  expect(submissions.at(-1).message).toContain("lab-3.c:1");
});
