import type { VNode } from 'preact';
import { saveChanges } from '../api/changes';
import {
  EVENT_TYPES,
  type Replay,
  type TestResult,
  type Webhook,
  type WebhookWithSecret,
} from '../api/types';
import { absoluteTime, integer } from '../format';
import { navigate } from '../route';
import { Action, SwitchAction } from '../ui/action';
import { Field, Ticks } from '../ui/fields';
import { Form } from '../ui/form';
import { ShownOnce } from '../ui/shown-once';
import { Notice } from '../ui/states';

function TargetFields({ webhook }: { webhook?: Webhook }): VNode {
  return (
    <>
      <Field name="url" title="URL" value={webhook?.url} />
      <Ticks
        name="eventTypes"
        title="Events. With none ticked it gets all"
        values={EVENT_TYPES}
        ticked={webhook?.eventTypes}
      />
    </>
  );
}

function targetOf(form: Form): { url: string | undefined; eventTypes: string[] | null } {
  const eventTypes = form.list('eventTypes');
  return { url: form.text('url'), eventTypes: eventTypes.length > 0 ? eventTypes : null };
}

function showSecret({ secret }: WebhookWithSecret): VNode {
  return (
    <ShownOnce secret={secret}>Your receiver checks each request’s signature with this secret.</ShownOnce>
  );
}

function showTest({ succeeded, status, error, response, durationMs }: TestResult): VNode {
  return (
    <Notice tone={succeeded ? 'good' : 'bad'}>
      {status === null ? error : `The receiver answered HTTP ${status} in ${integer(durationMs)} ms.`}
      {response && <pre>{response}</pre>}
    </Notice>
  );
}

function showReplay({ prunedThrough }: Replay): VNode {
  if (prunedThrough === null) return <p>The events are on their way, behind new ones.</p>;
  return (
    <Notice tone="warn">
      Events up to {absoluteTime(prunedThrough)} are no longer kept. Only later ones are sent.
    </Notice>
  );
}

export function AddWebhookAction(): VNode {
  return (
    <Action
      name="Add webhook"
      needs="ADMIN"
      question="Add a webhook?"
      perform={(api, form) => api.post<WebhookWithSecret>('webhooks', targetOf(form))}
      outcome={showSecret}
    >
      <p>It gets events from now on.</p>
      <TargetFields />
    </Action>
  );
}

export function WebhookActions({ webhook }: { webhook: Webhook }): VNode {
  const { enabled } = webhook;
  const path = `webhooks/${webhook.id}`;
  return (
    <>
      <Action
        name="Test"
        needs="ADMIN"
        question="Send a test event?"
        perform={(api) => api.post<TestResult>(`${path}/test`)}
        outcome={showTest}
      >
        <p>One webhook.test event is sent now.</p>
      </Action>
      <Action
        name="Edit"
        needs="ADMIN"
        question="Change this webhook?"
        perform={(api, form) => saveChanges(api, path, webhook, targetOf(form))}
      >
        <TargetFields webhook={webhook} />
      </Action>
      {enabled && (
        <Action
          name="Replay"
          needs="ADMIN"
          question="Send events again?"
          perform={(api, form) =>
            api.post<Replay>(`${path}/replay`, { since: new Date(form.text('since') ?? '') })
          }
          outcome={showReplay}
        >
          <p>Every event since this time is sent again, under the same id.</p>
          <Field kind="time" name="since" title="Since" />
        </Action>
      )}
      <Action
        name="Rotate secret"
        needs="ADMIN"
        question="Make a new secret?"
        perform={(api) => api.post<WebhookWithSecret>(`${path}/rotate-secret`)}
        outcome={showSecret}
      >
        <p>Both secrets sign for a day. Give the new one to your receiver before then.</p>
      </Action>
      <SwitchAction
        what="this webhook"
        enables={!enabled}
        needs="ADMIN"
        perform={(api) => api.patch(path, { enabled: !enabled })}
        ifEnabled="What was pending is sent, and so are the events from while it was disabled."
        ifDisabled="It gets no events until it is enabled again. Those that arise meanwhile are sent then, unless they have been pruned."
      />
      <Action
        name="Remove"
        needs="ADMIN"
        question="Remove this webhook?"
        danger
        perform={(api) => api.delete(path).then(() => navigate('webhooks'))}
      >
        <p>Its deliveries are deleted, also those that were never accepted. The events stay in the feed.</p>
      </Action>
    </>
  );
}
