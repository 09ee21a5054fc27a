import { started } from '../../support/cleanup';
import { FINAL_DEPTH } from '../../support/toy/forking-toy.family';
import { ALICE, BOB, PAGE_HEIGHTS, STRANGER, TOY_SETTINGS, ToyNode } from '../../support/toy/toy-node';
import type { Provider, Subject } from '../subject';

async function startToy(family: ToyNode['family']): Promise<Provider> {
  const server = await started(new ToyNode(family).listen());
  const payment = server.pay(ALICE, 1);
  server.skip(2 * PAGE_HEIGHTS);
  // The output of nothing must not become an entry.
  server.submit(
    [[STRANGER, 14]],
    [
      [BOB, 9],
      [ALICE, 0],
      [ALICE, 2],
      [ALICE, 3],
    ],
  );
  server.skip(FINAL_DEPTH);
  server.mineEmpty(1);
  const blocks = { head: server.head, payer: STRANGER, payment, otherNetwork: 'sandpit' };
  return { server, chain: server.chain(), address: ALICE, blocks };
}

export const toy: Subject = {
  settings: { ...TOY_SETTINGS, rpc: ['http://127.0.0.1'] },
  address: { stored: ALICE, pasted: ['toy:Alice'], malformed: ['ALICE'] },
  txHash: { stored: 'TX404', pasted: ['tx404'], malformed: ['404'] },
  startProvider: () => startToy('toy'),
};

export const forkingToy: Subject = { ...toy, startProvider: () => startToy('forking-toy') };
