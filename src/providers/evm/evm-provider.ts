import type { ChainConfig } from '../../platform/config';
import type { Provider } from '../provider';
import { EndpointPool } from '../transport/endpoint-pool';
import type { HttpEndpoint } from '../transport/http-endpoint';
import { JsonRpc } from '../transport/json-rpc';
import { ChainView } from './chain-view';
import { EvmEndpoint } from './evm-endpoint';
import { EvmRanges } from './evm-ranges';
import { EvmTransactions } from './evm-transactions';

export function evmProvider(chain: ChainConfig, endpoints: HttpEndpoint[], Ranges = EvmRanges): Provider {
  const pool = new EndpointPool(endpoints.map((endpoint) => new EvmEndpoint(new JsonRpc(endpoint), chain)));
  const view = new ChainView(chain.finality);
  return {
    probe: (call) =>
      pool.probe(call, async (endpoint) => {
        const head = await endpoint.ping(call);
        view.sawHead(head);
        return head;
      }),
    ranges: new Ranges(pool, chain, view),
    transactions: new EvmTransactions(pool, view),
  };
}
