/**
 * The entry point of the editable page that `run` writes. The page's Web Workers run this same script, so that the
 * file carries only one copy of the simulator.
 */

import { useLayoutEffect, useMemo, useReducer, useState } from 'preact/hooks';
import type { PageSource } from '../../report/model/report.js';
import { printable } from '../../report/text/printable.js';
import runJob, { type WorkerJob } from '../../simulate/worker.js';
import type { BlockSlots } from '../components/blocks.js';
import { IntervalText } from '../components/interval-text.js';
import { ReadOnlyPage } from '../components/read-only-page.js';
import { Collapsible, ReportPage } from '../components/report-page.js';
import { ResultPicker, useSelectedResults } from '../components/result-picker.js';
import { mount, readEmbeddedJson } from '../mount.js';
import { isSameResult, type PageOutline } from '../outline.js';
import { ChangeList } from './components/change-list.js';
import { LineUpEditor } from './components/line-up-editor.js';
import { ReplayForm } from './components/replay-form.js';
import { describeDelta, FileInput, StatusBar, saveScenario } from './components/status-bar.js';
import { TargetForm } from './components/target-form.js';
import { YamlEditor } from './components/yaml-editor.js';
import { WebWorkers } from './simulation/web-workers.js';
import { editableFieldsOf } from './state/editable-fields.js';
import { EditorStore } from './state/editor-store.js';

function Tools({ store }: { store: EditorStore }) {
  const [hasEditor, setHasEditor] = useState(false);
  return (
    <div class="workshop">
      <Collapsible heading="Replay any fight">
        <ReplayForm store={store} />
      </Collapsible>
      <Collapsible heading="The whole file" onOpen={() => setHasEditor(true)}>
        {hasEditor && <YamlEditor store={store} />}
        <button type="button" onClick={() => saveScenario(store)}>
          Save {printable(store.drafts.bundle.main)}
        </button>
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

function LivePage({ store }: { store: EditorStore }) {
  const [, rerender] = useReducer((count: number) => count + 1, 0);
  store.onChange = () => rerender(undefined);
  const available = store.drafts.parsed.results;
  const selected = useSelectedResults(available);
  // A result that is selected in both columns is simulated once.
  useLayoutEffect(
    () => store.select([...new Set(selected)]),
    [JSON.stringify(selected.map(({ version, system }) => [version, system]))],
  );
  const { outline, estimates, scenario, matchups } = store.runner;
  const matchup = matchups.at(0);
  const fields = useMemo(() => scenario && matchup && editableFieldsOf(scenario, matchup), [matchup]);
  const found = selected.flatMap((name) => outline.results.find((result) => isSameResult(result, name)) ?? []);
  const isStale = store.isStale || found.length < selected.length;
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
  return (
    <div
      class={isStale ? 'stale' : undefined}
      data-state={isStale ? 'stale' : estimates?.isFinal === false ? 'rough' : 'full'}
    >
      <ReportPage
        outline={outline}
        shown={shown}
        slots={slots}
        picker={available.length > 1 && <ResultPicker available={available} selected={selected} />}
      >
        <Tools store={store} />
      </ReportPage>
      <StatusBar store={store} />
    </div>
  );
}

/** Pages opened from disk share one storage area, so the key includes the page's path and a hash of its source. */
function storageKeyOf(source: PageSource): string {
  const hash = [...JSON.stringify(source)].reduce((sum, char) => Math.imul(sum ^ char.charCodeAt(0), 0x01000193), 0);
  return `fairfight ${location.pathname} ${hash >>> 0}`;
}

function startPage(script: string): void {
  const [source, outline] = [readEmbeddedJson<PageSource>('source'), readEmbeddedJson<PageOutline>('outline')];
  try {
    const workers = new WebWorkers(script);
    const store = new EditorStore(source, outline, workers, storageKeyOf(source));
    addEventListener('dragover', (event) => event.preventDefault());
    const onDrop = (event: DragEvent): void => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      // Without this, the YAML editor would also paste in the file's text.
      event.stopPropagation();
      store.openFiles(files);
    };
    addEventListener('drop', onDrop, { capture: true });
    mount(<LivePage store={store} />);
  } catch (error) {
    const warnings = [...outline.warnings, `This page cannot be edited: ${(error as Error).message}`];
    mount(<ReadOnlyPage outline={{ ...outline, warnings }} />);
  }
}

if (typeof document === 'undefined') {
  addEventListener('message', ({ data }: MessageEvent<WorkerJob>) => postMessage(runJob(data)));
} else {
  // The timeout lets the browser paint the pre-rendered report before the scenario is parsed.
  setTimeout(startPage, 0, document.currentScript?.textContent);
}
