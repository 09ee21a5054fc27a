import type { Client } from 'pg';
import type { Api } from '../../support/api';
import { differencesOf, rawBalances, reconcile } from '../../support/reconciling';
import type { Registration } from '../oracle';
import type { ModelBlock, Posting, Traffic, Truth } from './model';

// Each check is made at rest, and gives what is wrong, in words.

export async function checkPostings(
  db: Client,
  onChain: Posting[],
  registrations: Map<string, Registration>,
): Promise<string[]> {
  const { rows } = await db.query(
    `SELECT concat_ws(' ', block_hash, tx_hash, address, amount) AS line FROM postings`,
  );
  const stored = rows.map(({ line }) => line as string);
  const owed = onChain.filter(
    ({ address, serial }) => serial >= (registrations.get(address)?.minedBefore ?? Infinity),
  );
  return [
    ...owed.filter(({ line }) => !stored.includes(line)).map(({ line }) => `missed the posting ${line}`),
    ...stored
      .filter((line) => !onChain.some((posting) => posting.line === line))
      .map((line) => `a posting is not on the chain: ${line}`),
  ];
}

export async function checkReconciliation(api: Api, traffic: Traffic): Promise<string[]> {
  const countRows = async () => (await api.all('transfers')).length + (await api.all('fees')).length;
  const before = await countRows();
  const result = await reconcile(api, 'model', () => traffic.mineEmpty());
  if (result.status === 'FAILED') return [`the reconciliation failed: ${result.lastError}`];
  // `healed` cannot tell, since it counts opening amounts too.
  const found = (await countRows()) - before;
  return [
    ...(found > 0 ? [`the reconciliation found ${found} rows that were missed`] : []),
    ...(await differencesOf(api, result)).map((each) => `a difference stays: ${JSON.stringify(each)}`),
  ];
}

export async function checkBalances<Block extends ModelBlock>(
  api: Api,
  truth: Truth<Block>,
  addresses: string[],
): Promise<string[]> {
  const books = await rawBalances(api);
  return addresses.flatMap((address) =>
    truth.assets.flatMap((asset) => {
      const [ours, onChain] = [books[`${address} ${asset}`] ?? 0n, truth.balanceOf(address, asset)];
      return ours === onChain ? [] : `the balance of ${address} is ${ours} ${asset}, not ${onChain}`;
    }),
  );
}
