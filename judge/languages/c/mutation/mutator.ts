import { importedSources, type Mutator } from "../../../program/abilities/mutator.ts";
import { cMutations } from "./mutations.ts";
import { schemaOf, SWITCH } from "./schemata.ts";

const COMPLAINT =
  /^(.+?):(\d+):(?:\d+:)? +(?:(?:fatal )?error|required from|note: .*(?:constant expr|constexpr|expansion of macro))/gm;

const COMMON = {
  sourcesOf: importedSources,
  schemata: { variable: SWITCH, of: schemaOf, complaint: COMPLAINT },
};

export const C_MUTATOR: Mutator = {
  ...COMMON,
  mutations: (_, source, all) => cMutations(source, all, false),
  most: 200,
  mostBuilds: 8,
};

export const CPP_MUTATOR: Mutator = {
  ...COMMON,
  mutations: (_, source, all) => cMutations(source, all, true),
  most: 150,
  mostBuilds: 3,
};
