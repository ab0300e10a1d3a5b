import { loadEach } from './registry.js';

export const RULEBOOKS = await loadEach(async (entry) => (await entry.reader()).rulebook);

export const SYSTEM_NAMES = Object.keys(RULEBOOKS);
