import { base58 } from '@scure/base';
import { started } from '../../support/cleanup';
import { SOL, VmChain } from '../../support/solana/vm-chain';
import { GENESIS_HASH, VmNode } from '../../support/solana/vm-node';
import type { Subject } from '../subject';

const ADDRESS = 'EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v';
const SIGNATURE = base58.encode(new Uint8Array(64).fill(200));

export const solana: Subject = {
  settings: { rpc: ['http://127.0.0.1'], network: GENESIS_HASH, assets: { SOL: { native: true } } },
  address: {
    stored: ADDRESS,
    pasted: [],
    malformed: [ADDRESS.slice(0, -2), ADDRESS.replace('j', 'l'), SIGNATURE],
  },
  txHash: { stored: SIGNATURE, pasted: [], malformed: [ADDRESS, 'ab'.repeat(32)] },
  netsPayments: true,

  async startProvider() {
    const chain = new VmChain();
    const [payer, { address }, other] = [
      await chain.wallet(SOL),
      await chain.wallet(SOL),
      await chain.wallet(SOL),
    ];
    const payment = {
      txHash: await chain.send(payer, [chain.pay(payer, address, 1n)]),
      blockHeight: chain.mine(),
    };
    await chain.send(payer, [
      chain.pay(payer, other.address, 9n),
      chain.pay(payer, address, 2n),
      chain.pay(payer, address, 3n),
    ]);
    chain.mine(2);

    const server = await started(new VmNode(chain).listen());
    server.mostSignatures = 2;
    const blocks = { head: chain.slot, payer: payer.address, payment, otherNetwork: ADDRESS };
    return { server, chain: server.chain(), address, blocks };
  },
};
