import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Starts to see the deposits that release 0.2.0 passed over on EVM networks, without announcing its old ones. */
export class DialectUpgrade1798761600039 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE chains ADD dialects_height bigint');
    // Any network may follow a dialect that only the chains file names.
    await runner.query(
      `UPDATE chains SET dialects_height = confirmed_height
       WHERE family = 'evm' AND id IN (SELECT chain_id FROM assets WHERE native)`,
    );

    // An address that watched one of Celo's two symbols watches the other too, from the next block on.
    const pairs = (await runner.query(
      `SELECT chains.id, coin.id AS coin, token.id AS token, coalesce(confirmed_height + 1, 0) AS next
       FROM chains JOIN assets coin ON coin.chain_id = chains.id AND coin.native JOIN assets token ON token.chain_id = chains.id
       WHERE family = 'evm' AND network IN ('42220', '11142220', '44787')
         AND token.contract IN ('0x471ece3750da237f93b8e339c536989b8978a438', '0xf194afdf50b03e69bd7d057c1aa9e10c9954e4c9')`,
    )) as { id: string; coin: number; token: number; next: number }[];
    for (const { id, coin, token, next } of pairs)
      for (const [watched, added] of [
        [coin, token],
        [token, coin],
      ])
        await runner.query(
          `UPDATE addresses SET asset_ids = ARRAY(SELECT unnest(asset_ids || $3::integer) ORDER BY 1),
             asset_from_blocks = coalesce(asset_from_blocks, '{}') || jsonb_build_object($3::integer, $4::bigint)
           WHERE chain_id = $1 AND $2::integer = ANY(asset_ids) AND $3::integer <> ALL(asset_ids)`,
          [id, watched, added, next],
        );
  }

  /** Addresses keep their second symbol, which the older release reads as well. */
  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE chains DROP dialects_height');
  }
}
