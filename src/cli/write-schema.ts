import { writeFileSync } from 'node:fs';
import { scenarioJsonSchema } from '../scenario/json-schema.js';

// The last step of the build: `init` hands this file to editors, and the package ships it.
writeFileSync(new URL('../scenario.schema.json', import.meta.url), `${JSON.stringify(scenarioJsonSchema())}\n`);
