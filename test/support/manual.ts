import { Child } from '../../tools/devkit/child';
import { ADMIN, type Api } from './api';
import { onCleanup } from './cleanup';
import { read } from './repository-files';

/** A page's fenced code blocks in this language. */
export function blocksOf(page: string, language: string): string[] {
  return [...read(page).matchAll(new RegExp(`^ *\`\`\`${language}\n([^]*?)^ *\`\`\``, 'gm'))].map(
    ([, code]) => code!,
  );
}

/** The function `onEvent` of a page's first JavaScript block. `given` has what that code leaves to its reader. */
export function onEventOf(page: string, given: object): (event: object) => Promise<void> {
  const code = `${blocksOf(page, 'js')[0]!} return onEvent;`;
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- The manual's code is the subject.
  return new Function(...Object.keys(given), code)(...Object.values(given));
}

/** Runs a page's commands, and expects the answers that it shows. */
export async function walkThrough(
  page: string,
  service: Api,
  variables: Record<string, string> = {},
): Promise<void> {
  const shell = new Child('bash', ['--norc', '-euo', 'pipefail', '-c', blocksOf(page, 'sh').join('echo\n')], {
    env: { PATH: process.env.PATH, URL: service.url, PASSWORD: ADMIN.password, ...variables },
  });
  expect([await shell.exited, shell.output]).toEqual([0, expect.any(String)]);
  const answers = shell.output.split('\n').filter(Boolean);
  expect(answers.map((line) => JSON.parse(line))).toMatchObject(
    blocksOf(page, 'json').map((shown) => JSON.parse(shown)),
  );
}

/** A shell that keeps its directory and variables between commands, as a reader's terminal does. */
export class Terminal {
  private readonly shell: Child;

  constructor(cwd: string, env: NodeJS.ProcessEnv) {
    this.shell = new Child('bash', ['--norc', '-euo', 'pipefail'], { cwd, env });
    onCleanup(() => this.shell.stop('SIGKILL'));
  }

  /** Gives what the commands printed. If one fails, the shell exits and this throws. */
  async run(commands: string): Promise<string> {
    this.shell.output = '';
    this.shell.process.stdin!.write(`${commands}\necho '<done>'\n`);
    return this.shell.printed(/^([^]*)<done>\n/);
  }
}
