import { join } from "node:path";
import type { Language } from "../program/language.ts";
import type { Build } from "../program/program.ts";
import { fileTree, inlineContent } from "../store/content.ts";
import type { Services } from "./services.ts";

/** The language's own smallest program, which prints what it reads. */
export function buildSelfTest(
  { store, build }: Services,
  { extensions, selfTest = "" }: Language,
): Promise<Build> {
  const file = `main${extensions[0]}`;
  return build({ path: join(store.folderOf(fileTree({ [file]: inlineContent(selfTest) })), file) });
}
