import { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { runCli } from '../../src/cli';
import type { Variables } from '../../tools/devkit/service-process';
import './kept/in-process';

/**
 * Runs a command of the program inside this process, which saves the seconds that it takes to load. The command gets
 * only these variables, and `input` as its standard input.
 */
export async function runCommand(args: string[], directory: string, variables: Variables, input = '') {
  const before = process.cwd();
  let output = '';
  const write = (text: unknown, done?: unknown) => {
    output += String(text);
    if (typeof done === 'function') done();
    return true;
  };
  const replaced = [
    jest.replaceProperty(process, 'argv', [process.execPath, 'asset-sync', ...args]),
    jest.replaceProperty(process, 'env', { ...variables }),
  ];
  const spies = [
    jest.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([input]) as any),
    jest.spyOn(process.stdout, 'write').mockImplementation(write),
    jest.spyOn(process.stderr, 'write').mockImplementation(write),
    jest.spyOn(process, 'exit').mockImplementation(() => undefined as never),
  ];
  try {
    process.chdir(directory);
    await runCli();
    return { code: process.exitCode ?? 0, output: stripVTControlCharacters(output) };
  } finally {
    process.chdir(before);
    process.exitCode = undefined;
    for (const each of replaced) each.restore();
    for (const each of spies) each.mockRestore();
  }
}
