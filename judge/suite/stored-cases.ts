import { basename, extname, join, relative } from "node:path";
import { bufferSource, type ByteSource, type Content } from "../core/content.ts";
import { UsageError } from "../core/errors.ts";
import { listNames, sortNaturally } from "../core/names.ts";
import { formatNumber, formatSize, GIB } from "../core/units.ts";
import { warn, type Services } from "../grade/services.ts";
import { newCase, type TestCase } from "../grade/test-case.ts";
import type { Problem } from "../problem/problem.ts";
import { MOST_CASES } from "../problem/schema.ts";
import type { Workspace } from "../problem/workspace.ts";
import { fileSource, linkTarget } from "../store/files.ts";
import { displayPath } from "../store/paths.ts";
import { takeBackUnfinished } from "../store/publish.ts";
import { listFiles } from "../store/walk.ts";
import { compareOutputs } from "../verdict/compare.ts";

export const MOST_CASE_BYTES = GIB;

/** A file of this ending beside a case lets it go without an answer. */
export const UNCHECKED_ENDING = ".unchecked";

export interface StoredCaseFiles {
  /** It is the path below cases/<id>/, without the extension. */
  readonly name: string;
  readonly input: string;
  readonly answer: string | undefined;
  /** It is an .out beside the .ans. */
  readonly otherAnswer: string | undefined;
  readonly mayGoUnchecked: boolean;
}

/** A message names the file as it is seen from `folder`. */
export function openCaseFile(path: string, folder: string): ByteSource {
  const source = fileSource(path);
  if (source.size <= MOST_CASE_BYTES) return source;
  throw new UsageError(`This file is larger than the limit of ${formatSize(MOST_CASE_BYTES)} for a case.`, {
    file: displayPath(folder, path),
  });
}

export function brokenLink(path: string, folder: string): UsageError {
  const message = `This is a link to ${linkTarget(path)}, where there is nothing.\nMend the link, or remove it.`;
  return new UsageError(message, { file: displayPath(folder, path) });
}

export function putCaseFile({ store, workspace }: Services, path: string): Content {
  return store.putCleanText(openCaseFile(path, workspace.root), workspace.show(path));
}

/** The cases under cases/<id>/ in their order, and the files there that belong to none. */
export function findCaseFiles(
  workspace: Workspace,
  id: string,
): { cases: StoredCaseFiles[]; strays: string[] } {
  const folder = workspace.casesFolder(id);
  takeBackUnfinished(folder);
  const broken: string[] = [];
  const files = listFiles(folder, (path) => {
    // Without an ending, it may have been a whole folder of cases.
    if (/^(\.(in|ans|out))?$/i.test(extname(path)) || path === folder) throw brokenLink(path, workspace.root);
    broken.push(relative(folder, path));
  });
  const withLowerExtension = new Map<string, string>();
  for (const file of files.toSorted()) {
    const key = file.replace(/\.\w+$/, (extension) => extension.toLowerCase());
    const twin = withLowerExtension.get(key);
    if (twin && /\.(in|ans|out)$/.test(key)) {
      throw new UsageError(`This file and ${twin} differ only in their extension's case.\nRename one.`, {
        file: workspace.show(join(folder, file)),
      });
    }
    withLowerExtension.set(key, file);
  }
  const names = new Set(
    [...withLowerExtension.keys()].filter((file) => file.endsWith(".in")).map((file) => file.slice(0, -3)),
  );
  if (names.size > MOST_CASES) {
    throw new UsageError(
      `${workspace.show(folder)} holds more than the limit of ${formatNumber(MOST_CASES)} cases.`,
    );
  }
  const pathOf = (file: string): string | undefined => {
    const found = withLowerExtension.get(file);
    return found && `${folder}/${found}`;
  };
  return {
    cases: sortNaturally([...names]).map((name) => ({
      name,
      input: pathOf(`${name}.in`) ?? "",
      answer: pathOf(`${name}.ans`) ?? pathOf(`${name}.out`),
      otherAnswer: pathOf(`${name}.ans`) && pathOf(`${name}.out`),
      mayGoUnchecked: withLowerExtension.has(name + UNCHECKED_ENDING),
    })),
    strays: [...files, ...broken].filter(
      (file) => !/\.md$/i.test(file) && !names.has(file.replace(/\.(in|ans|out|unchecked)$/i, "")),
    ),
  };
}

export function sampleCases({ store }: Services, problem: Problem): TestCase[] {
  const put = (text: string): Content => store.putCleanText(bufferSource(Buffer.from(text)), "a sample");
  return problem.samples.map(({ input, output, inputPlace, outputPlace }, index) => ({
    ...newCase(problem, `sample/${index + 1}`, put(input), inputPlace),
    ...(output === undefined ? {} : { answer: put(output), answerPlace: outputPlace }),
  }));
}

function warnOfConflictingAnswers(services: Services, cases: readonly StoredCaseFiles[]): void {
  const open = (path: string): ByteSource => services.store.open(putCaseFile(services, path));
  const disputed = cases.flatMap(({ answer, otherAnswer }) =>
    answer &&
    otherAnswer &&
    compareOutputs(open(answer), open(otherAnswer), { mode: "lines", ignoreCase: false })
      ? `${services.workspace.show(answer)} and ${basename(otherAnswer)}`
      : [],
  );
  if (disputed.length > 0)
    warn(
      services,
      `These answers disagree: ${listNames(disputed)}.\nThe .ans counts. Remove the one that is wrong.`,
    );
}

/** The files under cases/<id>/ whose case `wanted` picks. */
export function fileCases(
  services: Services,
  problem: Problem,
  wanted: (name: string, answered: boolean) => boolean,
): TestCase[] {
  const { workspace } = services;
  const { cases, strays } = findCaseFiles(workspace, problem.id);
  if (strays.length > 0) {
    const folder = workspace.show(workspace.casesFolder(problem.id));
    warn(
      services,
      `${folder}/ holds files that are no case: ${listNames(strays)}.\nA case is <name>.in, and its answer <name>.ans.`,
    );
  }
  warnOfConflictingAnswers(services, cases);
  const shown = (path: string): { file: string } => ({ file: path.slice(workspace.root.length + 1) });
  return cases
    .filter(({ name, answer }) => wanted(`cases/${name}`, answer !== undefined))
    .map(({ name, input, answer, mayGoUnchecked }) => ({
      ...newCase(problem, `cases/${name}`, putCaseFile(services, input), shown(input)),
      ...(answer === undefined
        ? { mayGoUnchecked }
        : { answer: putCaseFile(services, answer), answerPlace: shown(answer) }),
    }));
}
