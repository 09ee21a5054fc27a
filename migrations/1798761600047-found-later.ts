import type { MigrationInterface, QueryRunner } from 'typeorm';

const COLUMNS = 'reconciliation_id, address_id, address, block_height, block_time';

/** What adjustments write to the journal of balances. With `isMarked`, those rows can be told from all others. */
function journalAdjustments(isMarked: boolean): string {
  const [column, value] = isMarked ? [', of_adjustments', ', true'] : ['', ''];
  const journal = (effects: string): string =>
    `INSERT INTO balance_changes (asset_id, first_height, last_time, addresses, heights, amounts, pendings${column})
     SELECT asset_id, min(block_height), max(block_time), array_agg(address), array_agg(block_height), array_agg(amount), array_agg(0::numeric)${value}
     FROM (${effects}) effects GROUP BY asset_id`;
  const key = 'asset_id, address, block_height, block_time';
  const [done, undone] = [
    `SELECT ${key}, amount FROM new_rows`,
    `SELECT ${key}, -amount AS amount FROM old_rows`,
  ];
  const net = `SELECT ${key}, sum(amount) AS amount FROM (${done} UNION ALL ${undone}) both_sides GROUP BY ${key} HAVING sum(amount) <> 0`;
  return `CREATE OR REPLACE FUNCTION journal_adjustments() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF TG_OP = 'INSERT' THEN ${journal(done)};
      ELSIF TG_OP = 'DELETE' THEN ${journal(undone)};
      ELSE ${journal(net)};
      END IF;
      RETURN NULL;
    END $$`;
}

/**
 * An adjustment made a balance equal to the chain's at its block. So a later change at or below that block is offset
 * there. Changes above the confirmed cursor are the follower's, and after a reorg they are of other blocks than the
 * adjustment was. Changes that an opening amount includes do not reach the balance. A held transfer may be false, and
 * counts once it is confirmed.
 */
const CORRECT_ADJUSTMENTS = `CREATE FUNCTION correct_adjustments() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
  DECLARE
    chain text := (SELECT chain_id FROM assets WHERE id = NEW.asset_id);
    confirmed bigint := (SELECT confirmed_height FROM chains WHERE id = chain);
  BEGIN
    IF (NEW.first_height <= confirmed) IS NOT TRUE THEN RETURN NULL; END IF;
    -- An acceptance locks this row before its checks. So either it sees this change, or its adjustments are seen below.
    PERFORM FROM reconciliations WHERE status = 'DIFFERS' AND block_height >= NEW.first_height AND id = (
      SELECT id FROM reconciliations WHERE chain_id = ANY(ARRAY[chain]) AND seq > 0 AND nullif(status IN ('MATCHED', 'DIFFERS'), false) IS NOT NULL
      ORDER BY chain_id DESC, seq DESC LIMIT 1) FOR SHARE;
    -- Most assets have no adjustment, which spares a rescan a look-up for each row.
    IF EXISTS (SELECT FROM adjustments WHERE asset_id = NEW.asset_id AND seq > 0) THEN
      INSERT INTO adjustments (${COLUMNS}, asset_id, amount, reason, created_by)
      SELECT ${COLUMNS}, NEW.asset_id, -sum(amount), 'Corrected by what was found later', '(service)'
      FROM unnest(NEW.addresses, NEW.heights, NEW.amounts) change (owner, height, amount),
        LATERAL (
          SELECT ${COLUMNS} FROM (SELECT * FROM adjustments WHERE (address, asset_id) = (owner, NEW.asset_id) OFFSET 0) own
          WHERE block_height >= height ORDER BY block_height, seq LIMIT 1
        ) accepted
      WHERE height <= confirmed AND height > coalesce(
        (SELECT opening_height FROM balances WHERE asset_id = NEW.asset_id AND balances.address = accepted.address LIMIT 1), -1)
      GROUP BY ${COLUMNS} HAVING sum(amount) <> 0;
    END IF;
    RETURN NULL;
  END $$`;

