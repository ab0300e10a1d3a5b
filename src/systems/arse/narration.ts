import { AbilityNarrator } from '../../abilities/narration.js';
import { formatDice } from '../../dice/notation.js';
import type { Roll } from '../../dice/roll.js';
import { NOBODY, Status } from '../../engine/combatant.js';
import type { Check } from '../../engine/matchup.js';
import { signed } from '../../engine/narrator.js';
import { UNOPPOSED } from './checks.js';
import type { Weapon } from './combatant.js';
import { type ArseEvents, Fumble, type Handling, type Occasion } from './events.js';
import type { ArseFight } from './fight.js';
import { dcAgainst, NO_ROLL, plainDc, resultOf } from './odds.js';
import type { Competence } from './sheet.js';

const VERBS = ['attacks', 'makes a free attack on', 'counter-attacks'];
const ATTACK_RESULTS = ['a critical miss', 'a miss', 'a hit', 'a critical hit'];
const CHECK_RESULTS = ['a critical failure', 'a failure', 'a success', 'a critical success'];

const rollInWords = (roll: number, dc: number, results: readonly string[]): string =>
  `${roll === NO_ROLL ? 'may not roll' : `rolls ${roll}`}: ${results[resultOf(roll, dc)]}`;

/** Modifiers with their causes, to follow a sum: ` - 2 untrained + 4 difficulty`. */
const terms = (modifiers: Competence['modifiers']): string =>
  Object.entries(modifiers)
    .map(([cause, value]) => (value === 0 ? '' : ` ${value < 0 ? '-' : '+'} ${Math.abs(value)} ${cause}`))
    .join('');

export class ArseNarrator extends AbilityNarrator<ArseFight> implements ArseEvents {
  protected readonly health = 'HP';
  protected readonly modifiable = [
    'DEF',
    'SPD',
    'to hit',
    'damage',
    'damage reduction',
    'attacks',
    'to checks',
    'alpha',
    'beta',
    'gamma',
  ];

  initiative(who: number, roll: number, spd: number): void {
    if (!this.isInOrder(who)) return;
    this.say(`Initiative: ${this.name(who)} rolls ${roll} + SPD ${spd} = ${roll + spd}.`);
  }

  override ordered(): void {
    super.ordered();
    const { combatants, matchup, status } = this.fight;
    const behind = combatants.flatMap(({ member }, who) =>
      member.behind > 0 && status[who] === Status.Standing ? `${this.name(who)} is ${member.behind} m behind` : [],
    );
    if (matchup.distance > 0 || behind.length > 0)
      this.say(`${[`The sides start ${matchup.distance} m apart`, ...behind].join('; ')}.`);
  }

  attacked(who: number, target: number, weapon: Weapon, occasion: Occasion, dc: number, roll: number): void {
    const { fight } = this;
    const { own, modifiers, ammo, cell } = weapon;
    const sum = `${own} + (${own} - DEF ${fight.defence(target)})${terms({ ...modifiers, effects: fight.toHit[who] + 2 * fight.statChange(who, weapon) })}`;
    const metres = fight.line.gap(who, target);
    const details = `${metres > 1 ? ` at ${metres} m` : ''}${ammo > 0 ? ` (${ammo - fight.ammoSpent[cell]} left)` : ''}`;
    const what = `${this.name(who)} ${VERBS[occasion]} ${this.name(target)} with ${weapon.name}${details}`;
    this.say(`${what}: DC ${dc} = ${sum}, ${rollInWords(roll, dc, ATTACK_RESULTS)}.`);
  }

  damageRolled(damage: Roll, rolled: number, bonus: number, multiplier: number): void {
    const times = multiplier === 1 ? '' : multiplier === 2 ? ', doubled' : `, times ${multiplier}`;
    const base = damage.count === 0 ? `Damage ${rolled}` : `Damage ${formatDice(damage)} gives ${rolled}`;
    this.say(`  ${base}${bonus === 0 ? '' : `, ${signed(bonus)}`}${times}.`);
  }

  fumbled(who: number, fumble: Fumble, weapon: Weapon, inFull: boolean): void {
    const effects = {
      [Fumble.Breaks]: inFull ? `${weapon.name} breaks` : 'nothing that can break',
      [Fumble.Countered]: inFull ? 'the target counter-attacks' : 'no counter-attack is possible',
      [Fumble.Drops]: inFull ? `${weapon.name} is dropped` : 'nothing that can be dropped',
      [Fumble.HurtsSelf]: inFull ? `${this.name(who)} takes damage` : 'no harm to the dead',
      [Fumble.LosesAction]: `${this.name(who)} loses ${inFull ? 'the rest of the turn and ' : ''}the next standard action`,
      [Fumble.TwoResults]: 'two results',
    };
    this.say(`  Critical miss table, ${fumble}: ${effects[fumble]}.`);
  }

  checked(who: number, { skill, modifier, against }: Check, theirs: number, dc: number, roll: number): void {
    const { skillNames, skills } = this.fight.combatants[who].sheet;
    const { own, modifiers, barred } = skills[skill];
    const versus = against !== null && 'skill' in against ? ` against ${skillNames[against.skill]}` : '';
    const effects =
      dc - (against === null ? plainDc(skills[skill], modifier) : dcAgainst(skills[skill], theirs) + modifier);
    const sum = `${own}${against === null ? '' : ` + (${own} - ${theirs})`}${terms({ ...modifiers, difficulty: modifier, effects })}`;
    const result = barred
      ? 'not allowed untrained, a failure'
      : theirs === UNOPPOSED
        ? 'the untrained cannot oppose it, a success'
        : `DC ${dc} = ${sum}, ${rollInWords(roll, dc, CHECK_RESULTS)}`;
    this.say(`  ${this.name(who)} checks ${skillNames[skill]}${versus}: ${result}.`);
  }

  handled(who: number, how: Handling, weapon: Weapon): void {
    this.say(`${this.name(who)} ${how} ${weapon.name}.`);
  }

  moved(who: number, metres: number, defLost: number): void {
    const way = Math.sign(metres) === this.fight.combatants[who].forward ? 'forward' : 'back';
    const foe = this.fight.line.nearestFoe(who);
    const where = foe === NOBODY ? '' : `, to ${this.fight.line.gap(who, foe)} m from ${this.name(foe)}`;
    const cost = defLost > 0 ? ` (-${defLost} DEF)` : '';
    this.say(`${this.name(who)} ${defLost > 0 ? 'runs' : 'moves'} ${Math.abs(metres)} m ${way}${cost}${where}.`);
  }

  strained(who: number): void {
    this.say(`${this.name(who)} tries to move, overburdened.`);
  }

  stopped(who: number): void {
    this.say(`  ${this.name(who)} loses the move.`);
  }

  turnedToFlee(who: number): void {
    this.say(`${this.name(who)} tries to flee.`);
  }

  delayed(who: number): void {
    this.say(`${this.name(who)} delays, and takes the last place in the order.`);
  }

  lostAction(who: number): void {
    this.say(`${this.name(who)} has no standard action this turn.`);
  }

  hazard(who: number, what: string): void {
    this.say(who === NOBODY ? `  ${what}.` : `  ${this.name(who)} ${what}.`);
  }
}
