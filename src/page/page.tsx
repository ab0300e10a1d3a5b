import type { ComponentChildren } from 'preact';
import { printable } from '../report/formats/printable.js';
import { variantInWords } from '../report/settings.js';
import { Blocks, Extras, type ExtraViews } from './blocks.js';
import type { Outline, Result, Section } from './outline.js';

interface FoldProps {
  heading: string;
  isOpen?: boolean;
  onOpen?: () => void;
  children: ComponentChildren;
}

export const Fold = ({ heading, isOpen, onOpen, children }: FoldProps) => (
  <details class="fold" open={isOpen} onToggle={onOpen}>
    <summary>
      <h2>{printable(heading)}</h2>
    </summary>
    {children}
  </details>
);

const Sections = ({ sections }: { sections: readonly Section[] }) => (
  <>
    {sections
      .filter(({ blocks }) => blocks.length > 0)
      .map(({ heading, isOpen, blocks }) => (
        <Fold key={heading} heading={heading} isOpen={isOpen}>
          <Blocks blocks={blocks} />
        </Fold>
      ))}
  </>
);

const nameOf = ({ version, system }: Result): string =>
  printable(version === 'base' ? system : `${variantInWords(version)}, ${system}`);

export const ResultView = ({ result }: { result: Result }) => (
  <section class="result">
    {result.blocks.length > 0 && <h2>{nameOf(result)}</h2>}
    <Blocks blocks={result.blocks} />
    <Sections sections={result.sections} />
  </section>
);

interface Props {
  outline: Outline;
  /** One result, or two side by side. */
  shown: readonly Result[];
  picker?: ComponentChildren;
  /** Goes below the results. */
  children?: ComponentChildren;
  /** For each that is shown. The first go for the first screen too. */
  extras?: readonly ExtraViews[];
}

export function Page({
  outline: { title, lead, warnings, opening, results, closing },
  shown,
  picker,
  children,
  extras = [],
}: Props) {
  return (
    <main class={shown.length > 1 ? 'wide' : undefined}>
      <header class="lead">
        <h1>
          {printable(title)}
          {results.length === 1 && ` · ${nameOf(results[0])}`}
        </h1>
        <Extras.Provider value={extras[0] ?? {}}>
          <Blocks blocks={lead} />
        </Extras.Provider>
        {warnings.length > 0 && (
          <details class="warning" open={warnings.length <= 2}>
            <summary>{warnings.length === 1 ? 'Warning' : `${warnings.length} warnings`}</summary>
            {warnings.map((warning) => (
              <p key={warning}>{printable(warning)}</p>
            ))}
          </details>
        )}
      </header>
      <Sections sections={opening} />
      {picker}
      <div class="results">
        {shown.map((result, at) => (
          <Extras.Provider key={at} value={extras[at] ?? {}}>
            <ResultView result={result} />
          </Extras.Provider>
        ))}
      </div>
      {children}
      <Sections sections={closing} />
      <footer>Made with fairfight, by playing the fights.</footer>
    </main>
  );
}
