import { Address } from '@stellar/stellar-base';
import type { BalanceQuery, BalanceReader, BalanceReading } from '../../balance-reader';
import type { Call } from '../../call';
import type { RpcRequest } from '../../transport/json-rpc';
import type { EndpointPool } from '../../transport/pool/endpoint-pool';
import { parseSimulation, simulationOf } from '../contract-calls';
import { ledgerEntries } from '../ledger-entries';
import type { StellarNode } from '../stellar-node';
import { balanceIn, balanceKey } from './ledger-keys';

const HAS_NONE = /(trustline|account) entry is missing/;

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
  for (const [key, { xdr, height }] of await ledgerEntries(node, allKeys, call))
    readings.set(key, { amount: xdr === undefined ? 0n : balanceIn(xdr), height, timeMs: Date.now() });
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
