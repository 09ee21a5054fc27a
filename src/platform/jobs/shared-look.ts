import { setImmediate as endOfTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database, queryOne } from '../database';
import { within } from './signals';

/** After this long each job asks by itself, so that a table that is slow or locked delays only its own job. */
const PATIENCE_MS = 250;

interface Look {
  selects: string[];
  parameters: unknown[];
}

/** Sends what the jobs of one tick ask, to learn whether they have work, as one statement. Nearly always they have none. */
@Injectable()
export class SharedLook {
  private open: { look: Look; answers: Promise<string[][] | undefined> } | undefined;

  constructor(private readonly db: Database) {}

  /** Collects what is asked in this turn of the event loop. A job that was woken at another time has work, and asks at once. */
  begin(): void {
    const look: Look = { selects: [], parameters: [] };
    this.open = { look, answers: this.sendAfterTurn(look) };
  }

  /** The values of a SELECT of one column, whose parameters start at $1. */
  async ids(select: string, parameters: unknown[] = []): Promise<string[]> {
    const shared = await this.ask(select, parameters);
    if (shared) return shared;
    return (await queryOne<{ ids: string[] }>(this.db, `SELECT ${arrayOf(select)} AS ids`, parameters)).ids;
  }

  /** Whether the tick's statement has shown that the SELECT yields nothing. Outside a tick it asks nothing, and says no. */
  async rulesOut(select: string, parameters: unknown[]): Promise<boolean> {
    return (await this.ask(select, parameters))?.length === 0;
  }

  private async ask(select: string, parameters: unknown[]): Promise<string[] | undefined> {
    if (!this.open) return undefined;
    const { look, answers } = this.open;
    const renumbered = select.replace(
      /\$(\d+)/g,
      (_, own: string) => `$${look.parameters.length + Number(own)}`,
    );
    const index = look.selects.push(renumbered) - 1;
    look.parameters.push(...parameters);
    return (await answers)?.[index];
  }

  private async sendAfterTurn({ selects, parameters }: Look): Promise<string[][] | undefined> {
    await endOfTurn();
    this.open = undefined;
    if (selects.length === 0) return undefined;
    const answering = queryOne<{ answers: string[][] }>(
      this.db,
      `SELECT json_build_array(${selects.map(arrayOf).join()}) AS answers`,
      parameters,
    );
    // A job that the error concerns meets it again in its own statement, and reports it.
    return (await within(PATIENCE_MS, answering).catch(() => undefined))?.answers;
  }
}

function arrayOf(select: string): string {
  return `ARRAY(${select})::text[]`;
}
