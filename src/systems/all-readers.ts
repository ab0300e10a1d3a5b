import { loadAllSystems } from './registry.js';

/** The half of each rule system that reads scenario files, by system name. */
export const READERS = await loadAllSystems(async (loader) => (await loader.reader()).reader);

export const SYSTEM_NAMES = Object.keys(READERS);
