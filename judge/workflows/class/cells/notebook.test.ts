import { describe, expect, test } from "vitest";
import {
  codeCell,
  codeOf,
  handInOf,
  LANGUAGES,
  markdown,
  notebook,
  uploadsOf,
} from "../../../../tests/notebook-support.ts";
import { globMatcher } from "../../../core/names.ts";
import { choose } from "../choose.ts";
import { namesOf } from "../handed-file.ts";
import { studentsOf } from "../students.ts";
import { withCellsNamed } from "./places.ts";

const [READ, PRINT] = ["a, b = map(int, input().split())", "print(a + b)"];
const SUM = notebook([READ, PRINT]);
const RULES = { languages: LANGUAGES, isFunction: false, globs: [] };

const sourceOf = async (json) => (await handInOf({ "sum.ipynb": json })).files[0];
async function chosen(files, globs = []) {
  const choice = choose(await handInOf(files), { ...RULES, globs });
  return typeof choice === "string"
    ? choice
    : choice.possiblePrograms.map(({ shown }) => shown + (choice.isUnasked ? "?" : "")).join();
}

describe("the format", () => {
  const output = { output_type: "stream", name: "stdout", text: ["print(3)\n"] };
  const v3 = [
    { cell_type: "heading", level: 1, source: ["Sum"] },
    ...[READ, PRINT].map((line) => ({ cell_type: "code", language: "python", input: [line], outputs: [] })),
  ];
  test.for(
    Object.entries({
      "other cells and outputs": notebook([
        markdown("print(1)"),
        codeCell(READ, [output]),
        { cell_type: "raw", source: "print(2)" },
        "",
        PRINT,
      ]),
      "a source that is one string": notebook([{ cell_type: "code", source: `${READ}\r\n${PRINT}` }], {}),
      "version 3": JSON.stringify({ metadata: {}, nbformat: 3, worksheets: [{ cells: v3 }] }),
      "a byte-order mark": `\ufeff${SUM.replaceAll("\n", "\r\n")}`,
      "UTF-16": Buffer.from(`\ufeff${SUM}`, "utf16le"),
      "large pictures": notebook([
        codeCell(READ, [{ data: { "image/png": "A".repeat(20_000_000) } }]),
        PRINT,
      ]),
    }),
  )("%s", async ([, json]) => {
    const source = await sourceOf(json);
    expect([source.shown, source.parts, codeOf(source)]).toEqual([
      "sum.ipynb",
      undefined,
      `${READ}\n${PRINT}\n`,
    ]);
  });

  test.for([
    [{ kernelspec: { name: "xcpp17", language: "C++17" } }, ".cpp"],
    [{ language_info: { name: "javascript" } }, ".js"],
    [{ language_info: { name: "Java", file_extension: ".jshell" } }, ".java"],
    [{ kernelspec: { name: "conda-env-course" }, language_info: { name: "python" } }, ".py"],
  ] as const)("the kernel %j", async ([metadata, ending]) => {
    expect((await sourceOf(notebook(["f(7\n% 2);"], metadata))).path).toBe(`sum.ipynb${ending}`);
  });

  test.for([
    [SUM.slice(0, 99), "is no notebook that Jupyter could open: its JSON is broken ("],
    ["null", "is no notebook that Jupyter could open: it has no list of cells."],
    [
      '{ "cells": [{ "source": 5 }] }',
      "is no notebook that Jupyter could open: the source of cell 1 is no text.",
    ],
    ["", "is empty."],
    [notebook([markdown(PRINT), "# to do", "!ls"]), "has no cell with code to run."],
    [notebook(["1"], { kernelspec: { language: "R" } }), "is a notebook in R, which is no language"],
    [notebook([`x = "${"x".repeat(2 ** 21)}"`]), "is too large: it has 2 MiB of code"],
  ])("says why there is nothing to judge: %$", async ([json, why]) => {
    expect(await chosen({ "sum.ipynb": json })).toContain(`sum.ipynb ${why}`);
  });
});

