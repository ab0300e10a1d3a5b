type CommandGroups = Record<string, readonly { name: string; describe: string }[]>;

/** yargs lists all commands in one block. This replaces that block with groups, each headed by a question. */
export function groupedHelp(help: string, commandGroups: CommandGroups): string {
  const width = Math.max(
    ...Object.values(commandGroups).flatMap((commands) => commands.map(({ name }) => name.length)),
  );
  const groups = Object.entries(commandGroups).map(([question, commands]) =>
    [question, ...commands.map(({ name, describe }) => `  ${name.padEnd(width)}  ${describe}`)].join('\n'),
  );
  return help.replace(/^Commands:(?:\n.+)+/m, () => groups.join('\n\n'));
}

/** Rewrites a yargs error message for a reader who does not program. `args` is the command line that caused it. */
export function formatUsageError(message: string, args: readonly string[]): string {
  return `${rewordYargsError(message, args)}\nAdd --help to see what is possible.`;
}

function rewordYargsError(message: string, args: readonly string[]): string {
  if (message.startsWith('Not enough non-option arguments')) {
    return 'Name a scenario file after the command. "fairfight init" writes one to start from.';
  }
  if (message.startsWith('Missing required argument')) return message.slice(message.indexOf('\n') + 1);
  // yargs lists an unknown flag without its dashes, so only an unknown positional argument is found in `args`.
  const unknown = /^Unknown arguments?: (.*)/.exec(message)?.[1].split(', ') ?? [];
  if (unknown.includes(args[0]) && !args.includes(`--${args[0]}`)) {
    const file = args.find((arg) => /\.(ya?ml|json)$/i.test(arg)) ?? 'FILE';
    return `"${args[0]}" is not a command. To play a scenario, write: fairfight run ${file}`;
  }
  const hasStrayArg = unknown.some((arg) => args.slice(1).includes(arg));
  return hasStrayArg ? `${message}\nPut quotes around a name or a path that has spaces.` : message;
}
