import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { printable } from '../report/formats/printable.js';
import type { Block, Fighter, KeyFigure } from '../report/report.js';
import { meaningsIn } from '../report/terms.js';
import { ChartView } from './chart.js';
import { StatBlockView } from './stat-block.js';
import { Text } from './text.js';

const MOST_ROWS = 500;

/** What a page that can be edited puts into the blocks of a result. */
export interface ExtraViews {
  fighters?: (fighters: readonly Fighter[]) => ComponentChildren;
  besideFigure?: (metric: string) => ComponentChildren;
}

export const Extras = createContext<ExtraViews>({});

export function Figures({ figures, kind }: { figures: readonly KeyFigure[]; kind: 'figures' | 'did' }) {
  const { besideFigure } = useContext(Extras);
  return (
    <dl class={kind}>
      {figures.map(({ label, text, note, metric }, at) => (
        <div key={at}>
          <dt>{printable(label)}</dt>
          <dd data-metric={metric}>
            <Text text={text} />
          </dd>
          {metric && kind === 'figures' && besideFigure?.(metric)}
          {note && <dd class="note">{printable(note)}</dd>}
        </div>
      ))}
    </dl>
  );
}

const whoOf = ({ count, sideName }: Fighter): string =>
  printable(count === 0 ? `summoned by ${sideName}` : `${sideName}${count > 1 ? `, ${count} of them` : ''}`);

function Fighters({ fighters }: { fighters: readonly Fighter[] }) {
  const own = useContext(Extras).fighters;
  if (own) return <>{own(fighters)}</>;
  return (
    <div class="fighters">
      {fighters.map((fighter, at) => (
        <div key={at} class={`side-${fighter.side}`}>
          <StatBlockView block={fighter.statBlock} aside={<span class="who">{whoOf(fighter)}</span>}>
            {fighter.did.length > 0 && <Figures figures={fighter.did} kind="did" />}
          </StatBlockView>
        </div>
      ))}
    </div>
  );
}

/** A replay parts its rounds by empty lines. */
export function Story({ title, lines, isOpen }: { title: string; lines: readonly string[]; isOpen?: boolean }) {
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

function Table({ head, rows, labels = 1 }: Extract<Block, { head: string[] }>) {
  const kindOf = (column: number) => (column < labels ? undefined : 'figure');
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
                <th key={column} class={kindOf(column)}>
                  {printable(text)}
                </th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MOST_ROWS).map((row, at) => (
            <tr key={at}>
              {row.map((text, column) => (
                <td key={column} class={kindOf(column)}>
                  <Text text={text} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > MOST_ROWS && <p>The CSV files have all {rows.length} rows.</p>}
    </div>
  );
}

function BlockView({ block }: { block: Block }) {
  if ('heading' in block) return <h3>{printable(block.heading)}</h3>;
  if ('headline' in block)
    return (
      <p class="headline">
        <Text text={block.headline} />
      </p>
    );
  if ('text' in block)
    return (
      <p>
        <Text text={block.text} />
      </p>
    );
  if ('items' in block)
    return (
      <ul>
        {block.items.map((item) => (
          <li key={item}>
            <Text text={item} />
          </li>
        ))}
      </ul>
    );
  if ('preformatted' in block) return <pre>{block.preformatted.map((line) => printable(line)).join('\n')}</pre>;
  if ('figures' in block) return <Figures figures={block.figures} kind="figures" />;
  if ('chart' in block) return <ChartView chart={block.chart} />;
  if ('fighters' in block) return <Fighters fighters={block.fighters} />;
  if ('story' in block) return <Story title={block.story} lines={block.lines} />;
  return <Table {...block} />;
}

/** Our own words in a block. A stat block and a replay speak the rulebook's. */
function wordsOf(block: Block): string {
  if ('fighters' in block) return JSON.stringify(block.fighters.map(({ did }) => did));
  if ('chart' in block) return block.chart.spec.description ?? '';
  return 'story' in block || 'preformatted' in block ? '' : JSON.stringify(block);
}

/** With the meanings of the terms that they use. */
export function Blocks({ blocks }: { blocks: readonly Block[] }) {
  const meanings = meaningsIn(blocks.map(wordsOf).join(' '));
  return (
    <>
      {blocks.map((block, at) => (
        <BlockView key={at} block={block} />
      ))}
      {meanings.length > 0 && <p class="terms">{meanings.join(' ')}</p>}
    </>
  );
}
