import type { SheetWithAbilities } from '../../abilities/spec/ability-spec.js';
import { weakensWeapons } from '../../abilities/spec/sheet-queries.js';
import { formatDice } from '../../dice/notation.js';
import { type Roll, rollOf } from '../../dice/roll.js';
import { type Fight, Outcome } from '../../engine/fight.js';
import { plural, signed } from '../../engine/narrator.js';
import { bestAtCheck } from '../../engine/rules/best-at-check.js';
import { dealDamage, heal } from '../../engine/rules/damage.js';
import { DEFAULT_FRONTAGE, DEFAULT_ROOM } from '../../engine/rules/space-limits.js';
import { CheckOutcome, type FightSetup, passed } from '../../engine/setup/fight-setup.js';
import { NOBODY, Status } from '../../engine/state/combatant.js';
import type { SystemRules } from '../../engine/system/system-rules.js';
import type { Adventure, AdventureStep, Consequence, Encounter, StepTask } from '../../scenario/encounter.js';
import { RULES } from '../../systems/all-rules.js';
import { Casualties } from '../tally/casualties.js';
import { recordLimits, StepSum, Sum, stepOffset } from '../tally/sum-layout.js';
import { FightRunner } from './fight-runner.js';
import type { ControlledFight, Game, GameOptions } from './game.js';

type CompiledConsequence = Omit<Consequence, 'damage' | 'heal'> & { damage: Roll | null; heal: Roll | null };
type FightTask = Extract<StepTask, { kind: 'fight' }>;
type RollTask = Extract<StepTask, { kind: 'check' | 'hazard' }>;

const NO_FOES = { name: '', pc: false, members: [] };
/** Passed as the roller for a step without a roll, so that its consequences apply to everyone. */
const WHOLE_PARTY = -2;

const compileConsequence = (consequence: Consequence): CompiledConsequence => ({
  ...consequence,
  damage: consequence.damage && rollOf(consequence.damage),
  heal: consequence.heal && rollOf(consequence.heal),
});

/**
 * Plays an adventure, step by step. Between fights the party's state is held in `camp`, a `Fight` with no foes, so that
 * checks and damage follow the same rules there as in combat. Finishing the adventure counts as a win.
 */
export class AdventureGame implements Game {
  rounds = 0;
  readonly casualties = [new Casualties()];
  private camp: Fight;
  /** A stage is the party as it stands after some advancement. This is the current one's index in `adventure.stages`. */
  private stage = 0;
  /** The experience points that each member has earned so far. */
  private points = 0;
  private score = 0;
  private limitsMet = 0;
  /** The side that has surprise in the next fight, or `NOBODY`. */
  private ambusher = NOBODY;
  /** Steps before this index are skipped. */
  private nextStep = 0;
  private outcome = Outcome.Undecided;

  private readonly system: SystemRules;
  private readonly runner: FightRunner;
  /** `camps` is indexed by stage, and `fights` by stage and then by step. Each entry is built on first use. */
  private readonly camps: Fight[] = [];
  private readonly fights: ControlledFight[][];
  /** Indexed by step, and then by `CheckOutcome`. */
  private readonly consequences: CompiledConsequence[][][];
  /** `isRolling` and `checkOutcomes` describe the current step, and are indexed by combatant. */
  private readonly isRolling: Uint8Array;
  private readonly checkOutcomes: CheckOutcome[];

  constructor(
    private readonly adventure: Encounter & Adventure,
    private readonly options: GameOptions,
    private readonly createFight: (setup: FightSetup) => ControlledFight,
  ) {
    this.system = RULES[adventure.system];
    this.runner = new FightRunner(adventure.maxRounds);
    this.fights = adventure.stages.map(() => []);
    this.camp = this.campAt(0);
    this.isRolling = new Uint8Array(this.camp.state.size);
    this.checkOutcomes = this.camp.state.combatants.map(() => CheckOutcome.Success);
    this.consequences = adventure.steps.map((step) => step.consequences.map((list) => list.map(compileConsequence)));
  }

  get finalFight(): Fight {
    return this.camp;
  }

  play(): Outcome {
    const { steps } = this.adventure;
    const { sums } = this.options;
    this.rounds = this.stage = this.points = this.score = this.nextStep = this.limitsMet = 0;
    this.ambusher = NOBODY;
    this.outcome = Outcome.Undecided;
    this.camp = this.campAt(0);
    this.camp.state.reset();
    this.camp.state.rollHp(this.camp.dice, this.camp.events);
    for (let index = 0; index < steps.length; index++) {
      if (this.outcome === Outcome.Undecided) {
        if (index >= this.nextStep) this.playStep(steps[index], index);
        else this.options.log?.(`  Step ${index + 1}, ${steps[index].name}, is skipped.`);
      }
      // A step that is skipped or never reached is recorded too, so that these sums cover every run.
      this.recordPartyState(index);
    }
    sums[Sum.Score] += this.score;
    recordLimits(sums, this.limitsMet);
    const outcome = this.outcome === Outcome.Undecided ? Outcome.FirstWins : this.outcome;
    this.casualties[0].record(this.camp, 0, outcome, sums, 1);
    return outcome;
  }

