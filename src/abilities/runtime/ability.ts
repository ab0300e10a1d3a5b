import type { Roll } from '../../dice/roll.js';
import { NO_TAGS, sharesAnyTag } from '../../engine/rules/defences.js';
import type { ForecastCache } from '../../engine/rules/forecast.js';
import { type Condition, ConditionKind, includesKind, leavesOf } from '../../engine/setup/condition.js';
import type { Check, Tags } from '../../engine/setup/fight-setup.js';
import type { Weapon } from '../../engine/state/combatant.js';
import { ActionCost } from '../../engine/turn/action-cost.js';
import {
  type AbilitySpec,
  ALL_TARGETS,
  EffectKind,
  type EffectSpec,
  MAX_HP_STAT,
  type PoolCost,
  type SheetWithAbilities,
  TargetKind,
  Trigger,
  type Zone,
} from '../spec/ability-spec.js';
import { findLeap, findMoveStates, harmsBearer, harmsTarget, isOnUser } from '../spec/sheet-queries.js';
import { EFFECT_TRAITS, TARGET_TRAITS, TRIGGER_TRAITS, type TriggerTraits } from '../spec/traits.js';
import type { SlotRange } from './effects/effect-slots.js';

/** An `EffectSpec` compiled for one fight. */
export interface Effect extends Omit<EffectSpec, 'amount' | 'followUp' | 'onFailure' | 'successors'> {
  /** The effect's index in the list of all the fight's effects. */
  readonly id: number;
  readonly ability: Ability;
  readonly amount: Roll;
  /** The slot in `ActiveEffects` that a lasting effect occupies, or -1 for any other effect. */
  readonly slot: number;
  /** For a state: the damage and healing that it causes at the start of each of its bearer's turns. */
  readonly eachRound: readonly Effect[];
  /** For a state: the tags by which it can be ended or warded off. They may include those of its cause. */
  readonly stateTags: Tags;
  /** The tags by which its user's own immunities stop it. */
  readonly tagsOnUser: Tags;
  /** States can follow each other in a cycle, so these two are filled in once all of them have been compiled. */
  followUp: Effect | null;
  onFailure: Effect | null;
  /** Those who stand in its zone get this dose. It is null if it lays no zone, as between the fights of an adventure. */
  readonly inZone: Effect | null;
  /** True for a dose that an `Always` ability or a zone keeps up. No effect ends it, and it returns if it is replaced. */
  readonly isSustained: boolean;
  readonly ignoresResisting: boolean;
  /** True if the condition tests `resisted`. The condition then decides what a target who resists suffers. */
  readonly dependsOnResisted: boolean;
  /** The part of the condition that can be tested before the check to resist is made. */
  readonly conditionBeforeCheck: Condition | null;
  readonly ignoresArmour: boolean;
  /** True for a modifier of an `Always` ability that depends on the target, and so is decided for each attack. */
  readonly isPerAttack: boolean;
  /** True if the `if` under `until` can be tested in advance, as no earlier effect or move can change the answer. */
  readonly isEndForeseeable: boolean;
  /** True if a later effect can change whether the `if` under `until` is met, so that it must not be tested before. */
  readonly isEndDeferred: boolean;
  /** The tags that its conditions want the target's weapon to have. They say which weapon it corrodes. */
  readonly heldTags: Tags;
  readonly forecasts: ForecastCache;
}

export type ZoneEffect = Effect & { readonly zone: Zone; readonly inZone: Effect };

export const laysZone = (effect: Effect): effect is ZoneEffect => effect.inZone !== null;

/** What an ability does at one potency. Only spells have several forms, which differ in nothing but their numbers. */
export interface AbilityForm {
  readonly targets: number;
  readonly repeat: number;
  readonly effects: readonly Effect[];
  /** What a target may accept in place of `effects`. */
  readonly alternatives: readonly Effect[];
}

export const NO_ABILITIES: readonly Ability[] = [];

