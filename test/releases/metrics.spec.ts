import { until } from '../../tools/devkit/wait';
import { followModel } from '../support/model-setup';
import { Receiver } from '../support/receiver';
import type { Service } from '../support/service';
import { metricShapes } from './support/metric-shapes';
import { Release } from './support/release';

let service: Service;

beforeAll(async () => {
  // A label shows only on a series, and some series need a delivery, a reorg or a transfer that is still seen.
  const { chain, wallet, caughtUp, ...model } = await followModel();
  service = model.service;
  await Receiver.register(service);
  chain.mine(chain.payment(wallet, 1));
  await service.transfersBecome([{ status: 'SEEN' }]);
  chain.rewind(1);
  chain.mine(chain.payment(wallet, 2));
  chain.mineEmpty(1);
  await caughtUp();
});

const release = Release.last();

describe(`the metrics of ${release.version}`, () => {
  it('all still exist, with their types and labels', async () => {
    const expected = Object.entries(release.read('metrics.json')).map(([name, { type, labels }]) => [
      name,
      { type, labels: expect.arrayContaining(labels) },
    ]);
    await until(async () => {
      expect(metricShapes(await service.get('/metrics'))).toMatchObject(Object.fromEntries(expected));
      return true;
    }, 15_000);
  });
});
