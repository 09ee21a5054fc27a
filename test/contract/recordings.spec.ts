import { Networks } from '@stellar/stellar-base';
import { parseIndexPage } from '../../src/providers/alchemy/transfers-index';
import { coinPayments, paymentsFromReceipt, untracedIn } from '../../src/providers/evm/coin/coin-payments';
import { ETHEREUM } from '../../src/providers/evm/dialects/ethereum';
import { bloomTest } from '../../src/providers/evm/node/bloom';
import { toLogs } from '../../src/providers/evm/node/log';
import { tokenPayments } from '../../src/providers/evm/tokens/token-payments';
import { paymentsFromCallTraces, paymentsFromFlatTraces } from '../../src/providers/evm/coin/traces';
import { blockSchema, receiptSchema } from '../../src/providers/evm/node/wire';
import { eventsSchema } from '../../src/providers/stellar/contract-events/events-page';
import { decodeTokenEvent } from '../../src/providers/stellar/contract-events/token-events';
import { answerOf } from '../../src/providers/stellar/transactions/stellar-execution';
import { toLookUpResult } from '../../src/providers/stellar/transactions/stellar-transactions';
import { describeWithRecordings, recording, recordingsIn } from '../support/recordings';

const ETH = { id: 1, symbol: 'ETH', contract: null, native: true, decimals: 18, enabled: true };
const ETL = 'evm/ethereum-etl';

const line = ({ from, to, amount }: any) => `${from} ${to} ${amount}`.toLowerCase();
const expectedLine = (row: any) => line({ from: row.from_address, to: row.to_address, amount: row.value });
const resultsIn = (folder: string, name: string) => recordingsIn(folder, name).map(({ result }) => result);

describeWithRecordings(
  "the EVM decoder gives what ethereum-etl's and mesh-ethereum's authors derived",
  () => {
    it.each([
      [
        'test_export_token_transfers_job/block_with_transfers',
        () => resultsIn(`${ETL}/test_export_token_transfers_job/block_with_transfers`, 'FilterLogs').flat(),
      ],
      [
        'test_stream/blocks_1755634_1755635',
        () => resultsIn(`${ETL}/test_stream/blocks_1755634_1755635`, 'Receipt').flatMap(({ logs }) => logs),
      ],
    ])('from the logs of %s', (folder, logs) => {
      const expected = recording(ETL, folder, 'expected_token_transfers.json');
      const assets = expected.map((row: any) => ({ ...ETH, native: false, contract: row.token_address }));
      expect(expected.length).toBeGreaterThan(0);
      expect(tokenPayments(toLogs(logs())!, assets).map(line)).toEqual(expected.map(expectedLine));
    });

    it("and finds each log in its block's bloom, and no other", () => {
      const folder = `${ETL}/test_stream/blocks_1755634_1755635`;
      const blocks = resultsIn(folder, 'getBlockByNumber');
      const logs = resultsIn(folder, 'Receipt').flatMap((receipt) => receipt.logs);
      expect(logs.length).toBeGreaterThan(0);
      for (const { address, topics, blockHash } of logs) {
        const { logsBloom } = blocks.find(({ hash }) => hash === blockHash);
        expect([bloomTest(address, ...topics)(logsBloom), bloomTest(address, '0x01')(logsBloom)]).toEqual([
          true,
          false,
        ]);
      }
    });

    it.each([
      'test_export_blocks_job/blocks_with_transactions',
      'test_export_blocks_job/block_with_logs',
      'test_stream/blocks_1755634_1755635',
    ])('from the transactions of %s', (folder) => {
      const blocks = resultsIn(`${ETL}/${folder}`, 'getBlockByNumber').map((block) =>
        blockSchema.parse(block),
      );
      const expected = recording(ETL, folder, 'expected_transactions.json').filter(
        ({ value }: any) => String(value) !== '0',
      );
      expect(blocks.length).toBeGreaterThan(0);
      expect(blocks.flatMap((block) => coinPayments(block, new Map(), ETH, ETHEREUM)).map(line)).toEqual(
        expected.map(expectedLine),
      );
    });

    describe.each(['create', 'error', 'subtraces', 'suicide'])('from a block with %s', (kind) => {
      const moved = (folder: string) =>
        recording(folder, 'expected_traces.json')
          // They list every frame. CALLCODE runs another contract's code, and its value stays where it is.
          .filter(
            (row: any) =>
              row.trace_type !== 'reward' &&
              row.call_type !== 'callcode' &&
              !row.error &&
              BigInt(row.value) > 0n,
          )
          .map(expectedLine);

      it('by trace_block', () => {
        const folder = `${ETL}/test_export_traces_job/block_with_${kind}`;
        const [traces] = resultsIn(folder, 'trace_block');
        expect(
          [...paymentsFromFlatTraces(traces, { hash: traces[0].blockHash } as any).values()].flat().map(line),
        ).toEqual(moved(folder));
      });

      it('by the call tracer', () => {
        const folder = `${ETL}/test_extract_geth_traces_job/block_with_${kind}`;
        const [traces] = resultsIn(folder, 'debug_trace');
        const block: any = {
          transactions: traces.map((_: unknown, position: number) => ({ hash: String(position) })),
        };
        expect([...paymentsFromCallTraces(traces, block, ETHEREUM).values()].flat().map(line)).toEqual(
          moved(folder),
        );
      });
    });

    it.each([
      ['mainnet-13998626', 8],
      ['ropsten-239782', 0],
    ])('from %s', (name, count) => {
      const folder = `evm/mesh-ethereum/${name}`;
      const block = blockSchema.parse(recording(folder, `block_${name.split('-')[1]}.json`));
      const payments = paymentsFromCallTraces(recordingsIn(folder, 'block_trace')[0], block, ETHEREUM);
      expect(untracedIn(block, payments, ETHEREUM)).toEqual([]);

      const expected = recordingsIn(folder, 'block_response')[0].block.transactions.flatMap(
        ({ operations }: any) =>
          operations
            .filter(
              (each: any) =>
                each.type === 'CALL' && each.status === 'SUCCESS' && BigInt(each.amount?.value ?? 0) > 0n,
            )
            .map((credit: any) =>
              line({
                from: operations[credit.related_operations[0].index].account.address,
                to: credit.account.address,
                amount: credit.amount.value,
              }),
            ),
      );
      expect(expected).toHaveLength(count);
      expect(coinPayments(block, payments, ETH, ETHEREUM).map(line)).toEqual(expected);

      const receipts = recordingsIn(folder, 'tx_receipt').map((receipt) => receiptSchema.parse(receipt));
      const ownValues = block.transactions.flatMap((each) =>
        paymentsFromReceipt(
          each,
          receipts.find(({ transactionHash }) => transactionHash === each.hash)!,
          ETHEREUM,
        ),
      );
      expect(expected).toEqual(expect.arrayContaining(ownValues.map(line)));
    });

    it("and reads the execution API's blocks and receipts of every transaction type", () => {
      const resultsOf = (method: string) =>
        recordingsIn(`execution-apis/${method}`, '.json').flatMap(({ response }) => response.result ?? []);
      const receipts = [...resultsOf('eth_getTransactionReceipt'), ...resultsOf('eth_getBlockReceipts')];
      const blocks = resultsOf('eth_getBlockByNumber').filter(
        ({ transactions }) => typeof transactions[0] !== 'string',
      );
      expect(Math.min(receipts.length, blocks.length)).toBeGreaterThan(3);
      expect(
        [
          ...receipts.map((each) => receiptSchema.safeParse(each).error),
          ...blocks.map((each) => blockSchema.safeParse(each).error),
        ].filter(Boolean),
      ).toEqual([]);
    });
  },
);

