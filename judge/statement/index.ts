// The build makes this the entry of a bundle of its own, so that other commands do not load the reader.
// That bundle has its own copy of every class, so only plain data goes in and out.
export { inferInput, type Evidence, type Inference, type KnownCase } from "./infer.ts";
export { readStatement } from "./read-statement.ts";
export { LOOKED_FOR } from "./sections/roles.ts";
export { severalAnswers } from "./several-answers.ts";
export type { Sample, Statement } from "./statement.ts";
