import { GRADE_WIN_RATES } from '../../analysis/metrics/grades.js';

const [tenseRange, evenRange] = [GRADE_WIN_RATES.tense, GRADE_WIN_RATES.even].map(
  ({ low, high }) => `${Math.round(low * 100)}% to ${Math.round(high * 100)}%`,
);

/** Terms that a reader may not know. Each has a pattern that finds it in a report's text, and a definition. */
const GLOSSARY: readonly (readonly [RegExp, string])[] = [
  [/death or (a )?wipe/i, 'Death or wipe: someone dies, or the whole side is down at the end.'],
  [/\b(goes|go|someone) down\b/i, 'Down: brought to 0 HP or less, whether or not it dies of that.'],
  [
    // Text with "Judged by" is from a ranking, which explains its own grades.
    /^(?!.*Judged by).*(?<!breaks? )\b(easy|tense|even|deadly)\b/is,
    `Grades go by the party's wins: tense is ${tenseRange}, and even ${evenRange}; easy lies above, and deadly below.`,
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

/** Returns the definition of every glossary term that appears in `text`. */
export const definitionsFor = (text: string): string[] =>
  GLOSSARY.flatMap(([pattern, definition]) => (pattern.test(text) ? definition : []));
