/** The entry point of a worker, which runs one job for each call. */

import type { PolicyTable } from '../engine/setup/fight-setup.js';
import { type BatchRequest, playBatch, type TimedBatch } from './batch.js';
import { estimateGradient, type GradientJob } from './training/evolution-strategy.js';
import { learnPolicyTable, type PolicyTableRequest } from './training/policy-table.js';

export type WorkerJob =
  | { kind: 'play'; request: BatchRequest }
  | { kind: 'learn'; request: PolicyTableRequest }
  | { kind: 'gradient'; request: GradientJob };

export interface WorkerResults {
  play: TimedBatch;
  learn: PolicyTable | null;
  gradient: Float64Array;
}

export default ({ kind, request }: WorkerJob): WorkerResults[WorkerJob['kind']] => {
  if (kind === 'play') return playBatch(request);
  return kind === 'learn' ? learnPolicyTable(request) : estimateGradient(request);
};
