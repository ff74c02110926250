// This reads the manual, for the tests of its shape and of its examples.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "./support.ts";

/** The parts are listed in reading order. */
export const PARTS = ["solving", "setting", "teaching", "reference", "contributing"];

/** Each path starts at the top of the repository. */
export const PAGES = PARTS.flatMap((part) =>
  readdirSync(join(REPOSITORY, "docs", part)).map((name) => `docs/${part}/${name}`),
);

export const textOf = (path) => readFileSync(join(REPOSITORY, path), "utf8");

/** GitHub gives a heading this anchor. */
export const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

/** A block has a `heading` if it stands right under one, and a `file` if it follows "Write `file`:" or "Add to `file`:". */
export function blocksOf(page) {
  return Array.from(
    textOf(page).matchAll(/(?:^#+ (.*)\n\n|(Write|Add to)\s`([^`]+)`:\n\n)?^```(\w*)\n([^]*?)^```$/gm),
    ([, heading, verb, file, language, text]) => ({ heading, verb, file, language, text }),
  );
}
