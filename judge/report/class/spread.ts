// How a class's marks are spread.
import { maxOf } from "../../core/collections.ts";
import { markup, type Markup } from "../../core/markup.ts";
import { median } from "../../stats/interval.ts";
import { percent } from "../html/plots.ts";
import { formatMark } from "./summary.ts";

const BANDS = 10;

/** There is a band for each tenth of the marks, and full marks have one of their own. */
export function bandsOf(scores: readonly number[], full: number): number[] {
  // The addition keeps a score that lies on a border, such as 0.3 of 1, out of the band below it.
  const bandOf = (score: number): number =>
    score >= full ? BANDS : Math.max(0, Math.min(BANDS - 1, Math.floor((BANDS * score) / full + 1e-9)));
  return Array.from(
    { length: BANDS + 1 },
    (_, band) => scores.filter((each) => bandOf(each) === band).length,
  );
}

/** Where `points` is null, the best score stands for full marks. */
export function spreadPlot(
  rows: readonly { readonly score: number | null }[],
  points: number | null,
): Markup | false {
  const scores = rows.flatMap(({ score }) => score ?? []);
  const full = points ?? maxOf(scores, Number);
  if (scores.length === 0 || full === 0) return false;
  const counts = bandsOf(scores, full);
  const from = (band: number): string => formatMark((full * band) / BANDS);
  const inWords = counts.flatMap((count, band) =>
    count === 0
      ? []
      : `${count} with ${band === BANDS ? from(band) : `${from(band)} to under ${from(band + 1)}`}`,
  );
  const x = (band: number): string => percent(band / counts.length);
  const columns = counts.map((count, band) => {
    const height = count / Math.max(...counts);
    const bar = markup`<rect class="bar" x="${x(band + 0.04)}" y="${percent(1 - height)}" width="${x(0.92)}" height="${percent(height)}"/><text x="${x(band + 0.5)}" y="${percent(1 - height)}" dy="-4" text-anchor="middle">${count}</text>`;
    const tick =
      band === BANDS
        ? markup`<text x="${x(band + 0.5)}" y="100%" dy="16" text-anchor="middle">full</text>`
        : band % 2 === 0 && markup`<text x="${x(band)}" y="100%" dy="16">${from(band)}</text>`;
    return markup`${count > 0 && bar}${tick}`;
  });
  return markup`<figure><figcaption>The spread of the marks</figcaption><p class="soft">The lowest is ${formatMark(Math.min(...scores))}, the median ${formatMark(median(scores))} and the highest ${formatMark(Math.max(...scores))}.</p>
<div class="spread"><svg height="110" role="img" aria-label="Students: ${inWords.join("; ")}"><line class="axis" x2="100%" y1="100%" y2="100%"/>${columns}</svg></div></figure>`;
}
