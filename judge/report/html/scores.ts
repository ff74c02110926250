// The page's part on a comparison by score.
import { sumOf, thinOut } from "../../core/collections.ts";
import { markup, type Markup } from "../../core/markup.ts";
import type { FieldFigures } from "../../input/bounds.ts";
import type { CompareResult } from "../../workflows/compare/compare.ts";
import {
  describeFinding,
  describeGain,
  describeScoring,
  FIGURE_TITLES,
  figuresOf,
  inRankOrder,
  notesOnScores,
  worstCaseRows,
  type RankedSolution,
} from "../scores.ts";
import { formatPoints } from "../solution.ts";
import { DASHES, percent } from "./plots.ts";
import { table } from "./table.ts";

/** More would make the page large, and show no more. The lines go by every case. */
const MOST_DOTS = 150;
const BINS = 8;
const COLOURS = 4;

type Point = readonly [x: number, y: number];

const mean = (points: readonly Point[], axis: 0 | 1): number =>
  sumOf(points, (point) => point[axis]) / points.length;

/** Gives the centre of each of a few runs of neighbours, which hold about as many points each. Equal values stay together. */
function trendOf(sorted: readonly Point[]): Point[] {
  const bins: Point[][] = [];
  for (const [at, point] of sorted.entries()) {
    const last = bins.at(-1);
    if (last && (last.length < sorted.length / BINS || point[0] === sorted[at - 1][0])) last.push(point);
    else bins.push([point]);
  }
  return bins.map((bin) => [mean(bin, 0), mean(bin, 1)]);
}

/** Each solution has its own colour and its own dashes. */
function series(index: number, shapes: Markup): Markup {
  return markup`<g class="series-${index % COLOURS}" stroke-dasharray="${DASHES[(index + Math.floor(index / COLOURS)) % DASHES.length]}">${shapes}</g>`;
}

function fieldPlot(
  { name, values }: FieldFigures,
  ranked: readonly RankedSolution[],
  lowest: number,
): Markup {
  const lines = ranked.map(({ objective }) =>
    values
      .flatMap((value, at): Point[] => (value === null ? [] : [[value, objective.relatives[at]]]))
      .toSorted((a, b) => a[0] - b[0]),
  );
  const [left, right] = [lines[0][0][0], lines[0][lines[0].length - 1][0]];
  const x = (value: number): string => percent((value - left) / (right - left));
  const y = (relative: number): string => percent((1 - relative) / (1 - lowest));
  const drawn = lines.map((points, index) => {
    const trend = trendOf(points);
    const dots = thinOut(points, MOST_DOTS).map(
      ([value, relative]) => markup`<circle class="dot" cx="${x(value)}" cy="${y(relative)}" r="2.5"/>`,
    );
    const steps = trend
      .slice(1)
      .map(
        ([value, relative], at) =>
          markup`<line x1="${x(trend[at][0])}" y1="${y(trend[at][1])}" x2="${x(value)}" y2="${y(relative)}"/>`,
      );
    return series(index, markup`${dots}${steps}`);
  });
  const levels = [lowest, (lowest + 1) / 2, 1].map(
    (level) =>
      markup`<line class="axis" x2="100%" y1="${y(level)}" y2="${y(level)}"/><text y="${y(level)}" dx="-6" dy="4" text-anchor="end">${Number((100 * level).toFixed(3))}%</text>`,
  );
  const ends = (
    [
      [left, "start"],
      [right, "end"],
    ] as const
  ).map(
    ([value, anchor]) =>
      markup`<text x="${x(value)}" y="100%" dy="18" text-anchor="${anchor}">${formatPoints({ points: Number.isInteger(value) ? value : Number(value.toPrecision(4)) })}</text>`,
  );
  return markup`<figure><figcaption>${name}</figcaption><div class="chart"><svg height="180" role="img" aria-label="The relative score against ${name}">${levels}${ends}${drawn}</svg></div></figure>`;
}

function fieldPlots(fields: readonly FieldFigures[], ranked: readonly RankedSolution[]): Markup {
  const widest = ranked.reduce(
    (most, { objective }) => objective.relatives.reduce((gap, each) => Math.max(gap, 1 - each), most),
    1e-4,
  );
  // The axis ends at a round figure.
  const unit = 10 ** Math.floor(Math.log10(widest));
  const lowest = 1 - Math.ceil(widest / unit) * unit;
  const legend = ranked.map(
    ({ name }, index) =>
      markup`<li><svg height="10" aria-hidden="true">${series(index, markup`<line x2="100%" y1="5" y2="5"/>`)}</svg>${name}</li>`,
  );
  return markup`<h2>Relative score, by field</h2><p class="soft">A dot is a case, and a line follows the mean. A field that is the same in every case is left out.</p>
<ul class="legend">${legend}</ul><div class="plots">${fields.map((field) => fieldPlot(field, ranked, lowest))}</div>`;
}

export function scoreComparison(result: CompareResult): Markup | undefined {
  const ranked = inRankOrder(result);
  if (ranked.length === 0) return undefined;
  const { fields = [] } = result;
  const rows = ranked.map((solution) => [
    markup`${solution.objective.rank}. ${solution.name}<br><span class="${solution.objective.failures > 0 ? "bad" : "soft"}">${describeFinding(solution.objective)}</span>`,
    ...figuresOf(solution),
    describeGain(solution.objective),
  ]);
  const titles = FIGURE_TITLES.map((title) => title[0].toUpperCase() + title.slice(1));
  const worst = worstCaseRows(result);
  return markup`<h2>Scores</h2><p class="soft">${describeScoring(result)}</p>
${table("Scores", ["Solution", ...titles, "Gain"], rows, 0)}${notesOnScores(result).map((note) => markup`<p>${note}</p>`)}
${worst.length > 0 && markup`<h2>Where each loses most</h2>${table("Losses", ["Solution", "Case", "Relative", "Score", "Best"], worst, 1)}`}
${fields.length > 0 && fieldPlots(fields, ranked)}`;
}