/**
 * Release 0.2.0 made each of Celo's two symbols by itself equal to the whole balance. Their sum is compared now, so at
 * each adjustment whatever stood under the other symbol is too much. One of two opening amounts has been taken off already.
 * After a rollback, the sum is right up to the last row that only this release writes: an offset, or an amount of zero.
 */
const OFFSET_CELO = `WITH accepted AS (
    SELECT DISTINCT ON (address, block_height) ${COLUMNS}, asset_id AS own, CASE asset_id WHEN $1 THEN $2 ELSE $1 END AS other
    FROM (
      SELECT *, max(block_height) FILTER (WHERE created_by = '(service)' OR amount = 0) OVER (PARTITION BY address) AS right_up_to
      FROM adjustments WHERE asset_id IN ($1::integer, $2::integer)
    ) of_both WHERE block_height > coalesce(right_up_to, -1) ORDER BY address, block_height, asset_id <> $1
  ), counted AS (
    SELECT accepted.*, CASE WHEN own_balance.opening_height IS NULL THEN coalesce(other_balance.opening_amount, 0) ELSE 0 END + (
      SELECT coalesce(sum(amount), 0) FROM (
        SELECT block_height, CASE direction WHEN 'INBOUND' THEN amount WHEN 'OUTBOUND' THEN -amount END AS amount
        FROM transfers WHERE address_id = accepted.address_id AND asset_id = other AND status = 'CONFIRMED'
        UNION ALL SELECT block_height, amount FROM postings WHERE address_id = accepted.address_id AND asset_id = other AND in_balance
        UNION ALL SELECT block_height, amount FROM adjustments WHERE address = accepted.address AND asset_id = other
      ) booked WHERE block_height <= accepted.block_height AND block_height > coalesce(other_balance.opening_height, -1)
    ) AS excess
    FROM accepted
      LEFT JOIN balances own_balance ON (own_balance.asset_id, own_balance.address) = (own, accepted.address)
      LEFT JOIN balances other_balance ON (other_balance.asset_id, other_balance.address) = (other, accepted.address)
  )
  INSERT INTO adjustments (${COLUMNS}, asset_id, amount, reason, created_by)
  SELECT ${COLUMNS}, other, coalesce(lag(excess) OVER (PARTITION BY address ORDER BY block_height), 0) - excess,
    'Counted under the other symbol already', '(service)' FROM counted`;

/** Gnosis, Avalanche, Polygon and zkSync, each with its test network. */
const MISSED_DEPOSITS_ON = `'100', '10200', '43114', '43113', '137', '80002', '324', '300'`;

/** Lets what this release finds, and release 0.2.0 did not, count exactly once. */
export class FoundLater1798761600047 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE balance_changes ADD of_adjustments boolean NOT NULL DEFAULT false;
      ${journalAdjustments(true)};
      ${CORRECT_ADJUSTMENTS};
      CREATE TRIGGER correct_adjustments AFTER INSERT ON balance_changes
        FOR EACH ROW WHEN (NOT NEW.of_adjustments) EXECUTE FUNCTION correct_adjustments();
    `);

    const pairs = (await runner.query(
      `SELECT coin.id AS coin, token.id AS token
       FROM chains JOIN assets coin ON coin.chain_id = chains.id AND coin.native JOIN assets token ON token.chain_id = chains.id
       WHERE family = 'evm' AND network IN ('42220', '11142220', '44787')
         AND token.contract IN ('0x471ece3750da237f93b8e339c536989b8978a438', '0xf194afdf50b03e69bd7d057c1aa9e10c9954e4c9')`,
    )) as { coin: number; token: number }[];
    for (const { coin, token } of pairs) await runner.query(OFFSET_CELO, [coin, token]);

    // Blocks that wait for finality would otherwise be confirmed as the older release decoded them, without their mints.
    await runner.query(
      `DELETE FROM decoded_blocks WHERE chain_id IN (SELECT id FROM chains WHERE family = 'evm' AND network IN (${MISSED_DEPOSITS_ON}))`,
    );
  }

  /** The corrections stay, as ordinary adjustments. */
  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION correct_adjustments CASCADE;
      ${journalAdjustments(false)};
      ALTER TABLE balance_changes DROP of_adjustments;
    `);
  }
}
