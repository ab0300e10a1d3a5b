/** The editable page: the report with inputs in its stat blocks, the tools below it, and a status bar. */

import { useState } from 'preact/hooks';
import { printable } from '../../../report/text/printable.js';
import type { Estimate } from '../../../stats/intervals.js';
import type { BlockSlots } from '../../components/blocks.js';
import { Button, Collapsible, IntervalText } from '../../components/common.js';
import { ReportPage } from '../../components/report-page.js';
import { ResultPicker } from '../../components/result-picker.js';
import { findResult } from '../../outline.js';
import { saveScenario } from '../state/files.js';
import type { Store } from '../state/store.js';
import { ChangeList } from './change-list.js';
import { LineUpEditor } from './line-up-editor.js';
import { ReplayForm } from './replay-form.js';
import { describeDelta, FileInput, StatusBar } from './status-bar.js';
import { TargetForm } from './target-form.js';
import { YamlEditor } from './yaml-editor.js';

function Tools({ store }: { store: Store }) {
  // The YAML editor is created only once its section has been opened.
  const [hasEditor, setHasEditor] = useState(false);
  return (
    <div class="editing-tools">
      <Collapsible heading="Replay any fight">
        <ReplayForm store={store} />
      </Collapsible>
      <Collapsible heading="The whole file" onOpen={() => setHasEditor(true)}>
        {hasEditor && <YamlEditor store={store} />}
        <Button label={`Save ${printable(store.bundle.value.main)}`} onClick={() => saveScenario(store)} />
      </Collapsible>
      <Collapsible heading="Open a file of your own">
        <p>
          Open a scenario with the files that it includes, or a spreadsheet of creatures to add to this fight. You can
          also drop them on the page. Nothing leaves your computer.
        </p>
        <FileInput store={store} label="Files:" />
      </Collapsible>
      <ChangeList store={store} />
    </div>
  );
}

/** Says how far a figure has moved from the file as written, or that it is out of date. */
function FigureChange({ metric, delta, isStale }: { metric: string; delta?: Estimate; isStale: boolean }) {
  const text = isStale ? 'Out of date' : delta && describeDelta(metric, delta);
  if (!text) return null;
  return (
    <dd class="figure-change">
      <IntervalText text={text} />
    </dd>
  );
}

export function LivePage({ store }: { store: Store }) {
  const { outline, estimates } = store.run.value;
  const fields = store.fields.value;
  const isStale = store.isStale.value;
  // Until a newly selected result has been played, the page goes on showing an earlier one.
  const played = store.selected.value.flatMap((name) => findResult(outline.results, name) ?? []);
  const shown = played.length > 0 ? played : outline.results.slice(0, 1);
  const renderEditor: BlockSlots['renderFighters'] =
    fields &&
    ((fighters) => (
      <>
        <LineUpEditor store={store} fields={fields} fighters={fighters} />
        <TargetForm store={store} fields={fields.all} />
      </>
    ));
  const slots = shown.map((result, column): BlockSlots => {
    const deltas = estimates?.deltas[outline.results.indexOf(result)];
    return {
      renderBesideFigure: (metric) => <FigureChange metric={metric} delta={deltas?.[metric]} isStale={isStale} />,
      // Only the main result can be edited, and not the one beside it.
      renderFighters: column === 0 ? renderEditor : undefined,
    };
  });
  const picker = <ResultPicker available={store.parsed.value.results} />;
  // Browser tests read `data-state` to know when the figures are final.
  const precision = estimates?.isFinal === false ? 'rough' : 'full';
  return (
    <div class={isStale ? 'stale' : undefined} data-state={isStale ? 'stale' : precision}>
      <ReportPage outline={outline} shown={shown} slots={slots} picker={picker}>
        <Tools store={store} />
      </ReportPage>
      <StatusBar store={store} />
    </div>
  );
}
