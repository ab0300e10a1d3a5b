import type { Drills } from '../engine/matchup.js';
import { type Batch, type BatchOrder, playBatch } from './batch.js';
import { type DrillOrder, drill } from './expert/drill.js';

export type Job = { job: 'play'; order: BatchOrder } | { job: 'drill'; order: DrillOrder };

export interface Results {
  play: Batch;
  drill: Drills | null;
}

export default ({ job, order }: Job): Results[Job['job']] => (job === 'play' ? playBatch(order) : drill(order));
