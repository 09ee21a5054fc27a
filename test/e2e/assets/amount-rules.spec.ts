import { randomAddress } from '../../../tools/devkit/anvil';
import { MODEL_TOKEN } from '../../support/model-chain';
import { followModel } from '../../support/model-setup';

const withRules = (rules: object) => ({
  chain: { assets: { T: { contract: MODEL_TOKEN, decimals: 6, ...rules } } },
});

describe("an asset's minAmount", () => {
  it('keeps a smaller incoming transfer from being announced or watched, and still stores it', async () => {
    const { chain: settings } = withRules({ minAmount: '0.5' });
    const { chain, service, wallet, caughtUp } = await followModel({
      chain: { ...settings, autoWatch: true },
    });
    chain.mine(chain.payment(wallet, 499_999));
    chain.mine(chain.payment(wallet, 500_000));
    await caughtUp();
    chain.mine(chain.transaction({ asset: 'T', from: wallet, to: randomAddress(), amount: 1n }));
    chain.mineEmpty(2);
    await caughtUp();

    const transfers = await service.transfers();
    expect(transfers.map(({ status, belowMinimum }) => [status, belowMinimum])).toEqual([
      ['CONFIRMED', true],
      ['CONFIRMED', false],
      ['CONFIRMED', false],
    ]);
    expect(new Set((await service.events('transfer.')).map(({ data }) => data.rawAmount))).toEqual(
      new Set(['500000', '1']),
    );
    expect(await service.all('watched-transactions')).toHaveLength(2);
    expect(
      await service.transfers(`fromBlock=${transfers[1].blockHeight}&toBlock=${transfers[1].blockHeight}`),
    ).toEqual([transfers[1]]);
  });
});

describe("an asset's large amounts", () => {
  it('wait for their confirmations, hold up no other, and are not credited if a reorg comes first', async () => {
    const { chain, service, wallet, caughtUp } = await followModel(
      withRules({ large: { from: '1', confirmations: 10 } }),
    );
    for (const amount of [1_000_000, 999_999, 2_000_000]) chain.mine(chain.payment(wallet, amount));
    chain.mineEmpty(6);
    await caughtUp();
    const waiting = {
      status: 'SEEN',
      hold: 'AWAITING_CONFIRMATIONS',
      requiredConfirmations: 10,
      verifiedBy: null,
    };
    const small = { status: 'CONFIRMED', requiredConfirmations: 3 };
    expect(await service.transfers()).toMatchObject([{ ...waiting, confirmations: 9 }, small, waiting]);

    chain.mineEmpty(1);
    const confirmed = { status: 'CONFIRMED', hold: null, verifiedBy: 1 };
    await service.transfersBecome([{ ...confirmed, confirmations: 10 }, small, waiting]);

    chain.rewind(8);
    chain.mineEmpty(12);
    await service.transfersBecome([
      confirmed,
      small,
      { status: 'REVERTED', revertReason: 'REORG', hold: null, confirmedAt: null },
    ]);
  });
});

describe('the rules for amounts', () => {
  it('are set, changed and cleared through the API, which names the field at fault', async () => {
    const { chain, service, wallet, caughtUp } = await followModel({
      chain: { assets: { ETH: { native: true, decimals: 18 } } },
    });
    const large = { from: '100', confirmations: 64 };
    const asset = { symbol: 'T', contract: MODEL_TOKEN, minAmount: '0.000002', large };
    expect(await service.post('chains/model/assets', asset)).toMatchObject(asset);
    for (const [change, field] of [
      [{ minAmount: '0.0000001' }, 'minAmount'],
      [{ minAmount: 1 }, 'minAmount'],
      [{ large: { ...large, from: '1,000' } }, 'large.from'],
      [{ large: { from: '1' } }, 'large.confirmations'],
      [{ large: { ...large, to: '1' } }, 'large.to'],
      [{ large: '100' }, 'large'],
    ] as const) {
      const { status, body } = await service.request('PATCH', 'chains/model/assets/T', change);
      expect([status, body.errors[0].field]).toEqual([400, field]);
    }

    chain.mine(chain.payment(wallet, 100_000_000));
    chain.mineEmpty(2);
    await caughtUp();
    await service.transfersBecome([{ hold: 'AWAITING_CONFIRMATIONS' }]);
    expect(await service.patch('chains/model/assets/T', { large: null })).toMatchObject({
      minAmount: '0.000002',
      large: null,
    });
    await service.transfersBecome([{ status: 'CONFIRMED' }]);
  });
});
