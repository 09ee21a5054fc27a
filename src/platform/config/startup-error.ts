/** A reason not to start that the operator can fix. The message is printed as it stands, with no stack. */
export class StartupError extends Error {
  override readonly name = 'StartupError';

  static listing(title: string, mistakes: string[]): StartupError {
    return new StartupError([title, ...mistakes.map((mistake) => `  - ${mistake}`)].join('\n'));
  }
}
