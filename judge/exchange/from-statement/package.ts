// A statement that lies in a package leaves its samples and limits to the files beside it.
import { basename, dirname, join } from "node:path";
import { UsageError } from "../../core/errors.ts";
import { sortNaturally } from "../../core/names.ts";
import { isFile, namesIn } from "../../store/files.ts";
import { checkerFromFlags } from "../icpc/default-validator.ts";
import { readMetadata } from "../icpc/read-metadata.ts";
import type { Remarker } from "../remarks.ts";
import { SourceTree } from "../source-tree.ts";

export interface Surroundings {
  /** The paths are absolute. */
  readonly samples: readonly { readonly input: string; readonly answer: string }[];
  readonly title?: string;
  readonly time?: string;
  readonly memory?: string;
  /** It is problem.yaml's key, where the package compares outputs without a program of its own. */
  readonly checker?: object;
  readonly hasOwnChecker?: boolean;
  readonly isInteractive?: boolean;
  /** Puts the package's constants in place of their names. */
  readonly fill?: (text: string) => string;
}

function samplesIn(
  folder: string,
  inputs: RegExp,
  answerOf: (input: string) => string,
): Surroundings["samples"] {
  return sortNaturally(namesIn(folder).filter((name) => inputs.test(name)))
    .map((name) => ({ input: join(folder, name), answer: join(folder, answerOf(name)) }))
    .filter(({ input, answer }) => isFile(input) && isFile(answer));
}

function metadataOf(root: string, remark: Remarker): Omit<Surroundings, "samples"> {
  try {
    const tree = new SourceTree(root);
    const { format, title, time, sizes, validation, validatorFlags, isInteractive, fill } = readMetadata(
      tree,
      () => {},
    );
    const hasOwnChecker = validation[0] === "custom" || tree.children("output_validator").length > 0;
    return {
      title,
      time: typeof time === "string" ? time : undefined,
      memory: sizes.memory,
      checker: hasOwnChecker ? undefined : checkerFromFlags(validatorFlags, format !== "legacy"),
      hasOwnChecker,
      isInteractive,
      fill,
    };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    remark("the package", `its limits were not taken. ${error.message.split("\n")[0]}`);
    return {};
  }
}

export function surroundingsOf(statement: string, remark: Remarker): Surroundings {
  const folder = dirname(statement);
  if (!/^(problem_)?statement$/.test(basename(folder)))
    return { samples: samplesIn(folder, /^example\.\d+$/, (name) => `${name}.a`) };
  const root = dirname(folder);
  return {
    samples: samplesIn(join(root, "data/sample"), /^[^.].*\.in$/, (name) => name.replace(/in$/, "ans")),
    ...(isFile(join(root, "problem.yaml")) && metadataOf(root, remark)),
  };
}
