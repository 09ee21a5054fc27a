import type { HttpServer } from '../../../tools/devkit/http-server';
import { started } from '../../support/cleanup';
import type { World } from '../random';
import { BadHabits } from './bad-habits';
import { Liar } from './liar';
import type { Endpoints } from './model';

export interface Providers {
  count: number;
  quorum: number;
  liar: Liar | undefined;
  /** The chains file. */
  chains: object;
}

/** Starts either faulty endpoints, or one that lies beside one or two that are sound. Half of the seeds ask for a quorum. */
export async function startEndpoints<Node extends HttpServer>(
  endpoints: Endpoints<Node>,
  world: World,
): Promise<Providers> {
  const random = world.stream('endpoints');
  const liar = random.chance(1 / 3) ? new Liar(world) : undefined;
  const quorum = random.between(1, 2);
  const count = random.between(liar ? 2 : quorum, 3);
  const liarAt = random.pick([0, 0, 1]);
  const nodes = Array.from({ length: count }, (_, index) => {
    if (liar) return index === liarAt ? endpoints.lying(liar) : endpoints.sound();
    return endpoints.faulty(new BadHabits((name) => world.stream(`node ${index} ${name}`), world.faults));
  });
  await Promise.all(nodes.map((node) => started(node.listen())));
  const more = { rpc: nodes.map(({ url }) => url), quorum, pollInterval: '20ms' };
  return { count, quorum, liar, chains: { model: endpoints.settings(nodes[0]!, more) } };
}
