import { ETHEREUM } from '../../src/providers/evm/dialects/ethereum';
import { receiptSchema } from '../../src/providers/evm/node/wire';
import { feesIn } from '../../src/providers/stellar/contract-events/fee-events';
import { eventsSchema } from '../../src/providers/stellar/contract-events/events-page';
import { describeWithRecordings, recording, recordingsIn } from '../support/recordings';

const feeOf = (raw: any) => ETHEREUM.feePaid(receiptSchema.parse(raw), { type: Number(raw.type) });

describeWithRecordings('recorded fees', () => {
  it("of a mainnet block are what mesh-ethereum's authors took from each sender", () => {
    const folder = 'evm/mesh-ethereum/mainnet-13998626';
    const { transactions } = recording(folder, 'block_response_13998626.json').block;
    const receipts = recordingsIn(folder, 'tx_receipt_');
    expect(receipts).toHaveLength(7);
    for (const receipt of receipts) {
      const { operations } = transactions.find(
        (each: any) => each.transaction_identifier.hash === receipt.transactionHash,
      );
      const debits = operations.filter(
        ({ type, amount }: any) => type === 'FEE' && amount.value.startsWith('-'),
      );
      expect(feeOf(receipt)).toBe(
        debits.reduce((sum: bigint, { amount }: any) => sum - BigInt(amount.value), 0n),
      );
    }
  });

  it('of a blob transaction include its blob', () => {
    const { result } = recording('execution-apis/eth_getTransactionReceipt/get-blob-tx.json').response;
    expect(feeOf(result)).toBe(51_868n * 135_524_924n + 131_072n);
  });

  it("of Stellar are in the events of the coin's contract, and of no other", () => {
    const { events } = eventsSchema.parse(recording('stellar/stellar-docs/getEvents-all-events.json').result);
    const coin = {
      id: 1,
      symbol: 'XLM',
      contract: events[0]!.contractId,
      native: true,
      decimals: 7,
      enabled: true,
    };
    expect(feesIn(events, [coin]).map(({ amount, address }) => [amount, address[0]])).toEqual([
      [-100n, 'G'],
      [-300n, 'G'],
    ]);
    expect(feesIn(events, [{ ...coin, contract: 'another' }])).toEqual([]);
  });
});
