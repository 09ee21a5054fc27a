import { started } from '../cleanup';
import { Service } from '../service';
import { ForkingToyModule } from './forking-toy.family';
import { ToyNode } from './toy-node';
import { ToyModule } from './toy.family';

export const TOY_MODULES = [ToyModule, ForkingToyModule];

/** A service that follows a toy node as `play`. `mineHistory` makes the blocks that are there before it starts. */
export async function followToy(family: ToyNode['family'], mineHistory?: (node: ToyNode) => void) {
  const node = await started(new ToyNode(family).listen());
  mineHistory?.(node);
  const service = await Service.start({ families: TOY_MODULES, chains: { play: node.chain() } });
  const caughtUp = (api = service) => api.chainWhere('play', { scannedHeight: node.head, status: 'UP' });
  await caughtUp();
  return { node, service, caughtUp };
}
