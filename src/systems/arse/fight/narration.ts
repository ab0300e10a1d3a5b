import { AbilityNarrator } from '../../../abilities/runtime/ability-narrator.js';
import { formatDice } from '../../../dice/notation.js';
import type { Roll } from '../../../dice/roll.js';
import { signed } from '../../../engine/narrator.js';
import { type Check, CheckOutcome } from '../../../engine/setup/fight-setup.js';
import { NOBODY, Status } from '../../../engine/state/combatant.js';
import { AttackKind } from '../../../engine/turn/attack-kind.js';
import { NO_ROLL, opposedDc, outcomeOf, plainDc } from '../check-math.js';
import type { SkillRating } from '../sheet.js';
import type { ArseWeapon } from './arse-weapon.js';
import { OPPONENT_BARRED } from './checks.js';
import { type ArseEvents, Fumble, type WeaponHandling } from './events.js';
import type { ArseFight } from './state.js';

/** Indexed by `AttackKind`. The next two lists are indexed by `CheckOutcome`. */
const ATTACK_VERBS = ['attacks', 'makes a free attack on', 'counter-attacks', 'attacks'];
const ATTACK_RESULTS = ['a critical miss', 'a miss', 'a hit', 'a critical hit'];
const CHECK_RESULTS = ['a critical failure', 'a failure', 'a success', 'a critical success'];

const describeRoll = (roll: number, dc: number, results: readonly string[]): string =>
  `${roll === NO_ROLL ? 'may not roll' : `rolls ${roll}`}: ${results[outcomeOf(roll, dc)]}`;

/** Formats modifiers to append to a DC formula, such as ` - 2 untrained + 4 difficulty`. */
const formatModifiers = (modifiers: SkillRating['modifiers']): string =>
  Object.entries(modifiers)
    .map(([cause, value]) => (value === 0 ? '' : ` ${value < 0 ? '-' : '+'} ${Math.abs(value)} ${cause}`))
    .join('');

export class ArseNarrator extends AbilityNarrator<ArseFight> implements ArseEvents {
  protected readonly health = 'HP';

  initiative(who: number, roll: number, spd: number): void {
    if (!this.isInOrder(who)) return;
    this.say(`Initiative: ${this.name(who)} rolls ${roll} + SPD ${spd} = ${roll + spd}.`);
  }

  override orderDecided(): void {
    super.orderDecided();
    const { combatants, setup, status } = this.fight.state;
    const behind = combatants.flatMap(({ member }, who) =>
      member.behind > 0 && status[who] === Status.Standing ? `${this.name(who)} is ${member.behind} m behind` : [],
    );
    if (setup.distance > 0 || behind.length > 0)
      this.say(`${[`The sides start ${setup.distance} m apart`, ...behind].join('; ')}.`);
  }

  attacked(who: number, target: number, weapon: ArseWeapon, kind: AttackKind, dc: number, roll: number): void {
    const { state } = this.fight;
    const { base, modifiers, ammo, slot } = weapon;
    // Whatever the weapon and the DEF leave unexplained in the DC is printed as "effects".
    const effects = dc - opposedDc(weapon, state.defence(target));
    const formula = `${base} + (${base} - DEF ${state.defence(target)})${formatModifiers({ ...modifiers, effects })}`;
    const metres = state.line.distance(who, target);
    const range = metres > 1 ? ` at ${metres} m` : '';
    const ammoLeft = ammo > 0 ? ` (${ammo - state.ammoSpent[slot]} left)` : '';
    const cause = kind === AttackKind.Free ? ', as it moves away' : '';
    const action = `${this.name(who)} ${ATTACK_VERBS[kind]} ${this.name(target)} with ${weapon.name}${range}${ammoLeft}${cause}`;
    const isMadeCritical =
      outcomeOf(roll, dc) === CheckOutcome.Success && this.fight.defenceAgainst(target, weapon.tags).isCritical;
    const result = `${describeRoll(roll, dc, ATTACK_RESULTS)}${isMadeCritical ? ', which counts as critical' : ''}`;
    this.say(`${action}: DC ${dc} = ${formula}, ${result}.`);
  }

