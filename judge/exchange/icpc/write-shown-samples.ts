// What a package's statement shows of its samples, where that is not their input and answer.
import { join } from "node:path";
import { cleanBytes } from "../../core/clean-text.ts";
import { isSample, type TestCase } from "../../grade/test-case.ts";
import { isFile, readBytes } from "../../store/files.ts";
import { acceptedDialogue } from "../accepted-run.ts";
import { SHOWN_SAMPLES } from "../shown-samples.ts";
import type { IsPublic } from "../statement/sources.ts";
import type { PlacedCase } from "./write-data.ts";
import type { Writing } from "./writing.ts";

/** Each ending in samples/, with the one that it has in the package. */
const ENDINGS = { interaction: "interaction", in: "in.statement", out: "ans.statement" } as const;

/** Legacy shows a dialogue in place of an interactive problem's sample. */
async function putDialogue(writing: Writing, path: string, sample: TestCase): Promise<void> {
  const dialogue = await acceptedDialogue(writing, sample);
  if (dialogue === undefined) writing.remark(path, "no accepted solution gave a dialogue to show");
  else writing.files.set(path, Buffer.from(dialogue));
}

function whyNot({ problem: { checking }, format }: Writing, ending: string): string | undefined {
  if (ending !== "interaction")
    return format === "legacy" ? "legacy shows a sample only as it is judged" : undefined;
  const hasDialogues = checking.kind === "interactive" || checking.passes > 1;
  return hasDialogues ? undefined : "the format has dialogues only in an interactive or multi-pass problem";
}

export async function writeShownSamples(
  writing: Writing,
  placed: readonly PlacedCase[],
  isPublic: IsPublic,
): Promise<void> {
  const { services, problem, format, cases, files, used, remark } = writing;
  const { workspace } = services;
  const folder = workspace.problemFolder(problem.id);
  const samples = cases.filter(isSample);
  // Those after the last sample are only shown.
  for (let at = 0; ; at++) {
    const sample = samples.at(at);
    const own = Object.entries(ENDINGS)
      .map(([ours, theirs]) => ({ file: join(SHOWN_SAMPLES, `${at + 1}.${ours}`), ours, theirs }))
      .filter(({ file }) => isFile(join(folder, file)));
    if (!sample && own.length === 0) return;
    const judged = placed.find(({ name, path }) => name === sample?.name && path.startsWith("sample/"));
    const stem = `data/${judged?.path ?? `sample/shown-${String(at + 1).padStart(2, "0")}`}`;
    for (const { file, ours, theirs } of own.filter((each) => isPublic(each.file))) {
      const path = join(folder, file);
      const why = whyNot(writing, ours);
      used.add(path);
      if (why === undefined)
        files.set(`${stem}.${theirs}`, cleanBytes(readBytes(path), workspace.show(path)));
      else remark(workspace.show(path), why);
    }
    const needsDialogue = problem.checking.kind === "interactive" && format === "legacy";
    if (needsDialogue && sample && judged && !files.has(`${stem}.interaction`))
      await putDialogue(writing, `${stem}.interaction`, sample);
  }
}
