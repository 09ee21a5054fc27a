/** What was read no longer fits the stored state, and has to be read again. Nobody is at fault. */
export class StaleReadError extends Error {
  override readonly name = 'StaleReadError';

  static ofNewAddress(): StaleReadError {
    return new StaleReadError('An address was registered while its block was being read.');
  }
}
