import equal from 'fast-deep-equal/es6/index.js';
import { sidesOf, withSide } from '../encounter.js';
import type { Matchup } from '../scenario.js';

/** Removes what has no effect on a fight: members with a count of 0, and the indexes and offsets that they shift. */
function canonicalForm({ system, runs, seed, grades, switches, encounter }: Matchup) {
  const party = sidesOf(encounter)[0].members;
  const trimmed = [0, 1].reduce(
    (result, side) =>
      withSide(result, side, ({ members, ...rest }) => ({
        ...rest,
        members: members.filter(({ count }) => count > 0).map((member) => ({ ...member, counterOffset: 0 })),
      })),
    encounter,
  );
  // A step refers to a party member by index, which is replaced here by the name.
  const steps = (trimmed.kind === 'adventure' ? trimmed.steps : []).map(({ task, ...step }) => ({
    ...step,
    task: 'who' in task && typeof task.who === 'number' ? { ...task, who: party[task.who].name } : task,
  }));
  return { system, runs, seed, grades, switches, encounter: { ...trimmed, steps, counterCount: 0 } };
}

/** Returns true if two lists of matchups would play out identically, roll for roll. */
export const areEquivalent = (a: readonly Matchup[], b: readonly Matchup[]): boolean =>
  equal(a.map(canonicalForm), b.map(canonicalForm));
