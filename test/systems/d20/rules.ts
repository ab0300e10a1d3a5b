import type { AbilityEvents } from '../../../src/abilities/events.js';
import { AbilityHost } from '../../../src/abilities/host.js';
import { AbilityNarrator } from '../../../src/abilities/narration.js';
import { type Roll, rollOf } from '../../../src/dice/roll.js';
import { Combatant, roster, type Weapon } from '../../../src/engine/combatant.js';
import type { Table } from '../../../src/engine/fight.js';
import { Forecast, type Forecasts } from '../../../src/engine/forecast.js';
import { defended, heal, hurt } from '../../../src/engine/harm.js';
import { Count, skillCell } from '../../../src/engine/ledger.js';
import { type Check, CheckResult, type Matchup } from '../../../src/engine/matchup.js';
import type { Store } from '../../../src/engine/store.js';
import type { SystemRules } from '../../../src/engine/system-rules.js';
import { ATTACK, type D20Rules, type D20Sheet, MODIFIABLE, SAVE } from './sheet.js';

const D20 = rollOf({ count: 1, sides: 20, bonus: 0 });
const DEAD_AT = -5;
const HOURS_IN_A_NIGHT = 8;

interface D20Events extends AbilityEvents {
  threw(who: number, what: string, roll: number, needed: number): void;
}

class D20Fight extends AbilityHost<Combatant<D20Sheet>, D20Events> {
  readonly modifiables: readonly Int32Array[];
  private readonly rules: D20Rules;
  private readonly attackBonus: Int32Array;
  private readonly ac: Int32Array;
  private readonly damage: readonly Roll[];
  private readonly forecasts: Forecasts = new Map();

  constructor(matchup: Matchup<D20Sheet, D20Rules>, store: Store, table: Table) {
    super(
      matchup,
      roster(matchup, (side, member, copy) => new Combatant(matchup, side, member, copy, DEAD_AT)),
      store,
      table,
    );
    this.rules = matchup.rules;
    this.attackBonus = store.column(this.size);
    this.ac = store.column(this.size);
    this.combatants.forEach(({ sheet }, who) => {
      this.attackBonus[who] = sheet.attack;
      this.ac[who] = sheet.ac;
    });
    this.damage = this.combatants.map(({ sheet }) => rollOf(sheet.damage));
    this.modifiables = [this.attackBonus, this.ac];
  }

  protected setOut(): void {
    for (let who = 0; who < this.size; who++) this.order[who] = who;
  }

  attacksWith(): number {
    return 1;
  }

  protected strike(who: number, weapon: Weapon, target: number): boolean {
    const { row } = this.combatants[who];
    this.ledger[row + Count.Attacks]++;
    if (!this.reaches(who, ATTACK, this.neededToHit(who, target))) return false;
    if (this.blowHooks?.parries(who, target, weapon, 0, false)) return false;
    this.ledger[row + Count.Hits]++;
    this.blowHooks?.hit(who, target, weapon, false);
    const damage = Math.max(0, this.dice.roll(this.damage[who]));
    hurt(this, who, target, defended(this, target, damage, weapon.tags), weapon.tags);
    return true;
  }

  protected forecastStrike(who: number, _weapon: Weapon, target: number): Forecast {
    const needed = this.neededToHit(who, target);
    const key = this.combatants[who].kind * 32 + needed;
    const known = this.forecasts.get(key);
    if (known !== undefined) return known;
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

  check(who: number, check: Check): CheckResult {
    return this.reaches(who, SAVE, this.neededToSave(who, check)) ? CheckResult.Success : CheckResult.Failure;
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

  private reaches(who: number, skill: number, needed: number): boolean {
    const roll = this.dice.rollAgainst(D20, needed - 1);
    this.ledger[skillCell(this.combatants[who].member, skill)]++;
    this.events?.threw(who, this.combatants[who].sheet.skillNames[skill], roll, needed);
    return roll >= needed;
  }
}

class D20Narrator extends AbilityNarrator<D20Fight> implements D20Events {
  protected readonly health = 'VIGOUR';
  protected readonly modifiable = MODIFIABLE;

  threw(who: number, what: string, roll: number, needed: number): void {
    this.say(`${this.name(who)} rolls ${roll} to ${what}, needing ${needed}.`);
  }
}

export const rules: SystemRules<D20Sheet, D20Rules, D20Fight> = {
  createFight: (matchup, store, table) => new D20Fight(matchup, store, table),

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
