import { useLayoutEffect, useMemo, useReducer, useState } from 'preact/hooks';
import { printable } from '../../report/formats/printable.js';
import type { Source } from '../../report/report.js';
import type { ExtraViews } from '../blocks.js';
import { isSameResult, type Outline } from '../outline.js';
import { Fold, Page } from '../page.js';
import { Picker, usePicked } from '../picker.js';
import { start, stored } from '../start.js';
import { Text } from '../text.js';
import { Viewer } from '../viewer.js';
import { Bar, moveWords, Opener, saveScenario } from './bar.js';
import { Changes } from './changes.js';
import { LineUps } from './line-ups.js';
import { Replayer } from './replayer.js';
import { settingsOf } from './settings.js';
import { Target } from './target.js';
import { TextView } from './text-view.js';
import { Threads } from './threads.js';
import { Workbench } from './workbench.js';

/** The script of the page of `run`, which plays the fights again when they are changed. */

function Tools({ bench }: { bench: Workbench }) {
  const [hasEditor, setHasEditor] = useState(false);
  return (
    <div class="workshop">
      <Fold heading="Replay any fight">
        <Replayer bench={bench} />
      </Fold>
      <Fold heading="The whole file" onOpen={() => setHasEditor(true)}>
        {hasEditor && <TextView bench={bench} />}
        <button type="button" onClick={() => saveScenario(bench)}>
          Save {printable(bench.drafts.shelf.main)}
        </button>
      </Fold>
      <Fold heading="Open a file of your own">
        <p>
          Open a scenario with the files that it includes, or a spreadsheet of creatures to add to this fight. You can
          also drop them on the page. Nothing leaves your computer.
        </p>
        <Opener bench={bench} label="Files:" />
      </Fold>
      <Changes bench={bench} />
    </div>
  );
}

function Live({ bench }: { bench: Workbench }) {
  const [, refresh] = useReducer((count: number) => count + 1, 0);
  bench.onChange = () => refresh(undefined);
  const all = bench.drafts.edition.results;
  const picked = usePicked(all);
  // The same result on both sides is played once.
  useLayoutEffect(
    () => bench.pick([...new Set(picked)]),
    [JSON.stringify(picked.map(({ version, system }) => [version, system]))],
  );
  const { outline, estimates, scenario, cases } = bench.stage;
  const played = cases.at(0);
  const settings = useMemo(() => scenario && played && settingsOf(scenario, played), [played]);
  const found = picked.flatMap((name) => outline.results.find((result) => isSameResult(result, name)) ?? []);
  const isStale = bench.isStale || found.length < picked.length;
  const shown = found.length > 0 ? found : outline.results.slice(0, 1);
  const extras = shown.map((result, at): ExtraViews => {
    const moves = estimates?.moves[outline.results.indexOf(result)];
    return {
      besideFigure: (metric) =>
        (isStale || moves?.[metric]) && (
          <dd class="moved">
            <Text text={isStale || !moves ? 'Out of date' : moveWords(metric, moves[metric])} />
          </dd>
        ),
      fighters:
        settings && at === 0
          ? (fighters) => (
              <>
                <LineUps bench={bench} settings={settings} fighters={fighters} />
                <Target bench={bench} settings={settings.all} />
              </>
            )
          : undefined,
    };
  });
  return (
    <div
      class={isStale ? 'stale' : undefined}
      data-state={isStale ? 'stale' : estimates?.isFull === false ? 'rough' : 'full'}
    >
      <Page
        outline={outline}
        shown={shown}
        extras={extras}
        picker={all.length > 1 && <Picker all={all} picked={picked} />}
      >
        <Tools bench={bench} />
      </Page>
      <Bar bench={bench} />
    </div>
  );
}

/** Pages from a disk share one storage, so each keeps to a key of its own. */
function storageKeyOf(source: Source): string {
  const hash = [...JSON.stringify(source)].reduce((sum, sign) => Math.imul(sum ^ sign.charCodeAt(0), 0x01000193), 0);
  return `fairfight ${location.pathname} ${hash >>> 0}`;
}

const [source, outline] = [stored<Source>('source'), stored<Outline>('outline')];
// The stored answer is painted before anything is read.
setTimeout(() => {
  try {
    const threads = new Threads(document.getElementById('worker')?.textContent ?? '');
    const bench = new Workbench(source, outline, threads, storageKeyOf(source));
    addEventListener('dragover', (event) => event.preventDefault());
    const drop = (event: DragEvent): void => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      // The text view would paste the file in as well.
      event.stopPropagation();
      bench.open(files);
    };
    addEventListener('drop', drop, { capture: true });
    start(<Live bench={bench} />);
  } catch (error) {
    const warnings = [...outline.warnings, `This page cannot be edited: ${(error as Error).message}`];
    start(<Viewer outline={{ ...outline, warnings }} />);
  }
});
