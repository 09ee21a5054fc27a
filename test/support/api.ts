import { ApiClient } from '../../tools/devkit/api-client';
import { until } from '../../tools/devkit/wait';

export const ADMIN = { username: 'admin', password: 'the password of tests' };

/** The API, with shorthands for what most tests do. */
export class Api extends ApiClient<any> {
  constructor(url: string) {
    super(url, ADMIN);
  }

  /** Registers an address under a new account, once the chain is ready for it. */
  async watch(chainId: string, address: string, more: object = {}): Promise<any> {
    const account = await this.post('accounts');
    const answer = await until(async () => {
      const each = await this.request('POST', `accounts/${account.id}/addresses`, {
        chainId,
        address,
        ...more,
      });
      return each.status !== 503 && each;
    });
    if (answer.status !== 201) throw new Error(JSON.stringify(answer.body));
    return answer.body;
  }

  /** Registers addresses under one new account, and gives them in order. */
  async watchAll(chainId: string, addresses: string[], more: object = {}): Promise<any[]> {
    const { id: accountId } = await this.post('accounts');
    for (let start = 0; start < addresses.length; start += 10_000) {
      const some = addresses.slice(start, start + 10_000);
      await this.post('addresses/bulk', {
        addresses: some.map((address) => ({ accountId, chainId, address, ...more })),
      });
    }
    return this.all(`accounts/${accountId}/addresses`);
  }

  chainWhere(chainId: string, expected: object): Promise<any> {
    return this.eventually(`chains/${chainId}`, expected);
  }

  /** Waits until a resource has these fields. */
  eventually(path: string, expected: object): Promise<any> {
    return until(async () => {
      const resource = await this.get(path);
      expect(resource).toMatchObject(expected);
      return resource;
    });
  }

  /** Oldest first. */
  async transfers(query = ''): Promise<any[]> {
    const transfers = await this.all(`transfers?${query}`);
    return transfers.sort(
      (a, b) =>
        a.blockHeight - b.blockHeight ||
        a.eventIndex - b.eventIndex ||
        a.firstSeenAt.localeCompare(b.firstSeenAt),
    );
  }

  /** Waits until the transfers, oldest first, are these and no others. */
  transfersBecome(expected: object[], query = ''): Promise<any[]> {
    return until(async () => {
      const transfers = await this.transfers(query);
      expect(transfers).toMatchObject(expected);
      return transfers;
    });
  }

  async events(typePrefix = ''): Promise<any[]> {
    return (await this.all('events')).filter(({ type }) => type.startsWith(typePrefix));
  }

  async eventTypes(typePrefix = ''): Promise<string[]> {
    return (await this.events(typePrefix)).map(({ type }) => type);
  }

  /** Starts a run, and gives it when it has ended. */
  async run(path: string, body?: object): Promise<any> {
    return this.ended((await this.post(path, body)).id);
  }

  ended(runId: string, timeoutMs?: number): Promise<any> {
    return until(async () => {
      const run = await this.get(`sync-runs/${runId}`);
      expect(run).toMatchObject({ finishedAt: expect.any(String) });
      return run;
    }, timeoutMs);
  }

  async runsEnded(): Promise<any[]> {
    return Promise.all((await this.all('sync-runs')).map(({ id }) => this.ended(id)));
  }

  /** The value of the series that starts with this text, or undefined if there is none. */
  async metric(series: string): Promise<number | undefined> {
    const line = (await this.get<string>('/metrics'))
      .split('\n')
      .find((each) => each.startsWith(`${series} `));
    return line === undefined ? undefined : Number(line.slice(series.length));
  }
}
