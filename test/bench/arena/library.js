/** Draws sides for the arena from the shipped library, whose monsters use the whole homebrew vocabulary. */
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';

const DEFAULT_SPD = 6;
const MAX_BAND = 6;

const read = (name) => parse(readFileSync(new URL(`../../../scenarios/library/${name}.yaml`, import.meta.url), 'utf8'));
export const CLASSICS = read('classics');
const HEROES = read('heroes');

/** The arena changes the numbers of a creature, so it gets a copy that is held to no budget. */
function copyOf({ smart, credit, arse: { budget, ...arse }, ...rest }, defaults = {}) {
  return structuredClone({ ...rest, arse: { spd: DEFAULT_SPD, ...defaults, ...arse } });
}

function sideFrom(entries) {
  return {
    creatures: Object.fromEntries(entries.map(({ name, creature }) => [name, creature])),
    members: Object.fromEntries(entries.map(({ name, count }) => [name, count])),
  };
}

export const heroes = ({ between }, prefix) =>
  sideFrom(
    Object.entries(HEROES.creatures).map(([name, hero]) => ({
      name: `${prefix}_${name}`,
      creature: copyOf(hero, { hp: between(12, 22) }),
      count: 1,
    })),
  );

/** Returns a band of one or two kinds, with about as many HP in all as the heroes have. */
export function monsters({ between, oneOf }, prefix) {
  const kinds = Array.from({ length: oneOf(1, 1, 2) }, () => oneOf(...Object.keys(CLASSICS.creatures)));
  const hpPerKind = between(40, 70) / kinds.length;
  return sideFrom(
    kinds.map((kind) => {
      const creature = copyOf(CLASSICS.creatures[kind]);
      const count = Math.max(1, Math.min(MAX_BAND, Math.round(hpPerKind / creature.arse.hp)));
      return { name: `${prefix}_${kind}`, creature, count };
    }),
  );
}
