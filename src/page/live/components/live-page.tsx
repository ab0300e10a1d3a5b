import { useState } from 'preact/hooks';
import { printable } from '../../../report/text/printable.js';
import type { BlockSlots } from '../../components/blocks.js';
import { Button } from '../../components/button.js';
import { IntervalText } from '../../components/interval-text.js';
import { Collapsible, ReportPage } from '../../components/report-page.js';
import { ResultPicker } from '../../components/result-picker.js';
import { findResult } from '../../outline.js';
import { saveScenario } from '../state/actions.js';
import type { Store } from '../state/store.js';
import { ChangeList } from './change-list.js';
import { LineUpEditor } from './line-up-editor.js';
import { ReplayForm } from './replay-form.js';
import { describeDelta, FileInput, StatusBar } from './status-bar.js';
import { TargetForm } from './target-form.js';
import { YamlEditor } from './yaml-editor.js';

function Tools({ store }: { store: Store }) {
  const [hasEditor, setHasEditor] = useState(false);
  return (
    <div class="workshop">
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

export function LivePage({ store }: { store: Store }) {
  const { outline, estimates } = store.run.value;
  const fields = store.fields.value;
  const found = store.selected.value.flatMap((name) => findResult(outline.results, name) ?? []);
  const isStale = store.isStale.value;
  const shown = found.length > 0 ? found : outline.results.slice(0, 1);
  const slots = shown.map((result, index): BlockSlots => {
    const deltas = estimates?.deltas[outline.results.indexOf(result)];
    return {
      renderBesideFigure: (metric) =>
        (isStale || deltas?.[metric]) && (
          <dd class="moved">
            <IntervalText text={isStale || !deltas ? 'Out of date' : describeDelta(metric, deltas[metric])} />
          </dd>
        ),
      renderFighters:
        fields && index === 0
          ? (fighters) => (
              <>
                <LineUpEditor store={store} fields={fields} fighters={fighters} />
                <TargetForm store={store} fields={fields.all} />
              </>
            )
          : undefined,
    };
  });
  const picker = <ResultPicker available={store.parsed.value.results} />;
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
