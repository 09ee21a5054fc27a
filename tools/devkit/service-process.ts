import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { Child } from './child';

export const PROGRAM = join(__dirname, '..', '..', 'dist', 'src', 'main.js');

export type Variables = Record<string, string | undefined>;

export function scratchDirectory(): string {
  return mkdtempSync(join(tmpdir(), 'asset-sync-scratch-'));
}

/** Writes the chains file where a service that runs in this directory finds it. */
export function writeChains(directory: string, chains: object): string {
  const path = join(directory, 'asset-sync.yaml');
  writeFileSync(path, stringify({ chains }, { aliasDuplicateObjects: false }));
  return path;
}

/** Runs the built program with only these variables, so that nothing of the caller's own set-up reaches it. */
export function runProgram(args: string[], directory: string, variables: Variables): Child {
  return new Child(process.execPath, [PROGRAM, ...args], {
    cwd: directory,
    env: { PATH: process.env.PATH, NO_COLOR: '1', ...variables },
  });
}

export function listeningUrl(service: Child): Promise<string> {
  return service.printed(/Listening on (http:[\w/.:[\]]+)\s/);
}
