/** Defines an expert's plan, lists the directives that training may try, and applies plans to an encounter. */

import { EffectKind, type SheetWithAbilities, TargetKind, Trigger } from '../../abilities/spec/ability-spec.js';
import type { Member, PolicyTable, Tactics } from '../../engine/setup/fight-setup.js';
import { type Encounter, headcount, membersOfSide, withSide, withTactics } from '../../scenario/encounter.js';
import { hasMovement } from '../game/has-movement.js';

/** An area of play that can be handled well or badly. `ground` means movement and positioning. */
export type PlayAspect = 'targets' | 'ground' | 'healing' | 'ability';

/** One element of a plan: orders or biases that an expert adds to its own tactics. */
export interface Directive {
  aspect: PlayAspect;
  /** The name of the member that it applies to. If absent, it applies to the whole side. */
  member?: string;
  ability?: string;
  orders: Partial<Tactics>;
}

/** Everything that one side has learnt in training, as plain data. */
export interface ExpertPlan {
  directives: readonly Directive[];
  policyTable: PolicyTable | null;
}

export const EMPTY_PLAN: ExpertPlan = { directives: [], policyTable: null };
/** A `keepDistance` beyond any weapon's range. It makes a combatant stay as far away as it can still attack from. */
export const OUT_OF_REACH = 100;
/** Per-member movement orders are tried only on a side with at most this many differently named experts. */
const MAX_INDIVIDUAL_MEMBERS = 6;
const ALWAYS_CHARGE = { charge: true, delay: false, keepDistance: 0 };

export const expertsOn = (encounter: Encounter, side: number): Member[] =>
  membersOfSide(encounter, side).filter(({ tactics }) => tactics.play === 'expert');

export const needsTraining = (encounter: Encounter): boolean =>
  !encounter.isTrained && [0, 1].some((side) => expertsOn(encounter, side).length > 0);

/** A directive applies only to experts, and never overrides an order that the scenario's author gave. */
function appliesTo({ name, tactics }: Member, { member, orders, ability, aspect }: Directive): boolean {
  const keys = aspect === 'targets' ? ['target', 'targetFirst'] : Object.keys(orders);
  const hasExplicitOrder =
    keys.some((key) => tactics.explicitOrders.includes(key)) || tactics.actions.some(({ use }) => use === ability);
  return tactics.play === 'expert' && (member ?? name) === name && !hasExplicitOrder;
}

const withOrders = (tactics: Tactics, orders: Partial<Tactics>): Tactics => ({
  ...tactics,
  ...orders,
  targetFirst: [...tactics.targetFirst, ...(orders.targetFirst ?? [])],
  actions: [...tactics.actions, ...(orders.actions ?? [])],
  biases: [...tactics.biases, ...(orders.biases ?? [])],
});

/** Returns the encounter, marked as trained, with `plans` (indexed by side) added to its experts' tactics. */
export const withPlans = (encounter: Encounter, plans: readonly ExpertPlan[]): Encounter =>
  plans.reduce<Encounter>(
    (planned, { directives, policyTable }, side) => {
      const withDirectives = withTactics(planned, side, (member) =>
        directives
          .filter((directive) => appliesTo(member, directive))
          .reduce((tactics, { orders }) => withOrders(tactics, orders), member.tactics),
      );
      return policyTable === null
        ? withDirectives
        : withSide(withDirectives, side, (original) => ({ ...original, policyTable }));
    },
    { ...encounter, isTrained: true },
  );

export const isSameAspect = (a: Directive, b: Directive): boolean =>
  a.aspect === b.aspect && (a.aspect !== 'ability' || (a.ability === b.ability && a.member === b.member));

export const firstOfEachAspect = (directives: readonly Directive[]): Directive[] =>
  directives.filter((directive, index) => directives.findIndex((other) => isSameAspect(directive, other)) === index);

