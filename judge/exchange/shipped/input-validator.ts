// An exported package's input validator. The export writes the problem's `input` above it as INPUT, and its `tidy` as IS_TIDY.
import { readFileSync, writeFileSync } from "node:fs";
import { ICPC } from "../../core/exit-statuses.ts";
import { describeInput } from "../../input/describe.ts";
import type { WrittenItem } from "../../input/kinds/index.ts";
import { InvalidInput } from "../../input/model/reader.ts";
import { checkInput } from "../../input/parse.ts";

declare const INPUT: WrittenItem[];
declare const IS_TIDY: boolean;

function complaint(): string | undefined {
  try {
    const tidied = checkInput(describeInput(INPUT), readFileSync(0));
    return tidied && IS_TIDY ? "there is stray or missing whitespace" : undefined;
  } catch (error) {
    if (!(error instanceof InvalidInput)) throw error;
    return `line ${error.line}, column ${error.column}: ${error.message}`;
  }
}

const reason = complaint();
if (reason !== undefined) writeFileSync(2, `${reason}\n`);
process.exitCode = reason === undefined ? ICPC.accepted : ICPC.rejected;
