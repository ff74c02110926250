// This makes the driver of a Python solution.
import { basename } from "node:path";
import type { Content } from "../../../core/content.ts";
import { JudgeFailure } from "../../../core/errors.ts";
import type { Signature, ValueType } from "../../../core/signature.ts";
import { missingFunction } from "../../../program/abilities/driver.ts";
import type { Language } from "../../../program/language.ts";
import type { BuildServices } from "../../../program/program.ts";
import { readText } from "../../../store/files.ts";
import { assetPath } from "../../../store/package-files.ts";
import { scriptJob } from "../scripts.ts";

/** prepare.py prints this. */
interface SolutionNames {
  readonly imports: readonly string[];
  readonly names: readonly string[];
  readonly functions: readonly string[];
}

/** Gives the text of the driver, which is to lie beside `file`. The syntax of that has been checked. */
export async function pythonDriver(
  { store, execute, signal, toolchains }: BuildServices,
  language: Language,
  file: string,
  source: Content,
  signature: Signature,
): Promise<string> {
  const { fingerprint } = await toolchains(language.id);
  const job = scriptJob({ language, fingerprint }, readText(assetPath("prepare.py")), ["source"]);
  const run = await execute({ ...job, env: language.env, files: { source } }, signal);
  if (run.exitCode !== 0) throw new JudgeFailure(`Python could not read ${file}.\n${run.stderr}`);
  const { imports, names, functions } = JSON.parse(store.text(run.stdout)) as SolutionNames;
  const { name, parameters, result, isVoid } = signature;
  if (
    !names.some((each) => [name, "*"].includes(each)) &&
    (functions.length > 0 || !names.includes("Solution"))
  )
    throw missingFunction(file, signature, functions);
  const pair = ({ base, depth }: ValueType): unknown => [base, depth];
  const call = [name, parameters.map(({ type }) => pair(type)), pair(result), Number(isVoid)];
  return [
    readText(assetPath("driver.py")),
    "def given():",
    ...[...imports, "return locals()"].map((line) => `    ${line}`),
    `prepared = prepare(${JSON.stringify(basename(file))}, given())`,
    `main(*prepared, *${JSON.stringify(call)})`,
  ].join("\n");
}
