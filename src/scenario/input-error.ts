/** The user's input is at fault. The message has a line for each problem, with its place and remedy. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** What `read` gives; nothing, if it refuses its input. */
export function unlessRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
