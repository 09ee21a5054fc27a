import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database';
import { CursorCodec, isId, type Page } from '../../../platform/http';
import { ConfiguredChains } from '../../../providers';
import { answersByNumber } from '../../chains';
import { HeldTransfersRepository } from '../store/held-transfers.repository';
import { BEFORE_ALL_IDS } from '../store/id-bounds';
import type { DisputeDto, DisputesQuery } from './disputes.dto';

const cursors = new CursorCodec('disputes', isId);

/** The open disputes of transfers and of watches, in the order of their ids. */
@Injectable()
export class DisputeList {
  constructor(
    private readonly db: Database,
    private readonly held: HeldTransfersRepository,
    private readonly chains: ConfiguredChains,
  ) {}

  async list({ chainId, cursor, limit }: DisputesQuery): Promise<Page<DisputeDto>> {
    const chainIds = this.chains.followedIds().filter((id) => id === (chainId ?? id));
    const afterId = cursors.decode(cursor) ?? BEFORE_ALL_IDS;
    const rows = await this.held.disputes(this.db, chainIds, afterId, limit + 1);
    return cursors.page(
      rows,
      limit,
      ({ id }) => id,
      ({ id, isWatch, answers, ...row }) => {
        const config = this.chains.get(row.chainId);
        const ids = { transferId: isWatch ? null : id, watchId: isWatch ? id : null };
        return { ...row, ...ids, endpoints: config ? answersByNumber(config, answers) : [] };
      },
    );
  }
}
