import { AbilityNarrator } from '../../abilities/narration.js';
import { formatDice } from '../../dice/notation.js';
import type { Roll } from '../../dice/roll.js';
import { NOBODY, Status } from '../../engine/combatant.js';
import type { Check } from '../../engine/matchup.js';
import { signed } from '../../engine/narrator.js';
import type { Weapon } from './combatant.js';
import { type ArseEvents, Fumble, type Handling, type Occasion } from './events.js';
import type { ArseFight } from './fight.js';
import { gap, nearestFoe } from './movement.js';
import { NO_ROLL, resultOf } from './odds.js';

const VERBS = ['attacks', 'makes a free attack on', 'counter-attacks'];
const ATTACK_RESULTS = ['a critical miss', 'a miss', 'a hit', 'a critical hit'];
const CHECK_RESULTS = ['a critical failure', 'a failure', 'a success', 'a critical success'];

const rollInWords = (roll: number, dc: number, results: readonly string[]): string =>
  `${roll === NO_ROLL ? 'may not roll' : `rolls ${roll}`}: ${results[resultOf(roll, dc)]}`;

export class ArseNarrator extends AbilityNarrator<ArseFight> implements ArseEvents {
  protected readonly health = 'HP';
  protected readonly modifiable = ['DEF', 'SPD', 'to hit', 'damage', 'damage reduction', 'attacks'];

  initiative(who: number, roll: number, spd: number): void {
    if (this.fight.status[who] === Status.Reserve) return;
    this.say(`Initiative: ${this.name(who)} rolls ${roll} + SPD ${spd} = ${roll + spd}.`);
  }

  attacked(who: number, target: number, weapon: Weapon, occasion: Occasion, dc: number, roll: number): void {
    const { own } = weapon;
    const def = this.fight.defence(target);
    const modifier = dc - (own + own - def);
    const sum = `${own} + (${own} - DEF ${def})${modifier === 0 ? '' : ` ${signed(modifier).replace(/\d/, ' $&')}`}`;
    const what = `${this.name(who)} ${VERBS[occasion]} ${this.name(target)} with ${weapon.name}`;
    this.say(`${what}: DC ${dc} = ${sum}, ${rollInWords(roll, dc, ATTACK_RESULTS)}.`);
  }

  damageRolled(damage: Roll, rolled: number, bonus: number, doubled: boolean): void {
    const base = damage.count === 0 ? `Damage ${rolled}` : `Damage ${formatDice(damage)} gives ${rolled}`;
    this.say(`  ${base}${bonus === 0 ? '' : `, ${signed(bonus)}`}${doubled ? ', doubled' : ''}.`);
  }

  fumbled(who: number, fumble: Fumble, weapon: Weapon, matters: boolean): void {
    const effects = {
      [Fumble.Breaks]: matters ? `${weapon.name} breaks` : 'nothing that can break',
      [Fumble.Countered]: matters ? 'the target counter-attacks' : 'no counter-attack is possible',
      [Fumble.Drops]: matters ? `${weapon.name} is dropped` : 'nothing that can be dropped',
      [Fumble.HurtsSelf]: `${this.name(who)} is hurt by the swing`,
      [Fumble.LosesAction]: `${this.name(who)} loses the rest of the turn and the next standard action`,
      [Fumble.TwoResults]: 'two results',
    };
    this.say(`  Critical miss table, ${fumble}: ${effects[fumble]}.`);
  }

  checked(who: number, { skill, against }: Check, dc: number, roll: number): void {
    const { skillNames } = this.fight.combatants[who].sheet;
    const versus = against === null ? '' : ` against ${'total' in against ? against.total : skillNames[against.skill]}`;
    this.say(
      `  ${this.name(who)} checks ${skillNames[skill]}${versus}: DC ${dc}, ${rollInWords(roll, dc, CHECK_RESULTS)}.`,
    );
  }

  handled(who: number, how: Handling, weapon: Weapon): void {
    this.say(`${this.name(who)} ${how} ${weapon.name}.`);
  }

  moved(who: number, metres: number, defLost: number): void {
    const way = Math.sign(metres) === this.fight.combatants[who].forward ? 'forward' : 'back';
    const foe = nearestFoe(this.fight, who);
    const where = foe === NOBODY ? '' : `, to ${gap(this.fight, who, foe)} m from ${this.name(foe)}`;
    const cost = defLost > 0 ? ` (-${defLost} DEF)` : '';
    this.say(`${this.name(who)} ${defLost > 0 ? 'runs' : 'moves'} ${Math.abs(metres)} m ${way}${cost}${where}.`);
  }

  stopped(who: number): void {
    this.say(`  ${this.name(who)} loses the move.`);
  }

  delayed(who: number): void {
    this.say(`${this.name(who)} delays, and takes the last place in the order.`);
  }

  lostAction(who: number): void {
    this.say(`${this.name(who)} has no standard action this turn.`);
  }

  hazard(who: number, what: string): void {
    this.say(who === NOBODY ? `${what}.` : `${this.name(who)} ${what}.`);
  }
}
