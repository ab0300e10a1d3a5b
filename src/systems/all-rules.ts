import { loadEach } from './registry.js';

export const SYSTEMS = await loadEach(async (entry) => (await entry.rules()).system);
