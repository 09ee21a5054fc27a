import { runSql } from '../devkit/postgres-cluster';
import { until } from '../devkit/wait';
import type { RunningService } from './lab';

const ASSETS = { USDC: { decimals: 6 }, USDT: { decimals: 6 }, RARE: { decimals: 6 } };
export const CHAINS = {
  main: { provider: 'push', assets: ASSETS },
  quiet: { provider: 'push', assets: ASSETS },
};

const WALLETS = 100;
const ROWS_AT_ONCE = 50_000;
export const START_SECONDS = 1_700_000_000;

export interface Wallet {
  id: string;
  accountId: string;
}

/** Registers `wallet-0` to `wallet-99`, each with an account. `wallet-1` is on the quiet chain. */
export async function registerWallets(service: RunningService, firstFromBlock = 0): Promise<Wallet[]> {
  const wallets: Wallet[] = [];
  for (let index = 0; index < WALLETS; index++) {
    const { id } = await service.post('accounts', { externalRef: `owner-${index}` });
    wallets.push(
      await service.post(`accounts/${id}/addresses`, {
        chainId: index === 1 ? 'quiet' : 'main',
        address: `wallet-${index}`,
        fromBlock: index === 0 ? firstFromBlock : 0,
      }),
    );
  }
  return wallets;
}

/** Runs SQL for each `n` from 1 to `count`, in parts, so that autovacuum sees the tables grow. */
export async function inParts(url: string, count: number, sqlOf: (series: string) => string): Promise<void> {
  for (let done = 0; done < count; done += ROWS_AT_ONCE)
    await runSql(url, sqlOf(`generate_series(${done + 1}, ${Math.min(count, done + ROWS_AT_ONCE)}) n`));
}

/**
 * Writes transfers that would take months to gather, a block and a second apart. `wallet-0` has half of them, and each
 * rare value has one in a hundred.
 */
export async function addTransfers(url: string, count: number): Promise<void> {
  await inParts(
    url,
    count,
    (series) =>
      `WITH wallet AS MATERIALIZED (SELECT * FROM addresses WHERE address LIKE 'wallet-%')
       INSERT INTO transfers (id, account_id, address_id, asset_id, status, direction, historical, event_index, block_height, block_time, amount, tx_hash, address)
       SELECT lpad(to_hex(n), 32, '0')::uuid, account_id, wallet.id, asset.id,
         (CASE n % 100 WHEN 3 THEN 'SEEN' WHEN 4 THEN 'REVERTED' ELSE 'CONFIRMED' END)::transfer_status,
         (CASE WHEN n % 100 = 5 THEN 'SELF' WHEN n % 7 = 0 THEN 'OUTBOUND' ELSE 'INBOUND' END)::transfer_direction,
         n < wallet.from_block, 0, n, to_timestamp(${START_SECONDS} + n), n, '0x' || md5(n::text) || md5(n::text), address
       FROM ${series} JOIN wallet ON address = 'wallet-' || n % 2 * (n % ${WALLETS})
         JOIN assets asset ON asset.chain_id = wallet.chain_id
           AND symbol = CASE WHEN n % 100 = 2 THEN 'RARE' WHEN n % 3 = 0 THEN 'USDT' ELSE 'USDC' END
       ORDER BY n`,
  );
  // Months of deposits never wait in the journal all at once.
  await until(async () => (await runSql(url, 'SELECT FROM balance_changes')).length === 0, 300_000);
}

export function reportOf(address: string, txHash: string): object {
  const place = { chainId: 'main', txHash, eventIndex: 0, blockHeight: 5, confirmations: 1 };
  return { ...place, address, asset: 'USDC', amount: '1', direction: 'INBOUND', status: 'SEEN' };
}
