import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** What happens to a message on its way to PostgreSQL. */
export type Fate = 'pass' | 'drop before' | 'drop after';

/** Sits between one replica and PostgreSQL, to freeze or cut it off at an exact statement. */
export class DatabaseProxy {
  url = '';
  onMessage: (text: string) => Fate = () => 'pass';
  private readonly sockets = new Set<Socket>();
  private held: (() => void)[] | undefined;
  private readonly server = createServer({ noDelay: true }, (client) => this.link(client));

  constructor(private readonly upstream: string) {}

  get isFrozen(): boolean {
    return this.held !== undefined;
  }

  async listen(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = Object.assign(new URL(this.upstream), {
      host: `127.0.0.1:${(this.server.address() as AddressInfo).port}`,
    }).href;
    return this;
  }

  /** Holds all that the replica sends, from the message in hand on. To PostgreSQL it looks like a stopped process. */
  freeze(): void {
    this.held ??= [];
  }

  thaw(): void {
    const held = this.held ?? [];
    this.held = undefined;
    for (const send of held) send();
  }

  cutConnections(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  stop(): void {
    this.server.close();
    this.cutConnections();
  }

  private link(client: Socket): void {
    const { hostname: host, port } = new URL(this.upstream);
    const server = connect({ host, port: Number(port || 5432), noDelay: true });
    const later = (action: () => void) => {
      if (this.held) this.held.push(action);
      else action();
    };
    for (const socket of [client, server]) {
      this.sockets.add(socket);
      socket.on('error', () => undefined).on('close', () => this.sockets.delete(socket));
    }
    client.on('close', () => later(() => server.end()));
    server.on('close', () => later(() => client.end()));
    server.on('data', (data) => later(() => client.write(data)));
    client.on('data', (data: Buffer) => {
      const fate = this.onMessage(data.toString('latin1', 0, 1200));
      later(() => {
        if (fate !== 'drop before') server.write(data);
        if (fate !== 'pass') client.destroy();
      });
    });
  }
}
