import type { VNode } from 'preact';
import type { Run } from '../api/types';
import { counted, integer } from '../format';

function summary({
  targetType,
  finishedAt,
  progress: { done, skipped, waiting, failed, total },
}: Run): string {
  if (total === 0) return finishedAt === null ? 'Not started' : 'Nothing was read';
  const all = targetType === 'CHAIN' ? counted(total, 'block') : counted(total, 'address', 'addresses');
  const parts = [`${integer(done)} of ${all}`];
  if (skipped > 0) parts.push(`${integer(skipped)} skipped`);
  if (waiting > 0) parts.push(`${integer(waiting)} waiting`);
  if (failed > 0) parts.push(`${integer(failed)} failed`);
  return parts.join(', ');
}

/** In SVG, whose widths are attributes: the content security policy forbids inline styles. */
export function Progress({ run }: { run: Run }): VNode {
  const { done, waiting, failed, total } = run.progress;
  const share = (count: number): string => `${total === 0 ? 0 : (count / total) * 100}%`;
  const text = summary(run);
  return (
    <div class="progress">
      <div
        role="progressbar"
        aria-label="Progress"
        aria-valuemax={total || 1}
        aria-valuenow={done}
        aria-valuetext={text}
      >
        <svg aria-hidden="true">
          <rect class="good" width={share(done)} height="100%" />
          <rect class="warn" x={share(done)} width={share(waiting)} height="100%" />
          <rect class="bad" x={share(done + waiting)} width={share(failed)} height="100%" />
        </svg>
      </div>
      <small>{text}</small>
    </div>
  );
}
