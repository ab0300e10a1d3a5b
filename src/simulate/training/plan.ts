/** Defines an expert's plan, lists the directives that training may try, and applies plans to an encounter. */

import { EffectKind, type SheetWithAbilities, TargetKind, Trigger } from '../../abilities/spec/ability-spec.js';
import type { Weights } from '../../ai/weights/features.js';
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
  /** Null stands for the sensible player's weights. */
  weights: Weights | null;
  policyTable: PolicyTable | null;
}

export const EMPTY_PLAN: ExpertPlan = { directives: [], weights: null, policyTable: null };
/** A `keepDistance` beyond any weapon's range. It makes a combatant stay as far away as it can still attack from. */
export const OUT_OF_REACH = 100;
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

function withPlan(encounter: Encounter, { directives, weights, policyTable }: ExpertPlan, side: number): Encounter {
  const directed = withTactics(encounter, side, (member) =>
    directives
      .filter((directive) => appliesTo(member, directive))
      .reduce((tactics, { orders }) => withOrders(tactics, orders), member.tactics),
  );
  const learnt = { ...(weights && { weights }), ...(policyTable && { policyTable }) };
  return withSide(directed, side, (original) => ({ ...original, ...learnt }));
}

/** Returns the encounter, marked as trained, with `plans` (indexed by side) added to its experts' tactics. */
export const withPlans = (encounter: Encounter, plans: readonly ExpertPlan[]): Encounter =>
  plans.reduce<Encounter>(withPlan, { ...encounter, isTrained: true });

/** Each ability of each member counts as an aspect of its own. */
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

/** A spell is an ability that has several forms, one for each potency. */
export const hasSpells = (members: readonly Member[]): boolean =>
  members.flatMap(actionAbilitiesOf).some(({ forms }) => forms.length > 1);

/** A bias multiplies the AI's score for attacking the named foe, or for using the named ability. */
const foeBias = (name: string, factor: number): Partial<Tactics> => ({ biases: [{ name, isFoe: true, factor }] });
const abilityBias = (name: string, factor: number): Partial<Tactics> => ({ biases: [{ name, isFoe: false, factor }] });

function targetDirectives(foes: readonly Member[]): Directive[] {
  if (headcount(foes) <= 1) return [];
  const names = uniqueNames(foes);
  const ordersAbout = (name: string) => [{ targetFirst: [name] }, foeBias(name, 2), foeBias(name, 0.3)];
  const byName = names.length > 1 ? names.flatMap(ordersAbout) : [];
  const options: Partial<Tactics>[] = [...byName, { target: 'weakest' }, { target: 'strongest' }];
  return options.map((orders) => ({ aspect: 'targets', orders }));
}

const GROUND_DIRECTIVES = [
  { charge: false },
  { delay: true },
  { charge: false, delay: true },
  { keepDistance: OUT_OF_REACH },
  { keepDistance: 8 },
  ALWAYS_CHARGE,
  { keepDistance: 0 },
].map((orders): Directive => ({ aspect: 'ground', orders }));

const HEALING_DIRECTIVES = [0.25, 0.5].map((healBelow): Directive => ({ aspect: 'healing', orders: { healBelow } }));

/** An expert may use each of its abilities whenever it can, never, less readily or more readily. */
const abilityDirectives = (member: Member): Directive[] =>
  actionAbilitiesOf(member).flatMap(({ name }) => {
    const always = { actions: [{ use: name, condition: null }] };
    const options = [always, ...[0, 0.5, 2].map((factor) => abilityBias(name, factor))];
    return options.map((orders): Directive => ({ aspect: 'ability', member: member.name, orders, ability: name }));
  });

/** Lists the directives that `side` might try, without those that would apply to none of its experts. */
export function candidateDirectives(encounter: Encounter, side: number): Directive[] {
  const experts = expertsOn(encounter, side);
  const expertsByName = new Map(experts.map((member) => [member.name, member]));
  return [
    ...targetDirectives(membersOfSide(encounter, 1 - side)),
    ...(hasMovement(encounter) ? GROUND_DIRECTIVES : []),
    ...(hasHealing(experts) ? HEALING_DIRECTIVES : []),
    ...[...expertsByName.values()].flatMap(abilityDirectives),
  ].filter((directive) => experts.some((member) => appliesTo(member, directive)));
}

/**
 * Returns the directive that ignores this one's aspect: random targets, always charging, never using the ability, or no
 * order about healing.
 */
export function naiveDirective({ aspect, member, ability }: Directive): Directive {
  if (aspect === 'ability') return { aspect, member, ability, orders: abilityBias(ability ?? '', 0) };
  const naiveOrders = { targets: { target: 'random' }, ground: ALWAYS_CHARGE, healing: {} } as const;
  return { aspect, orders: naiveOrders[aspect] };
}

/**
 * Returns the directives with which this one can be judged by itself. An order about ground leaves the rest of the
 * movement to the player, and would otherwise get the credit for all of that.
 */
export const inIsolation = (directive: Directive): Directive[] =>
  directive.aspect === 'ground' ? [naiveDirective(directive), directive] : [directive];
