// What an import keeps for people: statements, shown samples, credits and generators. No program is run.
import { expect, test } from "vitest";
import { parse } from "yaml";
import { CURRENT, inFolder, LIMIT, polygonFiles, sumPackage } from "../exchange-support.ts";
import { refilledWorkspace } from "../support.ts";

const refilled = refilledWorkspace();

async function imported(files) {
  const folder = refilled(files);
  const result = await folder.json("import sum");
  const below = (part) =>
    Object.fromEntries(
      folder.files(`problems/sum/${part}`).map((file) => [file, folder.read(`problems/sum/${part}/${file}`)]),
    );
  return { ...result, below, spec: parse(below(".")["problem.yaml"]) };
}

test("samples are shown as the package shows them, and in its order", async () => {
  const large = "1 ".repeat(3000) + "\n";
  const { below, leftOut } = await imported(
    sumPackage(
      inFolder("data/sample", {
        "1.out": "3\r\n",
        "2.in": "2 2\n",
        "2.ans": "4\n",
        "2.ans.statement": "four\n",
        "3.interaction": "<1\r\n>2\r\n",
        "4.in": large,
        "4.ans": "3000\n",
        "5.in": "5 5\n",
        "5.ans": "10\n",
      }),
    ),
  );
  expect(leftOut).toEqual([]);
  // The last is the third that is judged, and the one before it the fourth.
  expect(below("samples")).toEqual({
    "2.in": "2 2\n",
    "2.out": "four\n",
    "3.interaction": "<1\n>2\n",
    "5.in": "5 5\n",
    "5.out": "10\n",
  });
});

test("statements keep their names, their constants and what they take in", async () => {
  const { below, spec } = await imported(
    sumPackage({
      "problem.yaml": `${CURRENT.replace("Sum", "{ en: Sum, sv: Summa, de: A & B }")}${LIMIT}constants: { most: 9 }
credits: { authors: [Ann, { name: Bo, email: bo@example.org }] }\nlicense: cc0\nrights_owner: Us\n`,
      "statement/problem.en.md": "Up to {{most}}.\n",
      "statement/problem.sv.md": "![](../data/sample/1.png)\n",
      "statement/problem.de.tex": "\\problemname{}\n\\input{teil}\\includegraphics{größe}\n",
      "statement/teil.tex": "$n\\le\\constant{most}$\n",
      "statement/größe.png": "a picture",
      "data/sample/1.png": "another",
    }),
  );
  expect(spec).toMatchObject({ author: ["Ann", "Bo <bo@example.org>"], license: "cc0", rightsOwner: "Us" });
  expect(below(".")).toMatchObject({
    "statement.md": "# Sum\n\nUp to 9.\n",
    "statement.sv.md": "# Summa\n\n![](package/data/sample/1.png)\n",
    "problem.de.tex": expect.stringContaining("\\problemname{A \\& B}"),
    "teil.tex": "$n\\le 9$\n",
    "größe.png": "a picture",
    "package/data/sample/1.png": "another",
  });
});

test("a legacy package keeps a plain title, its authors and its generators", async () => {
  const { below, spec, leftOut } = await imported(
    sumPackage({
      "problem.yaml": "author: Ann, Bo\nlicense: unknown\n",
      "problem_statement/problem.tex":
        '% \\problemname{Old}\n\\def\\w{V\\"arlden}\\problemname{\\w{} \\& \\emph{the} $k$th~sum} % {note}\n',
      "generators/gen.py": "one",
      "data/gen.py": "two",
      "data/typed": "three",
      "data/secret/make.sh": "four",
    }),
  );
  expect(leftOut).toEqual([]);
  expect(spec).toMatchObject({ title: "Världen & the kth sum", author: ["Ann", "Bo"] });
  expect(spec.license).toBeUndefined();
  expect(below("generators")).toEqual({
    "gen.py": "one",
    "gen-2.py": "two",
    typed: "three",
    "secret/make.sh": "four",
  });
});

test("a printed statement is kept where there is no other", async () => {
  expect((await imported(sumPackage({ "problem.pdf": "printed" }))).below(".")["problem.pdf"]).toBe(
    "printed",
  );
});

test("of a key that a package has twice, the last counts", async () => {
  const { spec, leftOut } = await imported(sumPackage({ "problem.yaml": "name: Old\nname: New\n" }));
  expect(spec.title).toBe("New");
  expect(leftOut).toEqual([{ what: "problem.yaml", why: "it has name twice, and the last counts" }]);
});

test("a Polygon package keeps its examples, its author, its generators and what it publishes", async () => {
  const { below, spec } = await imported(
    inFolder("sum", {
      ...polygonFiles(
        "sum",
        '<test sample="true"/><test cmd="gen 2 2"/><test cmd="gen 3 4" sample="true"/>',
        `<files><resources><file path="files/lib.h"/></resources>
          <attachments><file path="files/tool.py"/><file path="files/gen.js"/></attachments>
          <executables><executable><source path="files/gen.js"/></executable></executables></files>
        <materials><material path="a.zip" publish="with-statement"/><material path="b.zip" publish="with-tutorial"/></materials>`,
      ),
      ...Object.fromEntries(
        ["files/lib.h", "files/tool.py", "files/gen.js", "a.zip", "b.zip"].map((name) => [name, ""]),
      ),
      "statements/english/problem-properties.json": '{ "authorName": "Ann" }',
      "statements/english/example.01": "1 2\r\n",
      "statements/english/example.01.a": "3\r\n",
      "statements/english/example.02": "3 4\r\n",
      "statements/english/example.02.a": "7\r\n",
    }),
  );
  expect(spec).toMatchObject({ author: "Ann", generated: [{ run: "generators/gen.js" }, {}] });
  expect(below("samples")).toEqual({ "2.in": "3 4\n", "2.out": "7\n" });
  expect(below("generators")).toEqual({
    "gen.js": "",
    "lib.h": "",
    "script.txt": "gen 2 2 > 2\ngen 3 4 > 3\n",
  });
  expect(Object.keys(below("attachments"))).toEqual(["a.zip"]);
  expect(Object.keys(below("secret/attachments"))).toEqual(["tool.py"]);
});
