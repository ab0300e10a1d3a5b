import equal from 'fast-deep-equal/es6/index.js';
import { sidesOf, withSide } from '../encounter.js';
import type { Case } from '../scenario.js';

/** Leaves out what changes no fight: members of which there are none, and the numbering that follows from them. */
function playedPartsOf({ system, runs, seed, switches, encounter }: Case) {
  const party = sidesOf(encounter)[0].members;
  const trimmed = [0, 1].reduce(
    (result, side) =>
      withSide(result, side, ({ members, ...rest }) => ({
        ...rest,
        members: members.filter(({ count }) => count > 0).map((member) => ({ ...member, ledgerAt: 0 })),
      })),
    encounter,
  );
  const steps = (trimmed.kind === 'adventure' ? trimmed.steps : []).map(({ task, ...step }) => ({
    ...step,
    task: 'who' in task && typeof task.who === 'number' ? { ...task, who: party[task.who].name } : task,
  }));
  return { system, runs, seed, switches, encounter: { ...trimmed, steps, ledgerSize: 0 } };
}

/** Whether two lists of cases would be played alike, roll for roll. */
export const areSameFights = (one: readonly Case[], other: readonly Case[]): boolean =>
  equal(one.map(playedPartsOf), other.map(playedPartsOf));
