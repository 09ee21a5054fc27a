import { Child } from '../../tools/devkit/child';
import { ADMIN, type Api } from './api';
import { read } from './repository-files';

/** A page's fenced code blocks in this language. */
export function blocksOf(page: string, language: string): string[] {
  return [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(
    ([, code]) => code!,
  );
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
