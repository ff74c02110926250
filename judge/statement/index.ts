// The build makes this the entry of a bundle of its own, so that other commands do not load the reader.
// That bundle has its own copy of every class, so only plain data goes in and out.
export { markdownFromLatex } from "./document/latex.ts";
export { inferInput, type Evidence, type Inference, type KnownCase } from "./infer.ts";
export { outputRulesOf } from "./output-rules.ts";
export { readStatement } from "./read-statement.ts";
export { LOOKED_FOR } from "./sections/roles.ts";
export type { Sample, Statement } from "./statement.ts";
