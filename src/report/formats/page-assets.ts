/** The style sheet and the script of `report.html`. */

export const STYLE = `
:root { color-scheme: light dark; --ink: #1c1c1c; --soft: #555; --paper: #fff; --line: #ddd; --tint: #f3f5f7; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #ececec; --soft: #b5b5b5; --paper: #17191c; --line: #3a3e44; --tint: #22262b; }
}
body { margin: 0; background: var(--paper); color: var(--ink); }
body { font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 56rem; margin: auto; padding: 1rem; }
h1 { font-size: 1.6rem; line-height: 1.2; }
h2 { font-size: 1.15rem; margin: 2rem 0 .4rem; border-bottom: 1px solid var(--line); }
p { margin: .4rem 0; }
.headline { font-size: 1.25rem; font-weight: 600; line-height: 1.3; }
.warning { border-left: 4px solid #e69f00; background: var(--tint); padding: .4rem .7rem; }
.scrolls { overflow-x: auto; margin: .6rem 0; }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { padding: .25rem .8rem .25rem 0; text-align: left; border-bottom: 1px solid var(--line); }
th { color: var(--soft); font-weight: 500; }
.figure { text-align: right; }
td.figure, small { white-space: nowrap; }
small { color: var(--soft); font-weight: 400; }
@media (max-width: 40rem) { td small { display: block; } h1 { font-size: 1.3rem; } table { font-size: .8rem; } }
pre { background: var(--tint); padding: .7rem; font-size: .8rem; }
pre { white-space: pre-wrap; max-height: 32rem; overflow-y: auto; }
figure, figure.vega-embed { display: block; margin: 2rem 0; }
figure svg { max-width: 100%; height: auto; }
`;

/** Redraws each chart for the page's colours and, where it is too wide, for the screen. */
export const DRAW_CHARTS = `
const dark = matchMedia('(prefers-color-scheme: dark)');
const specs = document.getElementById('charts').textContent;
const wrap = (lines, length) =>
  [].concat(lines).join(' ').match(new RegExp('\\\\S.{0,' + length + '}(?=\\\\s|$)|\\\\S+', 'gu')) || [];

function recolour({ config }) {
  const ink = '#ececec';
  const labels = { labelColor: ink, titleColor: ink };
  Object.assign(config.title, { color: ink, subtitleColor: '#b5b5b5' });
  Object.assign(config.axis, labels, { gridColor: '#33373d' });
  Object.assign(config.legend, labels);
  Object.assign(config.header, labels);
  config.text.color = config.rule.color = ink;
}

async function draw(figure, spec) {
  const room = figure.clientWidth;
  const tooltip = { theme: dark.matches ? 'dark' : 'light' };
  const embed = () => vegaEmbed(figure, spec, { actions: false, renderer: 'svg', tooltip });
  const excess = () => figure.querySelector('svg').getAttribute('width') - room;
  spec.background = 'transparent';
  spec.config.padding = 2;
  if (dark.matches) recolour(spec);
  await embed();
  if (excess() <= 0) return;
  if (spec.hconcat) {
    spec.vconcat = spec.hconcat;
    delete spec.hconcat;
    for (const part of spec.vconcat) if (part.encoding?.y) delete part.encoding.y.axis;
  }
  if (spec.columns) spec.columns = Math.min(spec.columns - 1, Math.floor(room / (spec.spec?.width + 40))) || 1;
  spec.title.text = wrap(spec.title.text, Math.floor(room / 10));
  spec.title.subtitle = wrap(spec.title.subtitle, Math.floor(room / 7));
  spec.config.axis.labelLimit = Math.floor(room * 0.4);
  spec.config.legend.columns = 2;
  await embed();
  const view = spec.spec || spec;
  if (excess() <= 0 || typeof view.width !== 'number') return;
  view.width = Math.max(120, view.width - excess());
  await embed();
}

async function drawAll() {
  const figures = document.querySelectorAll('figure');
  await Promise.all(JSON.parse(specs).map((spec, index) => draw(figures[index], spec)));
  document.body.dataset.drawn = 'true';
}
dark.addEventListener('change', drawAll);
drawAll();
`;
