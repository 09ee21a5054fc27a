import type { Client } from 'pg';
import type { ModelBlock } from '../support/model-chain';
import type { Consumer } from './consumer';

export interface Registration {
  /** How many blocks had been mined, on any fork, when the service acknowledged it. */
  minedBefore: number;
  fromBlock: number | undefined;
  /** It is one of the exchange's own wallets, at which nothing is a customer's. */
  isOwn?: boolean;
}

export interface Expected {
  line: string;
  hash: string;
  address: string;
  asset: string;
  block: { number: number; serial: number };
  /** What its payer meant the address's customer to have. */
  credit: bigint;
  /** Its transaction is no routine of an exchange, so the service may ask a person. */
  mayNeedReview: boolean;
}

/** What the oracle has to know of a kind of chain. */
export interface KindOfChain<Block> {
  assets: string[];
  transfersOn: (blocks: Block[], isNumbered: boolean) => Expected[];
}

function storedSql(isNumbered: boolean): string {
  const line = `concat_ws(' ', block_height, block_hash, tx_hash, address, symbol, ${isNumbered ? 'event_index' : 0}, direction, amount)`;
  return `SELECT ${line} AS line, status, historical, confirmed_at FROM transfers JOIN assets ON assets.id = asset_id`;
}

/** Blocks that the service itself says it has not read, for one address or asset or, with null, for all. */
interface Excuse {
  address: string | null;
  asset: string | null;
  first: number;
  last: number | null;
}

const NOT_READ_YET = `SELECT (SELECT address FROM addresses WHERE id = address_id), (SELECT symbol FROM assets WHERE id = asset_id) AS asset,
    lower(span) AS first, upper(span) - 1 AS last FROM unread_blocks, unnest(blocks) span
  UNION ALL SELECT address, NULL, disabled_from, NULL FROM addresses WHERE disabled_from IS NOT NULL
  UNION ALL SELECT NULL, symbol, disabled_from, NULL FROM assets WHERE disabled_from IS NOT NULL`;

function covers({ address, asset, first, last }: Excuse, transfer: Expected): boolean {
  const { number } = transfer.block;
  return (
    (address ?? transfer.address) === transfer.address &&
    (asset ?? transfer.asset) === transfer.asset &&
    number >= first &&
    number <= (last ?? Infinity)
  );
}

/** Judges the database against the model. Each check gives what is wrong, in words. */
export class Oracle<Block extends { hash: string | null } = ModelBlock> {
  readonly registrations = new Map<string, Registration>();

  private readonly stored: string;
  private readonly live: string;

  /** A liar can shift the numbers of a transaction's transfers, which does no harm. Then `isNumbered` is false. */
  constructor(
    private readonly db: Client,
    private readonly isNumbered: boolean,
    private readonly model: KindOfChain<Block>,
  ) {
    this.stored = storedSql(isNumbered);
    this.live = `${this.stored} WHERE status <> 'REVERTED'`;
  }

  async install(): Promise<void> {
    await this.db.query(`
      SET jit = off; -- Compiling the checks would take far longer than running them.
      CREATE TABLE backward_steps (description text);
      CREATE FUNCTION note_revision() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        PERFORM set_config('oracle.revised', 'yes', true);
        RETURN NULL;
      END $$;
      CREATE FUNCTION note_backward_step() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF current_setting('oracle.revised', true) IS DISTINCT FROM 'yes' THEN
          INSERT INTO backward_steps VALUES (format('a cursor went back with no reorg, from %s', OLD.confirmed_height));
        END IF;
        RETURN NULL;
      END $$;
      CREATE TRIGGER revision AFTER UPDATE ON chains FOR EACH ROW
        WHEN (NEW.revision <> OLD.revision) EXECUTE FUNCTION note_revision();
      -- Judged at the commit, since a reorg may move the cursors before it raises the revision.
      CREATE CONSTRAINT TRIGGER backward_step AFTER UPDATE ON chains INITIALLY DEFERRED FOR EACH ROW
        WHEN (NEW.confirmed_height < OLD.confirmed_height OR NEW.scanned_height < OLD.scanned_height)
        EXECUTE FUNCTION note_backward_step()`);
  }

  async confirmedHeight(): Promise<number> {
    return Number((await this.db.query('SELECT confirmed_height FROM chains')).rows[0].confirmed_height);
  }

