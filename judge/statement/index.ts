// The build makes this the entry of a bundle of its own, so that other commands do not load the reader.
// That bundle has its own copy of every class, so only plain data goes in and out.
export { wrongBounds, type WrongBound } from "./disagree/index.ts";
export { markdownFromLatex } from "./document/latex.ts";
export { inferInput, type Evidence, type Inference, type KnownCase } from "./infer.ts";
export { formulaAt } from "./markdown/formulas.ts";
export { outputRulesOf } from "./output-rules.ts";
export { readStatement } from "./read-statement.ts";
export { LOOKED_FOR } from "./sections/roles.ts";
export type { Sample, Statement } from "./statement.ts";
export { readLatex } from "./latex/index.ts";
export { readMarkdown } from "./markdown/index.ts";
export {
  allNodes,
  plainText,
  type Fault,
  type Image,
  type Node,
  type Reading,
  type Source,
} from "./nodes.ts";
export type { Sample as ShownSample, Turn } from "./nodes.ts";
export { placeSamples, withoutTitle, type Booklet, type Sheet } from "./print/booklet.ts";
export { faultIn } from "./print/formula.ts";
export { htmlOf } from "./print/to-html.ts";
export { escapeTex, latexOf, type TexPicture } from "./print/to-latex.ts";
export { typstOf } from "./print/to-typst.ts";
export { timeIn, wordsIn } from "./words.ts";