describe("IPython", () => {
  test.for([
    ["%matplotlib inline\n!pip install 'x (\n?len\nlen??\npip install numpy", "pass\n".repeat(5)],
    ["if x:\n    !ls \\\n -l\nnames = !ls", "if x:\n    pass\nnames = []\n"],
    ["%time x = 1\ny = %time f(x)\n%timeit f(x)", "x = 1\ny = f(x)\npass\n"],
    ["\n%%time\nx = 1", "x = 1\n"],
    ["%%bash\necho 3", ""],
    ["%%timeit\nprint(3)", ""],
    ["ls", ""],
    ["3. What is the sum?", "pass\n"],
    ["  x = 1\n  y = 2", "x = 1\ny = 2\n"],
    [">>> for x in y:\n...     f(x)", "for x in y:\n    f(x)\n"],
    ["%run helper.py", "from helper import *\n"],
    ["get_ipython().run_line_magic(\n'a', 'b')\nfrom IPython.display import clear_output", "pass\npass\n"],
    ["from google.colab import drive\ndrive.mount('/content/drive')", "pass\npass\n"],
  ])("%j", async ([cell, python]) => {
    expect(codeOf(await sourceOf(notebook([cell, PRINT])))).toBe(`${python}${PRINT}\n`);
  });

  test.for([
    "x = (a\n     % b\n     != 0)",
    "x = a \\\n    % b",
    's = """\n%d\n!ls\n%%time\nwhy?\n"""',
    "s = '(' # why?\nx %= 2\ny = x != 1",
    "cat = 1\nls = [cat]\ncd += 1\ncat if ls else cd",
  ])("leaves Python as it is: %j", async (cell) => {
    expect(codeOf(await sourceOf(notebook([cell, PRINT])))).toBe(`${cell}\n${PRINT}\n`);
  });

  test("an import from the future comes first", async () => {
    const source = await sourceOf(notebook([READ, "from __future__ import annotations", "display(a)"]));
    expect(codeOf(source)).toMatch(/^from __future__ .*\ndisplay = .*\na, b/);
  });

  test.for([
    [[READ, "a", "a + b  # the sum"], "a\ndisplay((a + b))  # the sum\n"],
    [[READ, "c = a + b; c", '"""The end"""'], "c = a + b; display((c))\n"],
    [[READ, "f(a,\n  k=b) == 1"], "display((f(a,\n  k=b) == 1))\n"],
    [[READ, "a + b;"], "a + b;\n"],
    [[READ, "a + b\nc = 1"], "a + b\nc = 1\n"],
    [[READ, "if a:\n    a + b"], "if a:\n    a + b\n"],
    [[READ, "a", PRINT, "b"], `a\n${PRINT}\nb\n`],
  ])("only a notebook that never prints shows its last value: %j", async ([cells, end]) => {
    expect(codeOf(await sourceOf(notebook(cells))).split(`${READ}\n`)[1]).toBe(end);
  });

  test("a file that is written is a source", async () => {
    const cells = [
      "%%writefile /content/a.cpp\nold",
      "%%writefile a.cpp\nint main() {",
      "%%writefile -a a.cpp\n}",
      "%%writefile in.txt\n1 2",
      "!g++ a.cpp",
    ];
    const { files } = await handInOf({ "sum.ipynb": notebook(cells) });
    expect(files.map((file) => [file.shown, file.path, codeOf(file)])).toEqual([
      ["sum.ipynb/a.cpp", "a.cpp", "int main() {\n}\n"],
    ]);
  });

  test("an error's line leads to the cell", async () => {
    const { path, text } = await sourceOf(notebook([markdown("Sum"), READ, "%%time\n\nx = 1 / 0"]));
    const line = text.split("\n").indexOf("x = 1 / 0") + 1;
    expect(
      withCellsNamed(`File "${path}", line ${line}, in f (${path}:${line}) b.py:1`, path, () => text),
    ).toBe("sum.ipynb, cell 3, line 3, in f (sum.ipynb, cell 3, line 3) b.py:1");
  });
});

describe("which file is the program", () => {
  const EXPORT = `#!/usr/bin/env python\n# In[1]:\n\nget_ipython().system('ls')\n${READ}\n\n"""# Sum"""\n\n# In[2]:\n\n${PRINT}\n`;
  const HELPER = "def add(a, b): return a + b\nif __name__ == '__main__': print(add(1, 2))\n";
  test.for([
    [{ "sum.ipynb": SUM }, ["sum.py"], "sum.ipynb"],
    [{ "sum.ipynb": SUM, "max.ipynb": notebook([PRINT]) }, ["sum.*"], "sum.ipynb"],
    [{ "sum.ipynb": SUM, "sum.py": EXPORT }, [], "sum.ipynb"],
    [{ "Untitled.ipynb": SUM, "sum.py": EXPORT }, ["sum.py"], "Untitled.ipynb"],
    [{ "sum.ipynb": SUM, "sum.py": `${READ}\nprint(a - b)\n` }, [], "sum.py,sum.ipynb"],
    [{ "sum.ipynb": SUM, "sum.py": `${READ}\nprint(a - b)\n` }, ["sum.py"], "sum.py"],
    [{ "sum.ipynb": "{", "sum.py": EXPORT }, [], "sum.py"],
    [{ "notes.ipynb": notebook([markdown("Notes")]), "sum.py": EXPORT }, [], "sum.py"],
    [
      { "sum.ipynb": SUM, "sum_old.ipynb": notebook([PRINT]), "sum-checkpoint.ipynb": notebook([PRINT]) },
      [],
      "sum.ipynb",
    ],
    [
      { "add.ipynb": notebook(["from add import add", READ, "print(add(a, b))"]), "add.py": HELPER },
      [],
      "add.ipynb",
    ],
    [{ "a.ipynb": notebook([`%%writefile sum.py\n${READ}\n${PRINT}`, "%run sum.py"]) }, [], "a.ipynb/sum.py"],
  ])("%$", async ([files, globs, shown]) => {
    expect(await chosen(files, globs as string[])).toBe(shown);
  });

  test.for(["sum.ipynb", "sum.py", "sum-1.py", "sum.*"])(
    "%s matches a notebook that Canvas has renamed",
    async (glob) => {
      const { files } = await handInOf({ "sum-1.ipynb": SUM }, true);
      expect(namesOf(files[0]).some(globMatcher([glob]))).toBe(true);
    },
  );

  test.for([SUM, notebook([]), `${READ}\n${PRINT}\n`])(
    "each file of a zipped class is a student: %$",
    async (other) => {
      const files = {
        "class/student-a.ipynb": SUM,
        [`class/student-b.${other.startsWith("{") ? "ipynb" : "py"}`]: other,
      };
      const { students } = await studentsOf(uploadsOf(files), { ...RULES, name: "given", isZipped: true });
      expect(students.map(({ student }) => student)).toEqual(["student-a", "student-b"]);
    },
  );
});
