/** Lays out a whole report. It also runs in Node, to pre-render the page, so it must not use browser globals. */

import type { ComponentChildren } from 'preact';
import { systemTitle } from '../../report/text/format.js';
import { describeVariant } from '../../report/text/paths.js';
import { printable } from '../../report/text/printable.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import type { OutlineResult, OutlineSection, PageOutline } from '../outline.js';
import { BlockList, type BlockSlots, BlockSlotsContext } from './blocks.js';
import { Collapsible } from './common.js';

const SectionList = ({ sections }: { sections: readonly OutlineSection[] }) => (
  <>
    {sections.map(({ heading, isOpen, blocks }) => (
      <Collapsible key={heading} heading={heading} isOpen={isOpen}>
        <BlockList blocks={blocks} />
      </Collapsible>
    ))}
  </>
);

const resultTitle = ({ variant, system }: OutlineResult): string =>
  printable(variant === BASE_VARIANT ? systemTitle(system) : `${describeVariant(variant)}, ${systemTitle(system)}`);

export const ResultView = ({ result }: { result: OutlineResult }) => (
  <section class="result">
    {result.blocks.length > 0 && <h2>{resultTitle(result)}</h2>}
    <BlockList blocks={result.blocks} />
    <SectionList sections={result.sections} />
  </section>
);

interface Props {
  outline: PageOutline;
  /** The results to display: one, or two side by side. */
  shown: readonly OutlineResult[];
  picker?: ComponentChildren;
  /** Content to place below the results. */
  children?: ComponentChildren;
  /** The editable page's additions to each of `shown`. The first entry also applies to the first screen. */
  slots?: readonly BlockSlots[];
}

export function ReportPage({ outline, shown, picker, children, slots = [] }: Props) {
  const { title, lead, warnings, opening, results, closing } = outline;
  return (
    <main class={shown.length > 1 ? 'wide' : undefined}>
      <header class="lead">
        <h1>
          {printable(title)}
          {results.length === 1 && ` · ${resultTitle(results[0])}`}
        </h1>
        <BlockSlotsContext.Provider value={slots[0] ?? {}}>
          <BlockList blocks={lead} />
        </BlockSlotsContext.Provider>
        {warnings.length > 0 && (
          <details class="warning" open={warnings.length <= 2}>
            <summary>{warnings.length === 1 ? 'Warning' : `${warnings.length} warnings`}</summary>
            {warnings.map((warning) => (
              <p key={warning}>{printable(warning)}</p>
            ))}
          </details>
        )}
      </header>
      <SectionList sections={opening} />
      {picker}
      <div class="results">
        {shown.map((result, index) => (
          <BlockSlotsContext.Provider key={index} value={slots[index] ?? {}}>
            <ResultView result={result} />
          </BlockSlotsContext.Provider>
        ))}
      </div>
      {children}
      <SectionList sections={closing} />
      <footer>Made with fairfight, by playing the fights.</footer>
    </main>
  );
}
