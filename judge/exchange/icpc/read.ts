import type { FileServices } from "../../grade/services.ts";
import { YamlFile } from "../../problem/yaml-file.ts";
import type { Draft } from "../draft.ts";
import { ATTACHMENTS } from "../private-files.ts";
import { TIME_LIMIT_FILE, type SourceTree } from "../source-tree.ts";
import { ignoredPart, STATEMENT_NAME } from "./format.ts";
import { readTestData } from "./read-data.ts";
import { readMetadata } from "./read-metadata.ts";
import { readScoring } from "./read-scoring.ts";
import { readIncludedData, readSubmissions } from "./read-submissions.ts";
import { readChecking } from "./read-validators.ts";
import { withConstants, type IcpcReading } from "./reading.ts";
import type { PackageFormat } from "./versions.ts";

function hideInvalidNames(tree: SourceTree, { notes }: Draft): void {
  for (const file of tree.files.filter((each) => each !== TIME_LIMIT_FILE)) {
    const invalid = ignoredPart(file);
    if (invalid === undefined) continue;
    tree.hide(file);
    notes.remark(invalid, "the format ignores a name that has more than a-z, A-Z, 0-9, _, . and -");
  }
}

/** Statements go beside problem.yaml with their pictures. Returns the title, which a legacy package may state only there. */
function readStatements(reading: IcpcReading): string | undefined {
  const { tree, draft, fill = String } = reading;
  const folder = tree.below("statement").length > 0 ? "statement" : "problem_statement";
  let { title } = reading;
  for (const file of tree.below(folder).filter((each) => each !== folder)) {
    const name = file.slice(folder.length + 1);
    if (name === "problem.yaml" || name.startsWith("problem.yaml/")) continue;
    const [, language = "en", kind] = STATEMENT_NAME.exec(name) ?? [];
    const text = (): string => fill(YamlFile.readText(tree.use(file), file));
    if (kind === "tex" && reading.title === undefined && (title === undefined || language === "en")) {
      const named = /^%% *plainproblemname: *(.+)/m.exec(text()) ?? /\\problemname\{(.+)\}/.exec(text());
      title = named?.[1].trim() ?? title;
    }
    if (kind === "md" && language === "en")
      draft.add("problems", "statement.md", Buffer.from(`# ${title ?? draft.id}\n\n${text()}`));
    else draft.add("problems", name, kind === "md" ? withConstants(reading, file) : tree.use(file));
  }
  return title;
}

/** They are kept for an export, and nothing else. */
function readAttachments({ tree, draft, remark }: IcpcReading): void {
  const files = tree.below(ATTACHMENTS).filter((file) => file !== ATTACHMENTS);
  for (const file of files) draft.add("problems", file, tree.use(file));
  if (files.length > 0)
    remark(ATTACHMENTS, "they are kept beside problem.yaml, but solutions are not given them");
}

/** Fills the draft from an ICPC package, and says which version of the format that was. */
export async function readPackage(
  services: FileServices,
  tree: SourceTree,
  draft: Draft,
): Promise<PackageFormat> {
  const { remark } = draft.notes;
  hideInvalidNames(tree, draft);
  const reading = { ...readMetadata(tree, remark), services, tree, draft, remark };
  const { time, sizes, toolTime, source } = reading;
  const data = readTestData(reading);
  const scoring = await readScoring(reading, data);
  const { subtasks } = scoring;
  const { expect, timedSolutions } = readSubmissions(reading, data.cases, scoring);
  readAttachments(reading);
  draft.spec = {
    title: readStatements(reading),
    source,
    limits: {
      time: typeof time === "string" ? time : { from: timedSolutions, ...time },
      ...sizes,
      tools: toolTime,
    },
    passes: reading.passes,
    ...(await readChecking(reading, data.cases, readIncludedData(reading))),
    subtasks: subtasks.length > 0 ? subtasks : undefined,
    expect: Object.keys(expect).length > 0 ? expect : undefined,
  };
  return reading.format;
}
