import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { inPlainWords } from '../api/plain-words';
import { absoluteTime, decimal, integer, label, relativeTime, shortened } from '../format';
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
  MATCHED: 'good',
  MINED: 'good',
  ANNOUNCED: 'good',
  ACCEPTED: 'good',
  STARTING: 'busy',
  AWAITING_CONFIRMATIONS: 'busy',
  NOT_READ_YET: 'busy',
  SEEN: 'busy',
  QUEUED: 'busy',
  RUNNING: 'busy',
  PENDING: 'busy',
  INCLUDED: 'busy',
  WAITING: 'warn',
  REPLACED: 'warn',
  EXPIRED: 'warn',
  AWAITING_QUORUM: 'warn',
  AWAITING_BALANCE: 'warn',
  SKIPPED: 'warn',
  PARTLY_SKIPPED: 'warn',
  PAUSED: 'warn',
  BEHIND: 'warn',
  UNAVAILABLE: 'warn',
  DISPUTED: 'bad',
  DIFFERS: 'bad',
  MISSED: 'bad',
  STALLED: 'bad',
  FAILING: 'bad',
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

/** A message of the service, if it has one. */
export function Reason({ text }: { text: string | null }): VNode {
  return text === null ? <None /> : <>{inPlainWords(text)}</>;
}

export function Height({ of }: { of: number | null }): VNode {
  return of === null ? <None /> : <>{integer(of)}</>;
}

/** A line may break before the symbol, and never among the digits. */
export function Amount({
  of,
  asset,
  sign = '',
}: {
  of: string;
  asset?: string | null;
  sign?: string;
}): VNode {
  const digits = sign + decimal(of);
  return (
    <>
      <span class={digits.length > 16 ? 'digits long' : 'digits'}>{digits}</span>
      {asset && ` ${asset}`}
    </>
  );
}

/** The amount that a row is about. */
export function MainAmount(props: Parameters<typeof Amount>[0]): VNode {
  return (
    <span class="amount">
      <Amount {...props} />
    </span>
  );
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
