import { Anvil } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { ADMIN } from '../../support/api';
import { type ConsoleTab, describeWithChromium, shows } from '../../support/browser';
import { onCleanup, started } from '../../support/cleanup';
import { addCustomer, type ConsoleSetup, makeDeadDelivery, setUpConsole } from '../../support/console-setup';
import type { Devnet } from '../../support/devnet';
import type { FakeBridge } from '../../support/fake-bridge';
import { push } from '../../support/push-chain';
import { ServiceProcess } from '../../support/service';

describeWithChromium('the console', () => {
  let devnet: Devnet;
  let bridge: FakeBridge;
  let service: ServiceProcess;
  let reader: ConsoleTab;
  let operator: ConsoleTab;
  let admin: ConsoleTab;
  let openTab: ConsoleSetup['openTab'];

  setUpConsole((setup) => ({ devnet, bridge, service, reader, operator, admin, openTab } = setup));

  describe('actions', () => {
    it('let an operator, and no reader, start a run, see why its addresses wait or fail, and cancel it', async () => {
      const statuses: Record<string, number> = { refused: 404, flaky: 500 };
      bridge.onRequest = ({ address }) => (address in statuses ? { status: statuses[address] } : undefined);
      const [{ id, accountId }] = await service.watchAll('partner', ['sound', 'refused', 'flaky']);
      for (const route of [`addresses/${id}`, `accounts/${accountId}`]) {
        await Promise.all([reader.go(route), operator.go(route)]);
        await operator.button('Sync').waitFor();
        expect(await reader.actions()).toEqual([]);
      }

      await operator.act('Sync');
      await shows(operator.main, '1 of 3 addresses, 1 waiting, 1 failed');
      expect(await operator.page.getByRole('progressbar').getAttribute('aria-valuenow')).toBe('1');
      await shows(
        operator.card('Failed addresses'),
        'refused',
        'Provider returned HTTP 404. It does not know the path, or what was asked for.',
      );
      await shows(
        operator.card('Waiting addresses'),
        'flaky',
        'min.',
        'Provider returned HTTP 500. It had an error of its own.',
      );

      const [run] = await service.all(`sync-runs?targetId=${accountId}`);
      await reader.go(`runs/${run.id}`);
      expect(await reader.actions()).toEqual([]);
      await operator.act('Cancel run');
      await shows(operator.main, 'Account sync Cancelled');
      expect(await service.get(`sync-runs/${run.id}`)).toMatchObject({ status: 'CANCELLED' });
    });

    it("let an operator, and no reader, rescan a chain, and show the service's reason for refusing", async () => {
      await Promise.all([reader.go(''), operator.go('')]);
      expect(await reader.actions()).toEqual([]);
      await operator.act('Rescan', operator.main, { 'From block': 15, 'To block': 12 });
      await shows(operator.dialog.getByRole('alert'), 'Must not be below “From block”.');
      expect(await operator.page.getByLabel('To block').getAttribute('aria-invalid')).toBe('true');
      await operator.page.getByLabel('To block').fill('17');
      await operator.page.keyboard.press('Enter');
      await shows(operator.main, 'Rescan Succeeded', '3 of 3 blocks', 'Blocks 15–17');

      const first = operator.page.url();
      await operator.complete('Run again');
      await shows(operator.main, 'Rescan Succeeded', 'Blocks 15–17');
      expect(operator.page.url()).not.toBe(first);
      expect(await service.all('sync-runs?targetId=dev')).toMatchObject(
        Array(2).fill({ fromBlock: 15, toBlock: 17 }),
      );
    });

    it('name the address that made a run fail, and run it again', async () => {
      bridge.onRequest = () => ({ status: 404 });
      const { accountId } = await addCustomer(service, 'unlucky', 'partner', 'unlucky-wallet');
      await operator.go(`runs/${(await service.run(`accounts/${accountId}/sync`)).id}`);
      await shows(operator.main.getByRole('alert'), 'unlucky-wallet: Provider returned HTTP 404');
      bridge.onRequest = () => undefined;
      await operator.complete('Run again');
      await shows(operator.main, 'Account sync Succeeded', '1 of 1 address');
    });

    it('leave scheduled runs out of the list, until they are asked for', async () => {
      const scheduling = await ServiceProcess.start({
        chains: { partner: bridge.chain({ syncEvery: '1s' }) },
      });
      await scheduling.watch('partner', 'routine');
      await until(async () => (await scheduling.all('sync-runs?purpose=SCHEDULED')).length > 0);
      const tab = await (await openTab({}, scheduling.url)).signIn(ADMIN);
      await tab.go('runs');
      expect(await tab.row('scheduled').count()).toBe(0);
      await tab.page.getByLabel('Automatic runs').selectOption('Shown');
      await shows(tab.row('scheduled').first(), 'routine');
    });

    it('call a run skipped, and say why, if its chain is disabled', async () => {
      const [{ accountId }] = await service.watchAll('partner', ['idle-1', 'idle-2']);
      await service.patch('chains/partner', { enabled: false });
      onCleanup(() => service.patch('chains/partner', { enabled: true }));
      await operator.go(`accounts/${accountId}`);
      await operator.complete('Sync');
      await shows(operator.main, 'Account sync Skipped', '0 of 2 addresses, 2 skipped');
      await shows(operator.card('Skipped addresses'), 'idle-1 partner 0 Its chain is disabled.');
    });

    it('do what their dialog was opened for, although another admin has acted meanwhile', async () => {
      onCleanup(() => service.patch('chains/pushed', { enabled: true }));
      await admin.go('chains/pushed');
      await admin.button('Disable').first().click();
      await service.patch('chains/pushed', { enabled: false });
      await shows(admin.page.locator('main'), 'This chain is disabled');
      await shows(admin.dialog, 'Disable pushed?');
      await admin.confirm('Disable');
      await admin.dialog.waitFor({ state: 'detached' });
      expect(await service.get('chains/pushed')).toMatchObject({ enabled: false });
    });

    it('let only an admin retry a delivery, from the page of its transfer', async () => {
      await addCustomer(service, 'retried', 'pushed', 'retried');
      const { receiver, transferId } = await makeDeadDelivery(service, 'retried', 'Out of order');
      for (const tab of [reader, operator, admin]) {
        await tab.go(`transfers/${transferId}`);
        await shows(
          tab.card('Webhook deliveries'),
          'transfer.confirmed',
          'Dead',
          receiver.url,
          'HTTP 500 · 2 attempts',
        );
        expect(await tab.actions()).toEqual(tab === admin ? ['Retry', 'Dismiss'] : []);
      }
      receiver.onTry = () => undefined;
      await admin.act('Retry');
      await shows(admin.card('Webhook deliveries'), 'Delivered', 'HTTP 204 · 3 attempts');
      expect(receiver.accepted.size).toBe(1);
    });

    it('leave a page that has become empty, and retry all dead deliveries at once', async () => {
      await addCustomer(service, 'flooded', 'pushed', 'flooded');
      const { receiver } = await makeDeadDelivery(service, 'flooded', 'Out of order');
      // A success now and then keeps the service from sending to a failing receiver only one at a time.
      receiver.onTry = ({ event }) => (event.data.eventIndex === 13 ? undefined : { status: 500 });
      for (let eventIndex = 1; eventIndex <= 26; eventIndex++) await push(service, 'flooded', { eventIndex });
      await service.eventually('webhook-health', { items: [{ deadDeliveries: 26 }] });

      await admin.go('deliveries?status=DEAD');
      await admin.button('Next').click();
      await until(async () => (await admin.row('Dead').count()) === 1);
      await admin.complete('Dismiss');
      await until(async () => (await admin.row('Dead').count()) === 25);
      receiver.onTry = () => undefined;
      await admin.complete('Retry all');
      await shows(admin.main, 'No delivery has this status.');
      await until(() => receiver.accepted.size === 26);
    });

    it('let an admin dismiss a dead delivery', async () => {
      await addCustomer(service, 'dismissed', 'pushed', 'dismissed');
      await makeDeadDelivery(service, 'dismissed', 'Out of order');
      await admin.go('deliveries?status=DEAD');
      await admin.act('Dismiss');
      await shows(admin.main, 'No delivery has this status.');
    });

    it('let only an admin disable and enable a chain', async () => {
      const row = (tab: ConsoleTab) => tab.row('push · ', tab.card('Chains'));
      for (const tab of [reader, operator, admin]) {
        await tab.go('');
        await shows(row(tab), 'pushed');
        expect(await tab.actions(row(tab))).toEqual(tab === admin ? ['Disable'] : []);
      }
      await admin.act('Disable', row(admin));
      await shows(row(admin), 'Disabled', 'Not read');
      await shows(admin.card('Needs attention'), 'pushed is disabled');
      expect(await service.get('chains/pushed')).toMatchObject({ enabled: false });
      await admin.act('Enable', row(admin));
      await service.chainWhere('pushed', { enabled: true });
    });

    it('let only an admin resume a halted chain, whose reason the overview gives', async () => {
      // A node with another genesis shares no block with the first.
      const other = await started(Anvil.start('--timestamp', '1700000000'));
      await other.mine((await devnet.anvil.height()) + 1);
      devnet.proxy.upstream = other.url;
      onCleanup(() => (devnet.proxy.upstream = devnet.anvil.url));
      const { lastError, confirmedHeight } = await service.chainWhere('dev', { status: 'HALTED' });
      devnet.proxy.upstream = devnet.anvil.url;

      const row = (tab: ConsoleTab) => tab.row('evm', tab.card('Chains'));
      for (const tab of [reader, operator, admin]) {
        await tab.go('');
        await shows(tab.card('Needs attention'), `dev is halted ${lastError}`);
        await shows(row(tab), 'Halted', lastError);
        expect(await tab.actions(row(tab))).toEqual(tab === admin ? ['Resume', 'Disable'] : []);
      }
      await admin.act('Resume', row(admin), { 'From block': confirmedHeight });
      await service.chainWhere('dev', { status: 'UP' });
    });
  });
});
