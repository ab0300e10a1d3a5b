import { loadAllSystems } from './registry.js';

/** The code that runs each system's fights, by system name. The code that reads its files is in `all-readers.ts`. */
export const RULES = await loadAllSystems(async (loader) => (await loader.rules()).rules);
