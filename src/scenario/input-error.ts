/** An error in the user's input. The message has one line per problem, with its position and a suggested fix. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** Returns the result of `read`, or undefined if it throws an `InputError`. */
export function ignoringInputError<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
