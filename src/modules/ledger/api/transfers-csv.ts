import { Readable } from 'node:stream';
import { stringify } from 'csv-stringify/sync';
import type { Page } from '../../../platform/http';
import type { TransferDto } from './transfers.dto';

const COLUMNS = Object.keys({
  id: 0,
  accountId: 0,
  externalRef: 0,
  addressId: 0,
  chainId: 0,
  address: 0,
  memo: 0,
  memoType: 0,
  asset: 0,
  direction: 0,
  counterparty: 0,
  counterpartyAccountId: 0,
  amount: 0,
  rawAmount: 0,
  txHash: 0,
  eventIndex: 0,
  blockHeight: 0,
  blockHash: 0,
  blockTime: 0,
  confirmations: 0,
  status: 0,
  historical: 0,
  replaces: 0,
  firstSeenAt: 0,
  confirmedAt: 0,
  revertedAt: 0,
  initiator: 0,
  initiatorAccountId: 0,
  requiredConfirmations: 0,
  hold: 0,
  verifiedBy: 0,
  revertReason: 0,
  belowMinimum: 0,
} satisfies Record<keyof TransferDto, 0>);

function toCsv(transfers: TransferDto[], header: boolean): string {
  return stringify(transfers, {
    header,
    columns: COLUMNS,
    record_delimiter: 'windows',
    // Memos are written by whoever sends a payment.
    escape_formulas: true,
    quoted_match: /[;\t]/,
    cast: { date: (date) => date.toISOString(), boolean: String },
  });
}

/**
 * Streams page after page. The first is read before anything is sent, so that its failure is a proper answer.
 * A later failure breaks the connection, so that a part never passes for the whole.
 */
export async function transfersCsv(
  readPage: (cursor?: string) => Promise<Page<TransferDto>>,
): Promise<Readable> {
  let page = await readPage();
  async function* chunks(): AsyncGenerator<string> {
    yield toCsv(page.items, true);
    while (page.nextCursor !== null) {
      page = await readPage(page.nextCursor);
      yield toCsv(page.items, false);
    }
  }
  return Readable.from(chunks(), { objectMode: false });
}
