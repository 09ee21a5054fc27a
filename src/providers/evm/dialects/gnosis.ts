import { toEventSelector } from 'viem/utils';
import type { CoinMove } from '../coin/coin-move';
import { bloomTest } from '../node/bloom';
import { addressIn, firstWordOf, type Log } from '../node/log';
import type { Dialect } from './dialect';
import { ETHEREUM } from './ethereum';

/** The block reward contracts of Gnosis, since its block 9,186,425, and of Chiado. Only a bridge can have them mint. */
const REWARD_CONTRACTS = [
  '0x481c034c6d9441db23ea48de68bcae812c5d39ba',
  '0x2000000000000000000000000000000000000001',
] as const;
const MINT_TOPIC = toEventSelector('AddedReceiver(uint256,address,address)');
const MINT_BLOOM_TESTS = REWARD_CONTRACTS.map((contract) => bloomTest(contract, MINT_TOPIC));

export const GNOSIS: Dialect = {
  ...ETHEREUM,
  name: 'gnosis',
  // Gnosis and Chiado.
  networks: [100, 10_200],
  // A beacon withdrawal is owed in the token GNO, whose `Transfer` is logged when it is claimed.
  movesOfBlock: () => [],
  // The log only queues a mint. The same block's reward pays the first 100 in the queue, and the balance denies any
  // that had to wait. Traces are no help: only `trace_block` shows rewards, and some nodes show false ones.
  loggedMints: { mayBeIn: (logsBloom) => MINT_BLOOM_TESTS.some((test) => test(logsBloom)), mintIn },
  wrappers: ['0xe91d153e0b41518a2ce8dd3d7944fa863463a97d'],
};

function mintIn(log: Log): CoinMove[] {
  const [topic, receiver] = log.topics;
  const isMint = topic === MINT_TOPIC && REWARD_CONTRACTS.some((contract) => contract === log.address);
  const amount = isMint && firstWordOf(log);
  return receiver && amount ? [{ from: null, to: addressIn(receiver), amount }] : [];
}
