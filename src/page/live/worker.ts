/** The entry point of the editable page's Web Workers. */

import work, { type WorkerJob } from '../../simulate/worker.js';

addEventListener('message', ({ data }: MessageEvent<WorkerJob>) => postMessage(work(data)));
