import { fileURLToPath } from 'node:url';

/** Files that ship with fairfight. This module is two folders deep, bundled or not. */
export const MANIFEST_FILE = new URL('../../package.json', import.meta.url);
export const WORKBOOK_PROCESS = fileURLToPath(new URL('../cli/workbook-process.js', import.meta.url));
export const SCHEMA_FILE = new URL('../scenario.schema.json', import.meta.url);
