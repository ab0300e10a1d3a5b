/** Writes `fairfight` commands for a reader to paste into a shell. */

/** A comma or a leading @ needs quotes: PowerShell splits at the first, and reads the second as a variable. */
const NEEDS_NO_QUOTES = /^(?!@)[\p{L}\p{N}_%+=:./@-]+$/u;
/** Matches text that sh, PowerShell or cmd would interpret even between double quotes. */
const UNSAFE_IN_DOUBLE_QUOTES = /["“”„$`!\n]|\\(\\|$)/;

function shellQuote(arg: string): string {
  if (NEEDS_NO_QUOTES.test(arg)) return arg;
  return UNSAFE_IN_DOUBLE_QUOTES.test(arg) ? `'${arg.replaceAll("'", "'\\''")}'` : `"${arg}"`;
}

/**
 * Quotes a command so that sh reads back exactly `args`. It suits PowerShell and cmd too, unless it has single quotes.
 */
export const commandLine = (args: readonly string[]): string => ['fairfight', ...args].map(shellQuote).join(' ');

/** Returns a flag and its value. A value with a leading dash is joined by `=`, or it would be read as a flag. */
export const flagArgs = (name: string, value: string): string[] =>
  value.startsWith('-') ? [`--${name}=${value}`] : [`--${name}`, value];

/** Prefixes `./` to a file name with a leading dash, which would otherwise be read as a flag. */
export const fileArg = (file: string): string => (file.startsWith('-') ? `./${file}` : file);
