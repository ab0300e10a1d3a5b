import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { openScenario } from '../../src/cli/input/disk.js';
import { parseOverride } from '../../src/scenario/resolve/overrides.js';

const scenarioFile = (file) => fileURLToPath(new URL(file, import.meta.url));

/** Loads a matchup with the tactics that the reference values assume: weakest target, most damaging weapon. */
export function referenceMatchup(file) {
  const tactics = '{ play: careless, target: weakest }';
  const overrides = ['party', 'foes'].map((side) => parseOverride(`sides.${side}.tactics`, tactics));
  return openScenario(scenarioFile(file), { overrides }).matchups[0];
}

/** The reference rows of each file. A row is exact unless `sampledFrom` is a number of fights. `sd` is per fight. */
export const expectedByFile = new Map();

for (const line of readFileSync(scenarioFile('expected.csv'), 'utf8').trim().split('\n').slice(1)) {
  const [file, subject, metric, value, sd, sampledFrom] = line.split(',');
  const row = { name: `${subject}.${metric}`, value: Number(value), sd: Number(sd), sampledFrom: Number(sampledFrom) };
  expectedByFile.set(file, [...(expectedByFile.get(file) ?? []), row]);
}
