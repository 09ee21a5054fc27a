import { Injectable } from '@nestjs/common';
import { type Chain, findAsset, groupBy, isFollowed, isSamePlacement } from '../../domain';
import type { Sql } from '../../platform/database';
import { accountAt, AccountRoles, AddressBook, type Owner } from '../accounts';
import type { Owners } from '../ledger';
import { KnownWithdrawals } from '../withdrawals';
import { withdrawalsByHash } from './decision/carried-withdrawals';
import { decide } from './decision/decide';
import { involvesOurs, OurTransaction } from './decision/our-transaction';
import type { Facts, OurMovement, Verdict } from './decision/verdict';
import { DecisionFactsRepository } from './store/decision-facts.repository';

interface Known {
  /** Addresses that need no second look-up. */
  owners?: Owners;
  /** The transfers that are reverted in this commit, and not yet written. */
  revertedIds?: string[];
}

/** Looks up what the decision needs, with a few statements for any number of transactions. */
@Injectable()
export class Decider {
  constructor(
    private readonly addressBook: AddressBook,
    private readonly roles: AccountRoles,
    private readonly withdrawals: KnownWithdrawals,
    private readonly repository: DecisionFactsRepository,
  ) {}

  /** `movements` are all that some transactions moved at our addresses. Gives the function that decides on each. */
  async prepare(
    sql: Sql,
    chain: Chain,
    movements: OurMovement[],
    known: Known = {},
  ): Promise<(movement: OurMovement) => Verdict> {
    const facts = await this.factsOf(sql, chain, movements, known.owners);
    const byHash = groupBy(movements, ({ txHash }) => txHash);
    // An outsider's payment is credited whether or not it is a withdrawal, so only ours are looked up.
    const ownHashes = new Set(
      movements.filter((each) => involvesOurs(each, facts)).map(({ txHash }) => txHash),
    );
    const carried = await this.withdrawals.carriedBy(sql, chain.id, [...ownHashes]);
    const credited = await this.repository.creditedAs(
      sql,
      carried.map(({ id }) => id),
      known.revertedIds ?? [],
    );
    const withdrawals = withdrawalsByHash(carried, credited, byHash);

    // Reports of one transaction may name different blocks. On a followed chain, those are different executions.
    const isReported = !isFollowed(chain.config);
    let last: OurTransaction | undefined;
    const isOfLast = (movement: OurMovement): boolean => {
      const first = last?.movements[0];
      return first?.txHash === movement.txHash && (isReported || isSamePlacement(first, movement));
    };
    return (movement) => {
      if (!last || !isOfLast(movement)) {
        const own = (byHash.get(movement.txHash) ?? []).filter(
          (each) => isReported || isSamePlacement(each, movement),
        );
        last = new OurTransaction(own, withdrawals.get(movement.txHash) ?? [], facts);
      }
      return decide(movement, last);
    };
  }

  private async factsOf(
    sql: Sql,
    chain: Chain,
    movements: OurMovement[],
    known: Owners | undefined,
  ): Promise<Facts> {
    const { traits } = chain.config;
    const parties = partiesOf(movements, traits.hasMemos);
    const unknown = parties.filter((address) => !known?.asked.has(address));
    const found = new Map(
      (await this.addressBook.findBare(sql, chain.id, unknown)).map((owner) => [owner.address, owner]),
    );
    const ownerOf = (address: string): Owner | undefined => known?.bare(address) ?? found.get(address);
    const accountOf: Facts['accountOf'] = (address, blockHeight) => {
      const owner = ownerOf(address);
      return owner && accountAt(owner, blockHeight);
    };
    const others = parties
      .flatMap((address) => ownerOf(address) ?? [])
      .flatMap((owner) => [owner, ...(owner.formerAccounts ?? [])]);
    const roleOf = await this.roles.of(
      sql,
      [...movements, ...others].map(({ accountId }) => accountId),
    );

    const isBare = ({ address, addressId }: OurMovement): boolean =>
      !traits.hasMemos || ownerOf(address)?.id === addressId;
    const atOwnWallets = traits.hasMemos
      ? movements.filter((each) => isBare(each) && roleOf(each.accountId) !== 'CUSTOMER')
      : [];
    const shared = await this.repository.withMemos(
      sql,
      chain.id,
      atOwnWallets.map(({ address }) => address),
    );
    const feeAssetIds = feeAssetIdsOf(chain);
    const hasInputs = traits.hasInputs ?? false;
    return {
      accountOf,
      roleOf,
      hasInputs,
      // A memo's customer has no address of their own, and so pays no fees.
      mayPayFeesWith: (movement) =>
        !hasInputs && (feeAssetIds?.includes(movement.assetId) ?? true) && isBare(movement),
      knowsFeeAssets: feeAssetIds !== undefined,
      lacksMemo: (movement) => shared.has(movement.address) && isBare(movement),
    };
  }
}

function feeAssetIdsOf(chain: Chain): number[] | undefined {
  const { config, assets } = chain;
  if (!isFollowed(config)) return config.feeAssets?.flatMap((symbol) => findAsset(chain, symbol)?.id ?? []);
  return assets
    .filter(({ native, contract }) => native || contract === config.coinContract)
    .map(({ id }) => id);
}

/** The addresses that the decision may ask about. A deposit's own address is one only where it may have a memo. */
function partiesOf(movements: OurMovement[], hasMemos: boolean): string[] {
  const parties = new Set<string | null>();
  for (const { address, direction, counterparty, initiator, origin } of movements) {
    parties.add(counterparty).add(initiator);
    if (hasMemos || direction !== 'INBOUND') parties.add(address);
    if (!origin) continue;
    const { payers = [], cosigners = [], outflows = [] } = origin;
    for (const party of [...payers, ...cosigners]) parties.add(party);
    for (const outflow of outflows) parties.add(outflow.address).add(outflow.counterparty);
  }
  return [...parties].filter((party) => party !== null);
}
