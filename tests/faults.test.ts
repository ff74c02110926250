// Damaged text is read or clearly refused. long/faults.test.ts damages the cache and the disk.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { JudgeError } from "../judge/core/errors.ts";
import { Random } from "../judge/core/random.ts";
import { ShapedChooser } from "../judge/input/choose/shaped.ts";
import { anyStyle } from "../judge/input/choose/style.ts";
import { drawer } from "../judge/input/draw.ts";
import { DrawError } from "../judge/input/model/dead-ends.ts";
import { printInput } from "../judge/input/model/print.ts";
import { InvalidInput } from "../judge/input/model/reader.ts";
import { checkInput } from "../judge/input/parse.ts";
import { loadProblem } from "../judge/problem/load.ts";
import { Workspace } from "../judge/problem/workspace.ts";
import { described, FORMATS } from "./input-formats.ts";
import { repeats, REPOSITORY, workspaces } from "./support.ts";

const workspace = workspaces();

const JUNK = [
  "",
  "\n",
  " ",
  "-",
  ":",
  "{",
  "]",
  "'",
  "&a ",
  "*a",
  "!!binary ",
  "? ",
  "<<: ",
  "..",
  "0",
  "1e99",
  "N",
  "/0",
  "^9",
  "\0",
  "é",
  "__proto__",
  "\t",
  "|",
];

function damaged(texts) {
  const edit = fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom(...JUNK));
  return fc
    .tuple(fc.nat(texts.length - 1), fc.array(edit, { minLength: 1, maxLength: 3 }))
    .map(([which, edits]) => ({
      which,
      text: edits.reduce(
        (text, [at, length, junk]) =>
          text.slice(0, at % text.length) + junk + text.slice((at % text.length) + length),
        texts[which],
      ),
    }));
}

function outcome(attempt, ...clear) {
  try {
    attempt();
    return "fine";
  } catch (error) {
    return clear.some((kind) => error instanceof kind) ? "fine" : error;
  }
}

test("a damaged spec is loaded or clearly refused", () => {
  const specs = ["problems/knight", "docs/examples/problems/pairs", "docs/examples/problems/route"].map(
    (path) => readFileSync(`${REPOSITORY}/${path}/problem.yaml`, "utf8"),
  );
  const folder = workspace({ "problems/p/check.ts": "", "problems/p/large-board.ts": "" });
  const property = fc.property(damaged(specs), ({ text }) => {
    folder.write({ "problems/p/problem.yaml": text });
    expect(outcome(() => loadProblem(new Workspace(folder.root), "p"), JudgeError)).toBe("fine");
  });
  fc.assert(property, { seed: 6, numRuns: repeats(600) });
});

test("a damaged description is clearly refused, or draws valid inputs", () => {
  const property = fc.property(
    damaged(Object.values(FORMATS).map(([yaml]) => yaml.replaceAll(/\de\d+|\d{3,}/g, "12"))),
    fc.nat(),
    ({ text }, seed) => {
      const attempt = () => {
        const [description, random] = [described(text), new Random(seed)];
        checkInput(
          description,
          Buffer.from(printInput(drawer(description)(new ShapedChooser(anyStyle(random, 5), random)))),
        );
      };
      expect(outcome(attempt, JudgeError, DrawError)).toBe("fine");
    },
  );
  fc.assert(property, { seed: 7, numRuns: repeats(1000) });
});

test("a damaged case is accepted or clearly refused", () => {
  const descriptions = Object.values(FORMATS).map(([yaml]) => described(yaml));
  const property = fc.property(
    damaged(Object.values(FORMATS).map(([, example]) => example)),
    ({ which, text }) => {
      expect(outcome(() => checkInput(descriptions[which], Buffer.from(text)), InvalidInput)).toBe("fine");
    },
  );
  fc.assert(property, { seed: 8, numRuns: repeats(4000) });
});
