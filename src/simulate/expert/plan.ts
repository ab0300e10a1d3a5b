import { Does, type SheetWithAbilities, When, Whom } from '../../abilities/spec.js';
import type { Drills, Member, Tactics } from '../../engine/matchup.js';
import { type Encounter, headcount, membersOn, withSide, withTactics } from '../../scenario/encounter.js';
import { hasMovement } from '../movement.js';

/** A part of play that can be done well or badly. */
export type Aspect = 'targets' | 'ground' | 'healing' | 'ability';

/** One line of a plan: orders that an expert gives itself. */
export interface Line {
  aspect: Aspect;
  /** Whom it is for; by default the whole side. */
  member?: string;
  ability?: string;
  orders: Partial<Tactics>;
}

/** What a side has learnt, as plain data. */
export interface Plan {
  lines: readonly Line[];
  drills: Drills | null;
}

export const NO_PLAN: Plan = { lines: [], drills: null };
/** Farther than any weapon reaches. One who is told so keeps as far away as it can strike from. */
export const OUT_OF_REACH = 100;
/** On a side with more kinds of member, each is not tried with orders of its own. */
const MOST_SINGLED_OUT = 6;
const HEADLONG = { charge: true, delay: false, keepDistance: 0 };

export const expertsOn = (encounter: Encounter, side: number): Member[] =>
  membersOn(encounter, side).filter(({ tactics }) => tactics.play === 'expert');

export const isUnpractised = (encounter: Encounter): boolean =>
  !encounter.isPractised && [0, 1].some((side) => expertsOn(encounter, side).length > 0);

/** An expert obeys the designer, and gives itself orders only where it has none. */
function heeds({ name, tactics }: Member, { member, orders, ability, aspect }: Line): boolean {
  const keys = aspect === 'targets' ? ['target', 'targetFirst'] : Object.keys(orders);
  const isTold =
    keys.some((key) => tactics.ordered.includes(key)) || tactics.actions.some(({ use }) => use === ability);
  return tactics.play === 'expert' && (member ?? name) === name && !isTold;
}

const withOrders = (tactics: Tactics, orders: Partial<Tactics>): Tactics => ({
  ...tactics,
  ...orders,
  targetFirst: [...tactics.targetFirst, ...(orders.targetFirst ?? [])],
  actions: [...tactics.actions, ...(orders.actions ?? [])],
  leanings: [...tactics.leanings, ...(orders.leanings ?? [])],
});

/** `plans` are by side. */
export const withPlans = (encounter: Encounter, plans: readonly Plan[]): Encounter =>
  plans.reduce<Encounter>(
    (planned, { lines, drills }, side) => {
      const told = withTactics(planned, side, (member) =>
        lines
          .filter((line) => heeds(member, line))
          .reduce((tactics, { orders }) => withOrders(tactics, orders), member.tactics),
      );
      return drills === null ? told : withSide(told, side, (old) => ({ ...old, drills }));
    },
    { ...encounter, isPractised: true },
  );

export const isSameAspect = (one: Line, other: Line): boolean =>
  one.aspect === other.aspect &&
  (one.aspect !== 'ability' || (one.ability === other.ability && one.member === other.member));

/** The first line of each aspect. */
export const aspectsOf = (lines: readonly Line[]): Line[] =>
  lines.filter((line, at) => lines.findIndex((other) => isSameAspect(line, other)) === at);

/** Whether a designer could write it under `tactics`. */
export const isOrder = ({ orders }: Line): boolean => orders.leanings === undefined;

export const namesOf = (members: readonly Member[]): string[] => [...new Set(members.map(({ name }) => name))];

export const actionsOf = ({ sheet }: Member) =>
  (sheet as SheetWithAbilities).abilities.filter(({ when, barred }) => when === When.Action && !barred);

export const hasHealing = (members: readonly Member[]): boolean =>
  members
    .flatMap(actionsOf)
    .some(({ whom, forms }) => whom !== Whom.Foes && forms[0].effects.some(({ does }) => does === Does.Heal));

export const hasSpells = (members: readonly Member[]): boolean =>
  members.flatMap(actionsOf).some(({ forms }) => forms.length > 1);

const leaning = (name: string, isFoe: boolean, factor: number): Partial<Tactics> => ({
  leanings: [{ name, isFoe, factor }],
});

/** What `side` might try, whether or not it would change anything. */
function everyLine(encounter: Encounter, side: number): Line[] {
  const own = expertsOn(encounter, side);
  const foes = namesOf(membersOn(encounter, 1 - side));
  const singled = namesOf(own).length > 1 && namesOf(own).length <= MOST_SINGLED_OUT ? namesOf(own) : [];
  const of = (aspect: Aspect, all: Partial<Tactics>[], member?: string): Line[] =>
    all.map((orders) => ({ aspect, member, orders }));
  const waiting = [{ charge: false }, { delay: true }, { charge: false, delay: true }];
  const keeping = [{ keepDistance: OUT_OF_REACH }, { keepDistance: 8 }, HEADLONG];
  return [
    ...of(
      'targets',
      headcount(membersOn(encounter, 1 - side)) < 2
        ? []
        : [
            ...(foes.length > 1 ? foes : []).flatMap((foe) => [
              { targetFirst: [foe] },
              leaning(foe, true, 2),
              leaning(foe, true, 0.3),
            ]),
            { target: 'weakest' },
            { target: 'strongest' },
          ],
    ),
    ...(hasMovement(encounter)
      ? [
          ...of('ground', [...waiting, ...keeping, { keepDistance: 0 }]),
          ...singled.flatMap((member) => of('ground', keeping, member)),
        ]
      : []),
    ...(hasHealing(own) ? of('healing', [{ healBelow: 0.25 }, { healBelow: 0.5 }]) : []),
    ...[...new Map(own.map((member) => [member.name, member])).values()].flatMap((member) =>
      actionsOf(member).flatMap(({ name }) =>
        of(
          'ability',
          [{ actions: [{ use: name, condition: null }] }, ...[0, 0.5, 2].map((factor) => leaning(name, false, factor))],
          member.name,
        ).map((line) => ({ ...line, ability: name })),
      ),
    ),
  ];
}

export const linesToTry = (encounter: Encounter, side: number): Line[] =>
  everyLine(encounter, side).filter((line) => expertsOn(encounter, side).some((member) => heeds(member, line)));

/** What one does who gives no thought to the aspect of this line. */
export function thoughtless({ aspect, member, ability }: Line): Line {
  if (aspect === 'ability') return { aspect, member, ability, orders: leaning(ability ?? '', false, 0) };
  return { aspect, orders: aspect === 'targets' ? { target: 'random' } : aspect === 'ground' ? HEADLONG : {} };
}
