import { type Dice, formatDice } from '../dice/notation.js';
import { type FightEvents, OUTRIGHT } from './events.js';
import type { Fight } from './fight.js';
import { SpaceLimit } from './rules/space-limits.js';
import { NOBODY, Status } from './state/combatant.js';
import { Forbid } from './state/forbid.js';

export const plural = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${count.toLocaleString('en-US')} ${count === 1 ? noun : nouns}`;

export const signed = (value: number): string => (value < 0 ? String(value) : `+${value}`);

/**
 * Describes the events that all systems share, as the lines of a replay. A line that follows from the one before is
 * indented.
 */
export abstract class Narrator<F extends Fight = Fight> implements FightEvents {
  /** The system's word for HP. */
  protected abstract readonly health: string;
  /** Maps a combatant to where a wall last stopped it. */
  private readonly stoppedAt = new Map<number, number | undefined>();

  constructor(
    protected readonly fight: F,
    protected readonly say: (line: string) => void,
  ) {}

  /** Returns a combatant's name. Its side is added only if both sides have someone of that name. */
  name(who: number): string {
    const { name, side } = this.fight.state.combatants[who];
    const shared = this.fight.state.combatants.some((other) => other.name === name && other.side !== side);
    return shared ? `${name} (${this.fight.state.setup.sides[side].name})` : name;
  }

  /** Reserves and an adventure's dead have places in the turn order too, but listing them would only confuse. */
  protected isInOrder(who: number): boolean {
    return this.fight.state.status[who] !== Status.Reserve && this.fight.state.status[who] !== Status.Dead;
  }

  rolledHp(who: number, dice: Dice, hp: number): void {
    const start = this.fight.state.hp[who] < hp ? `, and starts with ${this.fight.state.hp[who]}` : '';
    this.say(`${this.name(who)} rolls ${formatDice(dice)} for ${this.health}: ${hp}${start}.`);
  }

  orderDecided(): void {
    const { tags = [], modifiers = [] } = this.fight.state.setup.scene ?? {};
    const scene = [...tags, ...modifiers.map(({ name, amount }) => `${signed(amount)} ${name} for everyone`)];
    if (scene.length > 0) this.say(`The scene: ${scene.join(', ')}.`);
    const present = [...this.fight.state.order].filter((who) => this.isInOrder(who));
    this.say(`Order: ${present.map((who) => this.name(who)).join(', ')}.`);
  }

  roundBegins(round: number): void {
    this.say('');
    this.say(`Round ${round}`);
  }

  surprised(side: number): void {
    this.say(`Surprise: everyone in ${this.fight.state.setup.sides[side].name} loses their first turn.`);
  }

  arrived(who: number): void {
    this.say(`${this.name(who)} joins the fight.`);
  }

  lostTurn(who: number): void {
    this.say(`${this.name(who)} loses the turn.`);
  }

  waited(who: number): void {
    this.say(`${this.name(who)} waits.`);
  }

  forcedToFlee(who: number): void {
    this.say(`${this.name(who)} must spend the turn fleeing.`);
  }

  forcedToApproach(who: number, source: number): void {
    this.say(`${this.name(who)} is drawn to ${this.name(source)}, and can do nothing else.`);
  }

  forcedToAttack(who: number, target: number): void {
    const isTurned = this.fight.state.forbidden[who] & Forbid.MustAttackAllies;
    const action = target === NOBODY ? 'finds nobody to attack' : `goes for ${this.name(target)}`;
    this.say(
      `${this.name(who)} ${isTurned ? 'is turned against its own side' : 'attacks whoever is nearest'}, and ${action}.`,
    );
  }

  forcedToUseAbility(who: number): void {
    this.say(`${this.name(who)} is turned against its own side, and does as it is told.`);
  }

  attackedObject(needed: number, roll: number, isHit: boolean): void {
    this.say(
      `  It needs ${needed} or less, and ${roll === 0 ? 'may not roll' : `rolls ${roll}`}: ${isHit ? 'a hit' : 'a miss'}.`,
    );
  }

  heldBack(limit: SpaceLimit, who: number, other: number): void {
    const { setup, battlefield, active } = this.fight.state;
    const { frontage, room } = setup;
    if (limit === SpaceLimit.Room && who === active) {
      // One who stays against the wall would otherwise be reported in every turn.
      if (this.stoppedAt.get(who) === battlefield?.position[who]) return;
      this.stoppedAt.set(who, battlefield?.position[who]);
    }
    const sentences: Record<SpaceLimit, () => string> = {
      [SpaceLimit.Frontage]: () =>
        `${this.name(who)} cannot get at ${this.name(other)} this round: the frontage is ${frontage}.`,
      [SpaceLimit.Room]: () => `${this.name(who)} can go no further: the room to give ground is ${room} m.`,
      [SpaceLimit.AreaTargets]: () => `  More are near ${this.name(other)} than one blast can catch (area_targets).`,
    };
    this.say(sentences[limit]());
  }

  defended(who: number, damage: number, left: number): void {
    const result = left < 0 ? 'healing' : left || 'nothing';
    this.say(`  ${this.name(who)}'s defences turn ${damage} into ${result}.`);
  }

  hurt(who: number, damage: number, stopped: number, hpBefore: number, status: Status): void {
    const fate = status === Status.Dead ? ', dead' : status === Status.Down ? ', down' : '';
    const reduced = stopped > 0 ? ` (${damage + stopped} less ${stopped} damage reduction)` : '';
    const change = `${this.health} ${hpBefore} → ${hpBefore - damage}`;
    const loss = stopped === OUTRIGHT ? 'falls outright' : `takes ${damage}${reduced}`;
    this.say(`  ${this.name(who)} ${loss}: ${change}${fate}.`);
  }

  healed(who: number, amount: number, hpBefore: number): void {
    const raised = hpBefore <= 0 && hpBefore + amount > 0 ? ', standing again' : '';
    this.say(`  ${this.name(who)} heals ${amount}: ${this.health} ${hpBefore} → ${hpBefore + amount}${raised}.`);
  }

  leftFight(who: number, status: Status): void {
    this.say(`${this.name(who)} ${status === Status.Fled ? 'is gone from the fight' : 'surrenders'}.`);
  }
}
