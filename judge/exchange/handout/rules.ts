// How a handout's problem.yaml says that a sample is judged.
import { join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Checker, Checking, Included, Tool } from "../../problem/rules.ts";
import type { Comparison } from "../../verdict/compare.ts";
import type { Draft } from "../draft.ts";

/** The folder beside problem.yaml for the files that programs find in their working folder. */
const GIVEN = "given";

function comparisonKeys({ mode, ignoreCase, tolerance, unordered }: Comparison): object {
  return {
    mode,
    ignoreCase: ignoreCase || undefined,
    unordered: unordered && (unordered === "deep" ? unordered : true),
    absoluteTolerance: tolerance?.absolute,
    relativeTolerance: tolerance?.relative,
    exponents: tolerance?.exponents || undefined,
    integers: tolerance?.integers,
  };
}

/** Writes the keys of the rules that it is asked for, and adds the files that these name to the draft. */
export class RuleWriter {
  readonly #draft: Draft;
  readonly #folder: string;
  readonly #given: Included[] = [];

  /** `folder` is the original problem's. */
  constructor(draft: Draft, folder: string) {
    this.#draft = draft;
    this.#folder = folder;
  }

  /** The folders are numbered, since their own names may tell of the cases. */
  #include(files: Included | undefined): string | undefined {
    if (!files) return undefined;
    const known = this.#given.findIndex((each) => isDeepStrictEqual(each, files));
    const place = `${GIVEN}/${known < 0 ? this.#given.push(files) : known + 1}`;
    for (const [name, path] of Object.entries(files)) this.#draft.add("problems", join(place, name), path);
    return place;
  }

  #toolKeys({ path, args, protocol, quitp, scripts, include, answer }: Tool): object {
    return {
      run: relative(this.#folder, path),
      args: args.length > 0 ? args : undefined,
      protocol,
      quitp,
      scripts,
      include: this.#include(include),
      answer: answer ?? true,
    };
  }

  #checkerKeys(checker: Checker): object {
    return checker.kind === "program" ? this.#toolKeys(checker) : comparisonKeys(checker);
  }

  /** Its programs must be attachments. */
  judging(rules: Checking): object {
    const { checker, moreCheckers } = rules;
    return {
      interactor: rules.kind === "interactive" ? this.#toolKeys(rules.interactor) : undefined,
      checker:
        checker &&
        (moreCheckers
          ? [checker, ...moreCheckers].map((each) => this.#checkerKeys(each))
          : this.#checkerKeys(checker)),
    };
  }

  /** What a solution gets beside its input. */
  giving({ args = [], include }: Checking): object {
    return { args: args.length > 0 ? args : undefined, include: this.#include(include) };
  }
}
