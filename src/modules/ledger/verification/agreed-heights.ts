import {
  BehindError,
  type Call,
  type Checker,
  type Checkers,
  type EndpointFailure,
  ProviderError,
} from '../../../providers';

/** The final and head heights that at least `quorum` endpoints have reached. Each is -1 if too few answer. */
export class AgreedHeights {
  /** Set if a failed call left too few answers. */
  failure: EndpointFailure | undefined;

  constructor(
    private readonly checkers: Checkers,
    private readonly quorum: number,
    private readonly call: Call,
  ) {}

  /** An endpoint that is just short of `wanted` gets a moment to catch up. */
  final(wanted: number): Promise<number> {
    return this.ask(wanted, async (checker, call) => (await checker.finalHeight?.(call)) ?? wanted);
  }

  head(): Promise<number> {
    return this.ask(-1, async (checker, call) => (await checker.headHeight?.(call)) ?? Infinity);
  }

  private async ask(
    wanted: number,
    heightOf: (checker: Checker, call: Call) => Promise<number>,
  ): Promise<number> {
    let failure: EndpointFailure | undefined;
    const heights = await Promise.all(
      this.checkers.available().map(async (endpoint) => {
        let height = -1;
        const result = await this.checkers.ask(endpoint, false, this.call, async (checker, call) => {
          height = await heightOf(checker, call);
          if (height < wanted) throw new BehindError(height, wanted);
        });
        if (result instanceof ProviderError && height < 0) failure = { endpoint, error: result };
        return height;
      }),
    );
    const agreed = heights.sort((a, b) => b - a)[this.quorum - 1] ?? -1;
    if (agreed < 0) this.failure ??= failure;
    return agreed;
  }
}
