import { loadEach } from './registry.js';

export const RULES = await loadEach(async (entry) => (await entry.rules()).rules);
