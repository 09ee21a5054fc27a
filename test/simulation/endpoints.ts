import type { Client } from 'pg';
import { started } from '../support/cleanup';
import { ModelNode } from '../support/model-node';
import { faultyNode, limitNode } from './faulty-node';
import { LyingNode } from './lying-node';
import { type Faults, Random } from './random';
import type { Traffic } from './traffic';

interface World {
  seed: number;
  traffic: Traffic;
  faults: Faults;
}

/** Endpoints that lag, fail, throttle and prune, and never lie. */
export async function faultyEndpoints(
  { seed, traffic, faults }: World,
  count: number,
  isPruning: () => boolean,
): Promise<ModelNode[]> {
  const nodes = Array.from({ length: count }, (_, index) => {
    const node = faultyNode(traffic, new Random(`${seed} node ${index}`), faults);
    limitNode(node, traffic, new Random(`${seed} limits ${index}`), faults, isPruning);
    return node;
  });
  return Promise.all(nodes.map((node) => started(node.listen())));
}

/** One liar, most often the preferred endpoint, and one or two that are sound. */
export async function endpointsWithLiar(
  { seed, traffic, faults }: World,
  finality: number,
  db: Client,
): Promise<ModelNode[]> {
  const random = new Random(`${seed} endpoints`);
  const nodes = Array.from({ length: random.between(1, 2) }, () => new ModelNode(traffic.chain));
  nodes.splice(random.pick([0, 0, 1]), 0, new LyingNode(traffic, seed, faults, finality, db));
  // Their heads are never old, so the sound ones are seen to be up to date.
  const genesisTime = Math.floor(Date.now() / 1000);
  return Promise.all(nodes.map((node) => started(Object.assign(node, { genesisTime }).listen())));
}
