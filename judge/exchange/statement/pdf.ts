import { JudgeFailure, type Place } from "../../core/errors.ts";
import { visible } from "../../core/visible.ts";
import { allNodes, typstOf, type Booklet, type Fault, type Image, type Node } from "../../statement/index.ts";
import { readText } from "../../store/files.ts";
import { assetPath } from "../../store/package-files.ts";
import type { Picture } from "./pictures.ts";
import { refuseFaults } from "./read.ts";
import type { Typst } from "./typst.ts";

export interface Printing extends Omit<Booklet, "addressOf"> {
  readonly pictures: ReadonlyMap<Image, Picture>;
  /** These are the texts that are in no node, such as the contest's title. */
  readonly labels: readonly { readonly text: string; readonly place: Place }[];
}

const MOST_MISSING = 9;

function textsOf(node: Node, pictures: Printing["pictures"]): string[] {
  if (node.kind === "formula") return [node.tex];
  if (node.kind === "sample") return [node.input, (node.output ?? "").replaceAll("\n", " ")];
  if (node.kind === "dialogue") return node.turns.map(({ text }) => text);
  if (node.kind !== "image") return "text" in node ? [node.text] : [];
  const { format, bytes } = pictures.get(node)!;
  const shown = format === "svg" ? bytes.toString().match(/<text\b[^]*?<\/text>/g) : undefined;
  return [(shown ?? []).join("").replaceAll("\n", " ")];
}

function missingCharacters(typst: Typst, nodes: readonly Node[], { pictures, labels }: Printing): Fault[] {
  const places = new Map<string, Place>();
  const texts = nodes.flatMap((node) =>
    "place" in node ? textsOf(node, pictures).map((text) => ({ text, place: node.place })) : [],
  );
  for (const { text, place } of [...texts, ...labels])
    for (const [at, line] of text.split("\n").entries())
      for (const [character] of line.matchAll(/[^\t -~]/gu))
        if (!places.has(character)) places.set(character, { ...place, line: place.line && place.line + at });
  const missing: string[] = [];
  const search = (characters: readonly string[]): void => {
    if (characters.length === 0 || missing.length >= MOST_MISSING || !typst.lacksAny(characters.join(" ")))
      return;
    if (characters.length === 1) return void missing.push(characters[0]);
    search(characters.slice(0, characters.length >> 1));
    search(characters.slice(characters.length >> 1));
  };
  search([...places.keys()]);
  return missing.map((character) => ({
    message: `No font on this machine has ${visible(character)} (U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}).\nInstall one that does, such as one of the Noto fonts, or write another character.`,
    place: places.get(character)!,
  }));
}

export function pdfOf(typst: Typst, printing: Printing): Buffer {
  const { sheets, pictures, language } = printing;
  const nodes = sheets.flatMap(({ title, body }) => [...allNodes([...title, ...body])]);
  refuseFaults(missingCharacters(typst, nodes, printing));
  const template = readText(assetPath("booklet.typ"));
  const addressOf = (image: Image): string => typst.add(pictures.get(image)!);
  const result = typst.pdfOf(template + typstOf({ ...printing, addressOf }));
  if (typeof result !== "string") return result;
  // Typst does not say where it failed, so each picture and formula is tried alone.
  for (const node of nodes) {
    if (node.kind !== "image" && node.kind !== "formula") continue;
    const alone = typst.pdfOf(
      template + typstOf({ language, addressOf, sheets: [{ ...sheets[0], title: [], body: [node] }] }),
    );
    if (typeof alone === "string")
      refuseFaults([
        {
          message: `This ${node.kind === "image" ? "picture" : "formula"} cannot be printed: ${alone}.`,
          place: node.place,
        },
      ]);
  }
  throw new JudgeFailure(`Typst could not make the PDF: ${result}.`);
}
