import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { openScenario } from '../../src/cli/disk.js';
import { override } from '../../src/scenario/overrides.js';

const scenarioFile = (file) => fileURLToPath(new URL(file, import.meta.url));

/** The expected figures assume that everyone attacks the weakest foe with the weapon that does most damage. */
export function mechanicalCase(file) {
  const tactics = '{ play: careless, target: weakest }';
  const overrides = ['party', 'foes'].map((side) => override(`sides.${side}.tactics`, tactics));
  return openScenario(scenarioFile(file), { overrides }).cases[0];
}

/** A row is exact unless `sampledFrom` gives a count of fights; `sd` is the standard deviation of one fight. */
export const expectedByFile = new Map();

for (const line of readFileSync(scenarioFile('expected.csv'), 'utf8').trim().split('\n').slice(1)) {
  const [file, subject, metric, value, sd, sampledFrom] = line.split(',');
  const row = { name: `${subject}.${metric}`, value: Number(value), sd: Number(sd), sampledFrom: Number(sampledFrom) };
  expectedByFile.set(file, [...(expectedByFile.get(file) ?? []), row]);
}
