/** Renders each kind of report block as HTML. */

import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Block, Fighter, KeyFigure, Table } from '../../report/model/report.js';
import { definitionsOf } from '../../report/text/glossary.js';
import { printable } from '../../report/text/printable.js';
import { ChartView } from '../charts/chart-view.js';
import { IntervalText } from './common.js';
import { StatBlockCard } from './stat-block-card.js';

const MAX_ROWS = 500;

/** Render functions with which the editable page replaces or extends parts of a result. */
export interface BlockSlots {
  renderFighters?: (fighters: readonly Fighter[]) => ComponentChildren;
  renderBesideFigure?: (metric: string) => ComponentChildren;
}

export const BlockSlotsContext = createContext<BlockSlots>({});

/** Shows figures in large type or, inside a stat block, as a compact list. */
export function KeyFigureList({ figures, isInStatBlock }: { figures: readonly KeyFigure[]; isInStatBlock?: boolean }) {
  const { renderBesideFigure } = useContext(BlockSlotsContext);
  if (isInStatBlock && figures.length === 0) return null;
  return (
    <dl class={isInStatBlock ? 'fighter-figures' : 'figures'}>
      {figures.map(({ label, text, note, metric }, index) => (
        <div key={index}>
          <dt>{printable(label)}</dt>
          <dd data-metric={metric}>
            <IntervalText text={text} />
          </dd>
          {metric && !isInStatBlock && renderBesideFigure?.(metric)}
          {note && <dd class="note">{printable(note)}</dd>}
        </div>
      ))}
    </dl>
  );
}

function describeFighter({ count, sideName }: Fighter): string {
  if (count === 0) return `summoned by ${sideName}`;
  return count > 1 ? `${sideName}, ${count} of them` : sideName;
}

function FighterList({ fighters }: { fighters: readonly Fighter[] }) {
  const renderFighters = useContext(BlockSlotsContext).renderFighters;
  if (renderFighters) return <>{renderFighters(fighters)}</>;
  return (
    <div class="fighters">
      {fighters.map((fighter, index) => (
        <div key={index} class={`side-${fighter.side}`}>
          <StatBlockCard
            block={fighter.statBlock}
            aside={<span class="fighter-side">{printable(describeFighter(fighter))}</span>}
          >
            <KeyFigureList figures={fighter.keyFigures} isInStatBlock />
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
    <details class="replay" open={isOpen}>
      <summary>{printable(title)}</summary>
      {rounds.map((round) => (
        <p key={round}>{round}</p>
      ))}
    </details>
  );
}

function TableView({ head, rows, labels }: Table) {
  const cellClass = (column: number) => (column < labels ? undefined : 'numeric');
  // An empty header would confuse a screen reader, so it is an ordinary cell.
  const headCell = (text: string, column: number) =>
    text === '' ? <td /> : <th class={cellClass(column)}>{printable(text)}</th>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard too
    <div class="table-scroller" tabIndex={0}>
      <table>
        <thead>
          <tr>{head.map(headCell)}</tr>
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

function BlockView({ block }: { block: Block }): VNode | null {
  switch (block.kind) {
    case 'paragraph':
    case 'verdict':
      return (
        <p class={block.kind === 'verdict' ? 'headline' : undefined}>
          <IntervalText text={block.text} />
        </p>
      );
    case 'list':
      return (
        <ul>
          {block.items.map((item) => (
            <li key={item}>
              <IntervalText text={item} />
            </li>
          ))}
        </ul>
      );
    case 'code':
      return <pre>{block.lines.map(printable).join('\n')}</pre>;
    case 'table':
      return <TableView {...block} />;
    case 'figures':
      return <KeyFigureList figures={block.figures} />;
    case 'chart':
      return <ChartView chart={block} />;
    case 'fighters':
      return <FighterList fighters={block.fighters} />;
    case 'replay':
      return <ReplayLog title={block.title} lines={block.lines} />;
    case 'gap':
    case 'terms':
      return null;
  }
}

/** Renders the blocks, followed by definitions of the glossary terms that they declare. */
export function BlockList({ blocks }: { blocks: readonly Block[] }) {
  const definitions = definitionsOf(blocks.flatMap((block) => (block.kind === 'terms' ? block.terms : [])));
  return (
    <>
      {blocks.map((block, index) => (
        <BlockView key={index} block={block} />
      ))}
      {definitions.length > 0 && <p class="terms">{definitions.join(' ')}</p>}
    </>
  );
}
