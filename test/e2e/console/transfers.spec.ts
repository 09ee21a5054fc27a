import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Locator } from 'playwright-core';

import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { type ConsoleTab, describeWithChromium, shows } from '../../support/browser';
import { onCleanup } from '../../support/cleanup';
import { addCustomer, type ConsoleSetup, READER, setUpConsole } from '../../support/console-setup';
import type { Devnet } from '../../support/devnet';
import { push } from '../../support/push-chain';
import type { ServiceProcess } from '../../support/service';

describeWithChromium('the console', () => {
  let devnet: Devnet;
  let service: ServiceProcess;
  let reader: ConsoleTab;
  let openTab: ConsoleSetup['openTab'];

  setUpConsole((setup) => ({ devnet, service, reader, openTab } = setup));

  describe('transfers', () => {
    it('arrive without a reload, with every digit of their amounts', async () => {
      const { accountId } = await addCustomer(service, 'whale', 'pushed', 'whale');
      await reader.go(`accounts/${accountId}`);
      await shows(reader.card('Transfers'), 'No transfers yet.');
      await push(service, 'whale', { asset: 'ETH', amount: '9007199254740993.000000000000000001' });
      await shows(reader.card('Transfers'), '+9,007,199,254,740,993.000000000000000001 ETH');

      await reader.page.setViewportSize({ width: 360, height: 740 });
      onCleanup(() => reader.page.setViewportSize({ width: 1280, height: 720 }));
      const heightOf = async (element: Locator) => (await element.getByText('+9,007').boundingBox())!.height;
      expect(await heightOf(reader.card('Transfers'))).toBeLessThan(40);
      await reader.card('Transfers').getByRole('link', { name: 'tx-whale' }).click();
      expect(await heightOf(reader.main.getByRole('heading', { level: 1 }))).toBeLessThan(45);
      expect(await reader.page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    });

    it('say on a pushed chain how many confirmations they need, and why they were reverted', async () => {
      await addCustomer(service, 'unsure', 'pushed', 'unsure');
      const { transferId } = await push(service, 'unsure', { status: 'SEEN', confirmations: 1 });
      await reader.go(`transfers/${transferId}`);
      await shows(reader.card('Timeline'), 'It has 1 of 3 confirmations');
      await push(service, 'unsure', { status: 'REVERTED', confirmations: 0 });
      await shows(reader.card('Timeline'), 'Its source reported it as reverted');
    });

    it('show their confirmations, their timeline and what they replaced in a reorg', async () => {
      const address = randomAddress();
      const { id } = await addCustomer(service, 'reorganised', 'dev', address);
      const reorganise = await devnet.anvil.forkPoint();
      await devnet.pay(address, 40_000_000);
      await service.transfersBecome([{ status: 'SEEN' }], `addressId=${id}`);
      await reorganise();
      await devnet.anvil.mine();
      await devnet.pay(address, 40_000_000);
      const [old, again] = await service.transfersBecome(
        [{ status: 'REVERTED' }, { status: 'SEEN' }],
        `addressId=${id}`,
      );

      await reader.go(`transfers/${again.id}`);
      await shows(reader.card('Details'), 'Confirmations 1 of 3 Account reorganised', again.txHash);
      await shows(
        reader.card('Timeline'),
        `In block ${again.blockHeight}`,
        'First seen',
        '2 more blocks must become final',
      );
      await devnet.finalize(service);
      await shows(reader.card('Details'), 'Confirmations 3');
      await shows(reader.card('Timeline'), 'Confirmed');
      await shows(reader.card('Replaces'), `Reverted ${old.blockHeight}`);

      await reader.card('Replaces').getByRole('link').first().click();
      await shows(reader.card('Replaced by'), `Confirmed ${again.blockHeight}`);
      await shows(reader.card('Timeline'), 'Reverted', 'Its block left the chain in a reorg');
    });

    it('are paged and filtered, and the export holds all that pass the filter', async () => {
      const { accountId } = await addCustomer(service, 'busy', 'pushed', 'busy');
      for (let eventIndex = 0; eventIndex < 27; eventIndex++)
        await push(service, 'busy', { eventIndex, direction: eventIndex === 0 ? 'OUTBOUND' : 'INBOUND' });
      const rowsBecome = (count: number) => until(async () => (await reader.row('busy').count()) === count);

      await reader.go(`transfers?accountId=${accountId}`);
      await rowsBecome(25);
      await reader.button('Next').click();
      await rowsBecome(2);
      await reader.row('busy').first().getByRole('link').first().click();
      await reader.card('Timeline').waitFor();
      await reader.page.goBack();
      await shows(reader.main, 'Page 2');
      await rowsBecome(2);
      await reader.page.getByLabel('Direction').selectOption('INBOUND');
      await rowsBecome(25);

      expect(await reader.export()).toEqual({
        name: 'transfers.csv',
        lines: Array(26).fill(expect.stringMatching(/busy.*INBOUND/)),
      });

      await reader.row('busy').last().getByRole('link').first().click();
      await reader.card('Timeline').waitFor();
      await reader.page.goBack();
      await rowsBecome(25);
      await until(async () => (await reader.page.evaluate<number>('scrollY')) > 300);
    });

    it.each([
      ['31 February', '02312027', 'This is not a whole day of the calendar.'],
      ['a year of two digits', '020127', 'Give all four digits of the year'],
    ])('are neither listed nor exported from %s', async (_name, keys, fault) => {
      await reader.go('transfers');
      await reader.page.getByLabel('First day').pressSequentially(keys);
      await shows(reader.main.getByRole('alert'), fault);
      await shows(reader.main, 'Correct the marked filter');
      expect(await reader.button('Export CSV').isDisabled()).toBe(true);
      await reader.page.getByRole('link', { name: 'Clear filters' }).click();
      await reader.page.getByLabel('Last day').press('ArrowRight');
      await reader.page.getByLabel('First day').press('ArrowRight');
      await until(() => reader.button('Export CSV').isEnabled());
    });

    it("are exported by the days of the browser's zone, which is named, and never by a link's wrong day", async () => {
      const tab = await (await openTab({ timezoneId: 'Asia/Tokyo' })).signIn(READER);
      await tab.go('transfers?from=2027-02-31');
      await shows(tab.main, 'This is not a whole day of the calendar.', 'Days are in Asia/Tokyo');
      await tab.go('transfers?from=2027-02-01&to=2027-02-28');
      await tab.export();
      expect(await service.all('audit-log?action=export.download')).toContainEqual(
        expect.objectContaining({
          after: { from: '2027-01-31T15:00:00.000Z', to: '2027-02-28T15:00:00.000Z' },
        }),
      );
    });

    it('are not saved in part when an export breaks off, and the message is in plain words', async () => {
      const server = createServer((_request, response) => {
        response.writeHead(200, { 'content-length': 1000 }).write('id\n', () => response.destroy());
      }).listen(0, '127.0.0.1');
      await once(server, 'listening');
      onCleanup(() => server.close());
      await reader.page.route(
        '**/transfers.csv*',
        (route) => route.continue({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` }),
        { times: 1 },
      );
      await reader.go('transfers');
      await reader.button('Export CSV').click();
      await shows(reader.main.getByRole('alert'), 'The service’s answer broke off. No file was saved.');
    });

    it('are filtered by days, the last day included', async () => {
      await addCustomer(service, 'dated', 'pushed', 'dated');
      const { blockTime, accountId } = await service.get(
        `transfers/${(await push(service, 'dated')).transferId}`,
      );
      const day = blockTime.slice(0, 10);
      await reader.go(`transfers?accountId=${accountId}&from=${day}&to=${day}`);
      await shows(reader.main, 'tx-dated');
      await reader.page.getByLabel('Last day').fill('2020-01-01');
      await shows(reader.main.getByRole('alert'), 'This is before the first day.');
      await reader.page.getByLabel('First day').fill('2020-01-01');
      await shows(reader.main, 'No transfer passes these filters.');
    });
  });
});
