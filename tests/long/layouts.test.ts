// People lay out a solution and its library in many ways. Each is built by the plain command in its own folder,
// by the judge, and as a bundle. All three must print the same.
import { symlinkSync } from "node:fs";
import { dirname, extname } from "node:path";
import { execa, execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { hasSandbox, IS_THOROUGH, needs, problem, refilledWorkspace, workspaces } from "../support.ts";

const workspace = refilledWorkspace();
const empty = workspaces();

// A bundle is tried on the sample alone, whose answer is 0 whatever the program does with its library.
const SPEC = "samples: [{ input: 0, output: 0 }]";
const CASE = { "cases/p/1.in": "1\n", "cases/p/1.ans": "42\n" };
const main = (value) =>
  `\n#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", n * (${value})); }\n`;
const printing = (value) => `\nprint(int(input()) * (${value}))\n`;
const rustMain = (value) =>
  `\nfn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); println!("{}", s.trim().parse::<i32>().unwrap() * ${value}); }\n`;
const ANSWER = "#pragma once\nstatic int answer(void) { return 42; }\n";
const LIB =
  'import pathlib, sys\nsys.path.insert(0, str(pathlib.Path(__file__).parent.parent.parent / "lib"))\n';

// The first file is the solution. ROOT stands for the workspace, and "-> " makes a link.
const LAYOUTS = {
  "main first, by __INCLUDE_LEVEL__": {
    "solutions/p/a.cpp": `#if !__INCLUDE_LEVEL__\n#include __FILE__${main("answer() + later()")}#else\n#include "../../lib/a.hpp"\nint later() { return __INCLUDE_LEVEL__ - 1; }\n#endif`,
    "lib/a.hpp": ANSWER,
  },
  "main first, by a macro, with a header outside of both halves": {
    "solutions/p/a.c": `#include "../../lib/a.h"\n#ifndef SECOND\n#define SECOND\n#include __FILE__${main("later()")}#else\nint later(void) { return answer(); }\n#endif`,
    "lib/a.h": ANSWER,
  },
  "a source that includes itself by its name": {
    "solutions/p/self.c": `#ifndef SECOND\n#define SECOND\n#include "self.c"${main("ANSWER")}#else\n#define ANSWER 42\n#endif`,
  },
  "a header that includes itself": {
    "solutions/p/a.c": `#include "../../lib/a.h"${main("FIRST + SECOND")}`,
    "lib/a.h":
      "#ifndef FIRST\n#define FIRST 40\n#include __FILE__\n#else\nenum { SECOND = __INCLUDE_LEVEL__ };\n#endif",
  },
  "a header that includes the main source": {
    "solutions/p/a.c": `#ifndef ANSWER\n#include "../../lib/a.h"\n#else${main("ANSWER + __INCLUDE_LEVEL__")}#endif`,
    "lib/a.h": "#define ANSWER 40\n#include __BASE_FILE__",
  },
  "headers that test themselves at level 0": {
    "solutions/p/a.c": `#include "../../lib/a.h"${main("39 + A + B + LEVEL")}`,
    "lib/a.h":
      '#define LEVEL __INCLUDE_LEVEL__\n#include "b.h"\nenum { A = LEVEL };\n#if __INCLUDE_LEVEL__ == 0\nint main() {}\n#endif',
    "lib/b.h": "#ifdef __INCLUDE_LEVEL__\nenum { B = __INCLUDE_LEVEL__ };\n#endif",
  },
  "a path through a folder that is not used": {
    "solutions/p/a.cpp": `#include "../../lib/graph/../math/add.hpp"${main("answer()")}`,
    "lib/graph/unused.hpp": "#error",
    "lib/math/add.hpp": ANSWER,
  },
  "a path that leaves a linked folder": {
    "solutions/p/a.c": `#include "../../graph/a.h"${main("answer()")}`,
    graph: "-> lib/graph",
    "lib/graph/a.h": '#include "../math/b.h"',
    "lib/math/b.h": ANSWER,
  },
  "a header that a macro names": {
    "solutions/p/a.c": `#define HEADER "../../lib/a.h"\n#include HEADER${main("answer()")}`,
    "lib/a.h": '#include "deep/b.h"',
    "lib/deep/b.h": ANSWER,
  },
  "a name that is put together by macros": {
    "solutions/p/a.c": `#define TEXT(x) #x\n#define JOIN(a, b) TEXT(../../lib/a##b.h)\n#include JOIN(ans, wer)${main("answer()")}`,
    "lib/answer.h": ANSWER,
  },
  "a header that is only asked about": {
    "solutions/p/a.c": `#if __has_include("../../lib/a.h") && !__has_include("../../lib/b.h")\n#define A 42\n#else\n#define A 1\n#endif${main("A")}`,
    "lib/a.h": "",
  },
  "headers with other endings, and with none": {
    "solutions/p/a.cpp": `#include "../../lib/all"${main("answer()")}`,
    "lib/all": '// All of it.\n#include "a.ipp"',
    "lib/a.ipp": 'int answer() { return\n#include "a.inc"\n; }',
    "lib/a.inc": "42",
  },
  "a relative -I": {
    "solutions/p/a.c": `#include <own/a.h>${main("answer()")}`,
    "lib/own/a.h": '#include "own/b.h"',
    "lib/own/b.h": ANSWER,
    "judge.yaml": "languages: { c: { flags: -Ilib } }",
  },
  "an absolute path into the workspace": {
    "solutions/p/a.c": `#include "ROOT/lib/a.h"${main("answer()")}`,
    "lib/a.h": '#include "b.h"',
    "lib/b.h": ANSWER,
  },
  "a hidden file under an #if that does not hold": {
    "solutions/p/a.c": `#ifdef LOCAL\n#include "../../problems/p/debug.h"\n#endif${main(42)}`,
    "problems/p/debug.h": "",
  },
  "a folder whose main source includes another": {
    "solutions/p/a/main.c": `#include "answer.c"${main("answer()")}`,
    "solutions/p/a/answer.c": "int answer(void) { return 42; }",
  },
  "a library by pathlib": {
    "solutions/p/a.py": `${LIB}from answers import answer${printing("answer")}`,
    "lib/answers.py": "answer = 42",
  },
  "a package": {
    "solutions/p/a.py": `${LIB}import own\nfrom own.deep import *${printing("own.forty + two.value")}`,
    "lib/own/__init__.py": "from .tens import (  # all of them\n  forty,\n)",
    "lib/own/tens.py": "import math, queue\nforty = math.gcd(40, 80) + queue.Queue().qsize()",
    "lib/own/math.py": "gcd = None",
    "lib/own/queue.py": "Queue = None",
    "lib/own/deep/__init__.py": '__all__ = ["two"]',
    "lib/own/deep/two.py": "from .. import \\\n  one\nvalue = 2 * one.value",
    "lib/own/one.py": "value = 1",
  },
  "the workspace itself on the path, by parents": {
    "solutions/p/a.py": `import sys; from pathlib import Path; sys.path.append(str(Path(__file__).resolve().parents[2])); from lib.own.a import answer${printing("answer")}`,
    "lib/own/a.py": "answer = 42",
  },
  "a path that a helper sets, and a module that is imported late": {
    "solutions/p/a.py":
      "import _path\nif int(input()):\n  import late, heapq\n  print(late.answer + len(heapq.nsmallest(0, [])))\nelse: print(0)",
    "solutions/p/_path.py":
      'from os.path import dirname, join\nfrom sys import path\npath.append(join(dirname(dirname(dirname(__file__))), "lib", "v" + str(2)))',
    "lib/v1/late.py": "answer = 1",
    "lib/v2/late.py": "answer = 42",
    "lib/v2/heapq.py": "",
  },
  "a package that adds to its own path": {
    "solutions/p/a.py": `${LIB}import own\nif int(input()):\n  from own.late import answer\n  print(answer)\nelse: print(0)`,
    "lib/own/__init__.py": '__path__.append(__path__[0] + "/more")',
    "lib/own/more/late.py": "answer = 42",
  },
  "a module whose name is computed": {
    "solutions/p/a.py": `${LIB}import importlib${printing('importlib.import_module("own.a" + "b").answer')}`,
    "lib/own/ab.py": "answer = 42",
  },
  "an absolute folder on the path": {
    "solutions/p/a.py": `import sys\nsys.path.append("ROOT/lib")\nfrom own import answer${printing("answer")}`,
    "lib/own.py": "answer = 42",
  },
  "a package among the helpers": {
    "solutions/p/a.py": `from _own.deep.a import answer${printing("answer")}`,
    "solutions/p/_own/deep/a.py": "from ..b import answer",
    "solutions/p/_own/b.py": "answer = 42",
  },
  "a helper in JSON": {
    "solutions/p/a.py": `import json, os${printing('json.load(open(os.path.dirname(__file__) + "/_a.json"))')}`,
    "solutions/p/_a.json": "42",
  },
  "modules of Rust inside braces": {
    "solutions/p/a.rs": `#[path = "../../lib"]\nmod lib { pub mod graph { pub mod a; } }${rustMain("lib::graph::a::ANSWER")}`,
    "lib/graph/a.rs": 'pub const ANSWER: i32 = include!(concat!("../", "b.rs"));',
    "lib/b.rs": "42",
  },
  "a package of Java among the helpers": {
    "solutions/p/A.java":
      "class A { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextInt() * _own.B.answer()); } }",
    "solutions/p/_own/B.java": "package _own; public class B { public static int answer() { return 42; } }",
  },
  "a library of a language from judge.yaml": {
    "solutions/p/a.sh": '. "$(dirname "$0")/../../lib/a.sh"; read n; echo $((n * answer))',
    "lib/a.sh": "answer=42",
    "judge.yaml": 'languages: { shell: { extensions: sh, run: "sh {build}/{main}" } }',
  },
};

/** One file cannot hold these. */
const NO_BUNDLE = /put together|JSON|Rust|Java|judge\.yaml/;
const PLAIN = {
  ".c": ["gcc", 'gcc -I"$ROOT/lib" -o "$OUT/a" "$0" && "$OUT/a"'],
  ".cpp": ["g++", 'g++ -o "$OUT/a" "$0" && "$OUT/a"'],
  ".py": ["python3", 'python3 -B "$0"'],
  ".rs": ["rustc", 'rustc -o "$OUT/a" "$0" && "$OUT/a"'],
  ".java": ["javac", 'javac -d "$OUT" "$0" && java -cp "$OUT" A'],
  ".sh": ["sh", 'sh "$0"'],
};

async function plainOutput(folder, file) {
  const env = { ROOT: folder.root, OUT: empty().root };
  return (
    await execa("sh", ["-c", PLAIN[extname(file)][1], folder.path(file)], {
      input: "1\n",
      env,
      cwd: folder.path(dirname(file)),
    })
  ).stdout;
}

function laidOut(files) {
  const folder = workspace(problem(SPEC, {}, CASE));
  for (const [name, text] of Object.entries<string>(files))
    if (text.startsWith("-> ")) symlinkSync(text.slice(3), folder.path(name));
    else folder.write({ [name]: text.replace("ROOT", folder.root) });
  return folder;
}

test.for(Object.keys(LAYOUTS))("%s", async (name, context) => {
  const [file] = Object.keys(LAYOUTS[name]);
  needs(context, findProgram(PLAIN[extname(file)][0]), PLAIN[extname(file)][0]);
  const folder = laidOut(LAYOUTS[name]);
  expect(await plainOutput(folder, file)).toBe("42");
  for (const sandbox of IS_THOROUGH ? ["on", "off"] : ["auto"]) {
    const { solutions } = await folder.json(`p --sandbox ${sandbox}`);
    expect(solutions).toMatchObject([{ verdict: "AC", message: "" }]);
  }
  const alone = empty();
  const out = `bundled${extname(file)}`;
  const { exitCode, error } = await folder.json(["bundle", "p", "--out", alone.path(out)]);
  if (NO_BUNDLE.test(name)) expect(error.message).toContain("cannot be put in one file");
  else {
    expect([exitCode, error]).toEqual([0, undefined]);
    // Nothing is left that the bundle could still be reading.
    workspace();
    expect(await plainOutput(alone, out)).toBe("42");
  }
});

test("a bundle of Python that counts folders up runs from the top of a disk", async (context) => {
  needs(context, findProgram("python3"), "python3");
  const { text } = await laidOut(LAYOUTS["the workspace itself on the path, by parents"]).json("bundle p");
  const start = 'import sys; __file__ = "/main.py"; exec(sys.argv[1])';
  expect((await execa("python3", ["-c", start, text], { input: "1" })).stdout).toBe("42");
});

test("an edit to a file that only a computed name leads to outdates the runs", async (context) => {
  needs(context, findProgram("gcc") && findProgram("python3"), "gcc and python3");
  const folder = laidOut({
    ...LAYOUTS["a name that is put together by macros"],
    ...LAYOUTS["a module whose name is computed"],
  });
  expect((await folder.json("p")).verdicts).toEqual({ "a.c": "AC", "a.py": "AC" });
  folder.write({ "lib/answer.h": ANSWER.replace("42", "41"), "lib/own/ab.py": "answer = 41" });
  expect((await folder.json("p")).verdicts).toEqual({ "a.c": "WA", "a.py": "WA" });
});

describe("however it is asked for, a confined build does not see", () => {
  const SECRET = "answer_is_secret";
  test.for(["cases/p", "problems/p", "solutions/q", ".hidden"])("%s", async (place, context) => {
    needs(
      context,
      hasSandbox && findProgram("gcc") && findProgram("python3"),
      "the sandbox, gcc and python3",
    );
    const onPath = `import os, sys\nsys.path.append(os.path.dirname(__file__) + "/../../${place}")\n`;
    const folder = laidOut({
      [`${place}/own.h`]: `enum { ${SECRET} = 42, answer = ${SECRET} };`,
      [`${place}/own.py`]: `answer = ${SECRET} = 42`,
      "lib/kept.h": "",
      "lib/linked": `-> ../${place}`,
      "solutions/p/named.c": `#include "../../lib/../${place}/own.h"${main("answer")}`,
      "solutions/p/macro.c": `#define TEXT(x) #x\n#include TEXT(../../${place}/own.h)${main("answer")}`,
      "solutions/p/linked.c": `#define TEXT(x) #x\n#include TEXT(../../lib/linked/own.h)${main("answer")}`,
      "solutions/p/absolute.c": `#include "ROOT/${place}/own.h"${main("answer")}`,
      "solutions/p/named.py": `${onPath}from own import answer${printing("answer")}`,
      "solutions/p/computed.py": `${onPath}import importlib${printing('importlib.import_module("o" + "wn").answer')}`,
      "solutions/p/absolute.py": `import sys\nsys.path.append("ROOT/${place}")\nfrom own import answer${printing("answer")}`,
    });
    const result = await folder.json("p --sandbox on");
    for (const [name, verdict] of Object.entries(result.verdicts))
      expect([name, verdict]).toEqual([name, name.endsWith(".c") ? "CE" : "RE"]);
    for (const name of ["named.c", "absolute.c", "named.py", "absolute.py"])
      expect(result.of[name].message).toContain("may not be read while building");
    expect(JSON.stringify(result)).not.toContain(SECRET);
  });
});

const hasLibcxx = !execaSync("clang++", ["-stdlib=libc++", "-E", "-xc++", "-"], {
  input: "#include <vector>",
  reject: false,
}).failed;

test.for(IS_THOROUGH ? ["c++11", "c++2b"] : ["c++20"])(
  "libc++ gets a <bits/stdc++.h>, under %s",
  async (standard, context) => {
    needs(context, hasLibcxx, "clang++ with libc++");
    const folder = laidOut({
      "solutions/p/a.cpp": `#include <bits/stdc++.h>\n#ifndef _LIBCPP_VERSION\n#error\n#endif\nstd::unordered_map<int, std::deque<int>> all{{1, {40, 2}}};${main("std::accumulate(all[1].begin(), all[1].end(), 0)")}`,
      "judge.yaml": `languages: { cpp: { build: "clang++ -stdlib=libc++ -std=${standard} -o {build}/main {sources}" } }`,
    });
    expect((await folder.json("p")).solutions).toMatchObject([{ verdict: "AC", message: "" }]);
  },
);

test.for([
  ["a.rs", rustMain(42)],
  [
    "A.java",
    LAYOUTS["a package of Java among the helpers"]["solutions/p/A.java"].replace("_own.B.answer()", "42"),
  ],
  ["a.sh", "read n; echo $((n * 42))"],
])("a bundle of %s replaces its earlier self, unless that was edited", async ([name, source], context) => {
  needs(context, findProgram(PLAIN[extname(name)][0]), PLAIN[extname(name)][0]);
  const settings = LAYOUTS["a library of a language from judge.yaml"]["judge.yaml"];
  const folder = laidOut({ [`solutions/p/${name}`]: source, "judge.yaml": settings });
  const status = async () => (await folder.judge(`bundle p --out out/${name}`)).exitCode;
  expect([await status(), await status()]).toEqual([0, 0]);
  expect(await plainOutput(folder, `out/${name}`)).toBe("42");
  folder.write({ [`out/${name}`]: `\n${folder.read(`out/${name}`)}` });
  expect(await status()).toBe(2);
});
