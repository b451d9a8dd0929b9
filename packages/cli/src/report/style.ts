/** The playground's colours. Each bar's colour has 3:1 contrast on light and on dark. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f4f6f8, #0f141a);
  --card: light-dark(#fff, #181f27);
  --ink: light-dark(#18212b, #e6ebf0);
  --muted: light-dark(#515c69, #a3aebb);
  --rule: light-dark(#dde2e8, #2c3642);
  font: 15px / 1.45 system-ui, Helvetica, Arial, sans-serif;
  font-variant-numeric: tabular-nums;
  color: var(--ink);
  background: var(--page);
}
* { box-sizing: border-box; margin: 0; }
body { max-width: 76rem; margin: auto; padding: 1.75rem clamp(0.75rem, 3vw, 2rem); }
h1 { font-size: 1.65rem; line-height: 1.25; letter-spacing: -0.02em; margin-bottom: 0.3rem; }
h2 { font-size: 1.15rem; margin-top: 1.6rem; }
h3 { font-size: 1rem; }
p, dt, small, thead, figcaption span { color: var(--muted); }
h3, code, figcaption { overflow-wrap: anywhere; }
time { white-space: nowrap; }
.warning { margin-top: 0.6rem; padding-left: 0.7rem; border-left: 3px solid #b87800; color: var(--ink); }
code { font: 0.85rem / 1.5 ui-monospace, Menlo, Consolas, monospace; }

.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 19rem), 1fr)); gap: 0 0.75rem; }
.card {
  display: flex; flex-direction: column; gap: 0.6rem; min-width: 0; margin-top: 0.75rem; padding: 0.9rem 1rem;
  background: var(--card); border: 1px solid var(--rule); border-radius: 8px; break-inside: avoid;
}
.card p { font-size: 0.9rem; }
.card .warning { margin-top: 0; }
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(max(7.5rem, 22%), 1fr)); gap: 0.5rem 1rem; }
dt, small { font-size: 0.85rem; }
dd b { display: block; font-size: 1.3rem; line-height: 1.2; }
.paste { flex: 1; padding: 0.5rem 0.65rem; border-radius: 6px; background: var(--page); user-select: all; }
.paste span { display: inline-block; white-space: pre-wrap; }

figcaption { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 1rem; font-size: 0.9rem; }
svg { display: block; }
line { stroke: var(--rule); }
text { fill: var(--muted); font-size: 11px; }
.sent { fill: #7d8896; }
.admitted { fill: #12917e; }
.denied { fill: #e0485a; }

table { width: 100%; border-collapse: collapse; font-size: 0.9rem; }
th, td { padding: 0.15rem 0 0.15rem 0.6rem; font-weight: normal; text-align: right; white-space: nowrap; }
th:first-child { padding-left: 0; text-align: left; }
thead th:first-child { white-space: normal; }
.bar { width: 100%; }
.limit td { padding-left: 0; font-weight: bold; }
.limit span { display: flex; align-items: center; gap: 0.6rem; }
.limit span::before { content: ""; flex: 1; border-top: 2px dashed; }
.clients tbody tr { border-top: 1px solid var(--rule); vertical-align: baseline; }
.clients tbody th { width: 100%; white-space: pre-wrap; }
`
