import type { Choices } from '../../engine/choices.js';
import type { FightInTurns } from '../../engine/turns.js';
import { mixed, numberOf, numberOfTurn } from '../hashes.js';

/** It gives up for good after reading so many cells in vain. Each position that it finds makes up for a few that it does not. */
const TRIAL = 600_000;
const MISSES_PER_HIT = 2;
/** It keeps no more numbers than this. */
const ROOM = 1 << 19;

/**
 * What has been worked out in positions that came up before, in this fight or an earlier one. It only saves time: what is
 * kept must follow from the question, the turn and the fight's cells, leaving aside the order of play. A position is known by a
 * hash of 62 bits.
 */
export class Recollection {
  /** By one half of a position's hash, its place in `kept`: the other half, and then the answers. */
  private readonly places = new Map<number, number>();
  private readonly kept: number[] = [];
  /** Two for each cell, made when first needed. */
  private factors: Int32Array | null = null;
  /** How many more positions it may fail to find. */
  private credit: number;
  private next = 0;
  private isNoting = false;

  constructor(private readonly fight: FightInTurns) {
    this.credit = Math.floor(TRIAL / Math.max(1, fight.cells.length));
  }

  /** If it has, `take` the answers in their order. If not, work them out and `note` them. */
  hasAnswered(question: number): boolean {
    this.isNoting = false;
    if (this.credit === 0) return false;
    const { cells } = this.fight;
    const factors = this.factors ?? this.drawFactors();
    const turn = numberOfTurn(this.fight);
    let key = mixed(turn, mixed(1, question, 0x85ebca6b), 0x85ebca6b);
    let proof = mixed(turn, mixed(2, question, 0xc2b2ae35), 0xc2b2ae35);
    for (let at = 0; at < cells.length; at++) {
      key = (key + Math.imul(cells[at], factors[2 * at])) | 0;
      proof = (proof + Math.imul(cells[at], factors[2 * at + 1])) | 0;
    }
    const place = this.places.get(key >> 2);
    if (place !== undefined && this.kept[place] === proof) {
      this.credit = Math.min(ROOM, this.credit + MISSES_PER_HIT);
      this.next = place + 1;
      return true;
    }
    this.credit--;
    this.isNoting = this.kept.length < ROOM;
    if (this.isNoting) this.places.set(key >> 2, this.kept.push(proof) - 1);
    return false;
  }

  take(): number {
    return this.kept[this.next++];
  }

  /** Returns the answer. */
  note(answer: number): number {
    if (this.isNoting) this.kept.push(answer);
    return answer;
  }

  /** The same for the worths of a list, which it puts back if it has them. */
  hasWeighed(choices: Choices): boolean {
    let question = choices.who;
    for (let at = 0; at < choices.count && this.credit > 0; at++)
      question = mixed(question, numberOf(choices.at(at)), 0x9e3779b1);
    if (!this.hasAnswered(question)) return false;
    for (let at = 0; at < choices.count; at++) choices.at(at).worth = this.take();
    return true;
  }

  noteWorths(choices: Choices): void {
    for (let at = 0; at < choices.count && this.isNoting; at++) this.kept.push(choices.at(at).worth);
  }

  private drawFactors(): Int32Array {
    const { cells, schedule } = this.fight;
    const first = 2 * (schedule.byteOffset / cells.BYTES_PER_ELEMENT);
    const factor = (at: number): number => mixed(mixed(mixed(0, at, 0x85ebca6b), at, 0xc2b2ae35), at, 0x9e3779b1) | 1;
    this.factors = Int32Array.from({ length: 2 * cells.length }, (_, at) => factor(at));
    return this.factors.fill(0, first, first + 2 * schedule.length);
  }
}
