// What contestants get beside the samples, and what stays behind of the files beside problem.yaml.
import { basename, join } from "node:path";
import { groupBy } from "../../core/collections.ts";
import { isSample } from "../../grade/test-case.ts";
import { covering, isInside } from "../../store/paths.ts";
import { listFiles } from "../../store/walk.ts";
import { writeZip } from "../../store/write-zip.ts";
import { sizeOf } from "../draft.ts";
import { nameGiver } from "../name-giver.ts";
import { byteProgress } from "../place-files.ts";
import { ATTACHMENTS, attachmentsOf, privacyOf } from "../private-files.ts";
import type { IsPublic } from "../statement/sources.ts";
import { ignoredPart } from "./format.ts";
import { ownFilesOf } from "./write-data.ts";
import { writeStatements } from "./write-statements.ts";
import { validName, type Writing } from "./writing.ts";

/** The format allows no folder among them but that of templates, and asks for a zip in its place. */
export async function writeAttachments(writing: Writing, isPublic: IsPublic): Promise<void> {
  const { services, problem, format, files, remark, used } = writing;
  const { workspace, store, signal } = services;
  const source = join(workspace.problemFolder(problem.id), ATTACHMENTS);
  const names = attachmentsOf(workspace, problem, isPublic, remark);
  const isTemplate = (name: string): boolean =>
    format !== "legacy" && /^templates\/[^/]+\//.test(name) && ignoredPart(name) === undefined;
  for (const name of names) used.add(join(source, name));
  for (const name of names.filter(isTemplate)) files.set(`${ATTACHMENTS}/${name}`, join(source, name));
  const give = nameGiver();
  const others = names.filter((name) => !isTemplate(name));
  for (const [top, held] of groupBy(others, (name) => name.split("/")[0])) {
    const isFolder = held[0] !== top;
    const place = `${ATTACHMENTS}/${give(validName(isFolder ? `${top}.zip` : top))}`;
    const body = isFolder ? store.scratchPath() : join(source, top);
    files.set(place, body);
    if (basename(place) !== top)
      remark(workspace.show(join(source, top)), `the format does not allow it as it is, so it is ${place}`);
    if (!isFolder) continue;
    const members = held.map((name) => {
      const path = join(source, name);
      return { name, body: path, size: sizeOf(path), mode: 0o644 };
    });
    await writeZip(body, members, signal, byteProgress(services, `Writing ${place}`));
  }
}

/** The problem's programs must be written first, so that all of their sources are known. */
export function publicityOf({ services: { workspace }, problem, remark, used }: Writing): IsPublic {
  const whyPrivate = privacyOf(workspace, problem, [...used]);
  return (file) => {
    const reason = whyPrivate(file);
    if (reason === undefined) return true;
    const path = join(workspace.problemFolder(problem.id), file);
    remark(
      workspace.show(path),
      `${reason}, so contestants do not get it; if they should, put a copy in ${ATTACHMENTS}/`,
    );
    used.add(path);
    return false;
  };
}

/** Writes the statements and the attachments. Returns the statements' languages. */
export async function writePublicFiles(writing: Writing, isPublic: IsPublic): Promise<string[]> {
  const { services, problem, remark } = writing;
  const { workspace } = services;
  for (const sample of writing.cases.filter(isSample))
    for (const [, path] of ownFilesOf(problem, sample))
      remark(workspace.show(path), "a sample gives it to solutions, so the format shows it to contestants");
  await writeAttachments(writing, isPublic);
  return writeStatements(writing, isPublic);
}

/** Lists the files beside problem.yaml that the finished package has nothing of. */
export function remarkOnUnused({ services: { workspace }, problem, files, used, remark }: Writing): void {
  const source = workspace.problemFolder(problem.id);
  const known = new Set([workspace.specFile(problem.id), ...used, ...files.values()]);
  // Generators have a remark of their own.
  const generators = problem.groups.flatMap((group) => ("generator" in group ? group.generator.path : []));
  const all = listFiles(source);
  const unused = all.filter((file) => {
    const path = join(source, file);
    return !known.has(path) && !generators.some((generator) => isInside(generator, path));
  });
  for (const path of covering(unused, all))
    remark(
      workspace.show(join(source, path)),
      "no statement or exported program refers to it, and it is no attachment",
    );
}
