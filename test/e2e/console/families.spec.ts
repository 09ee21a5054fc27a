import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hexOf } from '../../../src/providers/tron/tron-spelling';
import { runProgram, writeChains } from '../../../tools/devkit/service-process';
import { ADMIN } from '../../support/api';
import { describeWithBitcoind, Regtest } from '../../support/bitcoin/regtest';
import { ConsoleTab, describeWithChromium, launchBrowser, shows } from '../../support/browser';
import { started } from '../../support/cleanup';
import { testDirectory } from '../../support/database';
import { ServiceProcess } from '../../support/service';
import { SOL, VmChain } from '../../support/solana/vm-chain';
import { VmNode } from '../../support/solana/vm-node';
import { tronAddress, TronChain } from '../../support/tron/tron-chain';
import { TronNode } from '../../support/tron/tron-node';

describeWithChromium('a new user', () => {
  describeWithBitcoind('of Bitcoin, Tron and Solana', () => {
    it('checks the providers, imports addresses as they were pasted, and finds each deposit in the console', async () => {
      const [net, tron, solana] = [await Regtest.start(), new TronChain(), new VmChain()];
      const [btc, trx, sol] = [await net.address(), tronAddress('ana'), (await solana.wallet()).address];
      const payer = await solana.wallet(9n * SOL);
      const [payment] = await net.pay([btc, '0.25']);
      const usdt = tron.usdt(tronAddress('payer'), trx, 12_500_000n);
      const signature = await solana.send(payer, [solana.pay(payer, sol, 3n * SOL)]);
      await net.mine(6);
      tron.mine(usdt);
      tron.mineEmpty(2);
      solana.mine();
      const chains = {
        btc: net.chain(),
        tron: (await started(new TronNode(tron).listen())).chain({ traces: false }),
        sol: (await started(new VmNode(solana).listen())).chain(),
      };

      const directory = testDirectory();
      writeChains(directory, chains);
      expect(await runProgram(['check'], directory, {}).exited).toBe(0);

      const service = await ServiceProcess.start({ chains });
      for (const id of Object.keys(chains)) await service.chainWhere(id, { status: 'UP' });
      const rows = [`btc,${btc.toUpperCase()}`, `tron,${hexOf(trx)}`, `sol,${sol}`].map(
        (row) => `ana,${row},1`,
      );
      writeFileSync(
        join(directory, 'list.csv'),
        ['externalRef,chainId,address,fromBlock', ...rows].join('\n'),
      );
      const login = { ASSET_SYNC_USERNAME: ADMIN.username, ASSET_SYNC_PASSWORD: ADMIN.password };
      expect(await runProgram(['import', 'list.csv', '--url', service.url], directory, login).exited).toBe(0);
      await service.transfersBecome(rows.map(() => ({ status: 'CONFIRMED', externalRef: 'ana' })));

      const tab = await (await ConsoleTab.open(await launchBrowser(), service.url)).signIn(ADMIN);
      for (const [txHash, amount] of [
        [payment!.txid, '0.25 BTC'],
        [usdt.id, '12.5 USDT'],
        [signature, '3 SOL'],
      ] as const) {
        await tab.search(txHash);
        await shows(tab.main, amount, 'ana');
      }
      expect(tab.faults).toEqual([]);
    });
  });
});
