import { markup, type Markup } from "../../core/markup.ts";
import { formatCount } from "../../core/units.ts";
import { shorten } from "../../core/visible.ts";

/** More would only make the page large. */
const MOST_LINES = 400;
const LINE_CHARACTERS = 200;

/** A source with line numbers. `isMarked` takes one of those, and they count from 1. */
export function listing(
  { name, text }: { readonly name: string; readonly text: string },
  isMarked: (line: number) => boolean = () => false,
): Markup {
  const lines = text.trimEnd().split(/\r\n?|\n/);
  const shown = lines.slice(0, MOST_LINES).map((whole, at) => {
    const line = shorten(whole, LINE_CHARACTERS);
    return isMarked(at + 1) ? markup`<mark>${line}</mark>` : markup`<span>${line}</span>`;
  });
  const rest = lines.length - shown.length;
  return markup`<h4>${name}</h4><pre class="listing" tabindex="0">${shown}</pre>${
    rest > 0 && markup`<p class="soft">… and ${formatCount(rest, "more line")}</p>`
  }`;
}
