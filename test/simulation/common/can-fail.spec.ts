import { LinkedBlocks } from '../../../src/providers/solana/blocks/linked-blocks';
import { TronRanges } from '../../../src/providers/tron/blocks/tron-ranges';
import { describeOnPostgres } from '../../support/database';
import { Faults } from '../random';
import { solanaModel } from '../solana/model';
import { tronModel } from '../tron/model';
import { simulateModel } from './simulate-model';

/** This seed has a single endpoint, which often leaves blocks unlisted. A mutant meets only the fault that exposes it. */
const SEED = 6;

describeOnPostgres("the simulation's models", () => {
  afterEach(() => jest.restoreAllMocks());

  it("catch a service that does not wait for Tron's solidified block", async () => {
    jest
      .spyOn(TronRanges.prototype, 'finalHeights')
      .mockImplementation(({ head }) => Promise.resolve({ confirmable: head, finalized: null }));
    const { wrong } = await simulateModel(tronModel, SEED, new Faults(/reorg/));
    expect(wrong).toContainEqual(expect.stringMatching(/^confirmed and false/));
  });

  it('catch a service that takes a Solana slot for skipped because a node does not list it', async () => {
    jest
      .spyOn(LinkedBlocks.prototype as any, 'linked')
      .mockImplementation((listed) => Promise.resolve(listed));
    const { wrong } = await simulateModel(solanaModel, SEED, new Faults(/unlisted block/));
    expect(wrong).toContainEqual(expect.stringMatching(/^the confirmed cursor is ahead/));
  });
});
