import { Networks } from '@stellar/stellar-base';
import { started } from '../../support/cleanup';
import { FakeStellar, ISSUER, PASSPHRASE, stellarAccount } from '../../support/fake-stellar';
import type { Subject } from '../subject';

const DIGITS = 'ab'.repeat(32);

export const stellar: Subject = {
  settings: { rpc: ['http://127.0.0.1'], network: PASSPHRASE, assets: { XLM: { native: true } } },
  address: { stored: ISSUER, pasted: [ISSUER.toLowerCase()], malformed: [ISSUER.slice(0, -1)] },
  txHash: { stored: DIGITS, pasted: [`0x${DIGITS}`, DIGITS.toUpperCase()], malformed: ['ab'] },
  async startProvider() {
    const server = await started(new FakeStellar().listen());
    server.maxLimit = 2;
    // A short chain, because the suite reads each height on its own.
    server.latestLedger = 5;
    const [address, payer] = [stellarAccount(), stellarAccount()];
    const pay = (to: string, amount: number) => ({ parties: [payer, to], amount });
    const payment = { txHash: server.submit([pay(address, 1)]), blockHeight: server.latestLedger };
    server.submit([pay(stellarAccount(), 9), pay(address, 2), pay(address, 3)]);
    const blocks = { head: server.latestLedger, payer, payment, otherNetwork: Networks.PUBLIC };
    return { server, chain: server.chain(), address, blocks };
  },
};
