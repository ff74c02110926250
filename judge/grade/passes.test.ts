import { expect, test } from "vitest";
import { execution } from "../../tests/support.ts";
import { inPasses, NEXT_PASS } from "./passes.ts";

/** Each pass is its verdict, with + if it asks for another. */
async function afterPasses(most, script) {
  const passes = [];
  const testCase = { input: "input 1", rules: { kind: "batch", checker: {}, passes: most } };
  const graded = await inPasses(testCase as never, async (pass, number) => {
    const [verdict, asks] = script.split(" ")[passes.push(pass) - 1].split(/(?=\+)/);
    const feedback = { [`note ${number}`]: "", ...(asks && { [NEXT_PASS]: `input ${number + 1}` }) };
    return {
      verdict,
      message: "",
      share: 1 / number,
      feedback,
      run: execution({ cpuMs: [5, 9, 7][number - 1], cached: number === 1 }),
    } as never;
  });
  return { ...graded, passes };
}

test.for([
  [3, "AC", "AC", 1],
  [3, "AC+ AC", "AC", 2],
  [3, "AC+ AC+ AC", "AC", 3],
  [3, "AC+ WA", "WA", 2],
  [3, "AC+ TLE+", "TLE", 2],
  [3, "WA+", "JE", 1],
  [2, "AC+ AC+", "JE", 2],
  [1, "AC+", "JE", 1],
  [1, "WA+", "WA", 1],
])("with at most %i passes, %s is %s after %i", async ([most, script, verdict, count]) => {
  const result = await afterPasses(most, script);
  expect([result.verdict, result.passes.length]).toEqual([verdict, count]);
});

test("a case has the last pass's score and the highest time, and is cached only if every pass was", async () => {
  expect(await afterPasses(3, "AC+ AC+ AC")).toMatchObject({
    share: 1 / 3,
    run: { cpuMs: 9, cached: false },
  });
});

test("a pass gets the input that was asked for, and the rest of the feedback", async () => {
  const { input, feedback } = (await afterPasses(2, "AC+ AC")).passes[1];
  expect([input, feedback]).toEqual(["input 2", { "note 1": "" }]);
});
