/** Abilities, effects and states as plain data. `read/` builds these from YAML, and `runtime/` plays them. */

import { constantDice, type Dice } from '../../dice/notation.js';
import type { Condition } from '../../engine/setup/condition.js';
import type { Check, Defence, Sheet, Tags } from '../../engine/setup/fight-setup.js';
import type { ActionCost } from '../../engine/turn/action-cost.js';
import { LIMITS } from '../../schema/limits.js';

/** When an ability happens. `traits.ts` holds the facts about each member of this enum and the next two. */
export const enum Trigger {
  Action,
  /** The ability's modifiers and states apply while its condition is met. An aura also ends when its owner falls. */
  Always,
  FightStart,
  TurnStart,
  TurnEnd,
  BeforeFoesTurn,
  AfterFoesTurn,
  BeforeFoesAbility,
  Hit,
  IsHit,
  Misses,
  IsMissed,
  IsHurt,
  Fells,
  AboutToBeHit,
  AboutToFall,
  AboutToFail,
  HpBelow,
  Down,
  Death,
}

/** Whom an ability affects. */
export const enum TargetKind {
  Self,
  /** The other party to the event that fired the trigger: the victim, the attacker or the active foe. */
  Other,
  Foes,
  Allies,
  Fallen,
  /** Every standing combatant on either side, except the user. */
  Everyone,
  FallenFoes,
  /** The user's own side, except the user. */
  OtherAllies,
}

/** What an effect does. */
export const enum EffectKind {
  Damage,
  Heal,
  LoseTurns,
  Modify,
  Summon,
  Attack,
  /** Gives a state, or adds `amount` stacks of it. */
  State,
  /** Ends the states whose name or tags are in `endTags`, or takes `amount` stacks off each if that is above 0. */
  End,
  /** `Push`, `Pull` and `Teleport` move the target by `amount` metres. The user chooses where a teleport ends. */
  Push,
  Pull,
  Teleport,
  /** Lowers `stat`, which may be `MAX_HP_STAT`, until a night's rest. */
  Drain,
  /** Takes `amount` off the damage of one of the target's weapons, for good. `stat` is the stat for weapon damage. */
  Corrode,
  /** Leaves the target at 0 HP, down but alive. */
  TakeOut,
  Kill,
  /** Cancels the event being reacted to: the attack misses, the user keeps 1 HP, or the failed check passes. */
  Prevent,
  /** Takes a standing target out of the fight, as one who has fled. */
  Leave,
}

/** The `rounds` of an effect that has no round limit. Such an effect is never counted down. */
export const WHOLE_FIGHT = 1_000_000;

/** The `targets` of an ability that affects a whole group. It is the most combatants that a fight can have. */
export const ALL_TARGETS = LIMITS.combatants;

export const MAX_STACKS = 100;
export const ONE_STACK = constantDice(1);

/** The `stat` of a drain that lowers maximum HP. It is also the default for effects that have no stat. */
export const MAX_HP_STAT = -1;

/** A way to end a state by spending an action, and passing a check if there is one. */
export interface EscapeAction {
  action: ActionCost;
  check: Check | null;
}

/** Something that keeps a state on its bearer and can be attacked, such as a web. */
export interface Bonds {
  hp: number;
  /** Its DEF, in a system that has one. */
  defence: number;
  defences: readonly Defence[];
}

/** The ground that a state covers: `radius` metres around a place, with room for `maxTargets` at once. */
export interface Zone {
  radius: number;
  maxTargets: number;
  /** The metres that it moves away from its user as each of their turns starts. */
  drift: number;
}

