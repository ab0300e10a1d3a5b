/** The facts about each kind of trigger, target and effect that rules depend on. A new kind needs a row to compile. */

import { EffectKind, TargetKind, Trigger } from './ability-spec.js';

/** What is known about the event that fires a trigger, for conditions and effects to refer to. */
export type EventDetail = 'damage' | 'critical' | 'tags';

export interface TriggerTraits {
  /**
   * The hooks that a fight needs for this trigger. `runtime/triggers/turn-triggers.ts` fires those of turns, and
   * `hit-triggers.ts` those of hits. A fight that has hit hooks has turn hooks too.
   */
  hooks: 'none' | 'turn' | 'hit';
  details: readonly EventDetail[];
  /** The other party to the event, whom `targets` can name. */
  otherParty?: 'victim' | 'attacker' | 'active_foe';
  /** True if harm goes by default to a foe of the owner's choice, and not to the other party. */
  choosesByDefault?: true;
  /** A reaction resolves at once, before its event, which it can prevent. Other triggers wait for the action to end. */
  isReaction?: true;
  /** True if preventing the event only spares the owner the worst of a blow, which still has to be dealt with. */
  savesOwner?: true;
  firesOnce?: true;
  /** True if the trigger still fires when its owner has fallen since it was queued. */
  outlivesOwner?: true;
  /** True if the owner's own fall or death is the event. */
  isOwnFall?: true;
}

const OF_DAMAGE: readonly EventDetail[] = ['damage', 'critical', 'tags'];

export const TRIGGER_TRAITS: Readonly<Record<Trigger, TriggerTraits>> = {
  [Trigger.Action]: { hooks: 'none', details: [] },
  [Trigger.Always]: { hooks: 'hit', details: [] },
  [Trigger.FightStart]: { hooks: 'turn', details: [] },
  [Trigger.TurnStart]: { hooks: 'turn', details: [] },
  [Trigger.TurnEnd]: { hooks: 'turn', details: [] },
  [Trigger.BeforeFoesTurn]: { hooks: 'turn', details: [], otherParty: 'active_foe' },
  [Trigger.AfterFoesTurn]: { hooks: 'turn', details: [], otherParty: 'active_foe', choosesByDefault: true },
  [Trigger.BeforeFoesAbility]: { hooks: 'hit', details: ['tags'], otherParty: 'active_foe', isReaction: true },
  [Trigger.Hit]: { hooks: 'hit', details: OF_DAMAGE, otherParty: 'victim', outlivesOwner: true },
  [Trigger.IsHit]: { hooks: 'hit', details: OF_DAMAGE, otherParty: 'attacker' },
  [Trigger.Misses]: { hooks: 'hit', details: ['tags'], otherParty: 'victim' },
  [Trigger.IsMissed]: { hooks: 'hit', details: ['tags'], otherParty: 'attacker' },
  [Trigger.IsHurt]: { hooks: 'hit', details: OF_DAMAGE, otherParty: 'attacker' },
  [Trigger.Fells]: { hooks: 'hit', details: OF_DAMAGE, otherParty: 'victim', outlivesOwner: true },
  [Trigger.AboutToBeHit]: { hooks: 'hit', details: ['critical', 'tags'], otherParty: 'attacker', isReaction: true },
  [Trigger.AboutToFall]: {
    hooks: 'hit',
    details: OF_DAMAGE,
    otherParty: 'attacker',
    isReaction: true,
    savesOwner: true,
  },
  [Trigger.AboutToFail]: {
    hooks: 'hit',
    details: ['tags'],
    otherParty: 'attacker',
    isReaction: true,
    savesOwner: true,
  },
  [Trigger.HpBelow]: { hooks: 'hit', details: OF_DAMAGE, firesOnce: true },
  [Trigger.Down]: { hooks: 'hit', details: OF_DAMAGE, firesOnce: true, outlivesOwner: true, isOwnFall: true },
  [Trigger.Death]: { hooks: 'hit', details: OF_DAMAGE, firesOnce: true, outlivesOwner: true, isOwnFall: true },
};

export interface TargetTraits {
  reaches: 'self' | 'allies' | 'foes' | 'everyone';
  /** True if the user chooses the targets. Otherwise the trigger's event decides. */
  isChosen: boolean;
  /** True if the user is left out, although its side is reached. */
  sparesUser?: true;
}

export const TARGET_TRAITS: Readonly<Record<TargetKind, TargetTraits>> = {
  [TargetKind.Self]: { reaches: 'self', isChosen: false },
  [TargetKind.Other]: { reaches: 'foes', isChosen: false },
  [TargetKind.Foes]: { reaches: 'foes', isChosen: true },
  [TargetKind.Allies]: { reaches: 'allies', isChosen: true },
  [TargetKind.Fallen]: { reaches: 'allies', isChosen: true },
  [TargetKind.Everyone]: { reaches: 'everyone', isChosen: true, sparesUser: true },
  [TargetKind.OtherAllies]: { reaches: 'allies', isChosen: true, sparesUser: true },
  [TargetKind.FallenFoes]: { reaches: 'foes', isChosen: true },
};

export interface EffectTraits {
  /**
   * Decides whom an ability affects if it names no `targets`: a foe if any effect `harms`, and otherwise its user. One
   * that also `helps` gets a warning. A modifier or state is `either`, by its content. `neither` has no say in this.
   */
  intent: 'helps' | 'harms' | 'either' | 'neither';
  /** True if it costs the target HP. */
  injures?: true;
  /** True if it changes positions, so that its fight needs a battlefield. */
  moves?: true;
  /** True if it does nothing to one who has fallen. */
  needsStanding?: true;
}

export const EFFECT_TRAITS: Readonly<Record<EffectKind, EffectTraits>> = {
  [EffectKind.Damage]: { intent: 'harms', injures: true },
  [EffectKind.Heal]: { intent: 'neither' },
  [EffectKind.LoseTurns]: { intent: 'harms', needsStanding: true },
  [EffectKind.Modify]: { intent: 'either' },
  [EffectKind.Summon]: { intent: 'neither' },
  [EffectKind.Attack]: { intent: 'harms', injures: true },
  [EffectKind.State]: { intent: 'either' },
  [EffectKind.End]: { intent: 'helps' },
  [EffectKind.Push]: { intent: 'harms', moves: true },
  [EffectKind.Pull]: { intent: 'harms', moves: true },
  [EffectKind.Teleport]: { intent: 'harms', moves: true },
  [EffectKind.Drain]: { intent: 'harms' },
  [EffectKind.Corrode]: { intent: 'harms' },
  [EffectKind.Leave]: { intent: 'harms', needsStanding: true },
  [EffectKind.TakeOut]: { intent: 'harms', injures: true, needsStanding: true },
  [EffectKind.Kill]: { intent: 'harms', injures: true },
  [EffectKind.Prevent]: { intent: 'neither' },
};
