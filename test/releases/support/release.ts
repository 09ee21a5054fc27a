import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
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

export interface Statement {
  text: string;
  parameters: (string | null)[];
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

interface Files {
  'openapi.json': any;
  'settings.json': Settings;
  'metrics.json': MetricShapes;
  'statements.json': Statement[];
  'dump.json': Recording;
  'directory.json': Recording;
}

const ROOT = join(__dirname, '..');

/** The folder of one recorded release. */
export class Release {
  constructor(readonly version: string) {}

  static all(): Release[] {
    return readdirSync(ROOT)
      .filter((name) => /^\d+\.\d+\.\d+$/.test(name))
      .map((version) => new Release(version));
  }

  path(name: keyof Files | 'dump.sql' | 'directory.tar.br' | '.'): string {
    return join(ROOT, this.version, name);
  }

  read<Name extends keyof Files>(name: Name): Files[Name] {
    return JSON.parse(readFileSync(this.path(name), 'utf8'));
  }
}
