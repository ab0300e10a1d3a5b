import { loadAllSystems } from './registry.js';

/** The half of each rule system that runs fights, by system name. */
export const RULES = await loadAllSystems(async (loader) => (await loader.rules()).rules);