/** Returns true if a user could write the directive under `tactics`. Biases cannot be written there. */
export const isWritableOrder = ({ orders }: Directive): boolean => orders.biases === undefined;

export const uniqueNames = (members: readonly Member[]): string[] => [...new Set(members.map(({ name }) => name))];

export const actionAbilitiesOf = ({ sheet }: Member) =>
  (sheet as SheetWithAbilities).abilities.filter(({ when, barred }) => when === Trigger.Action && !barred);

export const hasHealing = (members: readonly Member[]): boolean =>
  members
    .flatMap(actionAbilitiesOf)
    .some(
      ({ targetKind, forms }) =>
        targetKind !== TargetKind.Foes && forms[0].effects.some(({ kind }) => kind === EffectKind.Heal),
    );

export const hasSpells = (members: readonly Member[]): boolean =>
  members.flatMap(actionAbilitiesOf).some(({ forms }) => forms.length > 1);

const bias = (name: string, isFoe: boolean, factor: number): Partial<Tactics> => ({
  biases: [{ name, isFoe, factor }],
});

/** Lists every directive that `side` might try, including those that would have no effect. */
function allDirectives(encounter: Encounter, side: number): Directive[] {
  const experts = expertsOn(encounter, side);
  const foes = uniqueNames(membersOfSide(encounter, 1 - side));
  const names = uniqueNames(experts);
  const individuals = names.length > 1 && names.length <= MAX_INDIVIDUAL_MEMBERS ? names : [];
  const directivesFor = (aspect: PlayAspect, alternatives: Partial<Tactics>[], member?: string): Directive[] =>
    alternatives.map((orders) => ({ aspect, member, orders }));
  const waitingOrders = [{ charge: false }, { delay: true }, { charge: false, delay: true }];
  const distanceOrders = [{ keepDistance: OUT_OF_REACH }, { keepDistance: 8 }, ALWAYS_CHARGE];
  const foeOrders = (foe: string) => [{ targetFirst: [foe] }, bias(foe, true, 2), bias(foe, true, 0.3)];
  const namedTargets = foes.length > 1 ? foes.flatMap(foeOrders) : [];
  const targetOrders: Partial<Tactics>[] = [...namedTargets, { target: 'weakest' }, { target: 'strongest' }];
  const groundDirectives = [
    ...directivesFor('ground', [...waitingOrders, ...distanceOrders, { keepDistance: 0 }]),
    ...individuals.flatMap((member) => directivesFor('ground', distanceOrders, member)),
  ];
  return [
    ...(headcount(membersOfSide(encounter, 1 - side)) > 1 ? directivesFor('targets', targetOrders) : []),
    ...(hasMovement(encounter) ? groundDirectives : []),
    ...(hasHealing(experts) ? directivesFor('healing', [{ healBelow: 0.25 }, { healBelow: 0.5 }]) : []),
    ...[...new Map(experts.map((member) => [member.name, member])).values()].flatMap((member) =>
      actionAbilitiesOf(member).flatMap(({ name }) =>
        directivesFor(
          'ability',
          [{ actions: [{ use: name, condition: null }] }, ...[0, 0.5, 2].map((factor) => bias(name, false, factor))],
          member.name,
        ).map((directive) => ({ ...directive, ability: name })),
      ),
    ),
  ];
}

export const candidateDirectives = (encounter: Encounter, side: number): Directive[] =>
  allDirectives(encounter, side).filter((directive) =>
    expertsOn(encounter, side).some((member) => appliesTo(member, directive)),
  );

/**
 * Returns the directive that ignores this one's aspect: random targets, always charging, never using the ability, or no
 * order about healing.
 */
export function naiveDirective({ aspect, member, ability }: Directive): Directive {
  if (aspect === 'ability') return { aspect, member, ability, orders: bias(ability ?? '', false, 0) };
  return { aspect, orders: aspect === 'targets' ? { target: 'random' } : aspect === 'ground' ? ALWAYS_CHARGE : {} };
}
