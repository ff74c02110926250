// Reads problem.xml as elements that know their lines.
import { errorMessage, UsageError } from "../../core/errors.ts";
import { lineFinder } from "../../core/lines.ts";

export interface XmlElement {
  readonly name: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly children: readonly XmlElement[];
  readonly text: string;
  readonly file: string;
  readonly line: number;
}

/** The parser gives an element one key for its name, and one for its attributes. */
type ParsedXml = Record<string | symbol, unknown>;

const MOST_DEPTH = 100;
const ATTRIBUTES = ":@";
const TEXT = "#text";
const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** No other entity is expanded, so a document can neither read a file nor grow. */
function unescape(text: string): string {
  return text.replace(
    /&(?:(amp|lt|gt|quot|apos)|#(\d+|x[\da-fA-F]+));/g,
    (whole, name?: string, code?: string) => {
      if (name) return ENTITIES[name];
      const point = Number(`0${code}`);
      return point > 0 && point <= 0x10_ffff ? String.fromCodePoint(point) : whole;
    },
  );
}

export async function parseXml(text: string, file: string): Promise<XmlElement> {
  const { XMLParser, XMLValidator } = await import("fast-xml-parser");
  const broken = (cause: string, line: number): UsageError =>
    new UsageError(
      `This is not valid XML: ${cause.replace(/\.$/, "")}.\nDownload the package again, or mend it.`,
      { file, line },
    );
  const verdict = XMLValidator.validate(text);
  // Where a file is cut short, the validator names its first line.
  if (verdict !== true)
    throw verdict.err.msg.startsWith("Invalid '[")
      ? broken("it ends before its elements are closed", text.trimEnd().split("\n").length)
      : broken(verdict.err.msg, verdict.err.line);
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    ignorePiTags: true,
    ignoreDeclaration: true,
    processEntities: false,
    parseTagValue: false,
    captureMetaData: true,
    maxNestedTags: MOST_DEPTH,
  });
  const place = XMLParser.getMetaDataSymbol() as symbol;
  const lineAt = lineFinder(text);
  const elementsOf = (nodes: readonly ParsedXml[]): XmlElement[] =>
    nodes.flatMap((node) => {
      const name = Object.keys(node).find((key) => key !== ATTRIBUTES && key !== TEXT);
      if (name === undefined) return [];
      const inner = node[name] as ParsedXml[];
      const attributes = Object.entries((node[ATTRIBUTES] ?? {}) as Record<string, string>);
      return {
        name,
        file,
        line: lineAt((node[place] as { startIndex: number }).startIndex),
        attributes: new Map(attributes.map(([key, value]) => [key, unescape(value)])),
        text: unescape(inner.map((each) => (each[TEXT] as string | undefined) ?? "").join("")),
        children: elementsOf(inner),
      };
    });
  let parsed: ParsedXml[];
  try {
    parsed = parser.parse(text) as ParsedXml[];
  } catch (error) {
    if (/nested tags/i.test(errorMessage(error)))
      throw new UsageError(`The nesting passes the limit of ${MOST_DEPTH} levels.`, { file });
    throw broken(errorMessage(error), lineAt(text.indexOf("<!DOCTYPE")));
  }
  const [root] = elementsOf(parsed) as (XmlElement | undefined)[];
  if (!root) throw broken("it has no element", 1);
  return root;
}

/** The elements at a path such as judging/testset. */
export function elementsAt(parent: XmlElement, path: string): XmlElement[] {
  return path
    .split("/")
    .reduce(
      (found, name) => found.flatMap(({ children }) => children.filter((each) => each.name === name)),
      [parent],
    );
}

export function faultAt({ file, line }: XmlElement, message: string): UsageError {
  return new UsageError(message, { file, line });
}

export function requiredAt(parent: XmlElement, path: string): XmlElement {
  const found = elementsAt(parent, path).at(0);
  if (found) return found;
  throw faultAt(parent, `<${parent.name}> has no <${path}>.\nDownload the package again, or mend it.`);
}
