// A page as a tree, less all that is not its statement.
import { Parser } from "htmlparser2";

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
  /(?:^| )(?:btn|btn-copy|source-code-for-copy|div-btn-copy|input-output-copier|copy-clipboard|copy-sample-input|navbar|footer|modal|dropdown-menu|breadcrumb|MathJax_Preview|MJX_Assistive_MathML|tex-fallback)(?: |$)/;
const WRAPPERS = new Set("div span font b i center section blockquote".split(" "));
const MOST_DEPTH = 100;
const MOST_NODES = 100_000;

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

function isDropped(element: Element): boolean {
  const { name, attributes } = element;
  if (name === "script") return !attributes.type?.startsWith("math/tex");
  return DROPPED.has(name) || DROPPED_CLASS.test(attributes.class ?? "");
}

export function parsePage(html: string): { root: Element; isWhole: boolean } {
  const root: Element = { name: "", attributes: {}, children: [] };
  const open = [root];
  let [nodes, dropped] = [0, 0];
  // The parser takes time by the depth for each tag, so what lies too deep is laid flat.
  class ShallowParser extends Parser {
    override isVoidElement(name: string): boolean {
      const depth = open.length + dropped;
      const isDeep = depth > MOST_DEPTH && WRAPPERS.has(name);
      return (
        super.isVoidElement(name) || isDeep || (depth > 2 * MOST_DEPTH && !/^(script|style)$/.test(name))
      );
    }
  }
  const parser = new ShallowParser({
    onopentag(name, attributes) {
      const element = { name, attributes, children: [] };
      if (dropped > 0 || isDropped(element)) return void dropped++;
      if (open.length <= MOST_DEPTH || !WRAPPERS.has(name)) {
        open.at(-1)!.children.push(element);
        if (++nodes > MOST_NODES) parser.pause();
      }
      open.push(element);
    },
    onclosetag() {
      if (dropped > 0) dropped--;
      else if (open.length > 1) open.pop();
    },
    ontext(text) {
      if (dropped > 0) return;
      const { children } = open.at(-1)!;
      const last = children.at(-1);
      if (typeof last === "string") children[children.length - 1] = last + text;
      else children.push(text);
    },
  });
  parser.end(html);
  return { root, isWhole: nodes <= MOST_NODES };
}
