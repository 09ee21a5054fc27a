import type { ApiOperationOptions } from '@nestjs/swagger';
import { schemaNamed } from '../../../platform/http';

const HEADERS = {
  'webhook-id': "The event's id, which is the same on every try.",
  'webhook-timestamp': 'When this try was signed, in seconds since 1970.',
  'webhook-signature':
    'As Standard Webhooks defines it. There are two for a day after the secret is rotated.',
};

/** Describes the requests that a webhook's URL gets. */
export const DELIVERY_CALLBACK: ApiOperationOptions['callbacks'] = {
  event: {
    '{$request.body#/url}': {
      post: {
        operationId: 'receiveEvent',
        summary: 'Each event is posted to your URL, at least once and in no promised order',
        security: [],
        parameters: Object.entries(HEADERS).map(([name, description]) => ({
          name,
          description,
          in: 'header',
          required: true,
          schema: { type: 'string' },
        })),
        requestBody: {
          required: true,
          content: {
            'application/json': { schema: { oneOf: ['EventDto', 'WebhookTestEventDto'].map(schemaNamed) } },
          },
        },
        responses: {
          '2XX': { description: 'You have stored it.' },
          '410': { description: 'It disables the webhook.' },
          default: { description: 'It is tried again later. `Retry-After` pauses the whole webhook.' },
        },
      },
    },
  },
};
