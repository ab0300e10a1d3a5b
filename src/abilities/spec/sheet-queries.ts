/**
 * Answers questions about a sheet's abilities. Every form of an ability is read from the same list of effects, so a
 * question that does not depend on potency looks only at `forms[0]`.
 */

import { formatDice, maxTotal } from '../../dice/notation.js';
import { dependsOnTarget } from '../../engine/setup/condition.js';
import type { Defence, FightSetup, Tags } from '../../engine/setup/fight-setup.js';
import type { StateContext } from '../../engine/state/fight-state.js';
import { Forbid } from '../../engine/state/forbid.js';
import type { LastingEffectSummary } from '../../engine/system/system-reader.js';
import {
  type AbilitySpec,
  EffectKind,
  type EffectSpec,
  MAX_HP_STAT,
  type SheetWithAbilities,
  type StateSpec,
  TargetKind,
  Trigger,
} from './ability-spec.js';
import { EFFECT_TRAITS, TARGET_TRAITS } from './traits.js';

/** Returns the most that one effect can roll as damage, as a drain of maximum HP, or as a state's damage per turn. */
export const maxEffectDamage = (abilities: readonly AbilitySpec[]): number =>
  abilities
    .flatMap(({ forms }) => forms.flatMap(({ effects }) => effects))
    .flatMap((effect) =>
      effect.kind === EffectKind.Damage || (effect.kind === EffectKind.Drain && effect.stat === MAX_HP_STAT)
        ? maxTotal(effect.amount)
        : statesGivenBy(effect).map(({ damage, maxStacks }) => (damage ? maxStacks * maxTotal(damage) : 0)),
    )
    .reduce((max, damage) => Math.max(max, damage), 0);

/** Returns the creatures that a sheet can summon, with the size of each reserve. */
export const summonReserves = (sheet: SheetWithAbilities): { creature: string; reserve: number }[] =>
  sheet.abilities.flatMap(({ forms }) => forms[0].effects.filter(({ kind }) => kind === EffectKind.Summon));

export const hasMovementEffects = (sheet: SheetWithAbilities): boolean =>
  sheet.abilities.some(({ forms }) => forms[0].effects.some(({ kind, zone }) => EFFECT_TRAITS[kind].moves || zone)) ||
  statesOf(sheet).some(({ forbids }) => forbids & Forbid.MustFlee);

/** Returns the state that an effect gives, and those that can take its place. */
export const statesGivenBy = (effect: EffectSpec): StateSpec[] =>
  [effect, ...effect.successors].flatMap(({ state }) => state ?? []);

export const statesOf = ({ abilities }: SheetWithAbilities): StateSpec[] =>
  abilities.flatMap(({ forms }) => forms[0].effects.flatMap(statesGivenBy));

/** Summarises the lasting effects of each ability at its highest potency, grouped by whom they affect. */
export const summariseLastingEffects = ({ abilities }: SheetWithAbilities): LastingEffectSummary[] =>
  abilities.flatMap(({ name, when, targetKind, forms, barred }) => {
    const byReach = new Map<LastingEffectSummary['reaches'], Map<string, string>>();
    for (const { kind, stat, amount, rounds, onSelf } of forms[forms.length - 1].effects) {
      // States are skipped, because a state is the same whichever ability gives it.
      if (rounds === 0 || barred || kind === EffectKind.State) continue;
      const reaches = onSelf ? 'self' : TARGET_TRAITS[targetKind].reaches;
      const strengths = byReach.get(reaches) ?? new Map<string, string>();
      const key = `${kind} ${stat}`;
      byReach.set(reaches, strengths.set(key, `${strengths.get(key) ?? ''} ${formatDice(amount)} for ${rounds}`));
    }
    return [...byReach].map(([reaches, strengths]) => ({ name, reaches, isAura: when === Trigger.Always, strengths }));
  });

/** Returns true if a defence treats some of these weapons differently from others, or makes a weak hit the better one. */
function tellsApart({ tag, except, takes }: Defence, weapons: readonly { tags: Tags }[]): boolean {
  const isOnSomeOnly = (name: string): boolean => new Set(weapons.map(({ tags }) => tags.includes(name))).size > 1;
  return takes === 'heals' || [tag, ...except].some(isOnSomeOnly);
}

/**
 * Returns true if this creature can make the tags or governing stats of these weapons matter, and not only their numbers.
 * It errs towards true: a condition may test the tags, a state or drain may change the stat, and corrosion may weaken
 * one weapon.
 */
export const distinguishesWeapons = (
  { defences, abilities }: SheetWithAbilities,
  weapons: readonly { tags: Tags }[],
): boolean =>
  defences.some((defence) => tellsApart(defence, weapons)) ||
  abilities.some(
    (ability) =>
      ability.condition !== null ||
      weakensWeapons(ability) ||
      ability.forms[0].effects.some(({ condition, state }) => condition !== null || state !== null),
  );

/** Says which parts of a fight's state the abilities in it can change. */
export function changeableState({
  sides,
  isInAdventure,
}: FightSetup<SheetWithAbilities>): Omit<StateContext, 'layout'> {
  const sheets = sides.flatMap(({ members }) => members.flatMap(({ count, sheet }) => (count > 0 ? sheet : [])));
  const effects = sheets.flatMap(({ abilities }) => abilities.flatMap(({ forms }) => forms[0].effects));
  const states = sheets.flatMap(statesOf);
  const changes = [...effects, ...states.flatMap(({ modifiers }) => modifiers)];
  return {
    // In an adventure, any stat may have been drained in an earlier fight.
    mayChangeStat: (index) => isInAdventure === true || changes.some(({ stat }) => stat === index),
    mayForbid: states.some(({ forbids }) => forbids !== 0),
  };
}

