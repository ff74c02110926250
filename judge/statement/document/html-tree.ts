// A page as a tree, less all that is not its statement.
import { Parser } from "htmlparser2";
import { MOST_IN_SECTION, MOST_PROSE } from "./shorten.ts";

export interface Element {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: Node[];
}

export type Node = Element | string;

const DROPPED = new Set(
  "script style noscript template nav footer button select textarea iframe object svg canvas audio video dialog rt rp".split(
    " ",
  ),
);
/** These are buttons, menus, and the drawn twins of formulas whose source the page still has. */
const DROPPED_CLASS =
  /(?:^| )(?:btn|btn-copy|source-code-for-copy|div-btn-copy|input-output-copier|copy-clipboard|copy-sample-input|navbar|footer|modal|dropdown-menu|breadcrumb|MathJax(?:_\w+)?|tex-fallback)(?: |$)/;
const WRAPPERS = new Set("div span font b i center section blockquote".split(" "));
const MOST_DEPTH = 100;
const MOST_TAGS = 400_000;
/** An element counts as so many characters of prose. */
const ELEMENT_SIZE = 2;

export const hasClass = ({ attributes }: Element, name: string): boolean =>
  attributes.class !== undefined && ` ${attributes.class} `.includes(` ${name} `);

export function findAll(node: Node, matches: (each: Element) => boolean, found: Element[] = []): Element[] {
  if (typeof node === "string") return found;
  if (matches(node)) found.push(node);
  else for (const child of node.children) findAll(child, matches, found);
  return found;
}

export function textOf(node: Node): string {
  return typeof node === "string" ? node : node.children.map(textOf).join("");
}

function isDropped(element: Element, parent: Element): boolean {
  const { name, attributes } = element;
  if (name === "mjx-container") return false;
  if (name === "mjx-math" || hasClass(element, "katex-html"))
    return name === "mjx-math" || parent.children.length > 0;
  if (name === "script") return !attributes.type?.startsWith("math/tex");
  return DROPPED.has(name) || DROPPED_CLASS.test(attributes.class ?? "");
}

export function parsePage(html: string): { root: Element; isWhole: boolean } {
  const root: Element = { name: "", attributes: {}, children: [] };
  const open = [root];
  let [tags, dropped, depth, inSection, inAll, isWhole] = [0, 0, 0, 0, 0, true];
  /** Past the most prose that a statement has, only headings and data are kept. */
  const hasRoom = (size: number): boolean => {
    const fits = inSection + size <= 2 * MOST_IN_SECTION && inAll + size <= 2 * MOST_PROSE;
    if (fits) [inSection, inAll] = [inSection + size, inAll + size];
    isWhole &&= fits;
    return fits;
  };
  // The parser takes time by the depth for each tag, so what lies too deep is laid flat.
  class ShallowParser extends Parser {
    override onopentagname(start: number, end: number): void {
      depth = open.length + dropped;
      super.onopentagname(start, end);
    }
    override isVoidElement(name: string): boolean {
      const most = WRAPPERS.has(name)
        ? MOST_DEPTH
        : /^(script|style)$/.test(name)
          ? Infinity
          : 2 * MOST_DEPTH;
      return super.isVoidElement(name) || depth > most;
    }
  }
  let isInPre = false;
  const parser = new ShallowParser({
    onopentag(name, attributes) {
      if (++tags > MOST_TAGS) parser.pause();
      const element = { name, attributes, children: [] };
      if (dropped > 0 || isDropped(element, open.at(-1)!)) {
        dropped++;
        return;
      }
      if (/^(h\d|pre)$/.test(name)) inSection = 0;
      const isFlat = depth > MOST_DEPTH && WRAPPERS.has(name);
      if (!isFlat && (isInPre || hasRoom(ELEMENT_SIZE))) open.at(-1)!.children.push(element);
      isInPre ||= name === "pre" && open.at(-1)!.children.at(-1) === element;
      // What an element that is left out holds goes to the one around it.
      open.push(
        open.at(-1)!.children.at(-1) === element ? element : { ...element, children: open.at(-1)!.children },
      );
    },
    onclosetag(name) {
      if (dropped > 0) dropped--;
      else if (open.length > 1) open.pop();
      if (name === "pre") isInPre = false;
    },
    ontext(text) {
      if (dropped > 0) return;
      const { children } = open.at(-1)!;
      const last = children.at(-1);
      if (!isInPre && !hasRoom(text.trim().length || 0.1)) return;
      if (typeof last === "string") children[children.length - 1] = last + text;
      else children.push(text);
    },
  });
  parser.end(html);
  return { root, isWhole: isWhole && tags <= MOST_TAGS };
}
