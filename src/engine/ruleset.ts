import { NATURAL } from './rules/defences.js';
import type { Forecast } from './rules/forecast.js';
import type { Check, CheckOutcome, Tags } from './setup/fight-setup.js';
import type { Weapon } from './state/combatant.js';
import type { FightState } from './state/fight-state.js';
import { Forbid } from './state/forbid.js';
import { type ActionBudget, ActionCost } from './turn/action-cost.js';
import type { AttackKind } from './turn/attack-kind.js';
import type { ActionKind, Choice, ChoiceList } from './turn/choices.js';

/** A spell is identified by its caster, and by its `index` among the caster's abilities. */
export interface Spell {
  readonly owner: number;
  readonly index: number;
  readonly name: string;
}

/** The rules for abilities whose strength, or *potency*, is rolled as they are cast. */
export interface Spellcasting {
  castsLeft(spell: Spell): number;
  chanceOfPotency(spell: Spell, potency: number): number;
  /** Rolls to cast the spell and pays for it. Returns its potency, or 0 if it fails. */
  cast(spell: Spell): number;
}

/** What the default rules below need of a `Fight`. */
interface RulesetHost {
  readonly state: FightState;
  readonly attacks: {
    forecast(who: number, weapon: Weapon, target: number): Forecast;
    mayUse(who: number, weapon: Weapon, target: number): boolean;
    kindAgainst(foe: number): ActionKind | 0;
  };
}

/**
 * The rules of one system, as the engine calls them during one fight. A system must implement the abstract methods.
 * The defaults of the others describe the simplest game, in which a turn is one action and everyone is in reach.
 */
export abstract class Ruleset<F extends RulesetHost = RulesetHost> {
  readonly fullTurn: ActionBudget = ActionCost.Standard;
  /** These two flags let the round loop skip work. They say whether `tryDelay` and `beginRound` can do anything. */
  readonly allowsDelay: boolean = false;
  readonly hasHazards: boolean = false;
  readonly spellcasting: Spellcasting | null = null;
  protected readonly state: F['state'];

  constructor(protected readonly fight: F) {
    this.state = fight.state;
  }

  /** Fills `state.order`, and does whatever else the system does before the first turn. */
  abstract rollInitiative(): void;

  /**
   * Rolls a check for `who`. `opponent` is whom an opposed check is against, and a positive `bonus` makes it easier. If
   * `needsMargin` is set, it must also leave the exact margin of a failure in `state.failedBy`.
   */
  abstract check(who: number, check: Check, opponent: number, bonus?: number, needsMargin?: boolean): CheckOutcome;
  abstract chanceToPass(who: number, check: Check, opponent: number, bonus?: number): number;

  /** Returns how many attacks one standard action gives. */
  abstract attackCount(who: number, weapon: Weapon): number;
  /** Rolls one attack and applies all that follows from it. Returns true if it hit. */
  abstract resolveAttack(who: number, weapon: Weapon, target: number, kind: AttackKind): boolean;
  /** Returns the odds of `resolveAttack`, supposing that the target had `defenceLost` less defence. */
  abstract forecastAttack(who: number, weapon: Weapon, target: number, defenceLost: number): Forecast;
  /** A system in which excess damage carries over says here what those `points` would do to a further target. */
  forecastCarryOver?(weapon: Weapon, points: number, target: number): Forecast;

  /** Rolls an attack on an object that has this `defence`, and returns its damage. A miss deals 0. */
  attackObject(_who: number, _weapon: Weapon, _defence: number): number {
    return 1;
  }

  /** Returns the odds of `attackObject`, as pairs of damage and chance. */
  forecastOnObject(_who: number, _weapon: Weapon, _defence: number): [damage: number, chance: number][] {
    return [[1, 1]];
  }

  /** Returns true if an attack roll that hit would still hit, now that a reaction may have changed the stats. */
  wouldHit(_who: number, _weapon: Weapon, _target: number, _roll: number): boolean {
    return true;
  }

  /** Returns what the target's armour leaves of an ability's damage. */
  afterArmour(_target: number, damage: number, _isSpell: boolean): number {
    return damage;
  }

  /** A round starts with `clearRound`, then reinforcements arrive, and then `beginRound` is called. */
  clearRound(): void {}
  beginRound(): void {}

  /** Lets whoever is at this position in the turn order move to a later one. Returns true if it did. */
  tryDelay(_position: number): boolean {
    return false;
  }

