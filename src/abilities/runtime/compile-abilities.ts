/** Compiles the abilities and effects of one fight. */

import { rollOf } from '../../dice/roll.js';
import { IGNORES_ARMOUR, NO_TAGS, sharesAnyTag } from '../../engine/rules/defences.js';
import { ForecastCache } from '../../engine/rules/forecast.js';
import {
  type Condition,
  ConditionKind,
  flattenCondition,
  includesKind,
  leavesOf,
} from '../../engine/setup/condition.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import type { Combatant } from '../../engine/state/combatant.js';
import { abilityRow } from '../../engine/state/counters.js';
import {
  type AbilitySpec,
  AREA,
  DEFAULT_EFFECT,
  EffectKind,
  type EffectSpec,
  ONE_STACK,
  type PoolSpec,
  type SheetWithAbilities,
  type StateSpec,
  Trigger,
  WHOLE_FIGHT,
} from '../spec/ability-spec.js';
import {
  harmsBearer,
  ignoresResisting,
  isOnUser,
  isPerAttack,
  isSideEffect,
  sharePool,
} from '../spec/sheet-queries.js';
import { Ability, type AbilityForm, type Effect } from './ability.js';
import { EffectSlots, usesAbilitySlot } from './effects/effect-slots.js';

interface FightTables {
  hasBattlefield: boolean;
  slots: EffectSlots;
  /** All the effects compiled for the fight so far. Each new one is appended. */
  effects: Effect[];
}

/** Compiles every combatant's abilities. `owned` is indexed by combatant, and `effects` and `pools` cover them all. */
export function compileAbilities(combatants: readonly Combatant<SheetWithAbilities>[], hasBattlefield: boolean) {
  const slots = new EffectSlots(combatants.flatMap(({ sheet }) => sheet.abilities));
  const effects: Effect[] = [];
  const pools: PoolSpec[] = [];
  let nextId = 0;
  const owned = combatants.map(({ member, sheet, side }, owner) => {
    const shared = { owner, side, weapons: sheet.weapons, firstPool: pools.length };
    pools.push(...sheet.pools);
    return sheet.abilities.map(
      (spec, index) =>
        new Ability(spec, {
          ...shared,
          index,
          id: nextId++,
          counterRow: abilityRow(member, index),
          slotRange: slots.rangeOf(spec.name),
          compileForms: (ability) => compileForms(spec, ability, { hasBattlefield, slots, effects }),
        }),
    );
  });
  for (const effect of effects.filter(({ until }) => until?.sourceUses))
    for (const { allTags, interrupts } of owned[effect.ability.owner])
      if (sharesAnyTag(allTags, effect.until?.sourceUses ?? NO_TAGS)) interrupts.push(effect);
  for (const ability of owned.flat())
    ability.rivals.push(...owned[ability.owner].filter((other) => areRivals(ability, other)));
  return { owned, effects, pools, slots };
}

const areRivals = (a: Ability, b: Ability): boolean =>
  a !== b && a.when === b.when && a.threshold === b.threshold && sharePool(a, b);

function compileForms(spec: AbilitySpec, ability: Ability, tables: FightTables): AbilityForm[] {
  return spec.forms.map(({ targets, repeat, effects }) => {
    const slotAt = (index: number) => ability.slotRange.first + effects.slice(0, index).filter(usesAbilitySlot).length;
    const compiled = effects.map((effect, index) =>
      compileEffect(effect, ability, slotAt(index), tables, {
        isFirst: index === 0,
        later: effects.slice(index + 1),
      }),
    );
    const alternatives = compiled.filter(({ isAlternative }) => isAlternative);
    return { targets, repeat, effects: compiled.filter(({ isAlternative }) => !isAlternative), alternatives };
  });
}

/** A state stays on its bearer once the blast is over, so only in a zone is it still part of an area. */
export const withoutArea = (tags: Tags): Tags => (tags.includes(AREA) ? tags.filter((tag) => tag !== AREA) : tags);

/** Returns the tags that a state inherits from its cause. Only a harmful one does, so an immunity to fear is not fear. */
const tagsPassedTo = (state: StateSpec, tags: Tags): Tags =>
  harmsBearer(state) ? tags.filter((tag) => tag !== IGNORES_ARMOUR) : NO_TAGS;

/** Returns true if the effect gives or ends a state that the condition may ask about. */
const mayChangeAnswer = ({ state, endTags }: EffectSpec, condition: Condition | null): boolean =>
  flattenCondition(condition).some(
    ({ name }) => name !== '' && (endTags.length > 0 || state?.name === name || state?.tags.includes(name)),
  );

const asksAboutCheck = (condition: Condition): boolean =>
  includesKind(condition, ConditionKind.Resisted, ConditionKind.FailedBy);

function withoutCheck(condition: Condition | null): Condition | null {
  if (condition === null || !asksAboutCheck(condition)) return condition;
  const parts = condition.kind === ConditionKind.All ? condition.parts.filter((part) => !asksAboutCheck(part)) : [];
  return parts.length === 0 ? null : { ...condition, parts };
}

