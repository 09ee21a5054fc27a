import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { type ConsoleTab, describeWithChromium, shows } from '../../support/browser';
import { addCustomer, setUpConsole } from '../../support/console-setup';
import type { Devnet } from '../../support/devnet';
import { push } from '../../support/push-chain';
import type { ServiceProcess } from '../../support/service';

describeWithChromium('the console', () => {
  let devnet: Devnet;
  let service: ServiceProcess;
  let reader: ConsoleTab;

  setUpConsole((setup) => ({ devnet, service, reader } = setup));

  describe('search', () => {
    it('leads from an externalRef to the account, its addresses and its transfers', async () => {
      const { accountId } = await addCustomer(service, 'customer 42/a&b', 'pushed', 'first-wallet', {
        label: 'Savings',
      });
      await service.post(`accounts/${accountId}/addresses`, { chainId: 'pushed', address: 'second-wallet' });
      await push(service, 'second-wallet', { amount: '7.25' });
      await reader.search('customer 42/a&b');
      await reader.card('Accounts').getByRole('link').click();
      await shows(reader.card('Addresses'), 'first-wallet Active pushed All Savings', 'second-wallet');
      await shows(reader.card('Transfers'), '+7.25 USDC Confirmed');
    });

    it('finds an address in any case, a transfer and its watch by hash, and a transfer by id', async () => {
      const address = randomAddress();
      await addCustomer(service, 'searched', 'dev', address);
      const { hash } = await devnet.pay(address, 3_000_000);
      await service.post('watched-transactions', {
        chainId: 'dev',
        txHash: hash,
        reference: 'w-9',
        expect: { to: address, asset: 'T', amount: '3' },
      });
      await devnet.finalize(service);
      const [transfer] = await service.transfers(`txHash=${hash}`);

      await reader.search(` 0x${address.slice(2).toUpperCase()} `);
      await shows(reader.card('Addresses'), 'searched Active dev');
      await reader.search(hash);
      await shows(reader.card('Transfers'), '+3 T Confirmed searched');
      await shows(
        reader.card('Watched transactions'),
        hash.slice(0, 8),
        'Confirmed dev Paid w-9',
        'Expected 3 T to',
        'Fee 0.0',
      );
      await reader.search(transfer.id);
      await shows(reader.card('Transfers'), '+3 T Confirmed searched');
    });

    it('says so when nothing matches', async () => {
      await reader.search(randomUUID());
      await shows(reader.main, 'Nothing matches');
    });
  });

  describe('transfers', () => {
    it('arrive without a reload, with every digit of their amounts', async () => {
      const { accountId } = await addCustomer(service, 'whale', 'pushed', 'whale');
      await reader.go(`accounts/${accountId}`);
      await shows(reader.card('Transfers'), 'No transfers yet.');
      await push(service, 'whale', { asset: 'ETH', amount: '9007199254740993.000000000000000001' });
      await shows(reader.card('Transfers'), '+9,007,199,254,740,993.000000000000000001 ETH');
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
      await shows(reader.card('Details'), 'Confirmations 1 Account reorganised', again.txHash);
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
      await shows(reader.card('Timeline'), 'Reverted');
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
      await reader.page.getByLabel('Direction').selectOption('INBOUND');
      await rowsBecome(25);

      const [download] = await Promise.all([
        reader.page.waitForEvent('download'),
        reader.button('Export CSV').click(),
      ]);
      const csv = await text(await download.createReadStream());
      expect(download.suggestedFilename()).toBe('transfers.csv');
      expect(csv.trim().split('\n').slice(1)).toEqual(Array(26).fill(expect.stringMatching(/busy.*INBOUND/)));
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
      await shows(reader.main, 'No transfer passes these filters.');
    });
  });
});
