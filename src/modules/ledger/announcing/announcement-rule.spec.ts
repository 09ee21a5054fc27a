import { observation } from '../../../../test/support/observations';
import type { AddressTerms } from '../../accounts';
import { isNowCovered, needsVerifyingFirst } from './announcement-rule';

const { owner, asset } = observation({});
const formerly = (fromBlock: number, toBlock: number) => [{ assetId: asset.id, fromBlock, toBlock }];

describe('a historical transfer in block 10', () => {
  it.each<[string, Partial<AddressTerms>, number, boolean]>([
    ['is announced once its address and its asset start there', { fromBlock: 10 }, 10, true],
    ['stays silent while its address starts later', { fromBlock: 11 }, 0, false],
    ['stays silent while its asset starts later', {}, 11, false],
    ['stays silent if its address does not watch the asset', { assetIds: [2] }, 0, false],
    ['is announced if the asset was added from that block', { assetFromBlocks: { 1: 10 } }, 0, true],
    ['stays silent if the asset was added later', { assetFromBlocks: { 1: 11 } }, 0, false],
    [
      'is announced if the asset was watched then and removed since',
      { assetIds: [2], formerAssets: formerly(10, 10) },
      0,
      true,
    ],
    [
      'stays silent if the asset was removed before',
      { assetIds: [2], formerAssets: formerly(0, 9) },
      0,
      false,
    ],
    [
      'stays silent if the asset was watched only afterwards',
      { assetIds: [2], formerAssets: formerly(11, 20) },
      0,
      false,
    ],
    [
      'stays silent between two stretches in which the asset was watched',
      { assetFromBlocks: { 1: 11 }, formerAssets: formerly(0, 9) },
      0,
      false,
    ],
  ])('%s', (_name, terms, fromBlock, isCovered) => {
    expect(isNowCovered({ ...owner, ...terms }, { ...asset, fromBlock }, 10)).toBe(isCovered);
  });
});

describe('a silent transfer that is announced under a quorum of two', () => {
  it.each<[string, Partial<Parameters<typeof needsVerifyingFirst>[0]>, boolean]>([
    ['stays confirmed if two endpoints have verified it', {}, false],
    ['is held if only one has', { verifiedBy: 1 }, true],
    ['is held if it was never verified', { verifiedBy: null }, true],
    ['is held if it is disputed', { hold: 'DISPUTED' }, true],
    ['is left as it is while it is SEEN', { status: 'SEEN', verifiedBy: null }, false],
  ])('%s', (_name, row, isHeld) => {
    expect(needsVerifyingFirst({ status: 'CONFIRMED', verifiedBy: 2, hold: null, ...row }, 2)).toBe(isHeld);
  });
});