  /** What must hold at every moment, in one snapshot. `forks` is every version of the chain there has been. */
  async checkInvariants(forks: Block[][]): Promise<string[]> {
    const { rows } = await this.db
      .query(`SELECT confirmed_height::int AS height, confirmed_hash AS hash, status,
      ARRAY(SELECT line FROM (${this.live}) live WHERE status = 'CONFIRMED') AS confirmed,
        ARRAY(SELECT line FROM (${this.stored}) stored WHERE confirmed_at IS NOT NULL) AS "everConfirmed",
        ARRAY(SELECT tx_hash FROM transfers WHERE hold IS NOT NULL) AS held,
      ARRAY(SELECT 'two live rows: ' || tx_hash FROM transfers WHERE status <> 'REVERTED'
              GROUP BY tx_hash, address, asset_id, event_index HAVING count(*) > 1
            UNION ALL SELECT 'two events: ' || transfer_id || ' ' || type FROM events WHERE transfer_id IS NOT NULL
              GROUP BY transfer_id, type HAVING count(*) > 1
            UNION ALL SELECT 'stored twice: ' || line FROM (${this.live}) live WHERE status = 'CONFIRMED' GROUP BY line HAVING count(*) > 1
              UNION ALL SELECT description FROM backward_steps) AS broken,
      (SELECT json_object_agg(address, from_block) FROM addresses) AS "fromBlocks",
      (SELECT coalesce(json_agg(excuse), '[]') FROM (${NOT_READ_YET}) excuse) AS excuses FROM chains`);
    const [{ height, hash, status, confirmed, everConfirmed, held, broken, fromBlocks, excuses }] = rows;
    const stored = new Set(confirmed);
    const passed = forks.find((fork) => fork[height]?.hash === hash)?.slice(0, Number(height) + 1) ?? [];
    // An address with an earlier fromBlock of its own has a run to wait for, so only what was mined since counts.
    const owed = this.model
      .transfersOn(passed, this.isNumbered)
      .filter(
        ({ address, block }) => this.wasMinedAfter(address, block) && block.number >= fromBlocks?.[address],
      );
    const everTrue = new Set(
      this.model.transfersOn([...new Set(forks.flat())], this.isNumbered).map(({ line }) => line),
    );
    return [
      ...broken,
      ...everConfirmed
        .filter((line: string) => !everTrue.has(line))
        .map((line: string) => `confirmed and false: ${line}`),
      ...(status === 'HALTED' ? ['the chain halted'] : []),
      ...owed
        .filter(
          (each) =>
            !stored.has(each.line) &&
            !held.includes(each.hash) &&
            !(excuses as Excuse[]).some((excuse) => covers(excuse, each)),
        )
        .map(({ line }) => `the confirmed cursor is ahead of ${line}`),
    ];
  }

  /** What must hold in the end. */
  async checkOutcome(blocks: Block[], consumer: Consumer): Promise<string[]> {
    const { rows: live } = await this.db.query(this.live);
    const { rows: addresses } = await this.db.query(
      'SELECT address, account_id, from_block::int FROM addresses',
    );
    const canonical = this.model.transfersOn(blocks, this.isNumbered);
    const lines = new Set(canonical.map(({ line }) => line));
    const stored = new Set(live.map(({ line }) => line));
    const announced = new Set(
      live.filter(({ status, historical }) => status === 'CONFIRMED' && !historical).map(({ line }) => line),
    );
    const wrong = live
      .filter(({ line }) => !lines.has(line))
      .map(({ line }) => `stored and not on the chain: ${line}`);

    for (const { address, account_id: accountId, from_block: fromBlock } of addresses) {
      const { fromBlock: asked = Infinity, isOwn } = this.registrations.get(address) ?? {};
      const balances = new Map(this.model.assets.map((asset) => [asset, 0n]));
      for (const { line, block, asset, credit } of canonical.filter((each) => each.address === address)) {
        // A cut-over that still lay ahead at registration keeps what is mined before it from being announced.
        const isNew = this.wasMinedAfter(address, block);
        const isOwed = block.number >= Math.min(fromBlock, asked) || (isNew && asked === Infinity);
        if (isNew && !stored.has(line)) wrong.push(`missed, and not even stored: ${line}`);
        if (isOwed !== announced.has(line))
          wrong.push(
            `${isOwed ? 'missed' : 'announced too early'}: ${line} (fromBlock ${fromBlock}, asked for ${asked})`,
          );
        if (isOwed && !isOwn) balances.set(asset, balances.get(asset)! + credit);
      }
      for (const [asset, balance] of balances) {
        const held = consumer.balanceOf(accountId, asset);
        if (held !== balance)
          wrong.push(`the consumer holds ${held} ${asset} for ${address}, not ${balance}`);
      }
    }
    for (const { hash, line, mayNeedReview } of canonical)
      if (!mayNeedReview && consumer.reviewedHashes.has(hash)) wrong.push(`routine, and in review: ${line}`);
    return [...wrong, ...consumer.complaints];
  }

  private wasMinedAfter(address: string, block: Expected['block']): boolean {
    return block.serial >= (this.registrations.get(address)?.minedBefore ?? Infinity);
  }
}
