import { reportSchema } from './report-schema';

const event = {
  txHash: 'h',
  eventIndex: 0,
  address: 'w',
  asset: 'T',
  amount: '1',
  blockHeight: 1,
  confirmations: 1,
  direction: 'INBOUND',
  status: 'SEEN',
};

describe("an event in a bridge's answer", () => {
  it.each([
    [{}, { counterparty: null, initiator: null, blockTimeMs: null }],
    [
      { counterparty: ' 0xAB ', initiator: 'Sender' },
      { counterparty: '0xab', initiator: 'Sender' },
    ],
    [
      { counterparty: '', initiator: null },
      { counterparty: null, initiator: null },
    ],
    [{ blockTime: '2024-05-01T14:00:00.123456789+02:00' }, { blockTimeMs: 1_714_564_800_123 }],
    [{ blockTime: '0001-01-01T00:00:00Z' }, { blockTimeMs: null }],
    [{ blockTime: '9999-01-01T00:00:00Z' }, { blockTimeMs: null }],
    [{ blockTime: '2024-05-01T14:00:00' }, { blockTimeMs: null }],
    [{ blockTime: 1_714_564_800 }, { blockTimeMs: null }],
  ])('with %j is read as %j', (written, read) => {
    expect(reportSchema.parse({ ...event, ...written })).toMatchObject(read);
  });

  it.each([[['a', 'b']], ['a\u0000'], ['a'.repeat(256)]])(
    'is refused if its payer cannot be stored: %#',
    (counterparty) => {
      expect(reportSchema.safeParse({ ...event, counterparty }).error?.issues).toMatchObject([
        { path: ['counterparty'] },
      ]);
    },
  );
});
