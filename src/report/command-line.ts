/** PowerShell splits a bare word at a comma, and takes a leading @ for a variable. */
const BARE = /^(?!@)[\p{L}\p{N}_%+=:./@-]+$/u;
/** What one of sh, PowerShell and cmd would not leave as it is between double quotes. */
const SPOILS_DOUBLE_QUOTES = /["“”„$`!\n]|\\(\\|$)/;

function quoted(word: string): string {
  if (BARE.test(word)) return word;
  return SPOILS_DOUBLE_QUOTES.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** A command line that sh reads back as these very words, as do PowerShell and cmd unless it needs single quotes. */
export const commandLine = (words: readonly string[]): string => ['fairfight', ...words].map(quoted).join(' ');

/** A flag with its value. A value that starts with a dash is attached to the flag, or it would be read as another flag. */
export const flagWords = (name: string, value: string): string[] =>
  value.startsWith('-') ? [`--${name}=${value}`] : [`--${name}`, value];

/** A file's name as a word of a command. One that starts with a dash would be read as a flag. */
export const fileWord = (file: string): string => (file.startsWith('-') ? `./${file}` : file);
