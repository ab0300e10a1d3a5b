/**
 * A blow can end a state before the triggers that it sets off are tested, as an attack ends hiding and a wound ends
 * sleep. Their conditions still count such a state, since it was there when the blow came.
 */

import type { StateSpec } from '../../spec/ability-spec.js';

export interface EndedState {
  bearer: number;
  state: StateSpec;
  stacks: number;
  sources: readonly number[];
}

export const NO_ENDED_STATES: readonly EndedState[] = [];
