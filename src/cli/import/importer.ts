import { Readable } from 'node:stream';
import { type AccountRole, InvalidInputError, spanOf } from '../../domain';
import { StartupError } from '../../platform/config';
import { Fingerprints } from './fingerprints';
import { RoundedNumbers } from './rounded-numbers';
import { type Item, type KnownChain, toItem } from './row';
import type { ServiceClient } from './service-client';
import type { Sheet, SheetRow } from './sheet';

/** The rows of one request. An object, so that a test can make them fewer. */
export const BATCH = { rows: 5000 };
const MAX_ROWS = 20_000_000;

export interface Progress {
  /** Called at the start of each pass over the file. */
  begin(title: string): void;
  advance(bytesRead: number): void;
  badRow(line: number, message: string): void;
}

interface Totals {
  rows: number;
  created: number;
  runIds: Set<string>;
}

interface Findings {
  created: number;
  hasMemos: boolean;
  /** The chains on which some row has a `fromBlock`. */
  chainsWithPast: Set<string>;
}

interface NumberedItem {
  line: number;
  item: Item;
}

/** Checks a whole file against the service, and only then registers it, batch by batch. */
export class Importer {
  /** How many rows the latest pass over the file has read. */
  private rows = 0;
  private badRows = 0;
  private lastBadLine = 0;
  /** By reference, each role other than `CUSTOMER`. The account may be created by an earlier row that names none. */
  private readonly ownRoles = new Map<string, AccountRole>();

  constructor(
    private readonly sheet: Sheet,
    private readonly service: ServiceClient,
    private readonly chains: KnownChain[],
    private readonly progress: Progress,
  ) {}

  async run(dryRun: boolean): Promise<Totals> {
    const checked = await this.check(new Fingerprints(Math.min(await this.sheet.countLines(), MAX_ROWS)));
    const { rows } = this;
    if (rows === 0) throw new StartupError('The file has no rows below its header.');
    if (this.badRows > 0)
      throw new StartupError(
        `${this.badRows} of ${rows} rows ${this.badRows === 1 ? 'is' : 'are'} bad. Nothing was imported.`,
      );
    const totals = { rows, created: 0, runIds: new Set<string>() };
    if (dryRun) return { ...totals, created: checked.created };

    // A memo needs its bare address, which may come later in the file.
    await this.register('Importing', (item) => item.memo === null, totals);
    if (checked.hasMemos) await this.register('Importing memos', (item) => item.memo !== null, totals);
    // Past blocks are read once, after all rows are registered. Otherwise a deposit whose memo is still unknown would go to the
    // bare address for good.
    for (const { id, unread } of await this.service.chains()) {
      const deferred = unread.filter(({ reason }) => reason === 'CATCH_UP_DEFERRED');
      if (deferred.length > 0 && checked.chainsWithPast.has(id))
        totals.runIds.add(await this.service.catchUp(id, spanOf(deferred).fromBlock));
    }
    return totals;
  }

  private async check(listed: Fingerprints): Promise<Findings> {
    const result: Findings = { created: 0, hasMemos: false, chainsWithPast: new Set() };
    const rounded = new RoundedNumbers();
    const isFirstListing = (item: Item, row: SheetRow): boolean => {
      const { line } = row;
      rounded.note(row);
      this.noteRole(item, line);
      result.hasMemos ||= item.memo !== null;
      if (item.fromBlock !== undefined) result.chainsWithPast.add(item.chainId);
      const earlier = listed.add(item, line);
      if (earlier && !earlier.agrees)
        this.refuse(
          line,
          `address: is also on line ${earlier.line}, with another externalRef, asset or fromBlock`,
        );
      return !earlier;
    };
    const withoutBareAddress = new Map<string, NumberedItem>();

    for await (const batch of this.batches('Checking', isFirstListing)) {
      const { errors, created } = await this.service.register(
        batch.map(({ item }) => item),
        'dryRun=true',
      );
      // The service gives no counts for a batch that it refuses. The import then goes on only if the refusals were of
      // memos whose bare address is in another batch, so count all of its rows as new.
      result.created += errors.length > 0 ? batch.length : created;
      for (const { index, field, message, code } of errors) {
        const entry = batch[index] as NumberedItem;
        const bare = `${entry.item.chainId} ${entry.item.address}`;
        if (code !== 'bare_address_missing') this.refuse(entry.line, `${field}: ${message}`);
        else if (!withoutBareAddress.has(bare)) withoutBareAddress.set(bare, entry);
      }
    }
    for (const { line, item } of withoutBareAddress.values()) {
      if (!listed.has({ ...item, memo: null }))
        this.refuse(
          line,
          `memo: ${item.address} also needs a row without a memo, for deposits that have none`,
        );
    }
    for (const { line, message } of rounded.faults()) this.refuse(line, message);
    return result;
  }

  private noteRole({ externalRef, role }: Item, line: number): void {
    const earlier = this.ownRoles.get(externalRef);
    if (role && earlier && role !== earlier)
      this.refuse(line, `role: is ${earlier} on an earlier line with this externalRef`);
    else if (role && role !== 'CUSTOMER') this.ownRoles.set(externalRef, role);
  }

  private async register(title: string, wanted: (item: Item) => boolean, totals: Totals): Promise<void> {
    for await (const batch of this.batches(title, wanted)) {
      const answer = await this.service.register(
        batch.map(({ item }) => ({ ...item, role: item.role ?? this.ownRoles.get(item.externalRef) })),
        'catchUp=false',
      );
      totals.created += answer.created;
      for (const { index, field, message } of answer.errors)
        this.refuse(batch[index]?.line ?? 0, `${field}: ${message}`);
      if (this.badRows > 0) {
        throw new StartupError(
          `Something changed since the check. ${totals.created} addresses were imported. Mend the file and run it again.`,
        );
      }
    }
  }

  /** The next batch is read while the service works on the last. */
  private batches(
    title: string,
    wanted: (item: Item, row: SheetRow) => boolean,
  ): AsyncIterable<NumberedItem[]> {
    return Readable.from(this.readBatches(title, wanted), { highWaterMark: 1 });
  }

  private async *readBatches(
    title: string,
    wanted: (item: Item, row: SheetRow) => boolean,
  ): AsyncGenerator<NumberedItem[]> {
    this.progress.begin(title);
    this.rows = 0;
    let batch: NumberedItem[] = [];
    for await (const row of this.sheet.rows()) {
      if (++this.rows > MAX_ROWS)
        throw new StartupError(`The file has more than ${MAX_ROWS} rows. Split it.`);
      const item = this.parse(row);
      if (item && wanted(item, row)) batch.push({ line: row.line, item });
      this.progress.advance(row.bytesRead);
      if (batch.length < BATCH.rows) continue;
      yield batch;
      batch = [];
    }
    if (batch.length > 0) yield batch;
  }

  private parse(row: SheetRow): Item | undefined {
    try {
      return toItem(row, this.chains, this.sheet.delimiter);
    } catch (error) {
      if (!(error instanceof InvalidInputError)) throw error;
      this.refuse(row.line, error.message);
      return undefined;
    }
  }

  private refuse(line: number, message: string): void {
    if (line !== this.lastBadLine) this.badRows++;
    this.lastBadLine = line;
    this.progress.badRow(line, message);
  }
}
