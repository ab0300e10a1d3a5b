import { type Batch, type BatchOrder, playBatch } from './batch.js';

export default (order: BatchOrder): Batch => playBatch(order);
