type Questions = Record<string, readonly { name: string; describe: string }[]>;

/** yargs can only list commands in one block. This puts each under the question that it answers. */
export function groupedHelp(help: string, questions: Questions): string {
  const width = Math.max(...Object.values(questions).flatMap((commands) => commands.map(({ name }) => name.length)));
  const groups = Object.entries(questions).map(([question, commands]) =>
    [question, ...commands.map(({ name, describe }) => `  ${name.padEnd(width)}  ${describe}`)].join('\n'),
  );
  return help.replace(/^Commands:(?:\n.+)+/m, () => groups.join('\n\n'));
}

/** What yargs finds wrong with the `words` of a command line, put as a designer needs it. */
export function usageFault(message: string, words: readonly string[]): string {
  return `${reworded(message, words)}\nAdd --help to see what is possible.`;
}

function reworded(message: string, words: readonly string[]): string {
  if (message.startsWith('Not enough non-option arguments')) {
    return 'Name a scenario file after the command. "fairfight init" writes one to start from.';
  }
  if (message.startsWith('Missing required argument')) return message.slice(message.indexOf('\n') + 1);
  // An unknown flag is listed without its dashes, so it is not among the words.
  const unknown = /^Unknown arguments?: (.*)/.exec(message)?.[1].split(', ') ?? [];
  if (unknown.includes(words[0]) && !words.includes(`--${words[0]}`)) {
    const file = words.find((word) => /\.(ya?ml|json)$/i.test(word)) ?? 'FILE';
    return `"${words[0]}" is not a command. To play a scenario, write: fairfight run ${file}`;
  }
  const isStray = unknown.some((word) => words.slice(1).includes(word));
  return isStray ? `${message}\nPut quotes around a name or a path that has spaces.` : message;
}
