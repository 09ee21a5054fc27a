import { randomAddress } from '../../../tools/devkit/anvil';
import { followModel } from '../../support/model-setup';

/** The follower catches up on 5,000 blocks. A stranger is paid 300 blocks below the head, and registered afterwards. */
async function registerAfterLongCatchUp() {
  const { chain, node, service } = await followModel({ chain: { finality: 12 } });
  const stranger = randomAddress();
  await service.patch('chains/model', { enabled: false });
  chain.mineEmpty(4700);
  chain.mine(chain.payment(stranger, 1));
  chain.mineEmpty(300);
  await service.patch('chains/model', { enabled: true });
  const caughtUp = () =>
    service.chainWhere('model', { scannedHeight: chain.height, confirmedHeight: chain.height - 11 });
  await caughtUp();
  const address = await service.watch('model', stranger);

  const reorganise = (depth: number) => {
    chain.rewind(depth);
    const fork = chain.mine(chain.payment(stranger, 2));
    chain.mineEmpty(depth + 1);
    return fork.number;
  };
  return { node, service, address, caughtUp, reorganise };
}

describe('a reorg far below finality, after a long catch-up', () => {
  it('lowers fromBlock to the very block of the fork, and announces nothing below it', async () => {
    const { service, address, caughtUp, reorganise } = await registerAfterLongCatchUp();
    const fork = reorganise(260);
    await caughtUp();
    expect(await service.get(`addresses/${address.id}`)).toMatchObject({ fromBlock: fork });
    expect(await service.events('transfer.')).toMatchObject([{ data: { rawAmount: '2' } }]);
  });

  it('halts the chain if the kept hashes cannot tell where the fork is', async () => {
    const { service, address, caughtUp, reorganise } = await registerAfterLongCatchUp();
    const fork = reorganise(280);
    await service.chainWhere('model', { status: 'HALTED', lastError: expect.stringMatching(/forked/) });
    expect(await service.get(`addresses/${address.id}`)).toMatchObject({ fromBlock: address.fromBlock });

    await service.post('chains/model/resume', { fromBlock: fork });
    await caughtUp();
    expect(await service.events('transfer.')).toMatchObject([{ data: { rawAmount: '2' } }]);
  });
});
