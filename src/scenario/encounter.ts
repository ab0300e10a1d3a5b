/** The plain data of a fight or an adventure, and functions that read or change its sides. */

import type { Dice } from '../dice/notation.js';
import type { Check, FightSetting, FightSetup, Member, Side, Tactics } from '../engine/setup/fight-setup.js';

/** A fight or an adventure under one system, as plain data that can be sent to a worker. */
export type Encounter = EncounterBase & ({ kind: 'fight'; setup: FightSetup } | Adventure);

interface EncounterBase {
  system: string;
  maxRounds: number;
  /** The length of the counter array that all members share. */
  counterCount: number;
  /** True once the results of training have been stored in the tactics of its expert members. */
  isTrained?: boolean;
}

export interface Adventure {
  kind: 'adventure';
  /** The system's own settings, which only that system can interpret. */
  rules: unknown;
  /** The party at each total of awarded points that buys something, in ascending order. The first has 0 points. */
  stages: readonly { points: number; party: Side }[];
  steps: readonly AdventureStep[];
}

/** Who rolls a check: the best member at it, each member, or the member at this index in the party. */
export type Roller = 'best' | 'each' | number;

/** What follows from the outcome of an adventure step. */
export interface Consequence {
  damage: Dice | null;
  heal: Dice | null;
  /** True if the damage or healing applies to the whole party, and not only to whoever rolled. */
  toParty: boolean;
  score: number;
  /** The side that gets surprise in the next fight, or `NOBODY`. */
  ambusher: number;
  /** The index of the step to continue from, or -1 for the next one. */
  skipTo: number;
  /** True if the adventure ends here as a loss. */
  lose: boolean;
}

export type StepTask =
  | ({ kind: 'fight'; foes: Side } & FightSetting)
  | { kind: 'check'; check: Check; who: Roller }
  | { kind: 'hazard'; hazard: unknown; who: Roller }
  | { kind: 'rest'; hours: number; heal: number | null }
  | { kind: 'award'; points: number };

export interface AdventureStep {
  name: string;
  task: StepTask;
  /** The consequences of each outcome, indexed by `CheckOutcome`. */
  consequences: readonly (readonly Consequence[])[];
}

/** Returns the sides that results are reported for: both sides of a fight, or an adventure's party. */
export const sidesOf = (encounter: Encounter): readonly Side[] =>
  encounter.kind === 'fight' ? encounter.setup.sides : [encounter.stages[0].party];

/** Returns `sidesOf`, followed by the foes of each fight in an adventure, named after its step. */
export function allSidesOf(encounter: Encounter): readonly Side[] {
  const steps = encounter.kind === 'adventure' ? encounter.steps : [];
  return [
    ...sidesOf(encounter),
    ...steps.flatMap(({ name, task }) => (task.kind === 'fight' ? [{ ...task.foes, name }] : [])),
  ];
}

/** Returns a side's members, excluding summoned reserves and any with a count of 0. */
export const regularMembers = ({ members }: Side): Member[] =>
  members.filter(({ summonedAs, count }) => summonedAs === null && count > 0);

export const headcount = (members: readonly Member[]): number => members.reduce((sum, { count }) => sum + count, 0);

const presentMembers = (sides: readonly Side[]): Member[] =>
  sides.flatMap(({ members }) => members.filter(({ count }) => count > 0));

/** Returns the members of the party (side 0) or of all its foes (side 1), excluding any with a count of 0. */
export const membersOfSide = (encounter: Encounter, side: number): Member[] =>
  presentMembers(allSidesOf(encounter).filter((_, index) => (index === 0) === (side === 0)));

/** Returns the members of every side, including summoned reserves. */
export const allMembersOf = (encounter: Encounter): Member[] => presentMembers(allSidesOf(encounter));

/** Returns a copy with `update` applied to the party (side 0) or to every side that it fights (side 1). */
export function withSide(encounter: Encounter, side: number, update: (old: Side) => Side): Encounter {
  if (encounter.kind === 'fight') {
    const [first, second] = encounter.setup.sides.map((old, index) => (index === side ? update(old) : old));
    return { ...encounter, setup: { ...encounter.setup, sides: [first, second] } };
  }
  if (side === 0)
    return { ...encounter, stages: encounter.stages.map((stage) => ({ ...stage, party: update(stage.party) })) };
  const steps = encounter.steps.map((step) =>
    step.task.kind === 'fight' ? { ...step, task: { ...step.task, foes: update(step.task.foes) } } : step,
  );
  return { ...encounter, steps };
}

/** Returns a copy with new tactics for each member of the party (side 0) or of its foes (side 1). */
export const withTactics = (encounter: Encounter, side: number, update: (member: Member) => Tactics): Encounter =>
  withSide(encounter, side, (old) => ({
    ...old,
    members: old.members.map((member) => ({ ...member, tactics: update(member) })),
  }));

/** An adventure has different foes in each fight, so its side 1 is just called "foes". */
export const sideName = (encounter: Encounter, side: number): string => sidesOf(encounter).at(side)?.name ?? 'foes';
