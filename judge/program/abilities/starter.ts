// This gives the first solution of a new problem.
import { resolve } from "node:path";
import { UsageError } from "../../core/errors.ts";
import { suggestName } from "../../core/names.ts";
import { quote } from "../../core/visible.ts";
import type { NamedFiles } from "../../problem/rules.ts";
import type { Workspace } from "../../problem/workspace.ts";
import { isFile, readText } from "../../store/files.ts";
import type { Language } from "../language.ts";

/** Gives the statements that put a problem's named files in the place of stdin and stdout. */
export function reopened(
  { input, output }: NamedFiles,
  opening: (file: string, mode: "r" | "w", stream: string) => string,
): string {
  return (
    (input ? opening(JSON.stringify(input), "r", "stdin") : "") +
    (output ? opening(JSON.stringify(output), "w", "stdout") : "")
  );
}

/**
 * Finds the language that is named, by its id or an extension. If none is, it takes one for which judge.yaml has a
 * template, or else the default one.
 */
export function startingLanguage(languages: readonly Language[], typed: string | undefined): Language {
  const isCalled = (name: string) => (language: Language) =>
    language.id === name.toLowerCase() || language.extensions.includes(`.${name}`);
  const [usual] = languages.filter(({ isDefault }) => isDefault);
  if (typed === undefined) return [usual, ...languages].find(({ template }) => template) ?? usual;
  const named = languages.find(({ id }) => id === typed) ?? languages.find(isCalled(typed));
  if (named) return named;
  throw new UsageError(
    `There is no language called ${quote(typed)}.\n${suggestName(
      typed,
      languages.map(({ id }) => id),
    )}`,
  );
}

/** Gives the user's own template, or else a program that solves nothing yet. */
export function starterOf(
  workspace: Workspace,
  { id, template, starter }: Language,
  files: NamedFiles = {},
): string {
  if (template === undefined) return starter?.(files) ?? "";
  const path = resolve(workspace.root, template);
  if (isFile(path)) return readText(path);
  throw new UsageError(
    `The template of ${id} is ${template}, and there is no file at ${path}.\nIts path starts at the folder of judge.yaml.`,
    { file: "judge.yaml" },
  );
}
