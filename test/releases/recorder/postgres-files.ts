import { execFileSync } from 'node:child_process';
import { postgresProgram, runSql } from '../../../tools/devkit/postgres-cluster';
import type { Statement } from '../support/release';
import { tablesOf } from './tables';

/** Makes a cluster log each statement with its parameters, into one file. */
export const LOG_STATEMENTS = [
  'logging_collector=on',
  'log_destination=jsonlog',
  'log_filename=statements',
  'log_rotation_size=0',
  'log_rotation_age=0',
  'log_statement=all',
];

const WRITTEN_TABLE = /\b(?:INSERT INTO|DELETE FROM|UPDATE(?= \S+(?: \w+)? SET\b)) "?(\w+)/g;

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

/** The last use of each statement that writes, apart from migrations. Fails if a table has none. */
export async function loggedWrites(url: string): Promise<Statement[]> {
  const [file] = await runSql<{ log: string }>(
    url,
    `SELECT pg_read_file(pg_current_logfile('jsonlog')) AS log`,
  );
  const writes = new Map<string, Statement>();
  // The last line may be half written.
  for (const line of file!.log.split('\n').slice(0, -1)) {
    const { message, detail = '' } = JSON.parse(line);
    const text = /^(?:statement|execute [^:]*): (.*)/s.exec(message)?.[1] ?? '';
    // Each migration ends by listing itself.
    if (text.includes('INSERT INTO "migrations"')) writes.clear();
    // A batch has its length in its text.
    else if (tablesWrittenBy(text).length > 0)
      writes.set(text.replace(/LIMIT \d+/g, 'LIMIT'), { text, parameters: parseParameters(detail) });
  }

  const written = ['migrations', ...[...writes.keys()].flatMap(tablesWrittenBy)];
  const missed = (await tablesOf((text) => runSql(url, text))).filter((table) => !written.includes(table));
  if (missed.length > 0) throw new Error(`The scenario sends no write to ${missed.join(', ')}.`);
  return [...writes.keys()].sort().map((key) => writes.get(key)!);
}

function tablesWrittenBy(text: string): string[] {
  return [...text.matchAll(WRITTEN_TABLE)].map((match) => match[1]!);
}

/** Reads the log's `parameters: $1 = 'it''s', $2 = NULL`. */
function parseParameters(detail: string): (string | null)[] {
  return [...detail.matchAll(/\$\d+ = (?:NULL|'((?:[^']|'')*)')/g)].map(
    (match) => match[1]?.replaceAll("''", "'") ?? null,
  );
}
