import { basename } from "node:path";
import type { Mutator } from "../../program/abilities/mutator.ts";
import { parseSource } from "./build/parse.ts";
import { javaScriptMutations } from "./mutations.ts";

export const MUTATOR: Mutator = {
  sourcesOf: ({ sources }) => sources.filter((file) => /\.[cm]?[jt]s$/i.test(file)),
  async mutations(path, source, _, services) {
    const { program } = await parseSource(services, basename(path), source);
    return javaScriptMutations(program, source);
  },
  most: 500,
  mostBuilds: 500,
};
