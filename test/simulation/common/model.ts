import type { HttpServer } from '../../../tools/devkit/http-server';
import type { OwnWallets } from '../operator';
import type { Expected } from '../oracle';
import type { Wallet } from '../payouts/wallet';
import type { BadHabits } from './bad-habits';
import type { Liar } from './liar';

export interface ModelBlock {
  /** Null on a chain whose blocks the service knows only by height. */
  hash: string | null;
}

export interface Posting {
  line: string;
  address: string;
  serial: number;
}

export interface Traffic {
  customers: string[];
  ownWallets: OwnWallets;
  chain: { height: number; mined: number };
  step(): unknown;
  /** Mines so many empty blocks, and by default as many as make all the others final. */
  mineEmpty(count?: number): void;
}

/** What the chain holds, worked out with none of the service's code. */
export interface Truth<Block extends ModelBlock> {
  assets: string[];
  /** By height. */
  blocks(): Block[];
  /** The forks that the chain has left, if a transfer may rightly have been confirmed on one. */
  deadForks(): Block[][];
  finalHeight(): number;
  transfersOn(blocks: Block[], isNumbered: boolean): Expected[];
  /** Fees, and whatever else changes a balance and is no transfer. */
  postings(): Posting[];
  balanceOf(address: string, asset: string): bigint;
}

export interface Endpoints<Node extends HttpServer> {
  sound(): Node;
  faulty(habits: BadHabits): Node;
  lying(liar: Liar): Node;
  /** The chain's entry in the chains file, with these keys added. */
  settings(node: Node, more: object): object;
}

/** One kind of chain, as the simulation needs it. */
export interface Model<Block extends ModelBlock, Node extends HttpServer> {
  traffic: Traffic;
  /** Only on a model whose exchange pays withdrawals. */
  wallet?: Wallet;
  truth: Truth<Block>;
  endpoints: Endpoints<Node>;
  /** Whether its liar alters and hides transfers too. */
  liarDoesMoreThanInvent: boolean;
  /** Whether a reconciliation can now learn what an address had before its `fromBlock`. */
  tellsOpeningAmounts: () => boolean;
  /** The confirmations that a block's reward waits for. */
  rewardConfirmations: number;
}
