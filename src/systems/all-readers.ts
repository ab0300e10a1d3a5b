import { loadEach } from './registry.js';

export const READERS = await loadEach(async (entry) => (await entry.reader()).reader);

export const SYSTEM_NAMES = Object.keys(READERS);
