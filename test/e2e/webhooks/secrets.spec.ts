import { until } from '../../../tools/devkit/wait';
import { newKey, READER } from '../../support/auth-setup';
import { dumpOf } from '../../support/database';
import { push } from '../../support/push-chain';
import { verifies } from '../../support/receiver';
import { Service } from '../../support/service';
import { startWithReceiver } from '../../support/webhook-setup';

const [OLD, NEW] = ['o', 'n'].map((letter) => letter.repeat(32)) as [string, string];
const withKeys = (keys: string) => ({ env: { ASSET_SYNC_ENCRYPTION_KEYS: keys } });

describe("a webhook's URL", () => {
  it('shows its path and query only to an admin, also where the receiver repeats it', async () => {
    const { service, emit, receiver, path, deliveries } = await startWithReceiver();
    const url = `${receiver.url}/hook/planted-path?token=planted-token`;
    await service.patch(path, { url });
    await service.post('users', { ...READER, role: 'OPERATOR' });
    const writer = service.as(await newKey(service, 'webhooks:read', 'webhooks:write'));
    receiver.onTry = () => ({
      status: 404,
      body: 'Cannot POST /hook/planted-path?token=planted-token (planted-token)',
    });
    await emit();
    await deliveries([{ status: 'DEAD' }]);

    const answers = [
      await writer.patch(path, {}),
      await writer.patch(path, { url: (await writer.get(path)).url }),
      await writer.post(`${path}/rotate-secret`),
      await writer.post(`${path}/test`),
    ];
    for (const client of [writer, service.as(READER)])
      for (const each of ['webhooks', path, 'deliveries']) answers.push(await client.get(each));
    expect(JSON.stringify(answers)).toContain(`"${receiver.url}/…"`);
    expect(JSON.stringify(answers)).toContain('Cannot POST /hook/…?…');
    expect(JSON.stringify(answers)).not.toContain('planted-');
    expect(await writer.request('PATCH', path, { url: 'http://127.0.0.1:1/…' })).toMatchObject({
      status: 400,
    });
    expect(await service.get(path)).toMatchObject({ url });
  });
});

describe('encryption keys', () => {
  it('take URLs and secrets out of a dump, can be rotated and given up, and lose nothing when they are wrong', async () => {
    const { service: plain, receiver, path } = await startWithReceiver();
    const url = `${receiver.url}/planted-path?token=planted-token`;
    await plain.patch(path, { url });
    const secrets = [receiver.webhook.secret, (await plain.post(`${path}/rotate-secret`)).secret];
    const isReadable = async (service: Service) => /planted-|whsec_/.test(await dumpOf(service));
    async function signsWithBoth(service: Service): Promise<void> {
      const { transferId } = await push(service, 'a', { txHash: `tx-${receiver.tries.length}` });
      const received = await until(() => receiver.tries.find(({ event }) => event.data.id === transferId));
      expect(secrets.map((secret) => verifies(received, secret))).toEqual([true, true]);
      expect(await service.get(path)).toMatchObject({ url });
    }
    expect(await isReadable(plain)).toBe(true);

    const first = await plain.restart(withKeys(OLD));
    secrets.push((await first.post(`${path}/rotate-secret`)).secret);
    secrets.shift();
    await first.post('webhooks', { url: `${receiver.url}/planted-other`, eventTypes: ['chain.gap'] });
    expect(await isReadable(first)).toBe(false);
    await signsWithBoth(first);

    await expect(first.restart(withKeys(''))).rejects.toThrow(
      /ASSET_SYNC_ENCRYPTION_KEYS has no key.*Nothing was changed/,
    );
    await expect(first.replica(withKeys(NEW))).rejects.toThrow(
      /its key is not in ASSET_SYNC_ENCRYPTION_KEYS/,
    );
    const rotated = await (await first.replica(withKeys(`${NEW},${OLD}`))).restart(withKeys(NEW));
    expect(await isReadable(rotated)).toBe(false);
    await signsWithBoth(rotated);

    await signsWithBoth(await (await rotated.restart(withKeys(`none,${NEW}`))).restart(withKeys('')));
  });

  it('are refused if they are short, without being repeated', async () => {
    await expect(Service.start(withKeys('hunter2'))).rejects.toThrow(
      /^(?![^]*hunter2)[^]*32 random characters/,
    );
  });
});
