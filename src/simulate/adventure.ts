import { formatDice } from '../dice/notation.js';
import { type Roll, rollOf } from '../dice/roll.js';
import { bestAt } from '../engine/best-at-check.js';
import { NOBODY, Status } from '../engine/combatant.js';
import { type Fight, Outcome } from '../engine/fight.js';
import { heal, hurt } from '../engine/harm.js';
import { CheckResult, type Matchup, passed } from '../engine/matchup.js';
import { plural, signed } from '../engine/narrator.js';
import type { SystemRules } from '../engine/system-rules.js';
import type { Adventure, Consequence, Encounter, Step, Task } from '../scenario/encounter.js';
import { RULES } from '../systems/all-rules.js';
import { Casualties } from './casualties.js';
import type { Game, PlayedFight, Setup } from './game-contract.js';
import { Referee } from './referee.js';
import { StepSum, Sum, stepSums } from './sums.js';

type Sequel = Omit<Consequence, 'damage' | 'heal'> & { damage: Roll | null; heal: Roll | null };
type Roller = Extract<Task, { kind: 'check' | 'hazard' }>;

const NO_FOES = { name: '', pc: false, members: [] };
/** Stands for the roller in a step that has none. */
const WHOLE_PARTY = -2;

/**
 * Plays an adventure. Between fights the party stands in a `camp`, a fight with no foes, so that checks and
 * harm follow the same rules there. Finishing counts as the party's win.
 */
export class AdventureGame implements Game {
  rounds = 0;
  readonly casualties = [new Casualties()];
  private camp: Fight;
  private tier = 0;
  private points = 0;
  private score = 0;
  private ambusher = NOBODY;
  private nextStep = 0;
  private outcome = Outcome.Undecided;

  private readonly system: SystemRules;
  private readonly referee: Referee;
  /** By tier, then by step; each is built when it is first needed. */
  private readonly camps: Fight[] = [];
  private readonly fights: PlayedFight[][];
  /** By step, then by `CheckResult`. */
  private readonly sequels: Sequel[][][];
  private readonly faces: Uint8Array;
  private readonly results: CheckResult[];

  constructor(
    private readonly adventure: Encounter & Adventure,
    private readonly setup: Setup,
    private readonly createFight: (matchup: Matchup) => PlayedFight,
  ) {
    this.system = RULES[adventure.system];
    this.referee = new Referee(adventure.maxRounds);
    this.fights = adventure.tiers.map(() => []);
    this.camp = this.campAt(0);
    this.faces = new Uint8Array(this.camp.size);
    this.results = this.camp.combatants.map(() => CheckResult.Success);
    this.sequels = adventure.steps.map(({ consequences }) =>
      consequences.map((list) =>
        list.map((each) => ({
          ...each,
          damage: each.damage && rollOf(each.damage),
          heal: each.heal && rollOf(each.heal),
        })),
      ),
    );
  }

  get ending(): Fight {
    return this.camp;
  }

  play(): Outcome {
    const { steps } = this.adventure;
    const { sums } = this.setup;
    this.rounds = this.tier = this.points = this.score = this.nextStep = 0;
    this.ambusher = NOBODY;
    this.outcome = Outcome.Undecided;
    this.camp = this.campAt(0);
    this.camp.reset();
    this.camp.rolledHp.roll(this.camp);
    for (let index = 0; index < steps.length; index++) {
      if (this.outcome === Outcome.Undecided && index >= this.nextStep) this.playStep(steps[index], index);
      else if (this.outcome === Outcome.Undecided)
        this.setup.say?.(`  Step ${index + 1}, ${steps[index].name}, is skipped.`);
      this.takeStock(index);
    }
    sums[Sum.Score] += this.score;
    this.casualties[0].record(this.camp, 0, sums, 1);
    return this.outcome === Outcome.Undecided ? Outcome.FirstWins : this.outcome;
  }

