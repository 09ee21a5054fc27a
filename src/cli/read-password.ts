import { createInterface } from 'node:readline';
import { StartupError } from '../platform/config';

/** Reads from standard input and never from an argument, which other users of the machine could see. A terminal shows no echo. */
export async function readPassword(): Promise<string> {
  const terminal = process.stdin.isTTY;
  if (terminal) process.stderr.write('Password: ');
  const lines = createInterface({ input: process.stdin, terminal });
  try {
    for await (const line of lines) return line;
    throw new StartupError('No password came on standard input.');
  } finally {
    lines.close();
    if (terminal) process.stderr.write('\n');
  }
}
