/** Renders each kind of report block as HTML. */

import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { printable } from '../../report/exporters/printable.js';
import type { Fighter, KeyFigure, ReportBlock } from '../../report/model/report.js';
import { definitionsFor } from '../../report/text/glossary.js';
import { ChartView } from '../charts/chart-view.js';
import { IntervalText } from './interval-text.js';
import { StatBlockCard } from './stat-block-card.js';

const MAX_ROWS = 500;

/** Render functions with which the editable page replaces or extends parts of a result. */
export interface BlockSlots {
  renderFighters?: (fighters: readonly Fighter[]) => ComponentChildren;
  renderBesideFigure?: (metric: string) => ComponentChildren;
}

export const BlockSlotsContext = createContext<BlockSlots>({});

export function KeyFigureList({ figures, kind }: { figures: readonly KeyFigure[]; kind: 'figures' | 'did' }) {
  const { renderBesideFigure } = useContext(BlockSlotsContext);
  return (
    <dl class={kind}>
      {figures.map(({ label, text, note, metric }, index) => (
        <div key={index}>
          <dt>{printable(label)}</dt>
          <dd data-metric={metric}>
            <IntervalText text={text} />
          </dd>
          {metric && kind === 'figures' && renderBesideFigure?.(metric)}
          {note && <dd class="note">{printable(note)}</dd>}
        </div>
      ))}
    </dl>
  );
}

const describeFighter = ({ count, sideName }: Fighter): string =>
  printable(count === 0 ? `summoned by ${sideName}` : `${sideName}${count > 1 ? `, ${count} of them` : ''}`);

function FighterList({ fighters }: { fighters: readonly Fighter[] }) {
  const renderFighters = useContext(BlockSlotsContext).renderFighters;
  if (renderFighters) return <>{renderFighters(fighters)}</>;
  return (
    <div class="fighters">
      {fighters.map((fighter, index) => (
        <div key={index} class={`side-${fighter.side}`}>
          <StatBlockCard block={fighter.statBlock} aside={<span class="who">{describeFighter(fighter)}</span>}>
            {fighter.keyFigures.length > 0 && <KeyFigureList figures={fighter.keyFigures} kind="did" />}
          </StatBlockCard>
        </div>
      ))}
    </div>
  );
}

/** Shows a replay with one paragraph for each round. In `lines`, an empty line separates the rounds. */
export function ReplayLog({ title, lines, isOpen }: { title: string; lines: readonly string[]; isOpen?: boolean }) {
  const rounds = lines.map(printable).join('\n').split('\n\n');
  return (
    <details class="story" open={isOpen}>
      <summary>{printable(title)}</summary>
      {rounds.map((round) => (
        <p key={round}>{round}</p>
      ))}
    </details>
  );
}

function Table({ head, rows, labels = 1 }: Extract<ReportBlock, { head: string[] }>) {
  const cellClass = (column: number) => (column < labels ? undefined : 'figure');
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard too
    <div class="scrolls" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {head.map((text, column) =>
              text === '' ? (
                <td key={column} />
              ) : (
                <th key={column} class={cellClass(column)}>
                  {printable(text)}
                </th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MAX_ROWS).map((row, index) => (
            <tr key={index}>
              {row.map((text, column) => (
                <td key={column} class={cellClass(column)}>
                  <IntervalText text={text} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > MAX_ROWS && <p>The CSV files have all {rows.length} rows.</p>}
    </div>
  );
}

function BlockView({ block }: { block: ReportBlock }) {
  if ('heading' in block) return <h3>{printable(block.heading)}</h3>;
  if ('headline' in block)
    return (
      <p class="headline">
        <IntervalText text={block.headline} />
      </p>
    );
  if ('text' in block)
    return (
      <p>
        <IntervalText text={block.text} />
      </p>
    );
  if ('items' in block)
    return (
      <ul>
        {block.items.map((item) => (
          <li key={item}>
            <IntervalText text={item} />
          </li>
        ))}
      </ul>
    );
  if ('preformatted' in block) return <pre>{block.preformatted.map((line) => printable(line)).join('\n')}</pre>;
  if ('figures' in block) return <KeyFigureList figures={block.figures} kind="figures" />;
  if ('chart' in block) return <ChartView chart={block.chart} />;
  if ('fighters' in block) return <FighterList fighters={block.fighters} />;
  if ('replayTitle' in block) return <ReplayLog title={block.replayTitle} lines={block.lines} />;
  return <Table {...block} />;
}

/** Returns the text to search for glossary terms. Stat blocks and replays use the rulebook's terms, so are left out. */
function glossaryText(block: ReportBlock): string {
  if ('fighters' in block) return JSON.stringify(block.fighters.map(({ keyFigures }) => keyFigures));
  if ('chart' in block) return block.chart.spec.description ?? '';
  return 'replayTitle' in block || 'preformatted' in block ? '' : JSON.stringify(block);
}

/** Renders the blocks, followed by definitions of the glossary terms that they use. */
export function BlockList({ blocks }: { blocks: readonly ReportBlock[] }) {
  const definitions = definitionsFor(blocks.map(glossaryText).join(' '));
  return (
    <>
      {blocks.map((block, index) => (
        <BlockView key={index} block={block} />
      ))}
      {definitions.length > 0 && <p class="terms">{definitions.join(' ')}</p>}
    </>
  );
}