/** The indexes that place one ability in a fight. */
interface AbilityPlacement {
  /** `index` is the ability's position on its owner's sheet, and `id` is its position in the whole fight. */
  index: number;
  id: number;
  counterRow: number;
  owner: number;
  side: number;
  weapons: SheetWithAbilities['weapons'];
  /** The fight-wide index of the owner's first pool. */
  firstPool: number;
  slotRange: SlotRange;
  /** Each effect refers to its ability, so the forms can be compiled only once that exists. */
  compileForms(ability: Ability): AbilityForm[];
}

/** One combatant's ability, compiled for one fight. `AbilitySpec` documents the fields that are copied from it. */
export class Ability {
  readonly name: string;
  readonly index: number;
  readonly id: number;
  readonly counterRow: number;
  readonly owner: number;
  readonly when: Trigger;
  readonly trigger: TriggerTraits;
  readonly threshold: number;
  readonly weapons: readonly number[];
  readonly condition: Condition | null;
  readonly tags: Tags;
  /** The tags of the ability, its effects and their states. */
  readonly allTags: Tags;
  /** These leave out the effects that go only to the user. A defence against any of them can help to resist. */
  readonly tagsOnTarget: Tags;
  /** The tags that its condition, or that of a `Prevent`, names with `by`. A foe's ability with one of them fires an `AboutToBeHit` trigger. */
  readonly reactsToTags: Tags;
  readonly action: ActionCost;
  readonly uses: number;
  readonly cooldown: number;
  readonly recharge: number;
  readonly chance: number;
  readonly needsReaction: boolean;
  /** These name each pool by its fight-wide index. */
  readonly costs: readonly PoolCost[];
  /** The owner's other triggers of the same event that share a pool with it. `compileAbilities` fills it in. */
  readonly rivals: Ability[] = [];
  readonly range: number;
  readonly area: number;
  readonly areaTargets: number;
  readonly targetKind: TargetKind;
  readonly choosesTargets: boolean;
  /** Chosen targets come from the sides `firstSide` to `lastSide`, inclusive. */
  readonly firstSide: number;
  readonly lastSide: number;
  readonly resist: Check | null;
  readonly resistHalves: boolean;
  readonly harderPerDamage: number;
  /** True if a target who is down makes the check to resist too. */
  readonly mayFallenResist: boolean;
  /** True if a condition tests by how much the check to resist failed. */
  readonly dependsOnFailedBy: boolean;
  /** True if a condition asks about the blow that sets it off. */
  readonly dependsOnBlow: boolean;
  readonly barred: boolean;
  readonly forms: readonly AbilityForm[];
  /** The effects on the target or, if there are none, those on the user. They decide if a use would change anything. */
  readonly mainEffects: readonly Effect[];
  readonly slotRange: SlotRange;
  readonly affectsUser: boolean;
  /** True for a reaction that both spares its user and strikes back. Nothing that the attacker does stops the first part. */
  readonly guardsUser: boolean;
  readonly teleports: boolean;
  readonly onlyLaysZones: boolean;
  /** Its owner's lasting effects that end whenever this is used. `compileAbilities` fills it in. */
  readonly interrupts: Effect[] = [];
  /** The teleport or move that takes the user to its target, if any. */
  readonly leap: Effect | null;
  /** If all that it does to its target is attack with a named weapon, these are that weapon's tags. */
  readonly weaponTags: Tags;
  readonly effectsOnUser: readonly Effect[];
  /** The states that the user has only while it moves. They serve that move, and are no change by themselves. */
  readonly moveStates: readonly Effect[];
  readonly isSpell: boolean;
  /** True if the user orders the targets even when all are affected, because one attack can influence the next. */
  readonly orderMatters: boolean;
  /** True if the ability has limited uses, a cooldown, a recharge or a pool. */
  readonly isLimited: boolean;
  /** True for a move or minor action with no cooldown or recharge, which can be used once a turn. */
  readonly isOnceATurn: boolean;
  readonly firesOnce: boolean;
  /** True if an effect heals its target. `harms` is true if one takes HP from a target other than the user. */
  readonly heals: boolean;
  readonly harms: boolean;
  /** True if it harms someone, or does anything at all to a foe. */
  readonly countsAsAttack: boolean;
  /** True if its attacks are meant for one who has already fallen. Other attacks stop when their target falls. */
  readonly attacksTheFallen: boolean;
  /** True if it covers an area or the whole field, and so catches those who cannot be picked out. */
  readonly isBlast: boolean;
  /** True for an action with a range of 1 metre. Against a foe it counts as an attack in melee. */
  readonly isMeleeAction: boolean;
  /** True for a harmful ability that its owner's fall or death sets off. */
  readonly isDeathBlast: boolean;
  /** The size of the reserve if summoning is the ability's only effect, and otherwise 0. */
  readonly summonLimit: number;

