import { HttpServer, type Reply, type Request } from '../../tools/devkit/http-server';

export interface BridgeRequest {
  chainId: string;
  address: string;
  query: Record<string, string>;
  /** How many requests for this address there have been, this one included. */
  nth: number;
  at: number;
}

export function bridgeEvent(address: string, more: object = {}) {
  const place = { txHash: `tx-${address}`, eventIndex: 0, blockHeight: 100, confirmations: 5 };
  return {
    ...place,
    address,
    asset: 'USDC',
    amount: '1.5',
    direction: 'INBOUND',
    status: 'CONFIRMED',
    ...more,
  };
}

/** A bridge that keeps a log of reports for each address, and pages through it by position. */
export class FakeBridge extends HttpServer {
  readonly requests: BridgeRequest[] = [];
  pageSize = 100;
  /** Answers in place of the bridge, unless it gives undefined. */
  onRequest: (request: BridgeRequest, raw: Request) => Reply | undefined | Promise<Reply | undefined> = () =>
    undefined;
  private readonly logs = new Map<string, object[]>();
  private readonly counts = new Map<string, number>();

  /** The chain's entry in the configuration. */
  chain(more: object = {}): object {
    return {
      provider: 'bridge',
      rpc: [this.url],
      finality: 3,
      syncEvery: 'off',
      assets: { USDC: { decimals: 6 } },
      ...more,
    };
  }

  report(address: string, more: object = {}): void {
    const event = bridgeEvent(address, more);
    const key = `${address} ${event.asset}`;
    this.logs.set(key, [...(this.logs.get(key) ?? []), event]);
  }

  countFor(address: string): number {
    return this.counts.get(address) ?? 0;
  }

  protected async handle(raw: Request): Promise<Reply> {
    const [, chainId = '', encoded] =
      /\/v1\/chains\/([^/]+)\/addresses\/([^/]+)\/events$/.exec(raw.url.pathname) ?? [];
    if (encoded === undefined) return { status: 404 };
    const address = decodeURIComponent(encoded);
    const query = Object.fromEntries(raw.url.searchParams);
    const request = { chainId, address, query, nth: this.countFor(address) + 1, at: Date.now() };
    this.counts.set(address, request.nth);
    this.requests.push(request);
    const override = await this.onRequest(request, raw);
    if (override) return override;

    const log = this.logs.get(`${address} ${query.asset}`) ?? [];
    const start = Number(query.cursor ?? 0);
    const events = log.slice(start, start + Math.min(this.pageSize, Number(query.limit)));
    const end = start + events.length;
    return { body: { events, hasMore: end < log.length, nextCursor: String(end) } };
  }
}