  private playStep({ name, task }: AdventureStep, index: number): void {
    const { sums, log } = this.options;
    log?.('');
    log?.(`Step ${index + 1}: ${name}`);
    const success = this.playTask(task, index);
    if (this.outcome === Outcome.Undecided && this.camp.state.essentialAlive[0] === 0)
      this.outcome = Outcome.SecondWins;
    sums[stepOffset(index) + StepSum.Played]++;
    if (success) sums[stepOffset(index) + StepSum.Passed]++;
    if (this.outcome !== Outcome.Undecided) sums[stepOffset(index) + StepSum.EndedHere]++;
    if (this.outcome === Outcome.Timeout) sums[stepOffset(index) + StepSum.TimedOutHere]++;
  }

  /** Plays a step's task and applies its consequences. Returns true if the party succeeds. */
  private playTask(task: StepTask, index: number): boolean {
    switch (task.kind) {
      case 'check':
      case 'hazard':
        return this.playRollStep(task, index);
      case 'fight':
        if (!this.playFightStep(task, index)) return false;
        break;
      case 'rest':
        this.options.log?.(`  The party rests for ${plural(task.hours, 'hour')}.`);
        this.system.rest(this.camp, task.hours, task.heal);
        break;
      case 'award':
        this.award(task.points);
    }
    this.applyConsequences(this.consequences[index][CheckOutcome.Success], WHOLE_PARTY);
    return true;
  }

  /** Returns a step's fight. Its AI is told of the fights before the next long rest, to save limited uses for them. */
  private fightAt(task: FightTask, index: number): ControlledFight {
    const { stage, adventure } = this;
    const cached = this.fights[stage][index];
    if (cached !== undefined) return cached;
    const fight = this.createFight({
      ...task,
      sides: [adventure.stages[stage].party, task.foes],
      rules: adventure.rules,
      isInAdventure: true,
      mayBeWeakened: this.mayBeWeakenedBefore(index),
    });
    for (let later = index + 1; later < adventure.steps.length; later++) {
      const next = adventure.steps[later].task;
      if (next.kind === 'rest' && next.hours >= this.system.hoursToRestore) break;
      if (next.kind === 'fight') fight.controller.sensible.reserveFor(this.fightAt(next, later).controller.sensible);
    }
    this.fights[stage][index] = fight;
    return fight;
  }

  private playFightStep(task: FightTask, index: number): boolean {
    const { camp } = this;
    const fight = this.fightAt(task, index);
    fight.state.reset();
    fight.carryFrom(camp);
    const outcome = this.runner.playToEnd(fight, this.ambusher);
    this.rounds += this.runner.rounds;
    this.limitsMet |= fight.state.limitsMet;
    this.ambusher = NOBODY;
    camp.carryFrom(fight);
    if (outcome !== Outcome.FirstWins) {
      this.outcome = outcome;
      return false;
    }
    this.options.log?.(`The party wins, in round ${this.runner.rounds}.`);
    // Party members who fled or surrendered rejoin the party after a win.
    for (let who = 0; who < camp.state.size; who++)
      if (!camp.state.isOnField(who) && camp.state.status[who] !== Status.Dead)
        camp.state.status[who] = Status.Standing;
    camp.state.rebuildIndexes();
    return true;
  }

  /** Plays a check or a hazard, and returns true if everyone who rolls passes. The step fails if nobody can roll. */
  private playRollStep(task: RollTask, index: number): boolean {
    const { camp, isRolling, checkOutcomes } = this;
    const { hazards } = this.system;
    const rollerCount = this.pickRollers(task);
    if (task.kind === 'hazard') hazards?.face(camp, task.hazard, isRolling, checkOutcomes);
    else
      for (let who = 0; who < camp.state.size; who++)
        if (isRolling[who] === 1) checkOutcomes[who] = camp.ruleset.check(who, task.check, NOBODY);
    if (rollerCount === 0) {
      this.options.log?.('  Nobody is able to try.');
      this.applyConsequences(this.consequences[index][CheckOutcome.Failure], NOBODY);
    }
    let success = rollerCount > 0;
    for (let who = 0; who < camp.state.size; who++) {
      if (isRolling[who] === 0) continue;
      success &&= passed(checkOutcomes[who]);
      this.applyConsequences(this.consequences[index][checkOutcomes[who]], who);
    }
    return success;
  }

  /** Marks the combatants who roll in `isRolling`, and returns their number. */
  private pickRollers(task: RollTask): number {
    const { state } = this.camp;
    const chosen = this.soleRoller(task);
    let rollerCount = 0;
    for (let who = 0; who < state.size; who++) {
      const rolls = task.who === 'each' ? state.isStanding(who) : who === chosen;
      this.isRolling[who] = rolls ? 1 : 0;
      if (rolls) rollerCount++;
    }
    return rollerCount;
  }

