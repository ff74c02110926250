import { importedSources, type Mutator } from "../../program/abilities/mutator.ts";
import { pythonMutations } from "./mutations.ts";

export const MUTATOR: Mutator = {
  sourcesOf: importedSources,
  mutations: (_, source) => pythonMutations(source),
  most: 100,
  mostBuilds: 0,
  swapsSource: true,
};
