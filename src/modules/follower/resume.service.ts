import { Injectable } from '@nestjs/common';
import { AddressesRepository } from '../accounts';
import { type ChainDto, ChainsService, presentChain } from '../chains';
import { Database } from '../../platform/database';
import { found, Problem } from '../../platform/http';
import { CursorsRepository } from './cursors.repository';
import { cursorsOf } from './follower-store';

@Injectable()
export class ResumeService {
  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly cursors: CursorsRepository,
    private readonly addresses: AddressesRepository,
  ) {}

  /** The follower then reads from `fromBlock` on, and reverts each stored row whose block is no longer there. */
  resume(id: string, fromBlock: number): Promise<ChainDto> {
    return this.db.transaction(async (tx) => {
      const chain = found((await this.chains.lockAll(tx, [id]))[0], 'chain');
      if (chain.status !== 'HALTED')
        throw new Problem(409, 'chain_not_halted', `${id} is not halted. To read blocks again, rescan it.`);
      const { confirmed } = cursorsOf(chain);
      if (fromBlock > confirmed.height + 1) {
        throw Problem.invalidField(
          'fromBlock',
          `must be at most ${confirmed.height + 1}, or blocks would be skipped`,
        );
      }

      const cursor = { height: Math.max(0, fromBlock - 1), hash: null };
      await this.addresses.lowerDuties(tx, id, fromBlock, confirmed.height);
      await this.cursors.beginRevision(tx, id, -1);
      await this.cursors.move(tx, id, cursor, cursor, null);
      return presentChain(await this.chains.lock(tx, id));
    });
  }
}
