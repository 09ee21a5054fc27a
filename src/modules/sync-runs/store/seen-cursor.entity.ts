import { Entity, PrimaryColumn } from 'typeorm';

/** The hash of a cursor that a provider gave in a run, kept to notice pages that go round in circles. */
@Entity('sync_run_cursors')
export class SeenCursorEntity {
  @PrimaryColumn('uuid') runId!: string;
  @PrimaryColumn('bytea') digest!: Buffer;
}
