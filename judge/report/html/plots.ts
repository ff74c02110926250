// Plots are placed in percentages, with their labels as ordinary text, so they fit any width unscaled.
import { thinOut } from "../../core/collections.ts";
import { markup, type Markup } from "../../core/markup.ts";
import { formatDuration, formatNumber } from "../../core/units.ts";
import type { Interval } from "../../stats/interval.ts";
import type { Growth } from "../../workflows/compare/growth.ts";

export interface Bar {
  readonly name: string;
  readonly label: string;
  readonly value: number;
  readonly interval?: Interval;
}

export const DASHES = ["none", "7 3", "2 3", "9 3 2 3"];

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** One bar for each solution, against a dashed line. */
export function barPlot(caption: string, bars: readonly Bar[], line: number): Markup {
  const end = 1.02 * Math.max(line, ...bars.map(({ value, interval }) => interval?.high ?? value));
  const x = (value: number): string => percent(value / end);
  const whisker = ({ low, high, estimate }: Interval): Markup =>
    markup`<line x1="${x(low)}" x2="${x(high)}" y1="8" y2="8"/>${[low, high].map((at) => markup`<line x1="${x(at)}" x2="${x(at)}" y1="3" y2="13"/>`)}<circle cx="${x(estimate)}" cy="8" r="1.5"/>`;
  const row = ({ name, label, value, interval }: Bar): Markup =>
    markup`<div class="row"><span>${name}</span><span>${label}</span></div>
<svg height="16" aria-hidden="true"><line class="axis" x2="100%" y1="8" y2="8"/><rect class="bar" y="2" height="12" width="${x(value)}"/>${interval && whisker(interval)}<line class="limit" x1="${x(line)}" x2="${x(line)}" y2="16"/></svg>`;
  return markup`<figure><figcaption>${caption}</figcaption>${bars.map(row)}</figure>`;
}

function logScale(values: readonly number[]): { share: (value: number) => number; ticks: number[] } {
  const low = Math.floor(Math.log10(Math.min(...values)));
  const high = Math.log10(Math.max(...values)) + 0.05;
  const powers = Array.from({ length: Math.floor(high) - low + 1 }, (_, step) => 10 ** (low + step));
  return { share: (value) => (Math.log10(value) - low) / (high - low), ticks: thinOut(powers, 4) };
}

/** Time against size, both logarithmic. Each line has its own dashes, and its number at its end. */
export function growthPlot(series: readonly { readonly growth: Growth }[], limitMs: number): Markup {
  const lines = series.map(({ growth }) =>
    growth.points.map(({ size, cpuMs }) => ({ size, cpuMs: Math.max(0.1, cpuMs) })),
  );
  const sizes = logScale([1, ...lines.flat().map(({ size }) => size)]);
  const times = logScale([limitMs, ...lines.flat().map(({ cpuMs }) => cpuMs)]);
  const x = (size: number): string => percent(sizes.share(size));
  const y = (ms: number): string => percent(1 - times.share(ms));
  const drawn = lines.map((points, index) =>
    points.map(({ size, cpuMs }, at) => {
      const next = points[at + 1];
      return next
        ? markup`<line x1="${x(size)}" y1="${y(cpuMs)}" x2="${x(next.size)}" y2="${y(next.cpuMs)}" stroke-dasharray="${DASHES[index % DASHES.length]}"/>`
        : markup`<circle cx="${x(size)}" cy="${y(cpuMs)}" r="2"/><text x="${x(size)}" y="${y(cpuMs)}" dx="6" dy="4">${index + 1}</text>`;
    }),
  );
  return markup`<div class="chart"><svg height="240" role="img" aria-label="CPU time against size, for each solution in the table">
${times.ticks.map((ms) => markup`<line class="axis" x2="100%" y1="${y(ms)}" y2="${y(ms)}"/><text y="${y(ms)}" dx="-6" dy="4" text-anchor="end">${ms < 1 ? "0.1 ms" : formatDuration(ms)}</text>`)}
${sizes.ticks.map((size) => markup`<line class="axis" y2="100%" x1="${x(size)}" x2="${x(size)}"/><text x="${x(size)}" y="100%" dy="16" text-anchor="middle">${size === 1 ? "n = 1" : formatNumber(size)}</text>`)}
<line class="limit" x2="100%" y1="${y(limitMs)}" y2="${y(limitMs)}"/><text y="${y(limitMs)}" dx="4" dy="-5">limit</text>${drawn}</svg></div>`;
}
