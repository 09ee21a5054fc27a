import type { Variables } from '../../tools/devkit/service-process';
import { until } from '../../tools/devkit/wait';
import { watchAs } from './deposits';
import { push, PUSH_CHAINS } from './push-chain';
import { Receiver } from './receiver';
import { Service } from './service';

/**
 * A service with one webhook endpoint, `receiver`, whose API path is `path`. `emit` makes a transfer, and so an event,
 * and returns the transfer's id. `deliveries` waits until the endpoint's deliveries match.
 */
export async function startWithReceiver(env: Variables = {}) {
  const service = await Service.start({
    chains: PUSH_CHAINS,
    env: { ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '20ms,20ms', ...env },
  });
  // A payment to a customer would have a deposit's event too.
  await watchAs(service, 'HOUSE', 'pushed', 'a');
  let count = 0;
  const emit = async (more: object = {}) =>
    (await push(service, 'a', { txHash: `tx-${count++}`, ...more })).transferId as string;
  const receiver = await Receiver.register(service);
  const path = `webhooks/${receiver.webhook.id}`;
  const deliveries = (expected: object[], query = '') =>
    until(async () => {
      const items = await service.all(`${path}/deliveries?${query}`);
      expect(items).toMatchObject(expected);
      return items;
    });
  return { service, emit, receiver, path, deliveries };
}

/** The ids of the transfers whose events the receiver has accepted. */
export const transfersAt = (receiver: Receiver) => [...receiver.accepted.values()].map(({ data }) => data.id);
