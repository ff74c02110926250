// An exported package's output validator, for comparing in a way that the format's default one cannot.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bufferSource } from "../../core/content.ts";
import { ICPC } from "../../core/exit-statuses.ts";
import { fileSource } from "../../store/files.ts";
import { compareOutputs, type Comparison } from "../../verdict/compare.ts";
import { jsonDifference } from "../../verdict/json.ts";
import { lenientDifference } from "../../verdict/lenient/index.ts";
import { explainDifference } from "../../verdict/wrong-answer.ts";

const [input, answer, feedback, written] = process.argv.slice(2);
const comparison = JSON.parse(written) as Comparison;
const output = readFileSync(0);

function complaint(): string | undefined {
  if (comparison.mode === "json")
    return jsonDifference(readFileSync(answer, "utf8"), output.toString(), comparison);
  if (comparison.mode === "lenient") {
    const texts = { input: fileSource(input), answer: fileSource(answer), output: bufferSource(output) };
    return lenientDifference(texts, comparison)?.message;
  }
  const difference = compareOutputs(fileSource(answer), bufferSource(output), comparison);
  return difference && explainDifference(difference, bufferSource(output), comparison);
}

const message = complaint();
if (message) writeFileSync(join(feedback, "judgemessage.txt"), `${message}\n`);
process.exitCode = message ? ICPC.rejected : ICPC.accepted;
