import work, { type Job } from '../../simulate/worker.js';

addEventListener('message', ({ data }: MessageEvent<Job>) => postMessage(work(data)));
