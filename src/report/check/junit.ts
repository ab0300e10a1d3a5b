import { type CheckedCase, fails } from '../../analysis/check/check.js';
import { printable } from '../formats/printable.js';
import { toTerminal } from '../formats/terminal.js';
import { type CheckRun, checkedName, review } from './check.js';

const escapeMarkup = (text: string): string =>
  printable(text).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

const attributes = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeMarkup(String(value))}"`)
    .join('');

function counts(results: readonly CheckedCase[], strict: boolean) {
  const failures = results.filter(({ verdict }) => fails(verdict, strict)).length;
  const skipped = results.filter(({ verdict }) => verdict !== 'passed').length - failures;
  return { tests: results.length, failures, errors: 0, skipped };
}

function testCase(result: CheckedCase, strict: boolean): string {
  const { file } = result.scenario;
  const start = `    <testcase${attributes({ classname: file, name: checkedName(result), file })}`;
  if (result.verdict === 'passed') return `${start}/>`;
  const lines = toTerminal(review(result), false).split('\n');
  const tag = fails(result.verdict, strict) ? 'failure' : 'skipped';
  const message = lines[0].replace(/^[ -]+/, '');
  const text = lines.map(escapeMarkup).join('\n');
  return `${start}>\n      <${tag}${attributes({ message })}>${text}</${tag}>\n    </testcase>`;
}

/** A suite for each file and a test for each matchup. A close call that is no failure counts as skipped. */
export function toJunit({ results, strict }: CheckRun): string {
  const suites = [...new Set(results.map(({ scenario }) => scenario))].flatMap((scenario) => {
    const own = results.filter((result) => result.scenario === scenario);
    return [
      `  <testsuite${attributes({ name: scenario.file, ...counts(own, strict) })}>`,
      ...own.map((result) => testCase(result, strict)),
      '  </testsuite>',
    ];
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'fairfight check', ...counts(results, strict) })}>`,
    ...suites,
    '</testsuites>\n',
  ].join('\n');
}
