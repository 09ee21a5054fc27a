import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { Pool } from 'pg';
import { DatabaseLocation } from '../database-location';
import { dataSourceOptions } from './data-source-options';

function message(type: string, body: string): Buffer {
  const bytes = Buffer.from(`${type}0000${body}`);
  bytes.writeInt32BE(body.length + 4, 1);
  return bytes;
}

describe('a connection that the server ends just as it is handed out', () => {
  it('fails its next statement, and not the process', async () => {
    const greeting = [
      message('R', '\0\0\0\0'),
      message('Z', 'I'),
      message('E', 'SFATAL\0C57P01\0Mterminating\0\0'),
    ];
    const server = createServer((socket) => socket.once('data', () => socket.end(Buffer.concat(greeting))));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const location = new DatabaseLocation(
      { host: '127.0.0.1', port: (server.address() as AddressInfo).port, user: 'a' },
      false,
    );
    const pool = new Pool(dataSourceOptions(location, 1).extra);

    const client = await pool.connect();
    await expect(client.query('SELECT 1')).rejects.toThrow(/not queryable/);
    client.release();
    await pool.end();
    server.close();
  });
});
