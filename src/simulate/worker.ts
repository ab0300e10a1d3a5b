/** The entry point of a worker, which runs one job for each call. */

import type { PolicyTable } from '../engine/setup/fight-setup.js';
import { type BatchRequest, playBatch } from './batch.js';
import type { BatchResult } from './tally/tallies.js';
import { learnPolicyTable, type PolicyTableRequest } from './training/policy-table.js';

export type WorkerJob = { job: 'play'; request: BatchRequest } | { job: 'drill'; request: PolicyTableRequest };

export interface WorkerResults {
  play: BatchResult;
  drill: PolicyTable | null;
}

export default ({ job, request }: WorkerJob): WorkerResults[WorkerJob['job']] =>
  job === 'play' ? playBatch(request) : learnPolicyTable(request);
