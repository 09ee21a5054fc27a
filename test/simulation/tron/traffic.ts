import { frame, type TronBlock, TronChain, USDT } from '../../support/tron/tron-chain';
import { type Effect, gainOf, type TrueBlock } from '../common/account-truth';
import { type Faults, type Random, REORG_BACK } from '../random';
import {
  CUSTOMERS,
  type Deed,
  GAS_WALLET,
  HOT_WALLET,
  REGISTERED,
  ROUTER,
  Sender,
  STRANGERS,
} from './transactions';

export const FIRST_BLOCKS = 20;
/** The service takes blocks for pruned only if they lie deeper than 256. */
const QUIET_BLOCKS = 270;

/** Mines an exchange's traffic, and forks above the solidified block. What a fork drops may be mined again. */
export class TronTraffic {
  readonly model = new TronChain();
  readonly customers = CUSTOMERS;
  readonly ownWallets = { HOUSE: [HOT_WALLET], GAS: [GAS_WALLET] };
  readonly deadForks: TronBlock[][] = [];
  /** Has an internal transaction, so that a node can show that it keeps them. */
  readonly traced = this.model.call(STRANGERS[0]!, ROUTER, { frames: [frame(ROUTER, USDT, 0n)] });
  private readonly truths = new Map<TronBlock, TrueBlock>();
  private readonly deeds = new Map<string, Deed>();

  constructor(
    private readonly random: Random,
    private readonly faults: Faults,
    /** Whether its first blocks are old enough to be pruned. */
    isLong: boolean,
  ) {
    this.model.solidDepth = random.between(2, 6);
    this.record(this.model.blocks[0]!, []);
    this.record(this.model.mine(this.traced), []);
    while (this.model.height < FIRST_BLOCKS) this.mine();
    if (isLong) this.mineEmpty(QUIET_BLOCKS);
  }

  get chain(): { height: number; mined: number } {
    return { height: this.model.height, mined: this.truths.size };
  }

  get solidHeight(): number {
    return this.model.height - this.model.solidDepth;
  }

  trueBlocks(): TrueBlock[] {
    return this.model.blocks.map((block) => this.truths.get(block)!);
  }

  step(): void {
    const { model, random, faults, solidHeight } = this;
    const { blocks, height } = model;
    const reachable = this.deadForks.filter((fork) => fork[solidHeight] === blocks[solidHeight]);
    if (reachable.length > 0 && faults.fires(REORG_BACK, random, 0.15))
      model.blocks = [...random.pick(reachable)];
    else if (faults.fires('reorg', random, 0.2)) model.rewind(random.between(1, model.solidDepth));
    if (model.blocks !== blocks) this.deadForks.push(blocks);
    // A chain gives up a fork only for a longer one.
    while (model.height <= height) this.mine();
  }

  mineEmpty(count = this.model.solidDepth): void {
    for (let mined = 0; mined < count; mined++) this.record(this.model.mine(), []);
  }

  private mine(): void {
    const { model, random } = this;
    const effects = this.trueBlocks().flatMap((block) => block.effects);
    const balanceOf = (address: string, asset: string) => gainOf(effects, address, asset, 'TRX');
    const included: Deed[] = [];
    const includeIfAffordable = (deed: Deed) => {
      effects.push(deed.effect);
      if (REGISTERED.some((each) => balanceOf(each, 'TRX') < 0n || balanceOf(each, 'USDT') < 0n))
        effects.pop();
      else included.push(deed);
    };

    for (const { id } of (this.deadForks.at(-1) ?? []).flatMap((block) => block.transactions)) {
      const orphan = this.deeds.get(id);
      if (orphan && !effects.includes(orphan.effect) && random.chance(0.4)) includeIfAffordable(orphan);
    }
    for (let left = random.between(0, 4); left > 0; left--)
      includeIfAffordable(new Sender(model, random, balanceOf).any());

    for (const deed of included) this.deeds.set(deed.transaction.id, deed);
    const block = model.mine(...included.map(({ transaction }) => transaction));
    this.record(
      block,
      included.map(({ effect }) => effect),
    );
  }

  private record(block: TronBlock, effects: Effect[]): void {
    this.truths.set(block, { number: block.height, hash: block.id, serial: this.truths.size, effects });
  }
}
