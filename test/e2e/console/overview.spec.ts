import { randomBytes } from 'node:crypto';
import { randomAddress } from '../../../tools/devkit/anvil';
import { ADMIN } from '../../support/api';
import { type ConsoleTab, describeWithChromium, shows } from '../../support/browser';
import { onCleanup } from '../../support/cleanup';
import {
  addCustomer,
  type ConsoleSetup,
  makeDeadDelivery,
  READER,
  setUpConsole,
  WATCH_CAP,
} from '../../support/console-setup';
import type { Devnet } from '../../support/devnet';
import type { FakeBridge } from '../../support/fake-bridge';
import { push } from '../../support/push-chain';
import { ServiceProcess } from '../../support/service';

describeWithChromium('the console', () => {
  let devnet: Devnet;
  let bridge: FakeBridge;
  let service: ServiceProcess;
  let reader: ConsoleTab;
  let openTab: ConsoleSetup['openTab'];

  setUpConsole((setup) => ({ devnet, bridge, service, reader, openTab } = setup));

  describe('the overview', () => {
    it("shows each chain's status, heights, lag and gaps", async () => {
      const head = await devnet.anvil.height();
      await service.chainWhere('dev', { scannedHeight: head, confirmedHeight: head - 2 });
      await reader.go('');
      await shows(
        reader.row('evm', reader.card('Chains')),
        `dev evm · T Up ${head} ${head - 2} 0 blocks 5 blocks`,
      );
      await shows(reader.card('Needs attention'), 'dev has 5 unread blocks in gaps');
    });

    it('charts transfers over the chosen period', async () => {
      await addCustomer(service, 'charted', 'pushed', 'charted');
      for (const eventIndex of [0, 1]) await push(service, 'charted', { eventIndex });
      const { buckets } = await service.get('transfer-activity');
      const total = buckets.reduce((sum: number, bucket: any) => sum + Number(bucket.transfers), 0);
      await reader.go('');
      await shows(reader.card('Activity'), `${total} transfers in the last 24 hours`);
      expect(await reader.card('Activity').locator('rect').count()).toBe(24);
      await reader.button('24 days').click();
      await shows(reader.card('Activity'), `${total} transfers in the last 24 days`);
    });

    it('calls attention to a credited transfer that was reverted, and to one that stays unconfirmed though it waits for no block', async () => {
      await addCustomer(service, 'shaky', 'pushed', 'shaky');
      await push(service, 'shaky');
      await push(service, 'shaky', { status: 'REVERTED' });
      await push(service, 'shaky', { eventIndex: 1, status: 'SEEN', confirmations: 1 });
      await devnet.pay((await service.watch('dev', randomAddress())).address, 1);
      await service.eventually('transfers?chainId=dev&status=SEEN', { items: [{}] });
      const tab = await (await openTab()).signIn(READER);
      await tab.page.clock.setFixedTime(Date.now() + 3 * 3_600_000);
      await tab.go('');
      await shows(
        tab.card('Needs attention'),
        '1 confirmed transfer reverted',
        '1 transfer unconfirmed for over two hours',
      );
    });

    it('calls a chain stalled, and its lag unknown, while no worker reads it', async () => {
      const chains = { dev: devnet.chain({ stallAfter: '1s' }) };
      const idle = await ServiceProcess.start({ chains, env: { ASSET_SYNC_ROLE: 'api' } });
      await idle.chainWhere('dev', { stalled: true });
      const tab = await (await openTab({}, idle.url)).signIn(ADMIN);
      await shows(tab.main, 'dev is stalled', 'Stalled — — Unknown');
    });

    it('calls attention to failed runs, dead deliveries and watches near the cap', async () => {
      bridge.onRequest = () => ({ status: 404 });
      const { id } = await addCustomer(service, 'unknown-to-partner', 'partner', 'unknown-to-partner');
      await service.run(`addresses/${id}/sync`);
      await addCustomer(service, 'unheard', 'pushed', 'unheard');
      await makeDeadDelivery(service, 'unheard', 'Out of order');
      for (let count = 1; count < WATCH_CAP; count++) {
        const txHash = `0x${randomBytes(32).toString('hex')}`;
        const watch = await service.post('watched-transactions', { chainId: 'dev', txHash });
        onCleanup(() => service.request('DELETE', `watched-transactions/${watch.id}`));
      }

      await reader.go('');
      await shows(
        reader.card('Needs attention'),
        '1 dead delivery',
        '1 run failed',
        'Watches are near the cap 4 of 5',
      );
      await reader.page.getByRole('link', { name: '1 run failed' }).click();
      await shows(
        reader.row('Address sync'),
        'unknown-to-partner Failed',
        'Provider returned HTTP 404. It does not know the path, or what was asked for.',
      );
    });
  });
});
