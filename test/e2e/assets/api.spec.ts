import { randomAddress } from '../../../tools/devkit/anvil';
import type { Api } from '../../support/api';
import { describeOnPostgres } from '../../support/database';
import { Devnet } from '../../support/devnet';
import { PUSH_CHAINS, push } from '../../support/push-chain';
import type { Service } from '../../support/service';
import { nothingUnread } from '../../support/unread';

let net: Devnet;
let service: Service;
let wallet: string;

beforeAll(async () => {
  net = await Devnet.start();
  service = await net.serve({}, { chains: { dev: net.chain(), ...PUSH_CHAINS } });
  wallet = randomAddress();
  await service.watch('dev', wallet);
});

const add = (body: object, api: Pick<Api, 'request'> = service, chainId = 'dev') =>
  api.request('POST', `chains/${chainId}/assets`, body);

describe('an asset that is listed through the API', () => {
  it('is watched at once, with the decimals that the chain tells, and catches up when changed', async () => {
    const contract = await net.anvil.deploy('Token', 8);
    const pay = async (rawAmount: number) => {
      await net.pay(wallet, rawAmount, { to: contract });
      await net.finalize(service);
    };
    await pay(1);
    expect(await add({ symbol: 'U', contract })).toMatchObject({
      status: 201,
      body: {
        symbol: 'U',
        decimals: 8,
        enabled: true,
        fromBlock: Number((await service.get('chains/dev')).confirmedHeight) + 1,
      },
    });
    await pay(2);
    await service.patch('chains/dev/assets/U', { enabled: false });
    await pay(3);
    expect(await service.transfers('asset=U')).toMatchObject([{ amount: '0.00000002' }]);

    await service.patch('chains/dev/assets/u', { enabled: true, fromBlock: 0 });
    await nothingUnread(service, 'dev');
    const confirmed = await service.events('transfer.confirmed');
    expect(confirmed.map(({ data }) => data.rawAmount).sort()).toEqual(['1', '2', '3']);
  });

  it.each<[string, () => Promise<object> | object, number, RegExp]>([
    [
      'a symbol that is taken',
      async () => ({ symbol: 't', contract: await net.anvil.deploy('Token', 6) }),
      409,
      /already lists/,
    ],
    ['a listed token under another symbol', () => ({ symbol: 'V', contract: net.token }), 409, /as T/],
    [
      'other decimals than the chain tells',
      async () => ({ symbol: 'V', contract: await net.anvil.deploy('Token', 6), decimals: 18 }),
      400,
      /decimals: is 6/,
    ],
    [
      'an address that is no token',
      () => ({ symbol: 'V', contract: randomAddress() }),
      400,
      /contract: .*checkDecimals/,
    ],
    ['a malformed contract', () => ({ symbol: 'V', contract: '0x12' }), 400, /contract/],
    ['a malformed symbol', () => ({ symbol: 'a b', native: true, decimals: 18 }), 400, /symbol/],
    ["another family's key", () => ({ symbol: 'V', native: true, decimals: 18, issuer: 'G' }), 400, /issuer/],
    ['a coin with no decimals', () => ({ symbol: 'V', native: true }), 400, /decimals/],
    [
      'a fromBlock far above the head',
      () => ({ symbol: 'V', native: true, decimals: 18, fromBlock: 21_000_000 }),
      400,
      /fromBlock/,
    ],
  ])('is refused for %s, and nothing is stored', async (_name, body, status, cause) => {
    const { assets } = await service.get('chains/dev');
    expect(await add(await body())).toMatchObject({ status, body: { detail: expect.stringMatching(cause) } });
    expect((await service.get('chains/dev')).assets).toEqual(assets);
  });

  it('needs an admin', async () => {
    const operator = { username: 'operator', password: 'a password that is long' };
    await service.post('users', { ...operator, role: 'OPERATOR' });
    expect(await add({ symbol: 'X', decimals: 2 }, service.as(operator), 'pushed')).toMatchObject({
      status: 403,
    });
  });
});

describe('an asset that the chains file names', () => {
  it('cannot be changed through the API', async () => {
    expect(await service.request('PATCH', 'chains/dev/assets/T', { enabled: false })).toMatchObject({
      status: 409,
      body: { code: 'asset_is_configured' },
    });
  });
});

// Last, because Passport keeps one strategy for the whole process, and this replica's ends with it.
describeOnPostgres('an asset that one replica has listed', () => {
  it('is seen by another replica', async () => {
    const other = await service.replica();
    await service.watch('pushed', 'wallet');
    expect(await add({ symbol: 'EURC', decimals: 2 }, service, 'pushed')).toMatchObject({ status: 201 });
    expect(await push(other, 'wallet', { asset: 'EURC' })).toMatchObject({ result: 'CREATED' });
  });
});
