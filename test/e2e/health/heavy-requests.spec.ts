import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { newKey } from '../../support/auth-setup';
import { PUSH_CHAINS } from '../../support/push-chain';
import { ServiceProcess } from '../../support/service';

const MIB = 1024 * 1024;
/** Just under the limit of the bulk route. */
const fill = (part: string) => part.repeat(Math.floor((16 * MIB - 100) / Buffer.byteLength(part)));

describe('a replica with a heap of 256 MB', () => {
  let service: ServiceProcess;
  beforeAll(async () => {
    service = await ServiceProcess.start({
      chains: PUSH_CHAINS,
      env: { NODE_OPTIONS: '--max-old-space-size=256' },
    });
  });

  it('refuses a stranger, and a key without the scope, before the body has come', async () => {
    const statuses = [];
    for (const authorization of ['', `Bearer ${await newKey(service, 'metrics')}`]) {
      const headers = { authorization, 'content-type': 'application/json', 'content-length': 16 * MIB };
      const unfinished = request(`${service.url}/api/v1/addresses/bulk`, { method: 'POST', headers });
      unfinished.write('{"addresses":[');
      const [response] = (await once(unfinished, 'response')) as [IncomingMessage];
      statuses.push(response.statusCode);
      unfinished.destroy();
    }
    expect(statuses).toEqual([401, 403]);
  });

  it.each([
    ['nested lists', `{"addresses":${'['.repeat(8 * MIB - 50)}${']'.repeat(8 * MIB - 50)}}`, /32 levels/],
    ['empty objects', `{"addresses":[${fill('{},')}{}]}`, /250000 in all/],
    ['fields', `{${fill('"a":0,')}"b":0}`, /250000 in all/],
    [
      'items with unknown fields',
      JSON.stringify({
        addresses: Array.from({ length: 10_000 }, (_, item) =>
          Object.fromEntries(
            Array.from({ length: 10 }, (_, field) => [`字${item}-${field}`.padEnd(155, 'x'), 0]),
          ),
        ),
      }),
      /is not a known field/,
    ],
    ['one name', `{"${fill('é[')}":0}`, /is not a known field/],
  ])('refuses 16 MiB of %s, six times at once', async (_kind, body, detail) => {
    const answers = await Promise.all(
      Array.from({ length: 6 }, () => service.request('POST', 'addresses/bulk', body)),
    );
    for (const answer of answers)
      expect(answer).toMatchObject({ status: 400, body: { detail: expect.stringMatching(detail) } });
  });

  it('takes several of the largest honest requests at once, and reads little of a sign-in', async () => {
    const long = (text: string) => text.padEnd(255, '字');
    const bulk = (batch: number) =>
      Array.from({ length: 10_000 }, (_, index) => ({
        externalRef: 'one',
        chainId: 'pushed',
        address: `${batch}-${index}`,
        label: long('[{"'),
        assets: ['USDC', 'ETH'],
      }));
    const answers = await Promise.all(
      [1, 2, 3].map((batch) => service.post('addresses/bulk', { addresses: bulk(batch) })),
    );
    expect(answers.map(({ created }) => created)).toEqual([10_000, 10_000, 10_000]);
    expect(await service.as(null).request('POST', 'session', { username: 'x'.repeat(9000) })).toMatchObject({
      status: 413,
    });
  });
});