  constructor(spec: AbilitySpec, placement: AbilityPlacement) {
    const { side } = placement;
    this.name = spec.name;
    this.index = placement.index;
    this.id = placement.id;
    this.counterRow = placement.counterRow;
    this.owner = placement.owner;
    this.when = spec.when;
    this.trigger = TRIGGER_TRAITS[spec.when];
    this.threshold = spec.threshold;
    this.weapons = spec.weapons;
    this.condition = spec.condition;
    this.tags = spec.tags;
    this.reactsToTags = [spec, ...spec.forms[0].effects.filter(({ kind }) => kind === EffectKind.Prevent)]
      .flatMap(({ condition }) => leavesOf(condition))
      .flatMap(({ kind, name, isNegated }) => (kind === ConditionKind.TriggeredBy && !isNegated ? name : []));
    this.action = spec.action;
    this.uses = spec.uses;
    this.cooldown = spec.cooldown;
    this.recharge = spec.recharge;
    this.chance = spec.chance;
    this.needsReaction = spec.needsReaction;
    this.costs = spec.costs.map(({ pool, cost }) => ({ pool: placement.firstPool + pool, cost }));
    this.range = spec.range;
    this.area = spec.area;
    this.areaTargets = spec.areaTargets;
    this.targetKind = spec.targetKind;
    const { reaches, isChosen } = TARGET_TRAITS[spec.targetKind];
    this.choosesTargets = isChosen;
    const targetSide = reaches === 'foes' && isChosen ? 1 - side : side;
    this.firstSide = reaches === 'everyone' ? 0 : targetSide;
    this.lastSide = reaches === 'everyone' ? 1 : targetSide;
    this.resist = spec.resist?.check ?? null;
    this.resistHalves = spec.resist?.halves ?? false;
    this.harderPerDamage = spec.resist?.harderPerDamage ?? 0;
    this.mayFallenResist =
      spec.resist?.evenIfDown === true ||
      spec.targetKind === TargetKind.FallenFoes ||
      spec.targetKind === TargetKind.Self;
    this.barred = spec.barred;
    this.slotRange = placement.slotRange;
    this.forms = placement.compileForms(this);
    const strongest = this.forms[this.forms.length - 1].effects;
    const onTarget = strongest.filter(({ onSelf }) => !onSelf);
    const conditions = [spec.condition, ...strongest.map(({ condition }) => condition)];
    this.allTags = [...new Set([...spec.tags, ...strongest.flatMap(({ tags }) => tags)])];
    this.tagsOnTarget = [...new Set([...spec.tags, ...onTarget.flatMap(({ tags }) => tags)])];
    this.dependsOnBlow = conditions.some((condition) => includesKind(condition, ...ABOUT_BLOW));
    this.dependsOnFailedBy = conditions.some((condition) => includesKind(condition, ConditionKind.FailedBy));
    const others = onTarget.filter((effect) => reaches !== 'foes' || !rewardsResisting(effect, spec));
    const intended = others.length > 0 ? others : onTarget;
    this.mainEffects = onTarget.length > 0 && spec.targetKind !== TargetKind.Self ? intended : strongest;
    const [{ weapon = -1 } = {}] = onTarget;
    this.weaponTags =
      weapon >= 0 && onTarget.every((effect) => effect.weapon === weapon) ? placement.weapons[weapon].tags : NO_TAGS;
    this.affectsUser = strongest.some(({ onSelf }) => onSelf);
    const preventions = onTarget.filter(({ kind }) => kind === EffectKind.Prevent).length;
    this.guardsUser =
      (reaches === 'foes' || reaches === 'everyone') &&
      this.trigger.otherParty === 'attacker' &&
      spec.resist === null &&
      strongest.some(({ kind }) => kind === EffectKind.Prevent) &&
      (onTarget.length > preventions || this.trigger.savesOwner === true);
    this.teleports = strongest.some(({ kind }) => kind === EffectKind.Teleport);
    this.onlyLaysZones = this.mainEffects.length > 0 && this.mainEffects.every(laysZone);
    this.leap = findLeap(strongest) ?? null;
    this.effectsOnUser = strongest.filter((effect) => isOnUser(spec, effect));
    this.moveStates = findMoveStates(this.effectsOnUser);
    this.isSpell = spec.forms.length > 1;
    this.orderMatters = strongest.some(({ kind }) => kind === EffectKind.Attack);
    this.isOnceATurn =
      spec.when === Trigger.Action && spec.action < ActionCost.Standard && spec.cooldown + spec.recharge === 0;
    this.isLimited = spec.uses + spec.cooldown + spec.recharge > 0 || spec.costs.length > 0;
    this.firesOnce = this.trigger.firesOnce === true;
    this.heals = spec.forms[0].effects.some(({ kind, onSelf }) => kind === EffectKind.Heal && !onSelf);
    this.harms = spec.targetKind !== TargetKind.Self && onTarget.some(costsHp);
    const isAgainstFoe =
      reaches === 'foes'
        ? onTarget.length > 0
        : reaches === 'everyone' && spec.forms[0].effects.some((effect) => !effect.onSelf && harmsTarget(effect));
    this.countsAsAttack = this.harms || isAgainstFoe;
    this.isDeathBlast = this.harms && this.trigger.isOwnFall === true;
    this.attacksTheFallen = spec.when === Trigger.Fells || spec.targetKind === TargetKind.FallenFoes;
    this.isBlast = spec.area >= 0 || (spec.targetKind === TargetKind.Everyone && spec.forms[0].targets >= ALL_TARGETS);
    this.isMeleeAction = spec.when === Trigger.Action && spec.range === 1;
    this.summonLimit = spec.forms[0].effects.length === 1 ? spec.forms[0].effects[0].reserve : 0;
  }

