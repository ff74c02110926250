import { join } from "node:path";
import { isInside } from "../../store/paths.ts";
import { listFiles } from "../../store/walk.ts";
import { GENERATORS } from "../generators.ts";
import { ignoredPart } from "./format.ts";
import { BAD_NAME, type Writing } from "./writing.ts";

/** The folder goes out as it is, for whoever changes the cases. */
export function writeGenerators({ services: { workspace }, problem, files, used, remark }: Writing): void {
  const source = join(workspace.problemFolder(problem.id), GENERATORS);
  for (const name of listFiles(source).toSorted()) {
    const path = join(source, name);
    used.add(path);
    if (ignoredPart(name) === undefined) files.set(`${GENERATORS}/${name}`, path);
    else remark(workspace.show(path), BAD_NAME);
  }
  if (problem.groups.some((group) => !("generator" in group && isInside(source, group.generator.path))))
    remark("generated", "the cases are written out, but what generates them is not");
}
