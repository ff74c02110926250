import { Markup } from "../../core/markup.ts";

export const STYLE: Markup = new Markup(`
:root { color-scheme: light dark; --page: #fff; --ink: #1b1f24; --soft: #57606a; --rule: #d0d7de; --panel: #f3f5f7;
  --good: #116329; --bad: #b3131f; --meant: #7d4e00; --plot: #0b5cad; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f1318; --ink: #e6edf3; --soft: #9da7b3; --rule: #38404a; --panel: #1a2028;
    --good: #62d47a; --bad: #ff8f87; --meant: #e3b341; --plot: #79b8ff; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1rem; max-width: 62rem; background: var(--page); color: var(--ink);
  font: 1rem/1.5 system-ui, sans-serif; }
h1, h2, h3, p, summary, figcaption { overflow-wrap: anywhere; }
h1 { margin-bottom: 0; font-size: 1.6rem; }
h2 { margin: 2rem 0 .5rem; font-size: 1.15rem; }
h3 { margin: .75rem 0 .25rem; font-size: 1rem; }
.soft { color: var(--soft); }
.good { color: var(--good); }
.bad { color: var(--bad); font-weight: 700; }
.meant { color: var(--meant); }
:focus-visible { outline: 3px solid var(--plot); outline-offset: 1px; }
.scroll { overflow: auto; max-height: 80vh; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: .2rem .6rem; border-bottom: 1px solid var(--rule); text-align: right; }
th:first-child, .text { text-align: left; }
tbody th { font-weight: 400; }
thead th { position: sticky; top: 0; background: var(--page); color: var(--soft); font-size: .875rem; }
button { font: inherit; color: inherit; background: var(--panel); border: 1px solid currentColor; border-radius: .3rem;
  padding: 0 .5rem; cursor: pointer; }
[popover] { width: min(52rem, 94vw); max-height: 90vh; padding: 1rem; border: 1px solid var(--soft); border-radius: .5rem;
  background: var(--page); color: var(--ink); }
[popover]::backdrop { background: #0008; }
details { margin: .5rem 0; padding: .4rem .75rem; border: 1px solid var(--rule); border-radius: .4rem; }
summary { cursor: pointer; }
pre { margin: 0; padding: .5rem; background: var(--panel); white-space: pre-wrap; overflow-wrap: anywhere; font-size: .85rem; }
mark { background: none; color: inherit; font-weight: 700; text-decoration: underline; }
h4 { margin: .5rem 0 .1rem; color: var(--soft); font-size: .875rem; overflow-wrap: anywhere; }
a { color: inherit; text-decoration-color: var(--soft); }
.spread { max-width: 36rem; margin: 1.25rem 0 2rem; }
.pair { scroll-margin-top: 3rem; }
.pair > * { min-width: 0; }
.case { max-height: 12rem; overflow: auto; }
.listing { max-height: 36rem; overflow: auto; tab-size: 4; counter-reset: line; }
.listing > * { display: block; padding-left: 4.5ch; }
.listing > ::before { content: counter(line); counter-increment: line; display: inline-block; width: 3ch; margin: 0 1.5ch 0 -4.5ch;
  color: var(--soft); text-align: right; }
.listing mark { background: color-mix(in srgb, var(--meant) 22%, transparent); font-weight: 400; text-decoration: none; }
.pair, .plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr)); gap: 0 2rem; }
figure { margin: 1rem 0; }
figcaption { font-weight: 600; }
.row { display: flex; justify-content: space-between; gap: 1rem; margin-top: .4rem; font-size: .875rem; overflow-wrap: anywhere; }
svg { display: block; width: 100%; overflow: visible; stroke: var(--plot); fill: var(--plot); stroke-width: 2; }
svg text { stroke: none; fill: var(--soft); font-size: .75rem; }
svg .axis { stroke: var(--rule); stroke-width: 1; }
svg .limit { stroke: var(--ink); stroke-dasharray: 3 2; }
svg .bar { stroke: none; opacity: .35; }
svg .dot { stroke: none; opacity: .4; }
.chart { margin: 1rem 1.5rem 2rem 3.2rem; }
.series-1 { stroke: var(--bad); fill: var(--bad); }
.series-2 { stroke: var(--good); fill: var(--good); }
.series-3 { stroke: var(--meant); fill: var(--meant); }
.legend { display: flex; flex-wrap: wrap; gap: 0 1.5rem; padding: 0; list-style: none; overflow-wrap: anywhere; }
.legend svg { display: inline-block; width: 2rem; margin-right: .4rem; }
`);
