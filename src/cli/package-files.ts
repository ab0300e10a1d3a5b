/** Files that ship with fairfight. This module is two folders deep, bundled or not. */
export const MANIFEST_FILE = new URL('../../package.json', import.meta.url);
export const SCHEMA_FILE = new URL('../scenario.schema.json', import.meta.url);
