import type { Caller } from '../domain';
import { recordMigrations } from '../modules/audit';

export const COMMAND_LINE: Caller = { name: 'command line' };

export const recordOfMigrations = recordMigrations(COMMAND_LINE);
