import type { StateView } from '../../engine/fight-view.js';
import type { PolicyTable } from '../../engine/setup/fight-setup.js';
import type { Choice, ChoiceList } from '../../engine/turn/choices.js';
import { hashChoice, hashTurn, MURMUR_1, MURMUR_2, mixHash } from '../caches/hashes.js';
import type { ChoiceExplainer } from '../choice-explainer.js';
import { REJECTED } from '../choice-queries.js';
import type { Orders } from '../orders/orders.js';
import type { Policy } from './policy.js';

/** Makes an expert's choices while it is being trained. */
export interface Learner {
  /** Returns an index into `choiceIds`, which has `count` entries. `defaultIndex` is the sensible policy's pick. */
  choose(positionHash: number, choiceIds: readonly number[], count: number, defaultIndex: number): number;
}

/**
 * The expert play level: a tabular policy on top of the sensible one. It hashes the position and the choices on offer,
 * and looks the hash up in the `PolicyTable` that training produced. With no entry, the sensible choice stands. The
 * rest of an expert's training takes effect through its `Orders`.
 */
export class ExpertPolicy implements Policy {
  explainer: ChoiceExplainer | null = null;
  learner: Learner | null = null;
  /** Scratch arrays that hold the hash of each candidate choice and its index in the list. */
  private readonly choiceIds: number[] = [];
  private readonly listIndexes: number[] = [];

  constructor(
    private readonly state: StateView,
    private readonly sensible: Policy,
    private readonly policyTable: PolicyTable,
  ) {}

  chooseAction(choices: ChoiceList, orders: Orders, mustAct: boolean): Choice | null {
    const fallback = this.sensible.chooseAction(choices, orders, mustAct);
    return fallback && this.lookUp(choices, fallback);
  }

  chooseTarget(choices: ChoiceList, orders: Orders): Choice {
    return this.lookUp(choices, this.sensible.chooseTarget(choices, orders));
  }

  chooseTrigger(choices: ChoiceList): Choice {
    return this.lookUp(choices, this.sensible.chooseTrigger(choices));
  }

  private lookUp(choices: ChoiceList, fallback: Choice): Choice {
    if (choices.count < 2) return fallback;
    const { choiceIds, listIndexes } = this;
    let count = 0;
    let fallbackIndex = 0;
    let decisionHash = hashTurn(this.state);
    for (let index = 0; index < choices.count; index++) {
      const choice = choices.at(index);
      if (choice === fallback) fallbackIndex = count;
      else if (choice.score === REJECTED) continue;
      listIndexes[count] = index;
      choiceIds[count] = hashChoice(this.state, choice);
      // XOR makes the hash independent of the order of the list.
      decisionHash ^= choiceIds[count++];
    }
    if (count < 2) return fallback;
    const positionHash = this.hashPosition(decisionHash);
    const picked =
      this.learner?.choose(positionHash, choiceIds, count, fallbackIndex) ??
      choiceIds.indexOf(this.policyTable.get(positionHash) ?? -1);
    // An index of `count` or more is a leftover from an earlier decision, since `choiceIds` is never cleared.
    if (picked < 0 || picked >= count || picked === fallbackIndex) return fallback;
    this.explainer?.explainTrainedChoice(choices.at(listIndexes[picked]));
    return choices.at(listIndexes[picked]);
  }

  /** Returns a 53-bit hash of the fight's state. It skips the turn order, so that positions repeat far more often. */
  private hashPosition(decisionHash: number): number {
    const { cells, scheduleCells } = this.state;
    let high = decisionHash;
    let low = decisionHash;
    for (let index = 0; index < cells.length; index++) {
      if (index === scheduleCells.start) index = scheduleCells.end;
      high = mixHash(high, cells[index], MURMUR_1);
      low = mixHash(low, cells[index], MURMUR_2);
    }
    return (high >>> 11) * 2 ** 32 + (low >>> 0);
  }
}