/** The events that end a state. The state ends at the first of them, or when its rounds run out. */
export interface EndConditions {
  /** `escapes` is an action by the bearer, and `helped` is an action by an ally within reach. */
  escapes: EscapeAction | null;
  helped: EscapeAction | null;
  /** The bearer, or an ally within reach, destroys these by attacking them. */
  cut: Bonds | null;
  /** The bearer rolls this check at the end of each of its turns. */
  passes: Check | null;
  /** The bearer loses HP, and passes any check. The condition is about that damage, and its target is who dealt it. */
  hurt: { check: Check | null; condition: Condition | null } | null;
  attacks: boolean;
  turnStarts: boolean;
  /** The source loses HP, and then fails the check if there is one. */
  sourceHurt: { check: Check | null; harderPerDamage: number } | null;
  sourceFalls: boolean;
  /** The source uses an ability that has one of these tags. */
  sourceUses: Tags | null;
  /** These two are about the source's next turn. */
  sourceTurnStarts: boolean;
  sourceTurnEnds: boolean;
  /** This is met by the bearer, with the source as its target. */
  condition: Condition | null;
}

/** A named status such as "held". Its bearer is the combatant who has it, and its source is whoever caused it. */
export interface StateSpec {
  name: string;
  /** The first tag is the state's own name. */
  tags: Tags;
  /** `stat` is an index into the system's list of modifiable stats. */
  modifiers: readonly { stat: number; amount: number }[];
  /** A mask of `Forbid` bits. */
  forbids: number;
  defences: readonly Defence[];
  /** `damage` and `heal` apply at the start of each of the bearer's turns. The damage has the state's tags. */
  damage: Dice | null;
  heal: Dice | null;
  /** It is 1 unless doses add up. The modifiers, damage and healing count once for each stack. */
  maxStacks: number;
  /** True if an action or a check that ends it frees the bearer from only one of its sources. */
  endsOneAtATime: boolean;
  /** True if it is written to have effects, but has none under this system. Conditions can still test for it. */
  isInert: boolean;
  /** True if it is inert here, but is written to lower a number that another system has. */
  harmsElsewhere: boolean;
  /** True for the built-in state that the `flee` effect gives. */
  isFlight: boolean;
}

/** The tag of the states that the `flee` effect gives. */
export const FLEEING = 'fleeing';

/** Whatever affects several foes at once has this tag. */
export const AREA = 'area';

/** `extra_damage` is what an ability's earlier effects have dealt, and `damage` adds that of the hit that set it off. */
export const DAMAGE_WORDS = ['damage', 'extra_damage'] as const;
export type DamageWord = (typeof DAMAGE_WORDS)[number];

export interface EffectSpec {
  kind: EffectKind;
  amount: Dice;
  /** The duration in the target's turns: 0 for an instant effect, and `WHOLE_FIGHT` for no limit. */
  rounds: number;
  /** True if the effect applies to the user, whoever the ability's target is. */
  onSelf: boolean;
  condition: Condition | null;
  /** True if it was written in one entry with the effect before it. Their condition is tested once, for both. */
  sharesCondition: boolean;
  /** True if the target may choose this effect, with no check, in place of those that lack this flag. */
  isAlternative: boolean;
  /** The effect's own tags and those of its ability. */
  tags: Tags;
  /** For `Modify` and `Drain`: an index into the system's list of modifiable stats. */
  stat: number;
  /** For `Damage`, `Drain` and `Heal`: the damage that takes the place of `amount`, if any. */
  damageUsed: DamageWord | null;
  /** For `Summon`: the creature's name. `reserve` is how many can be summoned in all. */
  creature: string;
  reserve: number;
  /** For `Summon`: true if the user and those whom it summons share its present HP equally. */
  sharesHp: boolean;
  /** For `Attack`: the weapon's index on the sheet, or -1 for whichever weapon is at hand. */
  weapon: number;
  /** For `Attack`: whether a trigger's attack sets off `Hit` and `IsHit`. It is null if the file does not say. */
  setsOffHit: boolean | null;
  /** For `Drain`: true if no rest gives the loss back. */
  isPermanent: boolean;
  /** For `Drain`: true if a target with none of the stat left dies. */
  isFatal: boolean;
  /** For `Drain`: the least that it leaves. */
  floor: number;
  /** For `Prevent`: true if the attack or ability then strikes its own user. */
  reflects: boolean;
  /** For `Corrode`: the total loss at which the weapon breaks, or 0 if it never does. */
  breaksAt: number;
  /** For `Teleport`: true for a move on foot, which neither passes a foe nor gives one a free attack. */
  isOnFoot: boolean;
  /** For `Teleport`: true if the user must go toward its target. */
  isToward: boolean;
  /** For `State`. Once it ends by `until` or by its rounds, the bearer gets the state that `followUp` names. */
  state: StateSpec | null;
  until: EndConditions | null;
  followUp: string | null;
  /** Names the state that takes its place if the bearer fails the check of `until.passes`. */
  onFailure: string | null;
  /** Holds a dose of each state that can follow this one, directly or through others. They may form a cycle. */
  successors: readonly StateDose[];
  /** If set, the state is laid on the ground where the target stands. `rounds` and `until` then end the zone. */
  zone: Zone | null;
  endTags: Tags;
}

