import type { FastifyReply } from 'fastify';
import { AsyncResource } from 'node:async_hooks';
import { Readable } from 'node:stream';
import { applyDecorators } from '@nestjs/common';
import { ApiProduces } from '@nestjs/swagger';
import { stringify } from 'csv-stringify/sync';
import { Operation } from './operation';
import type { Page, PageQuery } from './pagination';

const ROWS_AT_ONCE = 1000;
/** Matches a formula behind the apostrophe that keeps a spreadsheet from running it. */
export const ESCAPED_FORMULA = /^'+[-=+@＝＋－＠]/;
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/;

/** Every field of an item, in the order of the file. An `amount` is ours, and may be below zero. */
export type CsvColumns<Item> = Record<keyof Item, 'value' | 'amount'>;

export function CsvOperation(summary: string): MethodDecorator {
  return applyDecorators(Operation(summary, { type: String }), ApiProduces('text/csv'));
}

/**
 * Streams page after page. The first page is read before anything is sent, so that its failure is a proper answer. A
 * later failure breaks the connection, so that a part never passes for the whole.
 */
export async function csvFile<Item extends object>(
  reply: FastifyReply,
  name: string,
  columns: CsvColumns<Item>,
  readPage: (query: PageQuery) => Promise<Page<Item>>,
): Promise<Readable> {
  let page = await readPage({ limit: ROWS_AT_ONCE });
  // The socket asks for the later pages, and its events are not sure to be in the request's scope.
  const readInScope = AsyncResource.bind(readPage);
  async function* chunks(): AsyncGenerator<string> {
    yield toCsv(page.items, columns, true);
    while (page.nextCursor !== null) {
      page = await readInScope({ limit: ROWS_AT_ONCE, cursor: page.nextCursor });
      yield toCsv(page.items, columns, false);
    }
  }
  void reply
    .type('text/csv; charset=utf-8')
    .header('content-disposition', `attachment; filename="${name}.csv"`);
  return Readable.from(chunks(), { objectMode: false });
}

function toCsv<Item extends object>(items: Item[], columns: CsvColumns<Item>, header: boolean): string {
  return stringify(items, {
    header,
    columns: Object.keys(columns),
    record_delimiter: 'windows',
    // Memos are written by whoever sends a payment.
    escape_formulas: true,
    quoted_match: /[;\t]|^\s|\s$/,
    cast: {
      date: (date) => date.toISOString(),
      boolean: String,
      string: (value, { column }) => {
        // An escaped negative amount would be text, which a spreadsheet leaves out of its sums.
        if (NEGATIVE_NUMBER.test(value) && columns[column as keyof Item] === 'amount')
          return { value, escape_formulas: false };
        // A text that looks escaped already gets another apostrophe, so that an import can take exactly one off.
        return ESCAPED_FORMULA.test(value) ? `'${value}` : value;
      },
    },
  });
}
