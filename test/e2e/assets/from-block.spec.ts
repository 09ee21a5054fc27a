import { randomAddress } from '../../../tools/devkit/anvil';
import { MODEL_TOKEN } from '../../support/model-chain';
import { modelChainConfig } from '../../support/model-node';
import { followModel } from '../../support/model-setup';
import { nothingUnread } from '../../support/unread';

const T = { contract: MODEL_TOKEN, decimals: 6 };
const ETH = { native: true, decimals: 18 };
const ANNOUNCED = { asset: 'T', status: 'CONFIRMED', historical: false };

/** The wallet is paid T in block 21, while the chains file lists these assets. */
async function paidWhileListing(assets: object) {
  const setUp = await followModel({ chain: { assets } });
  const { chain, node, wallet, caughtUp } = setUp;
  chain.mine(chain.payment(wallet, 12));
  chain.mineEmpty(4);
  await caughtUp();
  let service = setUp.service;
  const relist = async (listed: object) =>
    (service = await service.restart({ chains: { model: modelChainConfig([node], { assets: listed }) } }));
  return { ...setUp, relist };
}

describe('an asset in the chains file', () => {
  it('catches up when it is enabled again', async () => {
    const { relist } = await paidWhileListing({ ETH, T: { ...T, enabled: false } });
    const service = await relist({ ETH, T });
    await service.transfersBecome([ANNOUNCED]);
    await nothingUnread(service);
  });

  it('catches up on the past of an address that was registered while it was disabled', async () => {
    const { chain, caughtUp, relist } = await paidWhileListing({ ETH, T });
    const stranger = randomAddress();
    const { number } = chain.mine(chain.payment(stranger, 1));
    chain.mineEmpty(4);
    await caughtUp();
    let service = await relist({ ETH, T: { ...T, enabled: false } });
    await service.watch('model', stranger, { fromBlock: number });
    await nothingUnread(service);

    service = await relist({ ETH, T });
    await service.transfersBecome([ANNOUNCED, { ...ANNOUNCED, address: stranger }]);
  });

  it('catches up on an address that was disabled while its fromBlock was lowered', async () => {
    const { address, relist } = await paidWhileListing({ ETH });
    let service = await relist({ ETH, T });
    await service.patch(`addresses/${address.id}`, { status: 'DISABLED' });
    service = await relist({ ETH, T: { ...T, fromBlock: 0 } });
    await nothingUnread(service);

    await service.patch(`addresses/${address.id}`, { status: 'ACTIVE' });
    await service.transfersBecome([ANNOUNCED]);
  });

  it('catches up when its contract is corrected', async () => {
    const { relist } = await paidWhileListing({ T: { ...T, contract: randomAddress() } });
    const service = await relist({ T });
    await service.transfersBecome([ANNOUNCED]);
    await nothingUnread(service);
  });

  it('leaves nothing unread while it is disabled for an address that watches no other', async () => {
    const { service: first, relist } = await paidWhileListing({ ETH, T });
    const { id } = await first.watch('model', randomAddress(), { asset: 'T' });
    const service = await relist({ ETH, T: { ...T, enabled: false } });
    await service.patch(`addresses/${id}`, { fromBlock: 0 });
    await nothingUnread(service);
  });

  it('that is listed later announces nothing from before, until its fromBlock is lowered', async () => {
    const { relist } = await paidWhileListing({ ETH });
    let service = await relist({ ETH, T });
    expect((await service.get('chains/model')).assets).toMatchObject([
      { fromBlock: 0 },
      { symbol: 'T', fromBlock: 24 },
    ]);

    await service.watchAll('model', [randomAddress()], { fromBlock: 0 });
    await service.transfersBecome([{ asset: 'T', historical: true }]);
    expect(await service.events('transfer.')).toEqual([]);

    service = await relist({ ETH, T: { ...T, fromBlock: 21 } });
    await nothingUnread(service);
    expect(await service.transfers()).toMatchObject([ANNOUNCED]);
    expect(await service.eventTypes('transfer.')).toEqual(['transfer.confirmed']);
  });

  it('keeps a fromBlock that a deep reorg lowered at a restart, until the file raises it', async () => {
    const { chain, wallet, caughtUp, relist } = await paidWhileListing({ T: { ...T, fromBlock: 23 } });
    chain.rewind(4);
    const fork = chain.mine(chain.payment(wallet, 5)).number;
    chain.mineEmpty(5);
    await caughtUp();
    const fromBlockWith = async (settings: object) =>
      (await (await relist({ T: { ...T, ...settings } })).get('chains/model')).assets[0].fromBlock;

    expect(await fromBlockWith({ fromBlock: 23 })).toBe(fork);
    expect(await fromBlockWith({ fromBlock: 23, enabled: false })).toBe(fork);
    expect(await fromBlockWith({ fromBlock: 23 })).toBe(fork);
    expect(await fromBlockWith({ fromBlock: 24 })).toBe(24);
  });

  it("keeps its transfers historical when only an address's fromBlock is lowered past them", async () => {
    const { address, relist } = await paidWhileListing({ ETH });
    const service = await relist({ ETH, T });
    await service.run('chains/model/rescans', { fromBlock: 0 });
    await service.patch(`addresses/${address.id}`, { fromBlock: 0 });
    await nothingUnread(service);
    expect(await service.transfers()).toMatchObject([{ historical: true }]);
  });
});
