import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const PAGE_BYTES = 8192;
const SEGMENT_BYTES = 16 * 1024 * 1024;
/** Where pg_control says from which position of the write-ahead log a start reads. */
const REDO_POSITION_OFFSET = 40;

/** An embedded database's directory as a tar that compresses well. */
export function packDirectory(dataDir: string): Buffer {
  blankSpentLog(join(dataDir, 'postgres'));
  // By name, so that the files which the three databases of a cluster share lie side by side and are stored once.
  const fileName = (path: string) => path.split('/').at(-1)!;
  const paths = readdirSync(dataDir, { recursive: true, encoding: 'utf8' }).sort((a, b) =>
    fileName(a).localeCompare(fileName(b)),
  );
  const args = [
    '-cf',
    '-',
    '--owner=0',
    '--group=0',
    '--numeric-owner',
    '--mtime=@0',
    '--no-recursion',
    '-T',
    '-',
  ];
  return execFileSync('tar', args, { cwd: dataDir, input: paths.join('\n'), maxBuffer: 2 ** 30 });
}

/** Zeroes the write-ahead log before the last checkpoint, which no start reads, but for each segment's header page. */
function blankSpentLog(cluster: string): void {
  const redo = Number(
    readFileSync(join(cluster, 'global', 'pg_control')).readBigUInt64LE(REDO_POSITION_OFFSET),
  );
  const log = join(cluster, 'pg_wal');
  for (const name of readdirSync(log).filter((each) => /^[0-9A-F]{24}$/.test(each))) {
    const start = parseInt(name.slice(16), 16) * SEGMENT_BYTES;
    const end = Math.min(redo - (redo % PAGE_BYTES) - start, SEGMENT_BYTES);
    if (end > PAGE_BYTES)
      writeFileSync(join(log, name), readFileSync(join(log, name)).fill(0, PAGE_BYTES, end));
  }
}
