import type { Client } from 'pg';
import { until } from '../../tools/devkit/wait';
import type { Api } from '../support/api';
import { gainOver } from '../support/model-chain';
import { differencesOf, rawBalances } from '../support/reconciling';
import type { Registration } from './oracle';
import { ENDOWMENT, type Traffic } from './traffic';

const WRONG_SUMS = `WITH parts AS (
    SELECT asset_id, address, NULL::bigint AS height, amount - coalesce(opening_amount, 0) AS amount FROM balances
    UNION ALL SELECT asset_id, unnest(addresses), unnest(heights), unnest(amounts) FROM balance_changes
    UNION ALL SELECT asset_id, address, block_height, CASE direction WHEN 'INBOUND' THEN -amount WHEN 'OUTBOUND' THEN amount END
      FROM transfers WHERE status = 'CONFIRMED'
    UNION ALL SELECT asset_id, address, block_height, -amount FROM postings
  )
  SELECT address, sum(parts.amount) AS excess FROM parts LEFT JOIN balances USING (asset_id, address)
  WHERE (height <= opening_height) IS NOT TRUE GROUP BY asset_id, address HAVING sum(parts.amount) <> 0`;

/** At every moment, a balance is its opening amount and the rows above that. */
export async function wrongSums(db: Client): Promise<string[]> {
  const { rows } = await db.query(WRONG_SUMS);
  return rows.map(({ address, excess }) => `the balance of ${address} is ${excess} above its rows`);
}

/** Judges the balances and the fees. Each check gives what is wrong, in words. */
export class BooksOracle {
  constructor(
    private readonly db: Client,
    private readonly traffic: Traffic,
  ) {}

  /** At rest, every fee that was paid since its sender was registered is stored, and no other than the chain's. */
  async checkFees(registrations: Map<string, Registration>): Promise<string[]> {
    const { rows } = await this.db.query(
      `SELECT concat_ws(' ', block_hash, tx_hash, address, -amount) AS line FROM postings`,
    );
    const stored = new Set<string>(rows.map(({ line }) => line));
    const paid = (this.traffic.assets.includes('ETH') ? this.traffic.chain.blocks : []).flatMap((block) =>
      block.transactions.map(({ hash, sent }) => ({
        line: `${block.hash} ${hash} ${sent!.by} ${sent!.fee}`,
        isOwed: block.serial >= (registrations.get(sent!.by)?.minedBefore ?? Infinity),
      })),
    );
    return [
      ...paid
        .filter(({ line, isOwed }) => isOwed && !stored.has(line))
        .map(({ line }) => `missed the fee ${line}`),
      ...[...stored]
        .filter((line) => !paid.some((each) => each.line === line))
        .map((line) => `a fee is not on the chain: ${line}`),
    ];
  }

  /** A reconciliation matches, and every balance then equals the model's. */
  async checkAgainstChain(api: Api, finality: number): Promise<string[]> {
    const { chain, assets } = this.traffic;
    const reconciliation = await until(async () => {
      const { id } = await api.post('chains/model/reconciliations');
      return until(async () => {
        const [newest, running] = [
          await api.get(`reconciliations/${id}`),
          await api.all('reconciliations?status=RUNNING'),
        ];
        if (running.some(({ blockHeight }) => blockHeight > chain.height - finality + 1))
          chain.mineEmpty(finality);
        expect(newest).toMatchObject({ finishedAt: expect.any(String) });
        return newest;
      }, 60_000);
    });
    if (reconciliation.status === 'FAILED') return [`the reconciliation failed: ${reconciliation.lastError}`];

    const books = await rawBalances(api);
    const wrong = (await differencesOf(api, reconciliation)).map(
      (each) => `a difference stays: ${JSON.stringify(each)}`,
    );
    for (const { address } of (await this.db.query('SELECT address FROM addresses')).rows) {
      for (const asset of assets) {
        const [ours, onChain] = [
          books[`${address} ${asset}`],
          ENDOWMENT + gainOver(chain.blocks, address, asset),
        ];
        if (ours !== onChain) wrong.push(`the balance of ${address} is ${ours} ${asset}, not ${onChain}`);
      }
    }
    return wrong;
  }
}
