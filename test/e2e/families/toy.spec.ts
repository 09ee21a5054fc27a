import { until } from '../../../tools/devkit/wait';
import { started } from '../../support/cleanup';
import { FakeStellar } from '../../support/fake-stellar';
import { Receiver } from '../../support/receiver';
import { ALICE, BOB, PAGE_HEIGHTS, STRANGER, TOY_SETTINGS } from '../../support/toy/toy-node';
import { followToy } from '../../support/toy/toy-setup';

const PUSHED = { provider: 'push', assets: { T: { decimals: 2 } } };

describe('a family that the product has never heard of', () => {
  it('has a deposit confirmed, and announced once', async () => {
    const { node, service, caughtUp } = await followToy('toy');
    const receiver = await Receiver.register(service);
    await service.watch('play', ALICE);
    const place = node.pay(ALICE, 150);
    node.mineEmpty(3);
    await caughtUp();

    const deposit = {
      ...place,
      address: ALICE,
      asset: 'TOY',
      amount: '1.5',
      direction: 'INBOUND',
      blockHash: null,
    };
    expect(await service.transfers()).toMatchObject([{ ...deposit, status: 'CONFIRMED' }]);
    const events = await service.events();
    expect(events).toMatchObject([
      { type: 'transfer.confirmed', data: deposit },
      { type: 'deposit.credited' },
    ]);
    await until(() => receiver.accepted.has(events[0].id));
  });

  it('has a transfer for each input and output at a registered address, with no counterparty', async () => {
    const { node, service, caughtUp } = await followToy('toy');
    await service.watchAll('play', [ALICE, BOB]);
    node.submit(
      [
        [ALICE, 50],
        [STRANGER, 7],
        [ALICE, 30],
      ],
      [
        [BOB, 20],
        [BOB, 20],
        [ALICE, 45],
      ],
    );
    await caughtUp();

    const oneSided = { counterparty: null, counterpartyAccountId: null, status: 'CONFIRMED' };
    expect(await service.transfers()).toMatchObject([
      { ...oneSided, eventIndex: 0, address: ALICE, direction: 'OUTBOUND', rawAmount: '50' },
      { ...oneSided, eventIndex: 2, address: ALICE, direction: 'OUTBOUND', rawAmount: '30' },
      { ...oneSided, eventIndex: 3, address: BOB, direction: 'INBOUND', rawAmount: '20' },
      { ...oneSided, eventIndex: 4, address: BOB, direction: 'INBOUND', rawAmount: '20' },
      { ...oneSided, eventIndex: 5, address: ALICE, direction: 'INBOUND', rawAmount: '45' },
    ]);
  });

  it('is followed when its head and whole pages fall in holes', async () => {
    const { node, service, caughtUp } = await followToy('toy', (node) => node.skip(5));
    await service.watch('play', ALICE);
    const deposits = [1, 2].map((amount) => {
      node.skip(3 * PAGE_HEIGHTS);
      return node.pay(ALICE, amount);
    });
    node.skip(2);

    expect(await caughtUp()).toMatchObject({ confirmedHeight: node.head, gaps: [] });
    expect(await service.transfers()).toMatchObject(deposits);
  });

  it('is followed after a restart from where it stopped, which was a hole', async () => {
    const { node, service, caughtUp } = await followToy('toy');
    await service.watch('play', ALICE);
    const before = node.pay(ALICE, 1);
    node.skip(2);
    await caughtUp();
    await service.stop();
    const meanwhile = node.pay(ALICE, 2);
    node.skip(1);

    const restarted = await service.replica();
    await caughtUp(restarted);
    expect(await restarted.events('transfer.')).toMatchObject([{ data: before }, { data: meanwhile }]);
  });

  it('decides readiness by its traits', async () => {
    const { node, service } = await followToy('toy');
    const readinessBecomes = (status: number, body: object) =>
      until(async () => {
        expect(await service.request('GET', '/health/ready')).toMatchObject({ status, body });
        return true;
      });
    await readinessBecomes(200, { ready: true, toy_rpc: 'ok' });
    node.onRequest = () => ({ status: 500 });
    await readinessBecomes(503, { ready: false, toy_rpc: 'unreachable' });
    node.onRequest = () => undefined;
    await readinessBecomes(200, { ready: true, toy_rpc: 'ok' });
  });

  it('has its addresses and hashes stored, found and refused by its own spelling', async () => {
    const { node, service, caughtUp } = await followToy('toy');
    const address = await service.watch('play', 'toy:Alice');
    const { txHash } = node.pay(ALICE, 1);
    node.pay(ALICE, 2);
    await caughtUp();

    expect(await service.all('addresses?address=toy:alice')).toMatchObject([
      { id: address.id, address: ALICE },
    ]);
    expect(await service.transfers(`txHash=${txHash.toLowerCase()}`)).toMatchObject([{ txHash }]);
    expect(
      await service.request('POST', `accounts/${address.accountId}/addresses`, {
        chainId: 'play',
        address: 'alice',
      }),
    ).toMatchObject({ status: 400, body: { detail: 'address: must be TOY: and a name' } });
  });

  it('takes a watch of a transaction, unlike a chain that is not followed', async () => {
    const { node, service } = await followToy('toy');
    const { txHash } = node.pay(ALICE, 1);
    const restarted = await service.restart({ chains: { play: node.chain(), pushed: PUSHED } });
    const watch = (chainId: string) => restarted.request('POST', 'watched-transactions', { chainId, txHash });
    expect(await watch('play')).toMatchObject({ status: 201, body: { txHash } });
    expect(await watch('pushed')).toMatchObject({ status: 409, body: { code: 'chain_cannot_look_up' } });
  });

  it('is refused at start beside a pushed chain with autoWatch, whose watches would never end', async () => {
    const { node, service } = await followToy('toy');
    const chains = { play: node.chain(), pushed: { ...PUSHED, autoWatch: true } };
    await expect(service.restart({ chains })).rejects.toThrow(/chains\.pushed.*autoWatch/);
  });

  it('keeps its stored chain from being given to another family', async () => {
    const { service } = await followToy('toy');
    const stellar = await started(new FakeStellar().listen());
    // With the same network, only the family differs.
    const chains = { play: stellar.chain({ network: TOY_SETTINGS.network }) };
    await expect(service.restart({ chains })).rejects.toThrow(
      'chains.play: is stored as the toy network playground',
    );
  });
});
