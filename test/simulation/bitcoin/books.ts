import type { Client } from 'pg';
import type { Api } from '../../support/api';
import { type CoinChain, totalOf, unspentIn } from '../../support/bitcoin/coin-chain';
import { differencesOf, rawBalances, reconcile } from '../../support/reconciling';
import type { Registration } from '../oracle';
import { feesOn } from './expected';

// Each check is made at rest, and gives what is wrong, in words.

export async function checkFees(
  db: Client,
  chain: CoinChain,
  registrations: Map<string, Registration>,
): Promise<string[]> {
  const { rows } = await db.query(
    `SELECT concat_ws(' ', block_hash, tx_hash, address, -amount) AS line FROM postings`,
  );
  const stored = rows.map(({ line }) => line as string);
  const paid = feesOn(chain.blocks);
  const owed = paid.filter(
    ({ address, serial }) => serial >= (registrations.get(address)?.minedBefore ?? Infinity),
  );
  return [
    ...owed.filter(({ line }) => !stored.includes(line)).map(({ line }) => `missed the fee ${line}`),
    ...stored
      .filter((line) => !paid.some((fee) => fee.line === line))
      .map((line) => `a fee is not on the chain: ${line}`),
  ];
}

export async function checkReconciliation(api: Api, chain: CoinChain, finality: number): Promise<string[]> {
  const countRows = async () => (await api.all('transfers')).length + (await api.all('fees')).length;
  const before = await countRows();
  const result = await reconcile(api, 'model', () => chain.mineEmpty(finality));
  if (result.status === 'FAILED') return [`the reconciliation failed: ${result.lastError}`];
  // `healed` cannot tell, since it counts opening amounts too.
  const found = (await countRows()) - before;
  return [
    ...(found > 0 ? [`the reconciliation found ${found} rows that were missed`] : []),
    ...(await differencesOf(api, result)).map((each) => `a difference stays: ${JSON.stringify(each)}`),
  ];
}

export async function checkBalances(api: Api, chain: CoinChain, addresses: string[]): Promise<string[]> {
  const [books, unspent] = [await rawBalances(api), unspentIn(chain.blocks)];
  return addresses.flatMap((address) => {
    const [ours, onChain] = [
      books[`${address} BTC`] ?? 0n,
      totalOf(unspent.filter((coin) => coin.address === address)),
    ];
    return ours === onChain ? [] : `the balance of ${address} is ${ours}, not ${onChain}`;
  });
}
