import { NO_TAGS } from '../../engine/rules/defences.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import { NOBODY, type Weapon } from '../../engine/state/combatant.js';
import type { DamageWord } from '../spec/ability-spec.js';
import type { Effect } from './ability.js';
import { NO_ENDED_STATES } from './effects/ended-states.js';

/** The short-lived facts that conditions can test: the hit or damage that fired a trigger, and the check to resist. */
export class EventContext {
  critical = false;
  /** While an ability's effects are applied, this also counts the damage that its earlier effects have dealt. */
  damage = 0;
  /** This is only the damage that fired the trigger. */
  triggeringDamage = 0;
  tags: Tags = NO_TAGS;
  /** The weapon whose hit fired the trigger, if one did. */
  weapon: Weapon | null = null;
  /** The states that the blow has ended, which conditions still count. */
  endedStates = NO_ENDED_STATES;
  /** True once a reaction has reflected the ability that it answers. */
  hasReflected = false;
  /** While the ability in progress is being thrown back at its user, this is the one who reflects it. */
  reflector = NOBODY;
  resisted = false;
  failedBy = 0;
  /** The target that the ability in progress is being applied to. Effects on its user may need it. */
  target = NOBODY;
  /** The first target that the ability in progress has picked, and where it then stood. A blast is centred there. */
  aim = NOBODY;
  aimPosition = 0;
  /** True once the user of a blast has gone toward `aim`, which it does only once for all whom the blast catches. */
  hasLeapt = false;
  /** The metres of a teleport whose destination was chosen before its trigger fired, or 0. */
  plannedTeleport = 0;

  reset(
    critical: boolean,
    damage: number,
    tags: Tags,
    weapon: Weapon | null = null,
    endedStates = NO_ENDED_STATES,
  ): this {
    this.critical = critical;
    this.damage = this.triggeringDamage = damage;
    this.tags = tags;
    this.weapon = weapon;
    this.endedStates = endedStates;
    this.hasReflected = this.resisted = false;
    this.failedBy = 0;
    return this;
  }

  damageCalled(word: DamageWord): number {
    return word === 'damage' ? this.damage : this.damage - this.triggeringDamage;
  }
}

/** What a target's reaction does to a foe's attack or ability. */
export const enum Defended {
  No,
  Prevented,
  Reflected,
}

/** The effects that follow a `prevent`, from index `first` on. They wait until the blow has been dealt with. */
export interface PostponedEffects {
  effects: readonly Effect[];
  first: number;
  target: number;
  conditionTarget: number;
  context: EventContext;
}

export const NO_EVENT: Readonly<EventContext> = new EventContext();
