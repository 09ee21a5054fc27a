import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { Login } from '../../../tools/devkit/api-client';
import type { MetricShapes } from './metric-shapes';
import type { Outcome } from './outcome';
import type { World } from './stand-ins';

export interface Settings {
  /** A valid value for each variable. `{node}` stands for the URL of a provider. */
  variables: Record<string, string>;
  /** A chains file that uses every key. */
  chains: object;
  /** The chains that the API listed with these settings, presets included. */
  listed: object[];
}

/** What is known about one database that a release left behind when it was killed. */
export interface Recording {
  /** The chains file. It names its endpoints by variables, so it holds no port. */
  chains: object;
  /** What else the database cannot be opened without. */
  variables?: Record<string, string>;
  world: World;
  users: (Login & { role: string })[];
  /** An API key that may only read transfers, and the cookie of the first user's session. 0.1.0 had neither. */
  credentials?: { apiKey: string; cookie: string };
  /** The one enabled webhook, and the ids of the events that its receiver had accepted. */
  webhook: { id: string; secret: string; accepted: string[] };
  /** The items that the release listed from the database, by path. */
  answers: Record<string, any>;
  /** The same for paths that hold a cursor which it issued. */
  answersToCursors: Record<string, any>;
  /** How the work ended when the release itself was started on the database again. */
  outcome: Outcome;
}

interface JsonFiles {
  'openapi.json': any;
  'settings.json': Settings;
  'metrics.json': MetricShapes;
  'dump.json': Recording;
  'directory.json': Recording;
}

type FileName = keyof JsonFiles | 'dump.sql' | 'directory.tar';

/** What users' programs rely on. Only the last release's is promised to stay, so no earlier folder has these files. */
export const INTERFACE_FILES = ['openapi.json', 'settings.json', 'metrics.json'] as const;

const ROOT = join(__dirname, '..');

/** The folder of one recorded release. Each of its files is compressed with Brotli. */
export class Release {
  readonly folder: string;

  constructor(readonly version: string) {
    this.folder = join(ROOT, version);
  }

  /** Oldest first. */
  static all(): Release[] {
    return readdirSync(ROOT)
      .filter((name) => /^\d+\.\d+\.\d+$/.test(name))
      .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
      .map((version) => new Release(version));
  }

  static last(): Release {
    return Release.all().at(-1)!;
  }

  path(name: FileName): string {
    return join(this.folder, `${name}.br`);
  }

  unpack(name: FileName): Buffer {
    return brotliDecompressSync(readFileSync(this.path(name)));
  }

  pack(name: FileName, content: Buffer | string): void {
    const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 10 };
    writeFileSync(this.path(name), brotliCompressSync(content, { params }));
  }

  read<Name extends keyof JsonFiles>(name: Name): JsonFiles[Name] {
    return JSON.parse(this.unpack(name).toString());
  }

  write<Name extends keyof JsonFiles>(name: Name, value: JsonFiles[Name]): void {
    this.pack(name, JSON.stringify(value, null, 1));
  }
}
