import { markup, type Markup } from "../../core/markup.ts";

/** A region that scrolls must be reachable by keyboard. */
export function scrolling(label: string, content: Markup): Markup {
  return markup`<div class="scroll" tabindex="0" role="region" aria-label="${label}">${content}</div>`;
}

type Cells = readonly (Markup | string)[];

/** The first `textColumns` after the name are words; the rest are figures. */
export function table(label: string, header: Cells, rows: readonly Cells[], textColumns: number): Markup {
  const align = (column: number): Markup | false => column < textColumns && markup` class="text"`;
  const [first, ...titles] = header;
  const body = rows.map(
    ([name, ...cells]) =>
      markup`<tr><th scope="row">${name}</th>${cells.map((cell, column) => markup`<td${align(column)}>${cell}</td>`)}</tr>\n`,
  );
  return scrolling(
    label,
    markup`<table><thead><tr><th>${first}</th>${titles.map((title, column) => markup`<th${align(column)}>${title}</th>`)}</tr></thead><tbody>${body}</tbody></table>`,
  );
}
