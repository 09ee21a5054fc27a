import { Address } from '@stellar/stellar-base';
import { z } from 'zod';
import type { BalanceQuery, BalanceReader, BalanceReading } from '../../balance-reader';
import type { Call } from '../../call';
import { parseAnswer } from '../../provider-error';
import { chunks } from '../../reading/chunks';
import type { RpcRequest } from '../../transport/json-rpc';
import type { EndpointPool } from '../../transport/pool/endpoint-pool';
import { parseSimulation, simulationOf } from '../contract-calls';
import { ledgerNumber } from '../contract-events/events-page';
import type { StellarNode } from '../stellar-node';
import { balanceIn, balanceKey } from './ledger-keys';

const MAX_KEYS = 200;
const HAS_NONE = /(trustline|account) entry is missing/;

const entriesSchema = z.object({
  entries: z.array(z.object({ key: z.string(), xdr: z.string() })).nullish(),
  latestLedger: ledgerNumber,
});

/** A node answers only for its latest ledger, and names no time. So each call has its own ledger, and our clock's time. */
export class StellarBalances implements BalanceReader {
  constructor(private readonly pool: EndpointPool<StellarNode>) {}

  read(queries: BalanceQuery[], _block: undefined, call: Call): Promise<BalanceReading[]> {
    const keys = queries.map(balanceKey);
    return this.pool.use(call, async (node, own) => {
      const entryKeys = keys.filter((key) => key !== undefined);
      const stored = await fromEntries(node, entryKeys, own);
      const requests = queries.filter((_query, index) => !keys[index]).map((each) => balanceCall(node, each));
      const simulated = (await node.rpc.callAll(requests, own)).map(fromSimulation).values();
      return keys.map((key) => (key ? stored.get(key) : simulated.next().value) as BalanceReading);
    });
  }
}

async function fromEntries(
  node: StellarNode,
  allKeys: string[],
  call: Call,
): Promise<Map<string, BalanceReading>> {
  const readings = new Map<string, BalanceReading>();
  for (const keys of chunks(allKeys, MAX_KEYS)) {
    const answer = await node.rpc.call({ method: 'getLedgerEntries', params: { keys } }, call);
    const { entries, latestLedger: height } = parseAnswer(entriesSchema, answer, 'ledger entries');
    const found = new Map(entries?.map((entry) => [entry.key, entry.xdr]));
    for (const key of keys) {
      const entry = found.get(key);
      readings.set(key, {
        amount: entry === undefined ? 0n : balanceIn(entry),
        height,
        timeMs: Date.now(),
      });
    }
  }
  return readings;
}

function balanceCall({ passphrase }: StellarNode, { address, asset }: BalanceQuery): RpcRequest {
  return simulationOf(passphrase, String(asset.contract), 'balance', new Address(address).toScVal());
}

function fromSimulation(answer: unknown): BalanceReading {
  const { value, error, ledger } = parseSimulation(answer);
  // A classic asset that is listed by its contract fails for an account that cannot have it.
  return { amount: HAS_NONE.test(error) ? 0n : value, height: ledger, timeMs: Date.now() };
}
