import { AbilityNarrator } from '../../../src/abilities/runtime/ability-narrator.js';
import type { AbilityEvents } from '../../../src/abilities/runtime/events.js';
import { AbilityHost } from '../../../src/abilities/runtime/host.js';
import { type Roll, rollOf } from '../../../src/dice/roll.js';
import type { FightContext } from '../../../src/engine/fight.js';
import { applyDefences, dealDamage, heal } from '../../../src/engine/rules/damage.js';
import { Forecast, type ForecastCache } from '../../../src/engine/rules/forecast.js';
import { type Check, CheckOutcome, type FightSetup } from '../../../src/engine/setup/fight-setup.js';
import { Combatant, createCombatants, type Weapon } from '../../../src/engine/state/combatant.js';
import { Counter, skillCell } from '../../../src/engine/state/counters.js';
import type { StateLayout } from '../../../src/engine/state/state-layout.js';
import type { SystemRules } from '../../../src/engine/system/system-rules.js';
import { ATTACK, type D20Rules, type D20Sheet, MODIFIABLE, SAVE } from './sheet.js';

const D20 = rollOf({ count: 1, sides: 20, bonus: 0 });
const DEATH_THRESHOLD = -5;
const HOURS_IN_A_NIGHT = 8;

interface D20Events extends AbilityEvents {
  rolled(who: number, skillName: string, roll: number, needed: number): void;
}

class D20Fight extends AbilityHost<Combatant<D20Sheet>, D20Events> {
  readonly modifiables: readonly Int32Array[];
  private readonly rules: D20Rules;
  private readonly attackBonus: Int32Array;
  private readonly ac: Int32Array;
  private readonly damage: readonly Roll[];
  private readonly forecasts: ForecastCache = new Map();

  constructor(setup: FightSetup<D20Sheet, D20Rules>, layout: StateLayout, context: FightContext) {
    super(
      setup,
      createCombatants(setup, (side, member, copy) => new Combatant(setup, side, member, copy, DEATH_THRESHOLD)),
      layout,
      context,
    );
    this.rules = setup.rules;
    this.attackBonus = layout.column(this.size);
    this.ac = layout.column(this.size);
    this.combatants.forEach(({ sheet }, who) => {
      this.attackBonus[who] = sheet.attack;
      this.ac[who] = sheet.ac;
    });
    this.damage = this.combatants.map(({ sheet }) => rollOf(sheet.damage));
    this.modifiables = [this.attackBonus, this.ac];
  }

  protected rollInitiative(): void {
    for (let who = 0; who < this.size; who++) this.order[who] = who;
  }

  attackCount(): number {
    return 1;
  }

  protected resolveAttack(who: number, weapon: Weapon, target: number): boolean {
    const { counterRow } = this.combatants[who];
    this.counters[counterRow + Counter.Attacks]++;
    if (!this.rollAtLeast(who, ATTACK, this.neededToHit(who, target))) return false;
    if (this.hitHooks?.parries(who, target, weapon, 0, false)) return false;
    this.counters[counterRow + Counter.Hits]++;
    this.hitHooks?.hit(who, target, weapon, false);
    const damage = Math.max(0, this.dice.roll(this.damage[who]));
    dealDamage(this, who, target, applyDefences(this, target, damage, weapon.tags), weapon.tags);
    return true;
  }

  protected forecastAttack(who: number, _weapon: Weapon, target: number): Forecast {
    const needed = this.neededToHit(who, target);
    const key = this.combatants[who].memberIndex * 32 + needed;
    const cached = this.forecasts.get(key);
    if (cached !== undefined) return cached;
    const hits = 1 - D20.probabilityAtMost(needed - 1);
    const damage = this.damage[who];
    const outcomes = Array.from(
      { length: damage.max },
      (_, below) =>
        [below + 1, hits * (damage.probabilityAtMost(below + 1) - damage.probabilityAtMost(below))] as const,
    );
    const forecast = new Forecast(this.nextForecastId(), hits, outcomes);
    this.forecasts.set(key, forecast);
    return forecast;
  }

  check(who: number, check: Check): CheckOutcome {
    return this.rollAtLeast(who, SAVE, this.neededToSave(who, check)) ? CheckOutcome.Success : CheckOutcome.Failure;
  }

  chanceToPass(who: number, check: Check): number {
    return 1 - D20.probabilityAtMost(this.neededToSave(who, check) - 1);
  }

  private neededToHit(who: number, target: number): number {
    return Math.max(1, Math.min(this.ac[target] - this.attackBonus[who], this.rules.twentyAlwaysHits ? 20 : 21));
  }

  private neededToSave(who: number, { modifier }: Check): number {
    return -modifier - this.combatants[who].sheet.save;
  }

  private rollAtLeast(who: number, skill: number, needed: number): boolean {
    const roll = this.dice.rollAgainst(D20, needed - 1);
    this.counters[skillCell(this.combatants[who].member, skill)]++;
    this.events?.rolled(who, this.combatants[who].sheet.skillNames[skill], roll, needed);
    return roll >= needed;
  }
}

class D20Narrator extends AbilityNarrator<D20Fight> implements D20Events {
  protected readonly health = 'VIGOUR';
  protected readonly statNames = MODIFIABLE;

  rolled(who: number, skillName: string, roll: number, needed: number): void {
    this.say(`${this.name(who)} rolls ${roll} to ${skillName}, needing ${needed}.`);
  }
}

export const rules: SystemRules<D20Sheet, D20Rules, D20Fight> = {
  createFight: (setup, layout, context) => new D20Fight(setup, layout, context),

  narrate(fight, say) {
    const narrator = new D20Narrator(fight, say);
    fight.events = narrator;
    return narrator;
  },

  rest(camp, hours, amount) {
    for (let who = 0; who < camp.size; who++) heal(camp, who, amount ?? hours);
    if (hours >= HOURS_IN_A_NIGHT) camp.abilities.restore();
  },

  hoursToRestore: HOURS_IN_A_NIGHT,

  shareAward: (_rules, points) => points,
};
