import { extname } from "node:path";
import { ICPC } from "../../core/exit-statuses.ts";
import type { Checking } from "../../problem/rules.ts";
import { CHECKTESTDATA } from "../../program/tool-languages.ts";
import { readText } from "../../store/files.ts";
import { assetPath } from "../../store/package-files.ts";
import { stemOf } from "../../store/paths.ts";
import { nameGiver } from "../name-giver.ts";
import { nodeProgram } from "./program-files.ts";
import { writeOutputValidator } from "./write-output-validator.ts";
import { putProgram, putTool } from "./write-tool.ts";
import { validName, type Writing } from "./writing.ts";

/** What the validators are called with on one case. */
export interface ValidatorArguments {
  readonly output: readonly string[];
  /** Each key is a validator's name. Those that take none are not listed. */
  readonly input: Readonly<Record<string, readonly string[]>>;
}

export interface Validators {
  readonly isCustom: boolean;
  readonly argumentsOf: (rules: Checking) => ValidatorArguments;
}

const ACCEPTS_ALL = `# The problem does not say which inputs are valid.\nimport sys\n\nsys.exit(${ICPC.accepted})\n`;

/** Returns the name of each program in the package, by its path. */
async function putInputValidators(
  writing: Writing,
  variants: readonly Checking[],
): Promise<Map<string, string>> {
  const { problem, remark, files } = writing;
  const give = nameGiver();
  const names = new Map<string, string>();
  if (problem.writtenInput) {
    const code = `const INPUT = ${JSON.stringify(problem.writtenInput, null, 2)};\nconst IS_TIDY = ${problem.isTidied};\n${readText(assetPath("input-validator.cjs"))}`;
    putProgram(writing, `input_validators/${give("input")}`, nodeProgram("main.cjs", code), "validator");
  }
  const calls = variants.flatMap(({ validators, include }) =>
    validators.map((tool) => ({ tool, ofCase: include })),
  );
  for (const { tool, ofCase } of calls) {
    const { path } = tool;
    if (names.has(path)) continue;
    const name = give(validName(stemOf(path)));
    if (variants.some(({ validators }) => validators.every((other) => other.path !== path))) {
      remark(name, "it validates only some cases, and the format runs every validator on all");
      continue;
    }
    names.set(path, name);
    if (CHECKTESTDATA.extensions.includes(extname(path)))
      files.set(`input_validators/${name}${extname(path)}`, path);
    else await putTool(writing, `input_validators/${name}`, tool, "validator", { ofCase });
  }
  if (!problem.writtenInput && names.size === 0) {
    files.set("input_validators/anything.py", Buffer.from(ACCEPTS_ALL));
    remark(
      "input_validators",
      "the problem has no input and no validator, so the package's one accepts anything",
    );
  }
  return names;
}

/** The format itself puts a case's arguments after a validator's own. */
function withoutEnd(args: readonly string[], end: readonly string[] = []): readonly string[] {
  const at = args.length - end.length;
  return at >= 0 && end.every((word, index) => args[at + index] === word) ? args.slice(0, at) : args;
}

export async function writeValidators(writing: Writing): Promise<Validators> {
  const variants = writing.cases.map(({ rules }) => rules);
  const names = await putInputValidators(writing, variants);
  const output = await writeOutputValidator(writing, variants);
  return {
    isCustom: output.isCustom,
    argumentsOf(variant) {
      const called = variant.validators
        .map(({ path, args }) => [names.get(path), withoutEnd(args, variant.args)] as const)
        .filter(([name, args]) => name !== undefined && args.length > 0);
      return {
        output: output.argumentsOf(variant),
        input: Object.fromEntries(called) as ValidatorArguments["input"],
      };
    },
  };
}
