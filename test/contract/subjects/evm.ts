import { FAUCET, randomAddress } from '../../../tools/devkit/anvil';
import { Devnet } from '../../support/devnet';
import type { Subject } from '../subject';

const CHECKSUMMED = '0x70997970C51812dc3A010C7d01b50e0d17dc79C8';
const DIGITS = 'ab'.repeat(32);

export async function startDevnet() {
  const net = await Devnet.start();
  const address = randomAddress();
  // Each payment of a call is one more than the one before.
  const { hash: txHash, blockHeight } = await net.call('logPayments', [[address], 1n]);
  await net.call('logPayments', [[randomAddress(), address, address], 1n]);
  await net.anvil.mine(2);
  const head = await net.anvil.height();
  return {
    net,
    address,
    blocks: { head, payer: FAUCET, payment: { txHash, blockHeight }, otherNetwork: '1' },
  };
}

export const evm: Subject = {
  settings: { rpc: ['http://127.0.0.1'], network: 1, assets: { ETH: { native: true, decimals: 18 } } },
  address: {
    stored: CHECKSUMMED.toLowerCase(),
    pasted: [CHECKSUMMED, CHECKSUMMED.toUpperCase()],
    malformed: [CHECKSUMMED.slice(0, -1), CHECKSUMMED.replace('C', 'c')],
  },
  txHash: { stored: `0x${DIGITS}`, pasted: [DIGITS, `0x${DIGITS.toUpperCase()}`], malformed: ['0xab'] },
  async startProvider() {
    const { net, ...history } = await startDevnet();
    return { ...history, server: net.proxy, chain: net.chain() };
  },
};