describeWithRecordings('the Stellar decoder', () => {
  it('gives the recorded parties, amounts and memos of all 163 pubnet events', () => {
    const events = recording('stellar/js-stellar-sdk/pubnet-operation-events.derived.json');
    const expected = events.map(({ decoded: { topics, data } }: any) => ({
      from: topics[0] === 'mint' ? null : topics[1],
      to: topics[0] === 'mint' ? topics[1] : topics[2],
      amount: BigInt(data.amount ?? data),
      memo: data.to_muxed_id === undefined ? null : { type: 'text', value: data.to_muxed_id },
    }));
    expect(expected).toHaveLength(163);
    expect(events.map(({ topic, value }: any) => decodeTokenEvent(topic, value))).toEqual(expected);
  });

  it('reads real pages of getEvents, and takes no fee for a transfer', () => {
    const decoded = (name: string) =>
      eventsSchema
        .parse(recording('stellar/stellar-docs', name).result)
        .events.map(({ topic, value }) => decodeTokenEvent(topic, value));
    expect(decoded('getEvents-all-events.json')).toEqual([null, null]);
    expect(decoded('getEvents-native-xlm-transfer-events.json')).toMatchObject([
      { from: expect.any(String) },
      { to: expect.any(String) },
    ]);
    expect(eventsSchema.parse(recording('stellar/py-stellar-base/getEvents-result.json')).events).toEqual([]);
  });

  it('reads real answers of getTransaction', () => {
    const answers = resultsIn('stellar/stellar-docs', 'getTransaction-');
    expect(answers.map(toLookUpResult)).toMatchObject([
      { kind: 'mined' },
      { kind: 'absent' },
      { kind: 'mined' },
    ]);
    const from = expect.stringMatching(/^G/);
    expect([answers[0], answers[2]].map((answer) => answerOf(answer, [], Networks.TESTNET))).toMatchObject([
      {
        full: { from, failure: expect.any(String), request: { payment: { to: from } } },
        reason: 'paymentNoDestination',
        fee: { amount: '0.00001' },
      },
      { full: { from, failure: null }, fee: { amount: '0.0472687' } },
    ]);
    const [notFound] = recordingsIn('stellar/laboratory', 'not-found');
    expect(toLookUpResult(notFound.result ?? notFound)).toMatchObject({ kind: 'absent' });
  });
});

describeWithRecordings("the reader of Alchemy's index", () => {
  it('takes only the block and hash from each recorded page, old and new', () => {
    const pages = recordingsIn('alchemy', '.json').map((each) => each.result ?? each);
    expect(pages).toHaveLength(3);
    for (const page of pages) {
      expect(parseIndexPage(page).transfers).toEqual(
        page.transfers.map(({ blockNum, hash }: any) => ({ blockNum: Number(blockNum), hash })),
      );
    }
  });
});