  /** A turn starts with `beginTurn`, which is followed by either `turnLost` or `grantActions`. */
  beginTurn(_who: number): void {}
  turnLost(_who: number): void {}

  /** Returns the actions that `who` has in this turn. With 0, its controller is not called. */
  grantActions(_who: number): ActionBudget {
    return this.fullTurn;
  }

  /** Positions a combatant that is joining the fight. `summoner` is `NOBODY` for a reinforcement. */
  placeArrival(_who: number, _summoner: number): void {}

  /** Adds the legal attacks to a list. With `readied`, they are further attacks of an action that is paid for. */
  listAttacks(choices: ChoiceList, actions: ActionBudget, kinds: ActionKind, readied: Weapon | null): void {
    const { attacks, state } = this.fight;
    const { who } = choices;
    const { side, weapons } = state.combatants[who];
    for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++) {
      const kind = attacks.kindAgainst(foe) & kinds;
      for (let index = 0; kind !== 0 && index < (readied === null ? weapons.length : 1); index++) {
        const weapon = readied ?? weapons[index];
        if (attacks.mayUse(who, weapon, foe)) choices.add(kind, actions, foe, weapon);
      }
    }
  }

  /** Adds the kinds of choice that only this system has, such as moving or drawing a weapon. */
  listOtherChoices(_choices: ChoiceList, _actions: ActionBudget, _kinds: ActionKind): void {}

  /**
   * Carries out the system's own part of a choice, such as a move. Returns true if the engine should do the rest. Use
   * `metres` in place of `choice.metres`, because the controller may have shortened the move.
   */
  beginChoice(_choice: Choice, _metres: number): boolean {
    return true;
  }

  mayFlee(who: number): boolean {
    return this.state.isStanding(who) && (this.state.forbidden[who] & Forbid.Move) === 0;
  }

  /** Spends the turn fleeing. Returns true if `who` has got clear of its foes. */
  runAway(_who: number): boolean {
    return true;
  }

  /** Spends as many moves as it takes to walk to within `gap` metres of `other`. */
  walkTo(_who: number, _other: number, _gap: number): void {}

  /** Returns what corrosion would eat: the weapon that has just `struck`, or else the one in hand. A natural one is safe. */
  weaponToCorrode(who: number, struck: Weapon | null, _heldTags: Tags): Weapon | null {
    const weapon = struck ?? this.state.heldWeapon(who);
    return weapon !== null && !weapon.natural && !weapon.tags.includes(NATURAL) && this.state.isUsable(weapon)
      ? weapon
      : null;
  }

  /** Takes `points` off a weapon for good. It breaks once it has lost `breaksAt`, unless that is 0. */
  corrode(_who: number, _weapon: Weapon, _points: number, _breaksAt: number): void {}

  /** Returns false if too many others are crowding round `target` for `who` to attack it in melee. */
  hasRoomInMelee(_who: number, _target: number): boolean {
    return true;
  }

  /** An ability that attacks in melee calls these when it takes a place beside its target, or finds none. */
  joinMelee(_who: number, _target: number): void {}
  reportCrowding(_who: number, _target: number): void {}

  /** Returns the weapon for an attack outside one's own action: that at `index` on the sheet or, with -1, the best. */
  readyWeapon(who: number, target: number, index = -1): Weapon | null {
    const { attacks, state } = this.fight;
    const meanDamage = (weapon: Weapon): number => attacks.forecast(who, weapon, target).mean;
    let best: Weapon | null = null;
    const { weapons, nameableWeapons } = state.combatants[who];
    for (const weapon of index < 0 ? weapons : nameableWeapons) {
      const isCandidate = weapon.steps === null && (index < 0 || weapon.index === index);
      if (!isCandidate || !attacks.mayUse(who, weapon, target)) continue;
      if (best === null || meanDamage(weapon) > meanDamage(best)) best = weapon;
    }
    return best;
  }

  /** Returns the weapon that can attack `target` at once, if no other is worth listing. The fast path uses it. */
  onlyUsefulWeapon(who: number, _target: number): Weapon | null {
    return this.state.combatants[who].dominantWeapon;
  }

  /** Prepares a further attack of one action. Returns false if the weapon cannot make it. */
  readyForNextAttack(_who: number, weapon: Weapon, _inRoutine: boolean): boolean {
    return this.state.isUsable(weapon);
  }
}
