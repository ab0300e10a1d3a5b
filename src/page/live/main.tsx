/**
 * The entry point of the editable page that `run` writes. The page's Web Workers run this same script, so that the
 * file carries only one copy of the simulator.
 */

import type { PageSource } from '../../report/model/report.js';
import runJob, { type WorkerJob } from '../../simulate/worker.js';
import { mount, ReadOnlyPage, readEmbeddedJson } from '../mount.js';
import type { PageOutline } from '../outline.js';
import { LivePage } from './components/live-page.js';
import { WebWorkers } from './simulation/web-workers.js';
import { startEffects } from './state/effects.js';
import { openFiles } from './state/files.js';
import { startHistory } from './state/history.js';
import { restoreHistory, storageKeyOf } from './state/storage.js';
import { createStore, type Store } from './state/store.js';

function openDroppedFiles(store: Store, event: DragEvent): void {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  // Without this, the YAML editor would also paste in the file's text.
  event.stopPropagation();
  openFiles(store, files);
}

/** `script` is the text of this script, for the workers to run. */
function startPage(script: string): void {
  const source = readEmbeddedJson<PageSource>('source');
  const outline = readEmbeddedJson<PageOutline>('outline');
  try {
    const storageKey = storageKeyOf(location.pathname, source);
    const fresh = startHistory({ main: source.file, files: { [source.file]: source.text } });
    const store = createStore(source, outline, restoreHistory(storageKey, fresh), new WebWorkers(script));
    startEffects(store, storageKey);
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => openDroppedFiles(store, event), { capture: true });
    mount(<LivePage store={store} />);
  } catch (error) {
    const warnings = [...outline.warnings, `This page cannot be edited: ${(error as Error).message}`];
    mount(<ReadOnlyPage outline={{ ...outline, warnings }} />);
  }
}

const isWorker = typeof document === 'undefined';
if (isWorker) {
  addEventListener('message', ({ data }: MessageEvent<WorkerJob>) => postMessage(runJob(data)));
} else {
  // The timeout lets the browser paint the pre-rendered report before the scenario is parsed.
  setTimeout(startPage, 0, document.currentScript?.textContent);
}