  damageRolled(damage: Roll, rolled: number, bonus: number, multiplier: number): void {
    const times = multiplier === 1 ? '' : multiplier === 2 ? ', doubled' : `, times ${multiplier}`;
    const base = damage.count === 0 ? `Damage ${rolled}` : `Damage ${formatDice(damage)} gives ${rolled}`;
    this.say(`  ${base}${bonus === 0 ? '' : `, ${signed(bonus)}`}${times}.`);
  }

  fumbled(who: number, fumble: Fumble, weapon: ArseWeapon, fullEffect: boolean): void {
    const effects = {
      [Fumble.Breaks]: fullEffect ? `${weapon.name} breaks` : 'nothing that can break',
      [Fumble.Countered]: fullEffect ? 'the target counter-attacks' : 'no counter-attack is possible',
      [Fumble.Drops]: fullEffect ? `${weapon.name} is dropped` : 'nothing that can be dropped',
      [Fumble.HurtsSelf]: fullEffect ? `${this.name(who)} takes damage` : 'no harm to the dead',
      [Fumble.LosesAction]: `${this.name(who)} loses ${fullEffect ? 'the rest of the turn and ' : ''}the next standard action`,
      [Fumble.TwoResults]: 'two results',
    };
    this.say(`  Critical miss table, ${fumble}: ${effects[fumble]}.`);
  }

  checked(who: number, { skill, modifier, against }: Check, opposition: number, dc: number, roll: number): void {
    const { skillNames, skills } = this.fight.state.combatants[who].sheet;
    const { base, modifiers, barred } = skills[skill];
    const versus = against !== null && 'skill' in against ? ` against ${skillNames[against.skill]}` : '';
    const effects =
      dc - (against === null ? plainDc(skills[skill], modifier) : opposedDc(skills[skill], opposition) + modifier);
    const baseDc = against === null ? `${base}` : `${base} + (${base} - ${opposition})`;
    const formula = baseDc + formatModifiers({ ...modifiers, difficulty: modifier, effects });
    let result = `DC ${dc} = ${formula}, ${describeRoll(roll, dc, CHECK_RESULTS)}`;
    if (barred) result = 'not allowed untrained, a failure';
    else if (opposition === OPPONENT_BARRED) result = 'the untrained cannot oppose it, a success';
    this.say(`  ${this.name(who)} checks ${skillNames[skill]}${versus}: ${result}.`);
  }

  handled(who: number, how: WeaponHandling, weapon: ArseWeapon): void {
    this.say(`${this.name(who)} ${how} ${weapon.name}.`);
  }

  corroded(who: number, weapon: ArseWeapon, total: number, breaks: boolean): void {
    this.say(
      `  ${this.name(who)}'s ${weapon.name} is corroded${breaks ? ', and breaks' : `: ${signed(-total)} damage in all`}.`,
    );
  }

  moved(who: number, metres: number, defLost: number): void {
    const direction = Math.sign(metres) === this.fight.state.combatants[who].forward ? 'forward' : 'back';
    const foe = this.fight.state.line.nearestFoe(who);
    const where = foe === NOBODY ? '' : `, to ${this.fight.state.line.distance(who, foe)} m from ${this.name(foe)}`;
    const cost = defLost > 0 ? ` (-${defLost} DEF)` : '';
    this.say(`${this.name(who)} ${defLost > 0 ? 'runs' : 'moves'} ${Math.abs(metres)} m ${direction}${cost}${where}.`);
  }

  triedOverburdenedMove(who: number): void {
    this.say(`${this.name(who)} tries to move, overburdened.`);
  }

  stopped(who: number): void {
    this.say(`  ${this.name(who)} loses the move.`);
  }

  triedToFlee(who: number): void {
    this.say(`${this.name(who)} tries to flee.`);
  }

  delayed(who: number): void {
    this.say(`${this.name(who)} delays, and takes the last place in the order.`);
  }

  lostAction(who: number): void {
    this.say(`${this.name(who)} has no standard action this turn.`);
  }

  hazard(who: number, text: string): void {
    this.say(who === NOBODY ? `  ${text}.` : `  ${this.name(who)} ${text}.`);
  }
}
