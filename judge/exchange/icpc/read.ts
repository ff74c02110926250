import type { FileServices } from "../../grade/services.ts";
import type { Draft } from "../draft.ts";
import { ATTACHMENTS } from "../private-files.ts";
import { TIME_LIMIT_FILE, type SourceTree } from "../source-tree.ts";
import { ignoredPart } from "./format.ts";
import { readTestData } from "./read-data.ts";
import { readGenerators } from "./read-generators.ts";
import { readMetadata, type ListedFacts } from "./read-metadata.ts";
import { readScoring } from "./read-scoring.ts";
import { readShownSamples } from "./read-shown-samples.ts";
import { readStatements, statementFolder } from "./read-statements.ts";
import { readIncludedData, readSubmissions } from "./read-submissions.ts";
import { readChecking } from "./read-validators.ts";
import type { IcpcReading } from "./reading.ts";
import type { PackageFormat } from "./versions.ts";

function hideInvalidNames(tree: SourceTree, { notes }: Draft): void {
  // LaTeX takes in a picture whatever it is called.
  const kept = new Set([TIME_LIMIT_FILE, ...tree.below(statementFolder({ tree }))]);
  for (const file of tree.files.filter((each) => !kept.has(each))) {
    const invalid = ignoredPart(file);
    if (invalid === undefined) continue;
    tree.hide(file);
    notes.remark(invalid, "the format ignores a name that has more than a-z, A-Z, 0-9, _, . and -");
  }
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
  listed?: ListedFacts,
): Promise<PackageFormat> {
  const { remark } = draft.notes;
  hideInvalidNames(tree, draft);
  const reading = { ...readMetadata(tree, remark, listed), services, tree, draft, remark };
  const { time, sizes, toolTime, source } = reading;
  const data = readTestData(reading);
  readShownSamples(reading, data.cases);
  const scoring = await readScoring(reading, data);
  const { subtasks } = scoring;
  const { expect, timedSolutions } = readSubmissions(reading, data.cases, scoring);
  readAttachments(reading);
  draft.spec = {
    title: await readStatements(reading, listed?.title),
    source,
    ...reading.credits,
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
  readGenerators(reading);
  return reading.format;
}
