// An exported package's output validator, for comparing in a way that the format's default one cannot.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bufferSource } from "../../core/content.ts";
import { ICPC } from "../../core/exit-statuses.ts";
import { fileSource } from "../../store/files.ts";
import { compareOutputs, type Comparison } from "../../verdict/compare.ts";
import { explainDifference } from "../../verdict/wrong-answer.ts";

const [answer, feedback, written] = process.argv.slice(3);
const comparison = JSON.parse(written) as Comparison;
const output = bufferSource(readFileSync(0));
const difference = compareOutputs(fileSource(answer), output, comparison);
if (difference)
  writeFileSync(join(feedback, "judgemessage.txt"), `${explainDifference(difference, output, comparison)}\n`);
process.exitCode = difference ? ICPC.rejected : ICPC.accepted;
