import { verifies } from '../../support/receiver';
import { startWithReceiver } from '../../support/webhook-setup';

describe('a webhook', () => {
  it('is signed with both secrets for a day after a rotation', async () => {
    const { service, receiver, path } = await startWithReceiver();
    const { secret } = await service.post(`${path}/rotate-secret`);
    const validFor = async () => {
      expect(await service.post(`${path}/test`)).toMatchObject({ succeeded: true, status: 204 });
      return [receiver.webhook.secret, secret].map((each) => verifies(receiver.tries.at(-1)!, each));
    };
    await service.sql(
      `UPDATE webhooks SET previous_secret_until = previous_secret_until - interval '23 hours 59 minutes'`,
    );
    expect(await validFor()).toEqual([true, true]);
    await service.sql(
      `UPDATE webhooks SET previous_secret_until = previous_secret_until - interval '2 minutes'`,
    );
    expect(await validFor()).toEqual([false, true]);
  });

  it('cannot be aimed at loopback, neither at registration nor by the time that it connects', async () => {
    const { service, receiver, path } = await startWithReceiver();
    const strict = await service.restart({ env: { ASSET_SYNC_WEBHOOK_ALLOWED_NETWORKS: '' } });
    const { port } = new URL(receiver.url);
    for (const host of ['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]']) {
      const url = `http://${host}:${port}/`;
      const refusal = expect.stringContaining('ASSET_SYNC_WEBHOOK_ALLOWED_NETWORKS');
      expect(await strict.request('POST', 'webhooks', { url })).toMatchObject({
        status: 400,
        body: { detail: refusal },
      });
      await strict.sql('UPDATE webhooks SET url = $1', [url]);
      expect(await strict.post(`${path}/test`)).toMatchObject({ succeeded: false, error: refusal });
    }
    expect(receiver.tries).toEqual([]);
  });

  it('is reached by its name when its network is allowed', async () => {
    const { service, receiver, path } = await startWithReceiver({
      ASSET_SYNC_WEBHOOK_ALLOWED_NETWORKS: '127.0.0.0/8,::1/128',
    });
    await service.patch(path, { url: receiver.url.replace('127.0.0.1', 'localhost') });
    expect(await service.post(`${path}/test`)).toMatchObject({ succeeded: true });
  });
});