function heldTagsOf(spec: EffectSpec, ability: Ability): Tags {
  const isOnTarget = !isOnUser(ability, spec);
  return [ability, spec]
    .flatMap(({ condition }) => leavesOf(condition))
    .filter(
      ({ kind, isNegated, isOfTarget }) => kind === ConditionKind.Holding && !isNegated && isOfTarget === isOnTarget,
    )
    .map(({ name }) => name);
}

/** Where an effect stands among the others of its ability, or in a zone. */
interface EffectPlacement {
  isFirst?: boolean;
  later?: readonly EffectSpec[];
  isInZone?: boolean;
}

function compileEffect(
  spec: EffectSpec,
  ability: Ability,
  abilitySlot: number,
  tables: FightTables,
  { isFirst = false, later = [], isInZone = false }: EffectPlacement = {},
): Effect {
  const { state } = spec;
  const passedTags = isInZone ? spec.tags : withoutArea(spec.tags);
  const stateTags = state === null ? NO_TAGS : [...state.tags, ...tagsPassedTo(state, passedTags)];
  const tags = state === null ? spec.tags : [...spec.tags, ...state.tags];
  const compilePart = (details: Partial<EffectSpec>, where?: EffectPlacement): Effect =>
    compileEffect({ ...DEFAULT_EFFECT, ...details }, ability, -1, tables, where);
  // A state's damage and healing need no slot, since the state has one. `rounds: 1` marks them as lasting, so that they
  // do not count as strikes. Damage comes first.
  const eachRound: Effect[] = [];
  if (state?.damage)
    eachRound.push(compilePart({ kind: EffectKind.Damage, amount: state.damage, rounds: 1, tags: stateTags }));
  if (state?.heal) eachRound.push(compilePart({ kind: EffectKind.Heal, amount: state.heal, rounds: 1 }));
  const lastingSlot = spec.rounds > 0 ? abilitySlot : -1;
  const successors = spec.successors.map((dose) =>
    compilePart({ ...dose, tags: tagsPassedTo(dose.state, passedTags) }),
  );
  const zoneDose = { kind: EffectKind.State, state, amount: ONE_STACK, rounds: WHOLE_FIGHT, tags: spec.tags };
  const inZone = spec.zone !== null && tables.hasBattlefield ? compilePart(zoneDose, { isInZone: true }) : null;
  const awaitsLaterEffect = later.some((other) => mayChangeAnswer(other, spec.until?.condition ?? null));
  // The fields are listed, not spread, so that every effect has the same hidden class in V8.
  const effect: Effect = {
    id: tables.effects.length,
    ability,
    kind: spec.kind,
    amount: rollOf(spec.amount),
    rounds: spec.rounds,
    onSelf: spec.onSelf,
    condition: spec.condition,
    sharesCondition: spec.sharesCondition,
    isAlternative: spec.isAlternative,
    dependsOnResisted: includesKind(spec.condition, ConditionKind.Resisted),
    conditionBeforeCheck: withoutCheck(spec.condition),
    ignoresArmour: tags.includes(IGNORES_ARMOUR),
    isPerAttack: isPerAttack(ability, spec),
    isEndForeseeable:
      isFirst && !includesKind(spec.until?.condition ?? null, ConditionKind.Within) && !awaitsLaterEffect,
    isEndDeferred: awaitsLaterEffect,
    tags,
    stateTags,
    tagsOnUser: isSideEffect(ability, spec)
      ? tags.filter((tag) => !ability.tags.includes(tag) || state?.tags.includes(tag))
      : tags,
    stat: spec.stat,
    damageUsed: spec.damageUsed,
    creature: spec.creature,
    reserve: spec.reserve,
    sharesHp: spec.sharesHp,
    weapon: spec.weapon,
    setsOffHit: spec.setsOffHit,
    isPermanent: spec.isPermanent,
    isFatal: spec.isFatal,
    floor: spec.floor,
    reflects: spec.reflects,
    breaksAt: spec.breaksAt,
    isOnFoot: spec.isOnFoot,
    isToward: spec.isToward,
    state,
    until: spec.until,
    endTags: spec.endTags,
    slot: state === null ? lastingSlot : tables.slots.slotOf(state.name),
    eachRound,
    followUp: null,
    onFailure: null,
    zone: spec.zone,
    inZone,
    isSustained: isInZone || ability.when === Trigger.Always,
    ignoresResisting: ignoresResisting(spec),
    heldTags: heldTagsOf(spec, ability),
    forecasts: new ForecastCache(),
  };
  linkSuccessors(effect, spec, successors);
  for (const [index, dose] of spec.successors.entries()) linkSuccessors(successors[index], dose, successors);
  tables.effects.push(effect);
  return effect;
}

function linkSuccessors(effect: Effect, { followUp, onFailure }: EffectSpec, successors: readonly Effect[]): void {
  const find = (name: string | null) => successors.find(({ state }) => state?.name === name) ?? null;
  effect.followUp = find(followUp);
  effect.onFailure = find(onFailure);
}
