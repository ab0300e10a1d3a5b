/** The terms that a page defines. A report declares those that it uses in a `terms` block. */

import type { Difference } from '../../analysis/metrics/result.js';
import { isFraction } from '../../scenario/metrics.js';
import { isWithinNoise, present } from './format.js';
import type { NamedMetric } from './metrics.js';

/** `careless`, `sensible` and `expert` must match the names of the play levels. */
const GLOSSARY = {
  deathOrWipe: 'Death or wipe: someone dies, or the whole side is down at the end.',
  down: 'Down: brought to 0 HP or less, whether or not it dies of that.',
  risk: 'Risk: the share of fights that a side does not win, or in which one of its members dies.',
  careless: 'Careless play attacks at random, charges, and spends abilities at once.',
  sensible: 'Sensible play does what helps most now.',
  expert: 'An expert has practised this very fight.',
  timeout: 'Timeout: both sides still stand when the rounds run out.',
  overkill: 'Overkill: damage beyond what it took to fell someone.',
  noise: 'Within noise: among so many figures, luck alone could make such a difference.',
  breakEven: 'Breaks even: the number of them that makes the fight a toss-up.',
  cliff: 'Cliff: one small step that moves the result a long way.',
  points: 'Points are percentage points: from 50% to 60% is +10.',
  base: 'Base is the scenario as written.',
  interval: 'Brackets hold the true figure 19 times in 20.',
};

export type Term = keyof typeof GLOSSARY;

/** Lists the terms that the surrounding blocks use. A page defines them at the end of the section. */
export interface TermsBlock {
  kind: 'terms';
  terms: readonly Term[];
}

/** Defines each of the terms once, in the glossary's order. */
export const definitionsOf = (used: readonly string[]): string[] =>
  Object.entries(GLOSSARY).flatMap(([term, definition]) => (used.includes(term) ? definition : []));

const METRIC_TERMS: Readonly<Record<string, Term>> = {
  death_or_wipe_rate: 'deathOrWipe',
  risk_rate: 'risk',
  any_down_rate: 'down',
  down_rate: 'down',
  timeout_rate: 'timeout',
};

/** Declares the terms that a metric's label and figures use. */
export const metricTerms = ({ metric }: NamedMetric): TermsBlock => ({
  kind: 'terms',
  terms: present<Term>(METRIC_TERMS[metric], 'interval'),
});

/** Declares the terms that a metric's label and these differences in it use. */
export function differenceTerms(metric: NamedMetric, differences: readonly (Difference | undefined)[] = []) {
  const terms = present<Term>(isFraction(metric.metric) && 'points', differences.some(isWithinNoise) && 'noise');
  return [metricTerms(metric), { kind: 'terms', terms }] satisfies TermsBlock[];
}