export type StateDose = EffectSpec & { state: StateSpec };

export const DEFAULT_EFFECT: EffectSpec = {
  kind: EffectKind.Damage,
  amount: constantDice(0),
  rounds: 0,
  onSelf: false,
  condition: null,
  sharesCondition: false,
  isAlternative: false,
  tags: [],
  stat: MAX_HP_STAT,
  damageUsed: null,
  creature: '',
  reserve: 0,
  sharesHp: false,
  weapon: -1,
  setsOffHit: null,
  isPermanent: false,
  isFatal: false,
  floor: 0,
  reflects: false,
  breaksAt: 0,
  isOnFoot: false,
  isToward: false,
  state: null,
  until: null,
  followUp: null,
  onFailure: null,
  successors: [],
  zone: null,
  endTags: [],
};

/** A form is what an ability does at one potency. Only spells have more than one. */
export interface FormSpec {
  targets: number;
  /** How many times one use applies its effects, with targets picked afresh each time. */
  repeat: number;
  effects: readonly EffectSpec[];
}

export interface PoolCost {
  /** The pool's index. */
  pool: number;
  cost: number;
}

export interface AbilitySpec {
  name: string;
  when: Trigger;
  /** For `HpBelow`: a fraction of maximum HP. */
  threshold: number;
  /** For `Hit` and `Fells`: the indexes of the weapons that fire the trigger. If it is empty, any weapon does. */
  weapons: readonly number[];
  /** Any part of the condition that concerns the target also limits whom the ability can affect. */
  condition: Condition | null;
  /** A spell has the tag `spell`. */
  tags: Tags;
  action: ActionCost;
  /** `uses`, `cooldown` and `recharge` are each 0 if the ability has no such limit. */
  uses: number;
  cooldown: number;
  /** The lowest d6 roll, at the start of its owner's turn, that makes the ability ready again. */
  recharge: number;
  /** The probability that a trigger fires when it is able to. */
  chance: number;
  /** True if it answers a foe, and so cannot happen while its owner is forbidden reactions. */
  needsReaction: boolean;
  /** What each use takes from its owner's pools. */
  costs: readonly PoolCost[];
  /** The range in metres, or 0 for the whole field. */
  range: number;
  targetKind: TargetKind;
  /** Others who match `targetKind` within this many metres of a target are also affected. -1 means no area. */
  area: number;
  /** The most that one blast catches, its target included. It is 1 if there is no area. */
  areaTargets: number;
  /** The check is 1 harder for each `harderPerDamage` points of the damage that set it off, unless that is 0. */
  resist: { check: Check; halves: boolean; harderPerDamage: number; evenIfDown: boolean } | null;
  /** True if the owner lacks the training for the ability, which is then never ready. */
  barred: boolean;
  /** A spell has six forms, one for each potency. Any other ability has one. */
  forms: readonly FormSpec[];
}

/** Uses that several abilities share. */
export interface PoolSpec {
  name: string;
  uses: number;
  /** The uses come back with a night's rest, as each of the owner's turns starts, or for everyone's turn. */
  refills: 'each_night' | 'each_round' | 'each_turn';
}

export interface SheetWithAbilities extends Sheet {
  abilities: readonly AbilitySpec[];
  pools: readonly PoolSpec[];
}
