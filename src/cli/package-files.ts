import { fileURLToPath } from 'node:url';

/** Paths of files that ship with fairfight. They rely on this module being two folders deep, bundled or not. */
export const PACKAGE_JSON = new URL('../../package.json', import.meta.url);
export const WORKBOOK_PROCESS = fileURLToPath(new URL('../cli/workbook-process.js', import.meta.url));
export const SCHEMA_FILE = new URL('../scenario.schema.json', import.meta.url);
