import type { AbilityFight } from '../../../src/abilities/runtime/ability-fight.js';
import { AbilityNarrator } from '../../../src/abilities/runtime/ability-narrator.js';
import type { AbilityEvents } from '../../../src/abilities/runtime/events.js';
import { rollOf } from '../../../src/dice/roll.js';
import { applyDefences, dealDamage, heal } from '../../../src/engine/rules/damage.js';
import { Forecast, ForecastCache } from '../../../src/engine/rules/forecast.js';
import { Ruleset } from '../../../src/engine/ruleset.js';
import { type Check, CheckOutcome, type FightSetup } from '../../../src/engine/setup/fight-setup.js';
import { Combatant, createCombatants, NOBODY, type Weapon } from '../../../src/engine/state/combatant.js';
import { Counter, skillCell } from '../../../src/engine/state/counters.js';
import { FightState, type StateContext } from '../../../src/engine/state/fight-state.js';
import type { SystemRules } from '../../../src/engine/system/system-rules.js';
import { ATTACK, type D20Rules, type D20Sheet, MODIFIABLE, SAVE } from './sheet.js';

const D20 = rollOf({ count: 1, sides: 20, bonus: 0 });
const DEATH_THRESHOLD = -5;
const HOURS_IN_A_NIGHT = 8;

interface D20Events extends AbilityEvents {
  rolledD20(who: number, skillName: string, roll: number, needed: number): void;
}

type D20Fight = AbilityFight<D20State, D20Events>;

class D20State extends FightState<Combatant<D20Sheet>> {
  readonly rules: D20Rules;
  readonly attackBonus = this.statColumn('attack');
  readonly ac = this.statColumn('ac');

  constructor(setup: FightSetup<D20Sheet, D20Rules>, context: StateContext) {
    const combatants = createCombatants(
      setup,
      (side, member, copy) => new Combatant(setup, side, member, copy, DEATH_THRESHOLD),
    );
    super(setup, combatants, MODIFIABLE, context);
    this.rules = setup.rules;
  }
}

class D20Ruleset extends Ruleset<D20Fight> {
  private readonly damage = this.state.combatants.map(({ sheet }) => rollOf(sheet.damage));
  private readonly forecasts = new ForecastCache();

  rollInitiative(): void {
    for (let who = 0; who < this.state.size; who++) this.state.order[who] = who;
  }

  attackCount(): number {
    return 1;
  }

  resolveAttack(who: number, weapon: Weapon, target: number): boolean {
    const { counterRow } = this.state.combatants[who];
    this.fight.counters[counterRow + Counter.Attacks]++;
    if (!this.rollAtLeast(who, ATTACK, this.neededToHit(who, target))) return false;
    const victim = this.fight.hitHooks?.victimOfHit(who, target, weapon, 0, false) ?? target;
    if (victim === NOBODY) return false;
    if (victim === target) this.fight.counters[counterRow + Counter.Hits]++;
    this.fight.hitHooks?.hit(who, victim, weapon, false);
    const damage = Math.max(0, this.fight.dice.roll(this.damage[who]));
    dealDamage(this.fight, who, victim, applyDefences(this.fight, victim, damage, weapon.tags), weapon.tags);
    return victim === target;
  }

  forecastAttack(who: number, _weapon: Weapon, target: number): Forecast {
    const needed = this.neededToHit(who, target);
    const key = this.state.combatants[who].memberIndex * 32 + needed;
    const cached = this.forecasts.get(key);
    if (cached !== undefined) return cached;
    const hits = 1 - D20.probabilityAtMost(needed - 1);
    const damage = this.damage[who];
    const outcomes = Array.from(
      { length: damage.max },
      (_, below) =>
        [below + 1, hits * (damage.probabilityAtMost(below + 1) - damage.probabilityAtMost(below))] as const,
    );
    const forecast = new Forecast(this.fight.nextForecastId(), hits, outcomes);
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
    return Math.max(
      1,
      Math.min(this.state.ac[target] - this.state.attackBonus[who], this.state.rules.twentyAlwaysHits ? 20 : 21),
    );
  }

  private neededToSave(who: number, { modifier }: Check): number {
    return -modifier - this.state.combatants[who].sheet.save;
  }

  private rollAtLeast(who: number, skill: number, needed: number): boolean {
    const roll = this.fight.dice.rollAgainst(D20, needed - 1);
    this.fight.counters[skillCell(this.state.combatants[who].member, skill)]++;
    this.fight.events?.rolledD20(who, this.state.combatants[who].sheet.skillNames[skill], roll, needed);
    return roll >= needed;
  }
}

class D20Narrator extends AbilityNarrator<D20Fight> implements D20Events {
  protected readonly health = 'VIGOUR';

  rolledD20(who: number, skillName: string, roll: number, needed: number): void {
    this.say(`${this.name(who)} rolls ${roll} to ${skillName}, needing ${needed}.`);
  }
}

export const rules: SystemRules<D20Sheet, D20Rules, D20Fight> = {
  createState: (setup, context) => new D20State(setup, context),
  createRuleset: (fight) => new D20Ruleset(fight),
  createNarrator: (fight, say) => new D20Narrator(fight, say),

  rest(camp, hours, amount) {
    for (let who = 0; who < camp.state.size; who++) heal(camp, who, amount ?? hours);
    if (hours >= HOURS_IN_A_NIGHT) camp.abilities.restore();
  },

  hoursToRestore: HOURS_IN_A_NIGHT,

  shareAward: (_rules, points) => points,
};
