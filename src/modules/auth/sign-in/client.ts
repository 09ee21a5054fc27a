import type { FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';

/** Where a request comes from, as far as limits on wrong passwords go. */
export interface Client {
  ip: string;
  /** The last hop of `X-Forwarded-For`, if `ip` may be a proxy that is not listed as trusted. */
  forwardsFor?: string;
}

export function clientOf({ ip, socket, headers }: FastifyRequest): Client {
  const hops = headers['x-forwarded-for'];
  const mayBeProxy =
    typeof hops === 'string' && ip === socket.remoteAddress && ipaddr.process(ip).range() !== 'unicast';
  // A proxy adds the last hop itself. The client may have made the others up.
  return mayBeProxy
    ? {
        ip,
        forwardsFor: hops
          .slice(hops.lastIndexOf(',') + 1)
          .trim()
          .slice(0, 64),
      }
    : { ip };
}

export function nameOf({ ip, forwardsFor }: Client): string {
  return forwardsFor === undefined ? ip : `${ip}>${forwardsFor}`;
}
