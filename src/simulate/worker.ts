/** The entry point of a worker, which runs one job for each call. */

import type { PolicyTable } from '../engine/setup/fight-setup.js';
import { type BatchRequest, type BatchResult, playBatch } from './batch.js';
import { learnPolicyTable, type PolicyTableRequest } from './training/policy-table.js';

export type WorkerJob = { job: 'play'; order: BatchRequest } | { job: 'drill'; order: PolicyTableRequest };

export interface WorkerResults {
  play: BatchResult;
  drill: PolicyTable | null;
}

export default ({ job, order }: WorkerJob): WorkerResults[WorkerJob['job']] =>
  job === 'play' ? playBatch(order) : learnPolicyTable(order);
