import { NEVER_COMPUTED } from './cache-control.js';

/** Interchangeable combatants under one action. All of them get the score of the `first` that was met. */
export class TargetGroup {
  first = 0;
  action: unknown = null;
  variant = 0;
  /** `stamp` is the version in which `score` was computed. */
  score = 0;
  stamp = NEVER_COMPUTED;

  store(version: number, score: number): number {
    this.stamp = version;
    this.score = score;
    return score;
  }
}

/**
 * Sorts the targets of actions into groups of interchangeable combatants. Scoring each target by itself would give
 * slightly different numbers, because an area's effects are tried in the order listed. One score for the group makes
 * such targets tie exactly, so that one is picked at random. There are few groups, so a lookup is a linear search.
 */
export class TargetGroups {
  private readonly groups: TargetGroup[] = [];
  private count = 0;
  private version = NEVER_COMPUTED;

  constructor(private readonly areAlike: (a: number, b: number) => boolean) {}

  /**
   * Finds or starts the group of `who` in this `version` of the position. `action` is a weapon or an ability, and
   * `variant` is any number that the score also depends on.
   */
  groupOf(version: number, who: number, action: unknown, variant: number): TargetGroup {
    const { groups } = this;
    if (version !== this.version) this.count = 0;
    this.version = version;
    for (let index = this.count - 1; index >= 0; index--) {
      const group = groups[index];
      if (group.variant === variant && group.action === action && this.areAlike(group.first, who)) return group;
    }
    if (this.count === groups.length) groups.push(new TargetGroup());
    const group = groups[this.count++];
    group.first = who;
    group.action = action;
    group.variant = variant;
    group.stamp = NEVER_COMPUTED;
    return group;
  }
}
