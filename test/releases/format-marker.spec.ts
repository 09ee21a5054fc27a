import { Client } from 'pg';
import { FORMAT_MARKER } from '../../src/platform/database/connecting/format-marker';
import { onCleanup } from '../support/cleanup';
import { createPostgresDatabase, describeOnPostgres } from '../support/database';
import { launch } from '../support/service';
import { Release } from './support/release';
import { restoreDump } from './support/restore';

/** The marker that the release's replicas put before each statement. 0.1.0 had none. */
function markerOf(release: Release): string {
  return /\/\* asset-sync format \d+ \*\//.exec(release.unpack('dump.sql').toString())?.[0] ?? '';
}

/** An insert, an update and a delete for each table. They touch no row, so that no constraint can be what stops them. */
async function everyKindOfWrite(client: Client, marker: string): Promise<string[]> {
  const { rows } = await client.query(
    `SELECT table_name AS name, min(column_name) AS field FROM information_schema.columns
     WHERE table_schema = 'public' AND table_name <> 'migrations' GROUP BY 1`,
  );
  return rows.flatMap(({ name, field }) => [
    `${marker} INSERT INTO "${name}" SELECT WHERE false`,
    `${marker} UPDATE "${name}" SET "${field}" = DEFAULT WHERE false`,
    `${marker} DELETE FROM "${name}" WHERE false`,
  ]);
}

async function acceptedAmong(client: Client, writes: string[]): Promise<string[]> {
  const accepted: string[] = [];
  for (const write of writes) if (await client.query(write).catch(() => false)) accepted.push(write);
  return accepted;
}

const ofOlderFormats = Release.all().filter((release) => markerOf(release) !== FORMAT_MARKER);

describeOnPostgres.each(ofOlderFormats)('a $version replica that was left running', (release) => {
  it('can write to all of its tables before the migration, and to none after it', async () => {
    const database = await createPostgresDatabase();
    await restoreDump(release, database.DATABASE_URL);
    const client = new Client(database.DATABASE_URL);
    await client.connect();
    onCleanup(() => client.end());
    const writes = await everyKindOfWrite(client, markerOf(release));
    expect(writes).not.toEqual([]);
    expect(await acceptedAmong(client, writes)).toEqual(writes);

    const migration = await launch(['migrate'], { database });
    expect({ code: await migration.exited, output: migration.output }).toMatchObject({ code: 0 });
    expect(await acceptedAmong(client, writes)).toEqual([]);
  });
});