  /** Any weapon attack sets off a reaction to being hit. An ability does only if the reaction names one of its tags. */
  answers(blow: Ability | Weapon): boolean {
    if (!(blow instanceof Ability)) return true;
    // The hits of a weapon that has the tag are answered one by one instead.
    return sharesAnyTag(blow.allTags, this.reactsToTags) && !sharesAnyTag(blow.weaponTags, this.reactsToTags);
  }

  /** Returns true if the weapon at this index on its owner's sheet can set it off. */
  firesWith(weaponIndex: number): boolean {
    return this.weapons.length === 0 || this.weapons.includes(weaponIndex);
  }
}

/** A state that protects a foe who resists against another try is no reason to use the ability. */
const rewardsResisting = ({ state, condition }: Effect, ability: AbilitySpec): boolean =>
  state !== null &&
  !harmsBearer(state) &&
  condition?.parts.some(({ kind }) => kind === ConditionKind.Resisted) === true &&
  (state.defences.length > 0 || leavesOf(ability.condition).some(({ name }) => name === state.name));

const costsHp = ({ kind, stat, eachRound }: Effect): boolean =>
  kind === EffectKind.Drain
    ? stat === MAX_HP_STAT
    : EFFECT_TRAITS[kind].injures === true || eachRound[0]?.kind === EffectKind.Damage;

const ABOUT_BLOW = [
  ConditionKind.Critical,
  ConditionKind.DamageAtLeast,
  ConditionKind.DamageAtMost,
  ConditionKind.TriggeredBy,
];
