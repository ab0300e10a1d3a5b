import { NO_TAGS } from '../../engine/rules/defences.js';
import type { Tags } from '../../engine/setup/fight-setup.js';

/** The short-lived facts that conditions can test: the hit or damage that fired a trigger, and the check to resist. */
export class EventContext {
  critical = false;
  /** While an ability's effects are applied, this also counts the damage that its earlier effects have dealt. */
  damage = 0;
  tags: Tags = NO_TAGS;
  resisted = false;
  failedBy = 0;

  reset(critical: boolean, damage: number, tags: Tags): this {
    this.critical = critical;
    this.damage = damage;
    this.tags = tags;
    this.resisted = false;
    this.failedBy = 0;
    return this;
  }
}

export const NO_EVENT: Readonly<EventContext> = new EventContext();
