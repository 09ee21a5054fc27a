import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PostgresCluster, serverDirectory } from '../../../tools/devkit/postgres-cluster';
import { onCleanup } from '../../support/cleanup';
import { describeWithPostgresBinaries } from '../../support/database';
import { Service } from '../../support/service';

/** A server that takes only TLS, with a certificate for localhost from a CA of its own. */
async function startWithPrivateCa(): Promise<{ url: string; ca: string }> {
  const { directory, options } = serverDirectory();
  const certify = (name: string, ...more: string[]) =>
    execFileSync(
      'openssl',
      [
        'req',
        '-x509',
        '-newkey',
        'ec',
        '-pkeyopt',
        'ec_paramgen_curve:P-256',
        '-nodes',
        '-days',
        '1',
        '-subj',
        `/CN=${name}`,
        '-keyout',
        `${name}.key`,
        '-out',
        `${name}.pem`,
        ...more,
      ],
      { ...options, stdio: 'ignore' },
    );
  certify('ca');
  certify('localhost', '-CA', 'ca.pem', '-CAkey', 'ca.key', '-addext', 'subjectAltName=DNS:localhost');
  const path = (name: string) => join(directory, name);
  // The test's own helper reaches the database postgres without TLS.
  writeFileSync(path('hba'), 'host postgres all 127.0.0.1/32 trust\nhostssl all all 127.0.0.1/32 trust\n');
  const cluster = await PostgresCluster.create(
    'fsync=off',
    'ssl=on',
    `ssl_cert_file=${path('localhost.pem')}`,
    `ssl_key_file=${path('localhost.key')}`,
    `hba_file=${path('hba')}`,
  );
  onCleanup(() => cluster.destroy());
  return { url: `postgres://postgres@localhost:${new URL(cluster.url).port}/template1`, ca: path('ca.pem') };
}

describeWithPostgresBinaries('a PostgreSQL that demands TLS, with a CA of its own', () => {
  it('is refused with what to add to the URL, until the URL names that CA', async () => {
    const { url, ca } = await startWithPrivateCa();
    const start = (query: string) => Service.start({ database: { DATABASE_URL: url + query } });
    await expect(start('')).rejects.toThrow(/only connections with TLS\. Add \?sslmode=verify-full/);
    for (const mode of ['require', 'verify-full'])
      await expect(start(`?sslmode=${mode}`)).rejects.toThrow(/CA that is not known here.*sslrootcert=/);
    await expect(start(`?sslmode=verify-full&sslrootcert=${ca}.typo`)).rejects.toThrow(/cannot be read/);

    const service = await start(`?sslmode=verify-full&sslrootcert=${ca}`);
    await service.post('accounts');
    expect(await service.sql('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()')).toEqual([
      { ssl: true },
    ]);
  });
});
