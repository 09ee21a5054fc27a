import { execFileSync } from 'node:child_process';
import { postgresProgram } from '../../../tools/devkit/postgres-cluster';

/** Plain SQL that any client can run, so without COPY and psql's commands. */
export function dumpDatabase(url: string): string {
  const args = ['--no-owner', '--no-privileges', '--column-inserts', '--rows-per-insert=1000', url];
  const dump = execFileSync(postgresProgram('pg_dump') ?? 'pg_dump', args, {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  return `${dump
    .replace(/^(--|\\).*\n/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim()}\n`;
}
