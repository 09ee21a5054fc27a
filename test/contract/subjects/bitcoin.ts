import { CoinChain, segwitAddress } from '../../support/bitcoin/coin-chain';
import { CoinNode } from '../../support/bitcoin/coin-node';
import { started } from '../../support/cleanup';
import type { Subject } from '../subject';

const TAPROOT = 'bc1p4scddlkkuw9486579autxumxmkvuphm5pz4jvf7f6pdh50p2uzqstawjt9';
const DIGITS = 'ab'.repeat(32);

export const bitcoin: Subject = {
  settings: { rpc: ['http://127.0.0.1'], network: 'mainnet', assets: { BTC: { native: true } } },
  address: {
    stored: TAPROOT,
    pasted: [TAPROOT.toUpperCase()],
    malformed: [TAPROOT.slice(0, -1), TAPROOT.replace('s', 'S')],
  },
  txHash: { stored: DIGITS, pasted: [`0x${DIGITS}`, DIGITS.toUpperCase()], malformed: ['ab'] },

  async startProvider() {
    const chain = new CoinChain();
    const [address, payer] = [segwitAddress('payee'), segwitAddress('payer')];
    const pay = (...outputs: [string, bigint][]) =>
      chain.transaction(
        [
          chain.oldCoin(
            payer,
            outputs.reduce((total, [, amount]) => total + amount, 200n),
          ),
        ],
        outputs.map(([to, amount]) => ({ address: to, amount })),
      );
    const first = pay([address, 1n]);
    const payment = { txHash: first.txid, blockHeight: chain.mine([first]).height };
    chain.mine([pay([segwitAddress('other'), 9n], [address, 2n], [address, 3n])]);
    chain.mine();

    const server = await started(new CoinNode(chain).listen());
    const blocks = { head: chain.height, payer, payment, otherNetwork: 'signet' };
    return { server, chain: server.chain(), address, blocks };
  },
};
