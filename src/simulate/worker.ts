import { setFlagsFromString } from 'node:v8';
import { type Batch, type BatchOrder, playBatch } from './batch.js';

// The rules are many small functions. V8's usual budget for inlining them runs out half-way through a turn.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=2500');

export default (order: BatchOrder): Batch => playBatch(order);
