import { expect, it } from 'vitest';
import { definitionsOf, differenceTerms } from '../../../src/report/text/glossary.js';

it("defines each term once, in the glossary's order", () => {
  expect(definitionsOf(['base', 'risk', 'base'])).toEqual([
    expect.stringMatching(/^Risk: /),
    'Base is the scenario as written.',
  ]);
});

it('declares points only for a rate, and noise only for a difference within it', () => {
  const termsOf = (metric, beyondNoise) =>
    differenceTerms({ subject: 'party', metric }, [{ value: 1, low: 0, high: 2, beyondNoise }]).flatMap(
      ({ terms }) => terms,
    );
  expect(termsOf('down_rate', true)).toEqual(['down', 'interval', 'points']);
  expect(termsOf('rounds_mean', false)).toEqual(['interval', 'noise']);
});
