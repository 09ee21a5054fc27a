import { startWithPushAndEvmChains } from '../../support/api-setup';
import { push, pushedEvent } from '../../support/push-chain';
import type { Service } from '../../support/service';

let service: Service;

beforeAll(async () => {
  service = await startWithPushAndEvmChains();
});

describe('observed events', () => {
  it('create a transfer, move it forward, and never back', async () => {
    const send = async (more: object) => {
      const { status, body } = await service.request(
        'POST',
        'observed-events',
        pushedEvent('known', { txHash: '0xAB', ...more }),
      );
      return `${status} ${body.result ?? body.code} ${body.status}`;
    };
    expect(await send({ status: 'SEEN', confirmations: 1 })).toBe('201 CREATED SEEN');
    expect(await send({ status: 'SEEN', confirmations: 2, txHash: '0xab', amount: 1.5 })).toBe(
      '200 NO_CHANGE SEEN',
    );
    expect(await send({ amount: '2' })).toBe('409 transfer_conflict 409');
    expect(await send({ direction: 'OUTBOUND' })).toBe('409 transfer_conflict 409');
    expect(await send({ status: 'SEEN', confirmations: 3, blockHeight: 101, blockHash: 'A' })).toBe(
      '201 CREATED CONFIRMED',
    );
    expect(await send({ status: 'REVERTED' })).toBe('200 UPDATED REVERTED');
    expect(await send({ blockHash: 'A' })).toBe('409 ambiguous_report 409');
    expect(await send({ blockHash: 'B' })).toBe('201 CREATED CONFIRMED');
    const events = (await service.events('transfer.')).filter(({ data }) => data.txHash === '0xab');
    expect(events.map(({ data }) => `${data.status} ${data.blockHeight}`)).toEqual([
      'SEEN 100',
      'REVERTED 100',
      'CONFIRMED 101',
      'REVERTED 101',
      'CONFIRMED 100',
    ]);
  });

  it('store who paid and when, also from a later report, and announce it with the confirmation', async () => {
    const [payer, sender] = [await service.watch('pushed', '0xaa'), await service.watch('pushed', 'sender')];
    const { address, id } = await service.watch('pushed', 'paid');
    const written = {
      counterparty: ' 0xAA ',
      initiator: 'sender',
      blockTime: '2024-05-01T14:00:00.123+02:00',
    };
    const stored = {
      counterparty: '0xaa',
      counterpartyAccountId: payer.accountId,
      initiator: 'sender',
      initiatorAccountId: sender.accountId,
      blockTime: '2024-05-01T12:00:00.123Z',
    };
    await push(service, address, { txHash: 'at once', ...written });
    await push(service, address, { txHash: 'later', status: 'SEEN', confirmations: 1, counterparty: '' });
    await push(service, address, { txHash: 'later', ...written });
    await push(service, address, { txHash: 'afterwards' });
    await push(service, address, { txHash: 'afterwards', ...written });

    expect(await service.transfers(`addressId=${id}`)).toMatchObject([stored, stored, stored]);
    const events = (await service.events('transfer.')).filter(({ data }) => data.addressId === id);
    expect(events.map(({ type, data }) => `${data.txHash} ${type}`)).toEqual([
      'at once transfer.confirmed',
      'later transfer.seen',
      'later transfer.confirmed',
      'afterwards transfer.confirmed',
    ]);
    expect([events[0].data, events[2].data]).toMatchObject([stored, stored]);
    const unreadable = pushedEvent(address, { blockTime: 1714564800, initiator: ['sender'] });
    expect(await service.request('POST', 'observed-events', unreadable)).toMatchObject({
      status: 400,
      body: { errors: [{ field: 'initiator' }, { field: 'blockTime' }] },
    });
  });

  it('make one transfer of the same report sent twenty times at once', async () => {
    const results = await Promise.all(
      Array.from({ length: 20 }, () => push(service, 'known', { txHash: 'raced' })),
    );
    expect(results.filter(({ result }) => result === 'CREATED')).toHaveLength(1);
  });

  it('that are SEEN keep fromBlock from being raised past them', async () => {
    const { id, address } = await service.watch('pushed', 'cutting over');
    await push(service, address, { status: 'SEEN', confirmations: 1 });
    expect(await service.request('PATCH', `addresses/${id}`, { fromBlock: 101 })).toMatchObject({
      status: 409,
    });
    expect(await service.patch(`addresses/${id}`, { fromBlock: 100 })).toMatchObject({ fromBlock: 100 });
  });

  it('settle a stored transfer of a disabled address, and start no new one', async () => {
    const { id, address } = await service.watch('pushed', 'leaving');
    await push(service, address, { status: 'SEEN', confirmations: 1 });
    await service.patch(`addresses/${id}`, { status: 'DISABLED' });
    expect(await push(service, address)).toMatchObject({ result: 'UPDATED' });
    expect(
      await service.request('POST', 'observed-events', pushedEvent(address, { txHash: 'new' })),
    ).toMatchObject({ status: 404 });
  });
});
