import type { Dice } from '../dice/notation.js';
import type { Check, Matchup, Member, Side } from '../engine/matchup.js';

/** A fight or an adventure under one system, as the plain data that a worker is sent. */
export type Encounter = Basis & ({ kind: 'fight'; matchup: Matchup } | Adventure);

interface Basis {
  system: string;
  maxRounds: number;
  ledgerSize: number;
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
