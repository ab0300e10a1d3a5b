import type { Dice } from '../dice/notation.js';
import type { Check, Matchup, Member, Side, Tactics } from '../engine/matchup.js';

/** A fight or an adventure under one system, as the plain data that a worker is sent. */
export type Encounter = Basis & ({ kind: 'fight'; matchup: Matchup } | Adventure);

interface Basis {
  system: string;
  maxRounds: number;
  ledgerSize: number;
  /** Whether its experts' tactics hold what they have learnt. */
  isPractised?: boolean;
}

export interface Adventure {
  kind: 'adventure';
  rules: unknown;
  /** The party as it is once each member has been awarded `points`, in rising order. The first has 0. */
  tiers: readonly { points: number; party: Side }[];
  steps: readonly Step[];
}

/** `best`, `each`, or the place of a member in the party. */
export type Who = 'best' | 'each' | number;

export interface Consequence {
  damage: Dice | null;
  heal: Dice | null;
  toParty: boolean;
  score: number;
  /** The side that has surprise in the next fight, or -1. */
  ambusher: number;
  /** The step to go on from, or -1. */
  skipTo: number;
  lose: boolean;
}

export type Task =
  | ({ kind: 'fight'; foes: Side } & Pick<Matchup, 'distance' | 'frontage' | 'surprise' | 'scene'>)
  | { kind: 'check'; check: Check; who: Who }
  | { kind: 'hazard'; hazard: unknown; who: Who }
  | { kind: 'rest'; hours: number; heal: number | null }
  | { kind: 'award'; points: number };

export interface Step {
  name: string;
  task: Task;
  /** By `CheckResult`. */
  consequences: readonly (readonly Consequence[])[];
}

/** The sides that results are reported for: both of a fight, or an adventure's party. */
export const sidesOf = (encounter: Encounter): readonly Side[] =>
  encounter.kind === 'fight' ? encounter.matchup.sides : [encounter.tiers[0].party];

/** Those, and the foes of each step under that step's name. */
export function allSidesOf(encounter: Encounter): readonly Side[] {
  const steps = encounter.kind === 'adventure' ? encounter.steps : [];
  return [
    ...sidesOf(encounter),
    ...steps.flatMap(({ name, task }) => (task.kind === 'fight' ? [{ ...task.foes, name }] : [])),
  ];
}

/** A side's own members: not those that it may summon, nor any of which it has none. */
export const regulars = ({ members }: Side): Member[] =>
  members.filter(({ summonedAs, count }) => summonedAs === null && count > 0);

export const headcount = (members: readonly Member[]): number => members.reduce((sum, { count }) => sum + count, 0);

/** The party, or else every side that it fights. */
const lineUpsOf = (encounter: Encounter, side: number): readonly Side[] =>
  side === 0 ? allSidesOf(encounter).slice(0, 1) : allSidesOf(encounter).slice(1);

export const membersOn = (encounter: Encounter, side: number): Member[] =>
  lineUpsOf(encounter, side).flatMap(({ members }) => members.filter(({ count }) => count > 0));

/** Those of every side who take part, reserves too. */
export const everyoneIn = (encounter: Encounter): Member[] => [0, 1].flatMap((side) => membersOn(encounter, side));

/** With the party, or else all of its foes, changed. */
export function withSide(encounter: Encounter, side: number, change: (old: Side) => Side): Encounter {
  if (encounter.kind === 'fight') {
    const [first, second] = encounter.matchup.sides.map((each, at) => (at === side ? change(each) : each));
    return { ...encounter, matchup: { ...encounter.matchup, sides: [first, second] } };
  }
  if (side === 0)
    return { ...encounter, tiers: encounter.tiers.map((tier) => ({ ...tier, party: change(tier.party) })) };
  const steps = encounter.steps.map((step) =>
    step.task.kind === 'fight' ? { ...step, task: { ...step.task, foes: change(step.task.foes) } } : step,
  );
  return { ...encounter, steps };
}

export const withTactics = (encounter: Encounter, side: number, change: (member: Member) => Tactics): Encounter =>
  withSide(encounter, side, (old) => ({
    ...old,
    members: old.members.map((member) => ({ ...member, tactics: change(member) })),
  }));

export const sideName = (encounter: Encounter, side: number): string => sidesOf(encounter).at(side)?.name ?? 'foes';
