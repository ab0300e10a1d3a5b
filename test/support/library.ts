import { openScenario } from '../../src/cli/input/disk.js';
import { seededGame } from './fights.js';

const LIBRARY = ['heroes.yaml', 'monsters.yaml', 'classics.yaml', 'bestiary.csv'].map((file) => `library/${file}`);

/** Builds an encounter that may use any creature of the sample library. `party` and `foes` map names to members. */
export function libraryEncounter(system, party, foes, rest = {}) {
  const sides = { party: { members: party }, foes: { members: foes } };
  const draft = JSON.stringify({ version: 2, system, include: LIBRARY, sides, ...rest });
  return openScenario('scenarios/test.yaml', { draft }).matchups[0].encounter;
}

/** Plays the first `count` seeded fights, and returns the replay of each as one text. */
export function replays(encounter, count) {
  const lines = [];
  const { play } = seededGame(encounter, { log: (line) => lines.push(line.trim()) });
  return Array.from({ length: count }, (_, index) => {
    play(index + 1);
    return lines.splice(0).join('\n');
  });
}
