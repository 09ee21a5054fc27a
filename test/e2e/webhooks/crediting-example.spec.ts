import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { randomAddress } from '../../../tools/devkit/anvil';
import { Ledger, purposeOf } from '../../../docs/examples/credit-customers';
import { MODEL_TOKEN } from '../../support/model-chain';
import { followModel } from '../../support/model-setup';
import { ROOT } from '../../support/repository-files';

describe('the example in docs/webhooks.md', () => {
  it('is the code that runs here', () => {
    const docs = join(ROOT, 'docs');
    const code = readFileSync(join(docs, 'examples', 'credit-customers.ts'), 'utf8');
    expect(readFileSync(join(docs, 'webhooks.md'), 'utf8')).toContain(
      code.slice(code.indexOf('export function purposeOf')),
    );
  });

  it('credits each customer exactly once, under duplicates, any order and a reversal', async () => {
    const assets = { T: { contract: MODEL_TOKEN, decimals: 6 }, ETH: { native: true, decimals: 18 } };
    const { chain, service, address: first, caughtUp } = await followModel({ chain: { assets } });
    const [second, hot, gas] = await Promise.all(
      [0, 1, 2].map(() => service.watch('model', randomAddress())),
    );
    const move = (asset: 'T' | 'ETH', from: any, to: any, amount: bigint) =>
      chain.mine(chain.transaction({ asset, from: from.address, to: to.address, amount }));
    chain.mine(chain.payment(first.address, 100));
    move('ETH', gas, first, 5n);
    move('T', first, hot, 100n);
    move('T', hot, second, 30n);
    await caughtUp();
    chain.mine(chain.payment(second.address, 7000));
    chain.mineEmpty(2);
    await caughtUp();
    chain.rewind(3);
    chain.mineEmpty(6);
    await caughtUp();

    const events = await service.events();
    const house = { hotWallet: hot.accountId, gasTank: gas.accountId };
    const purposes = events
      .filter(({ type }) => type === 'transfer.confirmed')
      .map(({ data }) => `${purposeOf(data, house)} ${data.rawAmount}`);
    expect(purposes.filter((each) => !each.startsWith('other')).sort()).toEqual([
      'deposit 100',
      'deposit 30',
      'deposit 7000',
      'gas top-up 5',
      'sweep 100',
      'withdrawal 30',
    ]);
    fc.assert(
      fc.property(
        fc.shuffledSubarray([...events, ...events], { minLength: 2 * events.length }),
        (arrivals) => {
          const ledger = new Ledger(house);
          for (const event of arrivals) ledger.apply(event);
          expect(ledger.balances).toEqual(
            new Map([
              [`${first.accountId} model T`, 100n],
              [`${second.accountId} model T`, 30n],
            ]),
          );
        },
      ),
      { seed: 1 },
    );
  });
});
