import { expect, test } from "vitest";
import { pairFiles } from "./pairing.ts";

test.for([
  ["1.in", "1.out", "1"],
  ["1.IN", "1.ans", "1"],
  ["input1.txt", "output1.txt", "1"],
  ["input/input07.txt", "output/output07.txt", "07"],
  ["in/1.txt", "out/1.txt", "1"],
  ["in/fill-in.txt", "out/fill-in.txt", "fill-in"],
  ["big/in/3", "big/expected/3", "big/3"],
  ["task.in.1a", "task.out.1a", "task.1a"],
  ["1.in.txt", "1.out.txt", "1"],
  ["test_2_input.txt", "test_2_expected_output.txt", "test_2"],
  ["sampleInput3.txt", "sampleOutput3.txt", "sample-3"],
  ["01", "01.a", "01"],
  ["no-output.in", "no-output.ans", "no-output"],
  ["input.txt", "output.txt", ""],
])("%s is paired with %s as %j", ([input, answer, name]) => {
  expect(pairFiles([answer, "README.md", input])).toEqual({
    pairs: [{ name, input, answer }],
    unpaired: ["README.md"],
  });
});

test("an answer with no input is listed, and an input with no answer is kept", () => {
  expect(pairFiles(["2.out", "10.in", "9.in", "read-input.ts"])).toMatchObject({
    pairs: [{ name: "9" }, { name: "10" }],
    unpaired: ["2.out", "read-input.ts"],
  });
});

test("files with plain names are inputs when none says that it is one", () => {
  expect(pairFiles(["main.txt", "README.txt"]).pairs).toEqual([{ name: "main", input: "main.txt" }]);
});
