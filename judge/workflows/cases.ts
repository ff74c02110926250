import { join, resolve } from "node:path";
import { UsageError } from "../core/errors.ts";
import type { Services } from "../grade/services.ts";
import { contentText, placeContent } from "../store/content.ts";
import { isInside } from "../store/paths.ts";
import { openWithoutTimeLimit } from "../suite/open-problem.ts";
import { answerAll, loadInputs } from "../suite/suite.ts";

export interface CaseSummary {
  readonly name: string;
  readonly inputBytes: number;
  readonly firstLine: string;
  readonly answerFrom: "stored" | "reference" | null;
  readonly answerFirstLine: string | null;
}

export interface CasesResult {
  readonly problem: string;
  readonly cases: readonly CaseSummary[];
  /** Where they were written. */
  readonly out?: string;
}

const LINE_BYTES = 200;

/** Lists a problem's cases, and with `out` writes each as <name>.in and <name>.ans below that folder. */
export async function listCases(services: Services, id: string, out?: string): Promise<CasesResult> {
  const { problem, solutions } = openWithoutTimeLimit(services, id);
  const { workspace } = services;
  const folder = out === undefined ? undefined : resolve(services.cwd, out);
  if (
    folder !== undefined &&
    (folder === workspace.root || isInside(join(workspace.root, "cases"), folder))
  ) {
    throw new UsageError(
      "Cases written there would mix with the stored ones.\nChoose another folder for --out.",
    );
  }
  const inputs = await loadInputs(services, problem);
  const cases =
    solutions.reference || folder
      ? await answerAll(services, problem, solutions.reference, inputs, true)
      : inputs;
  for (const { name, input, answer } of folder === undefined ? [] : cases) {
    placeContent(input, join(folder ?? "", `${name}.in`));
    if (answer) placeContent(answer, join(folder ?? "", `${name}.ans`));
  }
  return {
    problem: problem.id,
    cases: cases.map(({ name, input, answer, answerPlace }) => ({
      name,
      inputBytes: input.size,
      firstLine: contentText(input, LINE_BYTES).split("\n")[0],
      answerFrom: answerPlace ? "stored" : answer ? "reference" : null,
      answerFirstLine: answer ? contentText(answer, LINE_BYTES).split("\n")[0] : null,
    })),
    out: folder,
  };
}
