import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Mends what release 0.2.0 stored wrongly on Gnosis and on Celo. It touches no other chain's rows. */
export class Dialects1798761600037 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    const assetIds = async (condition: string): Promise<number[]> => {
      const rows = (await runner.query(
        `SELECT assets.id FROM assets JOIN chains ON chains.id = chain_id WHERE family = 'evm' AND ${condition}`,
      )) as { id: number }[];
      return rows.map(({ id }) => id);
    };

    // A beacon withdrawal pays no coin on Gnosis. The hold has each checked against its block, and so reverted.
    for (const id of await assetIds("native AND network IN ('100', '10200')"))
      await runner.query(
        `UPDATE transfers SET hold = 'DISPUTED', held_at = now(), next_check_at = now()
         WHERE asset_id = $1 AND tx_hash = block_hash AND status = 'CONFIRMED' AND hold IS NULL`,
        [id],
      );

    // Celo's coin and its token share a balance, and each was given all of it as its opening amount.
    const celo = `network IN ('42220', '11142220', '44787')
      AND contract IN ('0x471ece3750da237f93b8e339c536989b8978a438', '0xf194afdf50b03e69bd7d057c1aa9e10c9954e4c9')`;
    for (const id of await assetIds(celo))
      await runner.query(
        `UPDATE balances SET amount = amount - opening_amount, unexplained = unexplained - opening_amount, opening_amount = 0
         WHERE asset_id = $1 AND opening_amount <> 0 AND address IN (
           SELECT address FROM balances WHERE opening_height IS NOT NULL AND asset_id = (
             SELECT coin.id FROM assets coin JOIN assets token USING (chain_id) WHERE coin.native AND token.id = $1))`,
        [id],
      );
  }

  /** The schema is unchanged, and the wrong figures are not worth restoring. */
  down(): Promise<void> {
    return Promise.resolve();
  }
}
