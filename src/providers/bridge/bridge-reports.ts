import { z } from 'zod';
import type { Call } from '../call';
import { parseAnswer, ProviderError } from '../provider-error';
import type { ReportPage, ReportPosition, ReportReader } from '../reported/report-reader';
import { parseExactJson, reportSchema, storableText, wholeNumber } from '../reported/report-schema';
import { AnswerTooLargeError, describeStatus, type HttpAnswer, textOf } from '../transport/http-answer';
import type { HttpEndpoint } from '../transport/http-endpoint';
import { EndpointPool } from '../transport/pool/endpoint-pool';
import type { LastCall, Node } from '../transport/pool/member';

export const MAX_BRIDGE_ANSWER_BYTES = 1024 * 1024;
/** Leaves each event 2 KiB of the largest answer. */
const PAGE_LIMIT = 500;

const pageSchema = z.object({
  // Some languages write an empty list as null.
  events: z.array(reportSchema).nullable(),
  hasMore: z.boolean(),
  nextCursor: z.union([storableText(4096), z.int().transform(String)]).nullish(),
  latestBlockHeight: wholeNumber.nullish(),
});

export class BridgeReports implements ReportReader {
  private readonly pool: EndpointPool<Node & { http: HttpEndpoint }>;
  /** The limit for each address whose page was too large, until its last page has come. */
  private readonly smallerLimits = new Map<string, number>();

  constructor(
    private readonly chainId: string,
    endpoints: HttpEndpoint[],
  ) {
    // The protocol has no way to ask a bridge what it is.
    this.pool = new EndpointPool(endpoints.map((http) => ({ http, verify: () => Promise.resolve() })));
  }

  lastCalls(): LastCall[] {
    return this.pool.lastCalls();
  }

  async fetchPage(address: string, asset: string, position: ReportPosition, call: Call): Promise<ReportPage> {
    const path = `/v1/chains/${this.chainId}/addresses/${encodeURIComponent(address)}/events`;
    const key = `${asset} ${address}`;
    const limit = this.smallerLimits.get(key) ?? PAGE_LIMIT;
    const query = {
      asset,
      limit: String(limit),
      ...(position.cursor !== null && { cursor: position.cursor }),
      ...(position.blockHeight !== null && {
        fromBlockHeight: String(position.blockHeight),
        fromEventIndex: String(position.eventIndex),
      }),
    };
    const page = await this.pool.use(call, async ({ http }) => {
      try {
        return await http.send({ path, query }, call, (answer) =>
          checked(parsePage(answer), address, asset, position),
        );
      } catch (error) {
        if (!(error instanceof AnswerTooLargeError)) throw error;
        this.smallerLimits.set(key, Math.ceil(limit / 10));
        throw badData('Provider sent a page of more than 1 MiB. The next run asks for fewer events.');
      }
    });
    if (!page.hasMore) this.smallerLimits.delete(key);
    return page;
  }
}

function badData(message: string): ProviderError {
  return new ProviderError('bad_data', message);
}

function parsePage({ status, bytes }: HttpAnswer): ReportPage {
  if (status === 408 || status >= 500) throw new ProviderError('retryable', describeStatus(status));
  if (status >= 400) throw badData(describeStatus(status));
  let body: unknown;
  try {
    body = parseExactJson(textOf(bytes));
  } catch {
    throw badData('Provider sent a page that is not JSON.');
  }
  const { events, hasMore, nextCursor, latestBlockHeight } = parseAnswer(pageSchema, body, 'events');
  return {
    reports: events ?? [],
    hasMore,
    nextCursor: nextCursor || null,
    latestBlockHeight: latestBlockHeight ?? null,
  };
}

function checked(page: ReportPage, address: string, asset: string, position: ReportPosition): ReportPage {
  if (
    page.reports.some(
      (report) => report.address !== address || report.asset.toLowerCase() !== asset.toLowerCase(),
    )
  ) {
    throw badData('Provider sent an event for another address or asset.');
  }
  if (page.hasMore && (page.nextCursor === null || page.nextCursor === position.cursor)) {
    throw badData('Provider has more events, but gave no new cursor.');
  }
  return page;
}
