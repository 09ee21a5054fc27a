import type { FastifyInstance } from 'fastify';
import { RequestScope } from '../database';
import { sharedAbortController } from '../jobs';

declare module 'fastify' {
  interface FastifyRequest {
    /** Notes that the route has produced its answer. */
    noteAnswered: (() => void) | null;
  }
}

/** One shared reason, because the default reason captures a stack at every abort. */
const CLOSED = new Error('The response is closed.');

/** Runs every request, from its guards to the end of its answer, in a scope that limits its use of the database. */
export function scopeRequests(fastify: FastifyInstance): void {
  fastify.decorateRequest('noteAnswered', null);
  fastify.addHook('onRequest', (request, reply, done) => {
    const closed = sharedAbortController();
    const scope = new RequestScope('general', closed.signal, ['GET', 'HEAD'].includes(request.method));
    let isAnswered = false;
    // A route runs on after its client has gone, and a stream after its route has answered. The scope lasts for both.
    const closeIfOver = (): void => {
      if (isAnswered && closed.signal.aborted) scope.close();
    };
    request.noteAnswered = () => {
      isAnswered = true;
      closeIfOver();
    };
    reply.raw.once('close', () => {
      closed.abort(CLOSED);
      closeIfOver();
    });
    scope.enter(done);
  });
  fastify.addHook('onSend', (request, _reply, _payload, done) => {
    request.noteAnswered?.();
    done();
  });
}
