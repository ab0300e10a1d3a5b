import type { TurnHooks } from '../../../engine/ability-hooks.js';
import { NOBODY } from '../../../engine/state/combatant.js';
import { Forbid } from '../../../engine/state/forbid.js';
import { Trigger } from '../../spec/ability-spec.js';
import type { Abilities, AbilityFight } from '../ability-fight.js';
import { expireEffects } from '../effects/endings.js';
import { countDownEffects, tickEffects } from '../effects/lasting-effects.js';
import { movePassengers } from '../effects/passengers.js';
import { expireSharedDoses } from '../effects/release.js';
import type { SourceTurns } from '../effects/source-turns.js';
import type { Passives } from '../passives.js';
import type { Zones } from '../zones.js';
import type { TriggerQueue } from './trigger-queue.js';

/** Follows rounds, turns and movement. It advances durations and cooldowns, and queues the triggers of turns. */
export class TurnTriggers implements TurnHooks {
  /** Indexed by side. Lists the combatants who have a `BeforeFoesTurn` or an `AfterFoesTurn` trigger. */
  private readonly watchers: readonly Int32Array[];
  /** Indexed by combatant. True if its turns need no processing, apart from effects that others have put on it. */
  private readonly hasQuietTurns: readonly boolean[];

  constructor(
    private readonly fight: AbilityFight,
    private readonly abilities: Abilities,
    private readonly passives: Passives,
    private readonly queue: TriggerQueue,
    private readonly zones: Zones,
    private readonly sourceTurns: SourceTurns,
  ) {
    const { combatants } = fight.state;
    const watchers = [...combatants.keys()].filter((who) =>
      abilities.owned[who].some(({ trigger }) => trigger.otherParty === 'active_foe'),
    );
    this.watchers = [0, 1].map((side) => Int32Array.from(watchers.filter((who) => combatants[who].side === side)));
    const isEveryTurnTracked = passives.isNeeded || abilities.history.trackedTags.length > 0;
    this.hasQuietTurns = combatants.map(
      ({ side }, who) => !isEveryTurnTracked && abilities.owned[who].length + this.watchers[1 - side].length === 0,
    );
  }

  entered(who: number): void {
    this.queue.addEntryTriggers(who);
    this.resolveTriggers();
  }

  roundBegins(): void {
    this.abilities.history.roundBegins();
    this.sourceTurns.roundBegins();
    // One who has died or left has no turns by which to count.
    if (this.zones.all.length > 0) this.zones.advance((user) => !this.fight.state.isOnField(user));
    this.passives.refresh();
  }

  turnStarts(who: number): void {
    this.abilities.uses.turnOwner = who;
    this.forgetTurn();
    if (this.needsProcessing(who)) this.processTurnStart(who);
  }

  turnEnds(who: number): void {
    if (this.needsProcessing(who)) this.processTurnEnd(who);
    this.forgetTurn();
    this.abilities.uses.turnOwner = NOBODY;
    // An `Always` ability may have depended on what was counted for that turn.
    if (this.abilities.history.tracksCurrentTurn) this.passives.refresh();
  }

  walks(who: number, step: number): void {
    const { history } = this.abilities;
    const { battlefield } = this.fight.state;
    if (!history.followsRunUp || battlefield === null) return;
    const foe = battlefield.nearestFoe(who);
    const isTowardFoe = foe !== NOBODY && (battlefield.position[foe] - battlefield.position[who]) * step > 0;
    history.recordWalk(who, Math.abs(step), isTowardFoe);
  }

  moved(who: number): void {
    if (this.abilities.restrictsTargets) movePassengers(this.fight, who);
    this.passives.refresh();
  }

  resolveTriggers(): void {
    this.queue.resolve();
  }

  /** Clears what is counted for one turn. Doing so at both ends of a turn lets the exact solver merge more states. */
  private forgetTurn(): void {
    this.abilities.history.forgetTurn();
    this.abilities.uses.refillTurnPools();
  }

  private needsProcessing(who: number): boolean {
    return !this.hasQuietTurns[who] || this.queue.length > 0 || this.abilities.activeEffects.hasAny(who);
  }

  private processTurnStart(who: number): void {
    const { queue } = this;
    const { uses, history, activeEffects } = this.abilities;
    const owned = this.abilities.owned[who];
    for (let index = 0; index < owned.length; index++) uses.refillPools(owned[index]);
    const mark = activeEffects.successorCount;
    activeEffects.aboutToAct = who;
    this.sourceTurns.forgetNewDoses();
    countDownEffects(this.fight, who);
    this.sourceTurns.turnStarts(who, mark);
    if (this.zones.all.length > 0) {
      this.zones.advance((user) => user === who);
      this.passives.refresh();
    }
    tickEffects(this.fight, who);
    queue.resolve();
    this.alertWatchers(Trigger.BeforeFoesTurn, who);
    if (queue.length > 0) queue.resolve();
    history.beforeTurnStartTriggers(who);
    if (this.fight.state.mayAct(who)) {
      for (let index = 0; index < owned.length; index++) uses.rollToRecharge(owned[index]);
      queue.addAll(who, Trigger.TurnStart);
    }
    if (queue.length > 0) queue.resolve();
    // What has begun since the turn started counts this turn, so it has its first round now.
    if (tickEffects(this.fight, who)) queue.resolve();
    activeEffects.aboutToAct = NOBODY;
    history.turnStarted(who);
    // An `Always` ability may have depended on the damage that has just been forgotten.
    if (history.trackedTags.length > 0) this.passives.refresh();
  }

  private processTurnEnd(who: number): void {
    const { state } = this.fight;
    const { queue } = this;
    const { uses, history } = this.abilities;
    queue.resolve();
    if (state.isStanding(who)) queue.addAll(who, Trigger.TurnEnd);
    if (queue.length > 0) queue.resolve();
    expireEffects(this.fight, who);
    this.sourceTurns.turnEnds(who);
    if (this.abilities.activeEffects.sharedDoses.isNeeded) expireSharedDoses(this.fight, who);
    const owned = this.abilities.owned[who];
    for (let index = 0; index < owned.length; index++) uses.countDownCooldown(owned[index]);
    history.turnEnded(who);
    // Its cooldowns have been counted down, so an ability that `who` uses from here on counts as outside its turn.
    this.abilities.uses.turnOwner = NOBODY;
    this.alertWatchers(Trigger.AfterFoesTurn, who);
    queue.resolve();
  }

  /** Queues the triggers that the foes of `who` have for its turn. Only those that follow it need their owner alert. */
  private alertWatchers(when: Trigger, who: number): void {
    const { state } = this.fight;
    const watchers = this.watchers[1 - state.combatants[who].side];
    if (watchers.length === 0 || !state.isStanding(who)) return;
    state.sortByTurnOrder(watchers, watchers.length);
    for (let index = 0; index < watchers.length; index++) {
      const watcher = watchers[index];
      const isAlert = !state.willLoseTurn(watcher) && (state.forbidden[watcher] & Forbid.Reactions) === 0;
      if (isAlert || when === Trigger.BeforeFoesTurn) this.queue.addAll(watcher, when, who);
    }
  }
}
