import { BehindError, type Call, type Witness, type Witnesses } from '../../../providers';

/** The final and head heights that at least `quorum` endpoints have reached. Each is -1 if too few answer. */
export class AgreedHeights {
  constructor(
    private readonly witnesses: Witnesses,
    private readonly quorum: number,
    private readonly call: Call,
  ) {}

  /** An endpoint that is just short of `wanted` gets a moment to catch up. */
  final(wanted: number): Promise<number> {
    return this.ask(wanted, async (witness, call) => (await witness.finalHeight?.(call)) ?? wanted);
  }

  head(): Promise<number> {
    return this.ask(-1, async (witness, call) => (await witness.headHeight?.(call)) ?? Infinity);
  }

  private async ask(
    wanted: number,
    heightOf: (witness: Witness, call: Call) => Promise<number>,
  ): Promise<number> {
    const heights = await Promise.all(
      this.witnesses.available().map(async (endpoint) => {
        let height = -1;
        await this.witnesses.ask(endpoint, false, this.call, async (witness, call) => {
          height = await heightOf(witness, call);
          if (height < wanted) throw new BehindError(height, wanted);
        });
        return height;
      }),
    );
    return heights.sort((a, b) => b - a)[this.quorum - 1] ?? -1;
  }
}