  private playStep({ name, task }: Step, index: number): void {
    const { sums, say } = this.setup;
    say?.('');
    say?.(`Step ${index + 1}: ${name}`);
    let success = true;
    if (task.kind === 'check' || task.kind === 'hazard') success = this.roll(task, index);
    else {
      if (task.kind === 'fight') success = this.fight(task, index);
      else if (task.kind === 'rest') {
        say?.(`  The party rests for ${plural(task.hours, 'hour')}.`);
        this.system.rest(this.camp, task.hours, task.heal);
      } else this.award(task.points);
      if (success) this.follow(this.sequels[index][CheckResult.Success], WHOLE_PARTY);
    }
    if (this.outcome === Outcome.Undecided && this.camp.mainstays[0] === 0) this.outcome = Outcome.SecondWins;
    sums[stepSums(index) + StepSum.Played]++;
    if (success) sums[stepSums(index) + StepSum.Passed]++;
    if (this.outcome !== Outcome.Undecided) sums[stepSums(index) + StepSum.EndedHere]++;
  }

  /** Its players know which fights follow before the party's uses come back. */
  private fightAt(task: Extract<Task, { kind: 'fight' }>, index: number): PlayedFight {
    const { tier, adventure } = this;
    const known = this.fights[tier][index];
    if (known !== undefined) return known;
    const fight = this.createFight({
      ...task,
      sides: [adventure.tiers[tier].party, task.foes],
      rules: adventure.rules,
      isInAdventure: true,
    });
    for (let later = index + 1; later < adventure.steps.length; later++) {
      const next = adventure.steps[later].task;
      if (next.kind === 'rest' && next.hours >= this.system.hoursToRestore) break;
      if (next.kind === 'fight') fight.player.sensible.saveFor(this.fightAt(next, later).player.sensible);
    }
    this.fights[tier][index] = fight;
    return fight;
  }

  private fight(task: Extract<Task, { kind: 'fight' }>, index: number): boolean {
    const { camp } = this;
    const fight = this.fightAt(task, index);
    fight.reset();
    fight.carryFrom(camp);
    const outcome = this.referee.playOut(fight, this.ambusher);
    this.rounds += this.referee.rounds;
    this.ambusher = NOBODY;
    camp.carryFrom(fight);
    if (outcome !== Outcome.FirstWins) {
      this.outcome = outcome;
      return false;
    }
    this.setup.say?.(`The party wins, in round ${this.referee.rounds}.`);
    // Those who ran or gave up rejoin the winners.
    for (let who = 0; who < camp.size; who++) if (camp.status[who] > Status.Dead) camp.status[who] = Status.Standing;
    camp.recount();
    return true;
  }

  /** The step is passed if all who face it pass. With nobody able to, it fails. */
  private roll(task: Roller, index: number): boolean {
    const { camp, faces, results } = this;
    const { hazards } = this.system;
    const facing = this.pickRollers(task);
    if (task.kind === 'hazard') hazards?.face(camp, task.hazard, faces, results);
    else
      for (let who = 0; who < camp.size; who++)
        if (faces[who] === 1) results[who] = camp.check(who, task.check, NOBODY);
    if (facing === 0) {
      this.setup.say?.('  Nobody is able to try.');
      this.follow(this.sequels[index][CheckResult.Failure], NOBODY);
    }
    let success = facing > 0;
    for (let who = 0; who < camp.size; who++) {
      if (faces[who] === 0) continue;
      success &&= passed(results[who]);
      this.follow(this.sequels[index][results[who]], who);
    }
    return success;
  }

  private pickRollers(task: Roller): number {
    const { camp, faces } = this;
    let chosen = NOBODY;
    if (task.who === 'best')
      chosen =
        task.kind === 'check'
          ? bestAt(camp, 0, task.check, NOBODY)
          : (this.system.hazards?.bestFor(camp, task.hazard) ?? NOBODY);
    else if (task.who !== 'each') {
      const member = camp.matchup.sides[0].members[task.who];
      for (let who = camp.size - 1; who >= 0; who--)
        if (camp.combatants[who].member === member && camp.isStanding(who)) chosen = who;
    }
    let facing = 0;
    for (let who = 0; who < camp.size; who++) {
      faces[who] = Number(task.who === 'each' ? camp.isStanding(who) : who === chosen);
      facing += faces[who];
    }
    return facing;
  }

