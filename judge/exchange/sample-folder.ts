import { UsageError } from "../core/errors.ts";
import { languageOf, type Language } from "../program/language.ts";
import { commonFolder } from "../store/paths.ts";
import { pairFiles } from "../suite/pairing.ts";
import type { Draft } from "./draft.ts";
import { nameGiver } from "./name-giver.ts";
import type { SourceTree } from "./source-tree.ts";

/** Inputs with their answers, as online-judge-tools leaves them in test/, and the programs beside them. */
export function readSampleFolder(tree: SourceTree, draft: Draft, languages: readonly Language[]): void {
  const { pairs } = pairFiles(tree.files.filter((file) => !languageOf(file, languages)));
  const answered = pairs.flatMap(({ name, input, answer }) =>
    answer === undefined ? [] : [{ name, input, answer }],
  );
  if (answered.length === 0) {
    throw new UsageError(
      "There is no problem.yaml of an ICPC package here, no problem.xml of a Polygon package, and no input with its answer.\nName samples like sample-1.in and sample-1.out.",
    );
  }
  const shared = commonFolder(answered.map(({ name }) => `/${name}`)).length;
  const give = nameGiver();
  for (const { name, input, answer } of answered) {
    const free = give(`${name.slice(shared > 1 ? shared : 0) || "sample"}.in`).slice(0, -".in".length);
    draft.addSample(free, tree.use(input), tree.use(answer));
  }
  for (const { input } of pairs.filter(({ answer }) => answer === undefined)) {
    tree.use(input);
    draft.notes.remark(input, "it has no answer");
  }
  for (const file of tree.files.filter((each) => !each.includes("/") && languageOf(each, languages))) {
    // online-judge-template-generator puts a generator of this name beside the solution.
    if (file.startsWith("generate.")) continue;
    draft.add("solutions", file, tree.use(file));
    draft.solutionPaths.set(file, file);
  }
}
