import { started } from '../../support/cleanup';
import { transferLog, tronAddress, TronChain } from '../../support/tron/tron-chain';
import { TronNode } from '../../support/tron/tron-node';
import type { Subject } from '../subject';

const ADDRESS = 'TR7NHqjeKQxGTCi8q8ZY4pL8otSzgjLj6t';
const HEX = '41a614f803b6fd780986a42c78ec9c7f77e6ded13c';
const DIGITS = 'ab'.repeat(32);

export const tron: Subject = {
  settings: { rpc: ['http://127.0.0.1'], network: DIGITS, assets: { TRX: { native: true } } },
  address: {
    stored: ADDRESS,
    pasted: [HEX, HEX.toUpperCase()],
    malformed: [ADDRESS.slice(0, -1), ADDRESS.replace('N', 'n'), `0x${HEX.slice(2)}`],
  },
  txHash: { stored: DIGITS, pasted: [`0x${DIGITS}`, DIGITS.toUpperCase()], malformed: ['ab'] },

  async startProvider() {
    const chain = new TronChain();
    const [address, payer] = [tronAddress('payee'), tronAddress('payer')];
    const first = chain.usdt(payer, address, 1n);
    const payment = { txHash: first.id, blockHeight: chain.mine(first).height };
    const logs = [
      transferLog(payer, tronAddress('other'), 9n),
      transferLog(payer, address, 2n),
      transferLog(payer, address, 3n),
    ];
    chain.mine(chain.call(payer, tronAddress('payouts'), { logs }));
    chain.mineEmpty(2);

    const server = await started(new TronNode(chain).listen());
    const blocks = { head: chain.height, payer, payment, otherNetwork: DIGITS };
    return { server, chain: server.chain({ traces: false }), address, blocks };
  },
};
