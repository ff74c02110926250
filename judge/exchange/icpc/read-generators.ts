// The sources that made a package's cases. They are kept for whoever changes those, and are never run.
import { dirname, extname } from "node:path";
import { HEADERS } from "../../program/confinement.ts";
import { languageOf } from "../../program/language.ts";
import { GENERATORS } from "../generators.ts";
import { nameGiver } from "../name-giver.ts";
import { withConstants, type IcpcReading } from "./reading.ts";

const SCRIPTS = [".sh", ".bash", ".rb", ".pl", ".hs"];

/** It comes after all else that reads data/, since it takes only what is left there. */
export function readGenerators(reading: IcpcReading): void {
  const { tree, draft, services } = reading;
  const isSource = (file: string): boolean =>
    languageOf(file, services.languages) !== undefined || [...SCRIPTS, ...HEADERS].includes(extname(file));
  const left = tree.below("data").filter((file) => file !== "data" && !tree.isUsed(file));
  // What lies beside such a script is mostly the inputs that were typed for it.
  const inData = left.some(isSource) ? left.filter((file) => isSource(file) || dirname(file) === "data") : [];
  const give = nameGiver();
  for (const file of [...tree.below(GENERATORS).filter((each) => each !== GENERATORS), ...inData]) {
    const place = give(file.replace(/^data\//, `${GENERATORS}/`));
    draft.add("problems", place, withConstants(reading, file));
  }
}