  private follow(sequels: readonly Sequel[], roller: number): void {
    const { camp } = this;
    const { say } = this.setup;
    for (const sequel of sequels) {
      for (let who = 0; who < camp.size; who++) {
        if (!(sequel.toParty || roller === WHOLE_PARTY || who === roller)) continue;
        if (sequel.damage && camp.isOnField(who)) hurt(camp, NOBODY, who, this.amount('Damage', sequel.damage));
        if (sequel.heal && camp.isOnField(who) && camp.hp[who] < camp.maxHp(who))
          heal(camp, who, this.amount('Healing', sequel.heal));
      }
      this.score += sequel.score;
      if (sequel.score !== 0) say?.(`  Score ${signed(sequel.score)}, making ${this.score}.`);
      if (sequel.ambusher !== NOBODY) {
        this.ambusher = sequel.ambusher;
        say?.(`  The ${sequel.ambusher === 0 ? 'party' : 'foes'} will have surprise in the next fight.`);
      }
      this.nextStep = Math.max(this.nextStep, sequel.skipTo);
      if (sequel.lose) {
        this.outcome = Outcome.SecondWins;
        say?.('  The adventure is lost.');
      }
    }
  }

  private amount(what: string, roll: Roll): number {
    const total = this.camp.dice.roll(roll);
    if (roll.count > 0) this.setup.say?.(`  ${what} ${formatDice(roll)} gives ${total}.`);
    return Math.max(0, total);
  }

  private award(points: number): void {
    const { camp: before, adventure } = this;
    let living = 0;
    for (let who = 0; who < before.size; who++) living += Number(before.isOnField(who));
    this.points += this.system.shareAward(adventure.rules, points, living);
    const from = this.tier;
    // Shares of an award are fractions, whose sum may fall a rounding error short.
    while (this.tier + 1 < adventure.tiers.length && adventure.tiers[this.tier + 1].points <= this.points + 1e-9)
      this.tier++;
    this.setup.say?.(
      `  Each of the living has earned ${Number(this.points.toFixed(2))} experience in all${this.tier > from ? ', and buys what its plan allows' : ''}.`,
    );
    if (this.tier === from) return;
    this.camp = this.campAt(this.tier);
    this.camp.carryFrom(before);
    for (let who = 0; who < before.size; who++)
      heal(this.camp, who, this.camp.combatants[who].maxHp - before.combatants[who].maxHp);
  }

  private campAt(tier: number): Fight {
    if (this.camps[tier] === undefined) {
      const { party } = this.adventure.tiers[tier];
      const members = party.members.filter(({ summonedAs }) => summonedAs === null);
      const sides = [{ ...party, members }, NO_FOES] as const;
      this.camps[tier] = this.createFight({
        sides,
        distance: 0,
        frontage: 0,
        surprise: null,
        rules: this.adventure.rules,
        isInAdventure: true,
      });
      // Triggers belong to fights.
      this.camps[tier].hooks = this.camps[tier].blowHooks = null;
    }
    return this.camps[tier];
  }

  private takeStock(step: number): void {
    const { camp } = this;
    const { sums } = this.setup;
    const at = stepSums(step);
    for (let who = 0; who < camp.size; who++) {
      sums[at + StepSum.HpLeft] += Math.max(0, camp.hp[who]);
      sums[at + StepSum.HpFull] += camp.rolledHp.fullHp(who);
      if (camp.status[who] === Status.Dead) sums[at + StepSum.Dead]++;
    }
    sums[at + StepSum.Standing] += camp.standing[0];
    sums[at + StepSum.Score] += this.score;
  }
}
