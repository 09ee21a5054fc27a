import { connect, type Socket } from 'node:net';
import type { Client } from 'pg';

const CANCEL_REQUEST_CODE = 80_877_102;
const TIMEOUT_MS = 2000;

/**
 * Asks the server to cancel what a client is running, with the protocol's CancelRequest. That needs no free connection,
 * and PgBouncer passes it on. The driver's own `cancel` cannot say when it has ended, and has no timeout. Never rejects.
 */
export function cancelStatement(client: Client): Promise<void> {
  const { processID, secretKey, host, port } = client as Client & { processID: number; secretKey: number };
  const message = Buffer.alloc(16);
  [message.length, CANCEL_REQUEST_CODE, processID, secretKey].forEach((value, index) =>
    message.writeInt32BE(value, 4 * index),
  );
  // The connection's own address, since a host name may stand for several servers.
  const { remoteAddress = host } = client.connection.stream as Socket;
  const socket = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, remoteAddress);
  return new Promise((resolve) => {
    socket.setTimeout(TIMEOUT_MS, () => socket.destroy());
    socket.on('error', () => undefined).on('close', () => resolve());
    // The server closes the socket. PgBouncer drops a request whose sender closes it first.
    socket.resume().write(message);
  });
}
