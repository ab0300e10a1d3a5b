/** The paths of files that ship with fairfight. They work from both `dist/cli` and `dist/bundle`. */

import { fileURLToPath } from 'node:url';

export const PACKAGE_JSON = new URL('../../package.json', import.meta.url);
export const WORKBOOK_PROCESS = fileURLToPath(new URL('../cli/workbook-process.js', import.meta.url));
export const SCHEMA_FILE = new URL('../scenario.schema.json', import.meta.url);
