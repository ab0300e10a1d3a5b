import { WIN_RATES } from '../analysis/grades.js';

const [tense, even] = [WIN_RATES.tense, WIN_RATES.even].map(
  ({ low, high }) => `${Math.round(low * 100)}% to ${Math.round(high * 100)}%`,
);

/** Our words that a reader may not know, each with its meaning. */
const TERMS: readonly (readonly [RegExp, string])[] = [
  [/death or (a )?wipe/i, 'Death or wipe: someone dies, or the whole side is down at the end.'],
  [/\b(goes|go|someone) down\b/i, 'Down: brought to 0 HP or less, whether or not it dies of that.'],
  [
    // A ranking says what its grades go by.
    /^(?!.*Judged by).*(?<!breaks? )\b(easy|tense|even|deadly)\b/is,
    `Grades go by the party's wins: tense is ${tense}, and even ${even}; easy lies above, and deadly below.`,
  ],
  [/\bcareless/i, 'Careless play attacks at random, charges, and spends abilities at once.'],
  [/\bsensible/i, 'Sensible play does what helps most now.'],
  [/\bexpert/i, 'An expert has practised this very fight.'],
  [/\btimeouts?\b/i, 'Timeout: both sides still stand when the rounds run out.'],
  [/\boverkill\b/i, 'Overkill: damage beyond what it took to fell someone.'],
  [/\bnoise\b/i, 'Within noise: among so many figures, luck alone could make such a difference.'],
  [/\bbreaks? even/i, 'Breaks even: the number of them that makes the fight a toss-up.'],
  [/\bcliff/i, 'Cliff: one small step that moves the result a long way.'],
  [/[-+][\d.]+ points/, 'Points are percentage points: from 50% to 60% is +10.'],
  [/\bbase\b/, 'Base is the scenario as written.'],
  [/\d(–| to [-+])[\d.]+%?\)/, 'Brackets hold the true figure 19 times in 20.'],
];

export const meaningsIn = (text: string): string[] =>
  TERMS.flatMap(([term, meaning]) => (term.test(text) ? meaning : []));