export const sharePool = (a: Pick<AbilitySpec, 'costs'>, b: Pick<AbilitySpec, 'costs'>): boolean =>
  a.costs.some(({ pool }) => b.costs.some((other) => other.pool === pool));

/** Returns how much harder a check is, if this much damage has called for it. */
export const penaltyForDamage = ({ harderPerDamage }: { harderPerDamage: number }, damage: number): number =>
  harderPerDamage === 0 ? 0 : Math.floor(damage / harderPerDamage);

/** Returns true for an effect that goes to the ability's user, and not to a target. */
export const isOnUser = (ability: Pick<AbilitySpec, 'targetKind'>, effect: Pick<EffectSpec, 'onSelf'>): boolean =>
  effect.onSelf || ability.targetKind === TargetKind.Self;

/**
 * Returns true for a marker, or for what an ability that is aimed at others does to its user, apart from damage. The
 * ability's tags do not describe these, so a dragon's immunity to fire does not keep it from being winded by its breath.
 */
export function isSideEffect(ability: Pick<AbilitySpec, 'targetKind'>, { kind, onSelf, state }: EffectSpec): boolean {
  if (state !== null && !helpsBearer(state) && !harmsBearer(state)) return true;
  return onSelf && kind !== EffectKind.Damage && ability.targetKind !== TargetKind.Self;
}

/** Returns true for an effect that its owner always has, but that asks about the other party to an attack. */
export const isPerAttack = (ability: Pick<AbilitySpec, 'when' | 'targetKind' | 'condition'>, effect: EffectSpec) =>
  ability.when === Trigger.Always &&
  ability.targetKind === TargetKind.Self &&
  (dependsOnTarget(ability.condition) || dependsOnTarget(effect.condition));

/** Finds the user's own teleport or move that takes it to its target: one that says so, or one before an attack. */
export function findLeap<E extends Pick<EffectSpec, 'kind' | 'onSelf' | 'isToward'>>(
  effects: readonly E[],
): E | undefined {
  const firstAttack = effects.findIndex(({ kind }) => kind === EffectKind.Attack);
  return effects.find(
    ({ kind, onSelf, isToward }, index) => kind === EffectKind.Teleport && onSelf && (isToward || index < firstAttack),
  );
}

/** A target who resists can stop neither the user from coming toward it, nor a zone from being laid. */
export const ignoresResisting = ({ isToward, zone }: Pick<EffectSpec, 'isToward' | 'zone'>): boolean =>
  isToward || zone !== null;

/** Given an ability's effects on its user, finds the states that it gives just before a move and ends after it. */
export function findMoveStates<E extends Pick<EffectSpec, 'kind' | 'state' | 'endTags' | 'condition'>>(
  effects: readonly E[],
): E[] {
  const move = effects.findIndex(({ kind }) => kind === EffectKind.Teleport);
  const endedTags = effects.slice(move + 1).flatMap(({ endTags, condition }) => (condition === null ? endTags : []));
  return effects.filter(
    ({ state, condition }, index) =>
      index < move && condition === null && state?.tags.some((tag) => endedTags.includes(tag)),
  );
}

/** Returns true if the ability can cause a loss that outlasts the fight, and so change which weapon is best later. */
export const weakensWeapons = ({ forms }: AbilitySpec): boolean =>
  forms[0].effects.some(({ kind }) => kind === EffectKind.Drain || kind === EffectKind.Corrode);

/** These bits limit what others can do to the bearer. All the other bits limit the bearer. */
const PROTECTIVE_BITS = Forbid.Targeted | Forbid.Melee | Forbid.FreeAttacks | Forbid.Blocked;
/** Being out of reach is no benefit to a bearer who is also held captive, such as one swallowed or turned to stone. */
const CAPTIVE_BITS = Forbid.Others | Forbid.Turns | Forbid.MustAttackAllies;

/** Returns true if any part of a state is a benefit. One state can both help and harm. */
export const helpsBearer = ({ modifiers, forbids, defences, heal }: StateSpec): boolean =>
  heal !== null ||
  ((forbids & PROTECTIVE_BITS) !== 0 && (forbids & CAPTIVE_BITS) === 0) ||
  modifiers.some(({ amount }) => amount > 0) ||
  defences.some(
    ({ takes, less, resist, evades, toBeHit }) =>
      evades || (takes !== 'all' && takes !== 'double') || less > 0 || resist > 0 || toBeHit < 0,
  );

export const harmsBearer = ({ modifiers, forbids, defences, damage }: StateSpec): boolean =>
  damage !== null ||
  (forbids & ~PROTECTIVE_BITS) !== 0 ||
  modifiers.some(({ amount }) => amount < 0) ||
  defences.some(
    ({ takes, less, resist, toBeHit, isCritical }) =>
      isCritical || takes === 'double' || less < 0 || resist < 0 || toBeHit > 0,
  );

/** A modifier is always a constant, so its sign is that of `amount.bonus`. */
export function harmsTarget({ kind, amount, state }: EffectSpec): boolean {
  const { intent } = EFFECT_TRAITS[kind];
  if (intent !== 'either') return intent === 'harms';
  return state ? harmsBearer(state) : amount.bonus < 0;
}

export function helpsTarget({ kind, amount, state }: EffectSpec): boolean {
  const { intent } = EFFECT_TRAITS[kind];
  if (intent !== 'either') return intent === 'helps';
  return state ? helpsBearer(state) : amount.bonus > 0;
}
