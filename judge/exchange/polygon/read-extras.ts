// What a Polygon package holds for people, and not for judging: the script of its tests, and files for contestants.
import { basename } from "node:path";
import { groupBy } from "../../core/collections.ts";
import { GENERATORS } from "../generators.ts";
import { nameGiver } from "../name-giver.ts";
import { ATTACHMENTS } from "../private-files.ts";
import { pathIn, type PolygonReading } from "./reading.ts";
import { elementsAt, type XmlElement } from "./xml.ts";

/** Polygon shows its attachment files to nobody, and setters keep editorials among them. */
const FOR_JURY = "secret/attachments";

/** A full package's tests are taken as files, so only this says how they were made. It is in Polygon's own notation. */
export function readScript({ draft }: PolygonReading, testset: XmlElement): void {
  const made = elementsAt(testset, "tests/test").flatMap(({ attributes }, at) => {
    const command = attributes.get("cmd");
    return command === undefined ? [] : { command, number: at + 1, isOfMany: attributes.has("from-file") };
  });
  const runs = groupBy(made, ({ command, number, isOfMany }) => (isOfMany ? command : number));
  const lines = [...runs.values()].map((tests) => {
    const numbers = tests.map(({ number }) => number).join(",");
    return `${tests[0].command} > ${tests[0].isOfMany ? `{${numbers}}` : numbers}\n`;
  });
  if (lines.length > 0) draft.add("problems", `${GENERATORS}/script.txt`, Buffer.from(lines.join("")));
}

/** It comes last, so that a file which is also a program, a solution or a test is known as that. */
export function readAttachments({ problem, tree, draft }: PolygonReading): void {
  const give = nameGiver();
  const keep = (folder: string, path: string): void =>
    draft.add("problems", `${folder}/${give(basename(path))}`, tree.use(path));
  for (const material of elementsAt(problem, "materials/material")) {
    const path = pathIn(material);
    if (!tree.has(path)) continue;
    if (/^with.statement$/i.test(material.attributes.get("publish") ?? "")) keep(ATTACHMENTS, path);
    else draft.leaveOut(tree, path, "Polygon does not publish it with the statement");
  }
  for (const path of elementsAt(problem, "files/attachments/file").map((each) => pathIn(each))) {
    if (!tree.has(path) || tree.isUsed(path)) continue;
    keep(FOR_JURY, path);
    draft.notes.remark(
      path,
      `it may be for the jury alone, so it is in ${FOR_JURY}/; to give it to contestants, move it to ${ATTACHMENTS}/`,
    );
  }
}
