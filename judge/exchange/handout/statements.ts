// A handout has the statements to read, and their sources, from which it prints the same again.
import type { Content } from "../../core/content.ts";
import type { Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import type { Contest } from "../../problem/contest.ts";
import type { Turn } from "../../statement/index.ts";
import type { OpenProblem } from "../../suite/open-problem.ts";
import type { Draft } from "../draft.ts";
import type { Remarker } from "../remarks.ts";
import { keepShownSamples } from "../shown-samples.ts";
import { statementsOf } from "../statement/files.ts";
import { StatementFolder } from "../statement/folder.ts";
import { canPrintPdf, printBooklet, printStatement, type PrintOptions } from "../statement/print.ts";
import { shownSamples } from "../statement/samples.ts";

const FOLDER = "statements";

function dialogueText(turns: readonly Turn[]): string {
  const linesOf = ({ side, text }: Turn): string =>
    side ? text.replace(/.*\n/g, `${side === "judge" ? "<" : ">"} $&`) : "---\n";
  return turns.map(linesOf).join("");
}

/** A statement may show what a solution printed, and a handout has no solution to ask. `handed` are its own samples. */
export async function addShownSamples(
  services: Services,
  opened: OpenProblem,
  handed: readonly TestCase[],
  draft: Draft,
): Promise<void> {
  const { workspace, store } = services;
  const { problem } = opened;
  if (statementsOf(workspace, problem.id).every(({ kind }) => kind === "pdf")) return;
  const fileOf = (content: Content): string => {
    const path = store.scratchPath();
    store.copy(content, path);
    return path;
  };
  const shown = await shownSamples(services, opened, new StatementFolder(workspace, problem));
  const samples = shown.map((sample, at) => {
    const own = handed.at(at);
    const judged = own && {
      name: own.name,
      input: fileOf(own.input),
      answer: own.answer && fileOf(own.answer),
    };
    if (sample.kind === "dialogue") return { judged, interaction: Buffer.from(dialogueText(sample.turns)) };
    const { input, output } = sample;
    return {
      judged,
      input: Buffer.from(input),
      output: output === undefined ? undefined : Buffer.from(output),
    };
  });
  keepShownSamples(draft, samples, problem.checking.kind === "interactive");
}

/** A contest gets a booklet in each language that all of its problems have. Any other statement is printed alone. */
export async function printedStatements(
  services: Services,
  contest: Contest | undefined,
  problems: readonly { readonly problem: string; readonly label?: string }[],
  remark: Remarker,
): Promise<Map<string, Buffer>> {
  const hasLibrary = canPrintPdf();
  if (!hasLibrary) remark(FOLDER, "the PDF library is not installed, so they are printed as pages only");
  const languages = problems.map(({ problem }) => {
    const all = statementsOf(services.workspace, problem);
    if (all.length === 0) remark(problem, "it has no statement");
    // Only the library reads a statement that is a PDF, and that is in the problem's folder anyway.
    return new Set(all.filter(({ kind }) => hasLibrary || kind !== "pdf").map(({ language }) => language));
  });
  const files = new Map<string, Buffer>();
  const add = async (
    name: string,
    language: string,
    print: (options: PrintOptions) => Promise<Buffer>,
  ): Promise<void> => {
    for (const kind of hasLibrary ? (["pdf", "html"] as const) : (["html"] as const)) {
      const file = `${FOLDER}/${name}${language === "en" ? "" : `.${language}`}.${kind}`;
      services.emit({ kind: "progress", activity: `Printing ${file}` });
      files.set(file, await print({ kind, language }));
    }
  };
  const common = [...languages[0]].filter(
    (language) => contest && languages.every((own) => own.has(language)),
  );
  if (contest)
    for (const language of common)
      await add("booklet", language, (options) => printBooklet(services, contest, options));
  for (const [at, { problem, label }] of problems.entries())
    for (const language of [...languages[at]].filter((each) => !common.includes(each)))
      await add(label === undefined ? problem : `${label}-${problem}`, language, (options) =>
        printStatement(services, problem, { ...options, label }),
      );
  return files;
}