  /** Returns the one combatant who rolls for the party. Returns `NOBODY` if nobody can, or if everyone rolls. */
  private soleRoller(task: RollTask): number {
    const { camp } = this;
    const { state } = camp;
    if (task.who === 'each') return NOBODY;
    if (task.who === 'best') {
      if (task.kind === 'check') return bestAtCheck(state, camp.ruleset, 0, task.check, NOBODY);
      return this.system.hazards?.bestFor(camp, task.hazard) ?? NOBODY;
    }
    const member = state.setup.sides[0].members[task.who];
    for (let who = 0; who < state.size; who++)
      if (state.combatants[who].member === member && state.isStanding(who)) return who;
    return NOBODY;
  }

  private applyConsequences(consequences: readonly CompiledConsequence[], roller: number): void {
    const { camp } = this;
    const { log } = this.options;
    for (const consequence of consequences) {
      for (let who = 0; who < camp.state.size; who++) {
        if (!(consequence.toParty || roller === WHOLE_PARTY || who === roller)) continue;
        if (consequence.damage && camp.state.isOnField(who))
          dealDamage(camp, NOBODY, who, this.rollAmount('Damage', consequence.damage));
        if (consequence.heal && camp.state.isOnField(who) && camp.state.hp[who] < camp.state.maxHp(who))
          heal(camp, who, this.rollAmount('Healing', consequence.heal));
      }
      this.score += consequence.score;
      if (consequence.score !== 0) log?.(`  Score ${signed(consequence.score)}, making ${this.score}.`);
      if (consequence.ambusher !== NOBODY) {
        this.ambusher = consequence.ambusher;
        log?.(`  The ${consequence.ambusher === 0 ? 'party' : 'foes'} will have surprise in the next fight.`);
      }
      this.nextStep = Math.max(this.nextStep, consequence.skipTo);
      if (consequence.lose) {
        this.outcome = Outcome.SecondWins;
        log?.('  The adventure is lost.');
      }
    }
  }

  private rollAmount(label: string, roll: Roll): number {
    const total = this.camp.dice.roll(roll);
    if (roll.count > 0) this.options.log?.(`  ${label} ${formatDice(roll)} gives ${total}.`);
    return Math.max(0, total);
  }

  /** Awards experience. If the party reaches a new stage, its members gain any rise in maximum HP as healing. */
  private award(points: number): void {
    const { camp: before, adventure } = this;
    let living = 0;
    for (let who = 0; who < before.state.size; who++) if (before.state.isOnField(who)) living++;
    this.points += this.system.shareAward(adventure.rules, points, living);
    const oldStage = this.stage;
    // Shared awards are fractional, so their sum may fall short of a stage by a rounding error.
    while (this.stage + 1 < adventure.stages.length && adventure.stages[this.stage + 1].points <= this.points + 1e-9)
      this.stage++;
    const advancement = this.stage > oldStage ? ', and buys what its plan allows' : '';
    this.options.log?.(
      `  Each of the living has earned ${Number(this.points.toFixed(2))} experience in all${advancement}.`,
    );
    if (this.stage === oldStage) return;
    this.camp = this.campAt(this.stage);
    this.camp.carryFrom(before);
    for (let who = 0; who < before.state.size; who++)
      heal(this.camp, who, this.camp.state.combatants[who].maxHp - before.state.combatants[who].maxHp);
  }

  private mayBeWeakenedBefore(index: number): boolean {
    const { steps, stages } = this.adventure;
    const foes = steps.slice(0, index).flatMap(({ task }) => (task.kind === 'fight' ? task.foes : []));
    return [...foes, ...stages.map(({ party }) => party)].some(({ members }) =>
      members.some(({ sheet }) => (sheet as SheetWithAbilities).abilities.some(weakensWeapons)),
    );
  }

  private campAt(stage: number): Fight {
    if (this.camps[stage] === undefined) {
      const { party } = this.adventure.stages[stage];
      const members = party.members.filter(({ summonedAs }) => summonedAs === null);
      const sides = [{ ...party, members }, NO_FOES] as const;
      this.camps[stage] = this.createFight({
        sides,
        distance: 0,
        frontage: DEFAULT_FRONTAGE,
        room: DEFAULT_ROOM,
        surprise: null,
        rules: this.adventure.rules,
        isInAdventure: true,
        isCamp: true,
      });
    }
    return this.camps[stage];
  }

  private recordPartyState(step: number): void {
    const { state } = this.camp;
    const { sums } = this.options;
    const offset = stepOffset(step);
    for (let who = 0; who < state.size; who++) {
      sums[offset + StepSum.HpLeft] += Math.max(0, state.hp[who]);
      sums[offset + StepSum.HpFull] += state.rolledHp.fullHp(who);
      if (state.status[who] === Status.Dead) sums[offset + StepSum.Dead]++;
    }
    sums[offset + StepSum.Standing] += state.standing[0];
    sums[offset + StepSum.Score] += this.score;
  }
}
