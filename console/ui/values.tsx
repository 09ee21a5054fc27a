import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { absoluteTime, label, relativeTime, shortened } from '../format';
import { Icon } from './icon';

export type Tone = 'good' | 'busy' | 'warn' | 'bad' | 'plain';

const TONES: Record<string, Tone | undefined> = {
  UP: 'good',
  ACTIVE: 'good',
  CONFIRMED: 'good',
  SUCCEEDED: 'good',
  SYNCED: 'good',
  DELIVERED: 'good',
  PAID: 'good',
  STARTING: 'busy',
  SEEN: 'busy',
  QUEUED: 'busy',
  RUNNING: 'busy',
  PENDING: 'busy',
  INCLUDED: 'busy',
  WAITING: 'warn',
  REPLACED: 'warn',
  EXPIRED: 'warn',
  AWAITING_QUORUM: 'warn',
  DISPUTED: 'bad',
  DOWN: 'bad',
  HALTED: 'bad',
  REVERTED: 'bad',
  FAILED: 'bad',
  DEAD: 'bad',
  NOT_PAID: 'bad',
};

export function Badge({ status }: { status: string }): VNode {
  return <span class={`badge ${TONES[status] ?? 'plain'}`}>{label(status)}</span>;
}

export function None(): VNode {
  return <span class="muted none">—</span>;
}

export function Time({ at, exact = false }: { at: string | null; exact?: boolean }): VNode {
  if (at === null) return <None />;
  return (
    <time dateTime={at} title={exact ? at : absoluteTime(at)}>
      {exact ? absoluteTime(at) : relativeTime(at)}
    </time>
  );
}

/** A hash or an address in a list. */
export function Short({ text }: { text: string }): VNode {
  return (
    <code class="short" title={text}>
      {shortened(text)}
    </code>
  );
}

/** A hash, an address or an id in full. */
export function Copyable({ text, href }: { text: string | null; href?: string }): VNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);

  if (text === null) return <None />;
  return (
    <span class="copyable">
      <code>{href ? <a href={href}>{text}</a> : text}</code>
      {/* Browsers give no clipboard to plain HTTP, except on loopback. */}
      {isSecureContext && (
        <button
          type="button"
          class="quiet"
          aria-label={copied ? 'Copied' : `Copy ${shortened(text)}`}
          onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(true))}
        >
          <Icon name={copied ? 'check' : 'copy'} />
        </button>
      )}
    </span>
  );
}
