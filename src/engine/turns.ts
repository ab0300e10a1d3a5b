import { Action, type Actions, afterPaying, CANNOT } from './actions.js';
import { type Choice, Choices, Deed, type Player } from './choices.js';
import { type Combatant, NOBODY, Status } from './combatant.js';
import type { FightEvents } from './events.js';
import { Fight } from './fight.js';
import { Forbid } from './forbid.js';
import type { Ground } from './ground.js';
import { leave } from './harm.js';
import { springSurprise } from './surprise.js';

/**
 * A fight whose turns are made of choices: the rules list them, a player picks, and the rules carry it out.
 * As it stands here, a turn is one action and everyone is in reach. A system adds what its book has beyond that.
 */
export abstract class FightInTurns<C extends Combatant = Combatant, E extends FightEvents = FightEvents> extends Fight<
  C,
  E
> {
  player!: Player;
  /** Null where nobody moves. */
  ground: Ground | null = null;
  /** Whose turn it is, and what is left of it. Nothing of a turn outlasts it, so none of this is in `cells`. */
  active = NOBODY;
  actions: Actions = 0;
  /** The metres that it has come straight at its foes. */
  runUp = 0;
  private readonly offered = new Choices();
  private readonly foreseen = new Choices();
  private readonly asked = new Choices();

  /** Fills `order`, and does whatever else the system does before the first turn. */
  protected abstract setOut(): void;

  start(ambusher = NOBODY): void {
    this.rolledHp.roll(this);
    this.setOut();
    this.events?.ordered();
    springSurprise(this, ambusher);
    if (this.hooks === null) return;
    for (let place = 0; place < this.size; place++) {
      if (this.isStanding(this.order[place])) this.hooks.entered(this.order[place]);
    }
  }

  /** Pays `cost` out of the turn under way, if it can. */
  spend(cost: Action): boolean {
    const left = afterPaying(this.actions, cost);
    if (left !== CANNOT) this.actions = left;
    return left !== CANNOT;
  }

  /** Those of `deeds` that whoever has the turn may do next. */
  offer(deeds: Deed): Choices {
    const { active, actions } = this;
    const choices = this.offered.open(active);
    if (actions === 0 || !this.mayAct(active)) return choices;
    this.list(choices, actions, deeds);
    if (deeds & Deed.Surrender && this.isStanding(active)) choices.add(Deed.Surrender, actions);
    if (deeds & Deed.Stop) choices.add(Deed.Stop, actions);
    return choices;
  }

  /** What `who` could do if it had a whole turn now. These are for thinking ahead, and cannot be applied. */
  foresee(who: number, deeds: Deed): Choices {
    this.list(this.foreseen.open(who), this.wholeTurn(), deeds);
    return this.foreseen;
  }

  /** Carries out one of the choices last offered. A move may be cut short to whole `metres`. */
  apply(choice: Choice, metres = choice.metres): void {
    const share = metres === choice.metres ? 1 : metres / choice.metres;
    const isCutShort = choice.deed === Deed.Move && share > 0 && share < 1 && Number.isInteger(metres);
    if (!this.offered.has(choice) || !(share === 1 || isCutShort))
      throw new Error('a player picked what the rules did not offer');
    this.offered.count = 0;
    this.carryOut(choice, metres | 0);
    this.hooks?.settle();
  }

  /** A list for the rules to fill, and then to `ask` about. */
  question(who: number): Choices {
    return this.asked.open(who);
  }

  ask(choices: Choices): Choice {
    const asked = choices.count;
    const choice = asked === 1 ? choices.at(0) : this.player.pick(choices);
    if (!choices.has(choice, asked)) throw new Error('a player picked what the rules did not offer');
    return choice;
  }

  protected wholeTurn(): Actions {
    return Action.Standard;
  }

  protected act(who: number): void {
    this.playTurn(who, this.wholeTurn());
  }

  protected playTurn(who: number, actions: Actions): void {
    this.active = who;
    this.actions = actions;
    this.player.takeTurn(who);
    this.active = NOBODY;
    this.actions = this.runUp = 0;
  }

  protected list(choices: Choices, actions: Actions, deeds: Deed): void {
    if (deeds & Deed.Flee && this.mayFlee(choices.who)) choices.add(Deed.Flee, actions);
  }

  protected mayFlee(who: number): boolean {
    return this.isStanding(who) && (this.forbidden[who] & Forbid.Move) === 0;
  }

  protected carryOut({ deed, who }: Choice, _metres: number): void {
    if (deed === Deed.Stop && this.actions >= Action.Standard) this.events?.waited(who);
    else if (deed !== Deed.Stop) leave(this, who, deed === Deed.Flee ? Status.Fled : Status.Surrendered);
    this.actions = 0;
  }
}
