import type { ChainConfig } from '../../platform/config';
import type { Provider } from '../provider';
import { EndpointPool } from '../transport/endpoint-pool';
import type { HttpEndpoint } from '../transport/http-endpoint';
import { JsonRpc } from '../transport/json-rpc';
import { StellarNode } from './stellar-node';
import { StellarRanges } from './stellar-ranges';
import { StellarTransactions } from './stellar-transactions';

export function stellarProvider(chain: ChainConfig, endpoints: HttpEndpoint[]): Provider {
  const pool = new EndpointPool(endpoints.map((endpoint) => new StellarNode(new JsonRpc(endpoint), chain)));
  return {
    probe: (call) => pool.probe(call, (node) => node.ping(call)),
    ranges: new StellarRanges(pool),
    transactions: new StellarTransactions(pool),
  };
}
