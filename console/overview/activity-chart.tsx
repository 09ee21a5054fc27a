import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { SLOW_MS, useLive } from '../api/live';
import type { Activity } from '../api/types';
import { counted, integer } from '../format';
import { Card } from '../ui/layout';
import { Loaded } from '../ui/states';

const CLOCK = new Intl.DateTimeFormat('en-GB', { timeStyle: 'short' });
// Buckets of a day start at midnight in UTC.
const DAY = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', timeZone: 'UTC' });

// The API always gives 24 buckets.
const SPANS = [
  { name: '24 minutes', minutes: 1, format: CLOCK },
  { name: '24 hours', minutes: 60, format: CLOCK },
  { name: '24 days', minutes: 1440, format: DAY },
] as const;
type Span = (typeof SPANS)[number];

export function ActivityChart(): VNode {
  const [span, setSpan] = useState<Span>(SPANS[1]);
  const live = useLive<Activity>(`transfer-activity?minutes=${span.minutes}`, SLOW_MS);
  const spans = (
    <div class="segments" role="group" aria-label="Period">
      {SPANS.map((each) => (
        <button key={each.name} type="button" aria-pressed={each === span} onClick={() => setSpan(each)}>
          {each.name}
        </button>
      ))}
    </div>
  );
  return (
    <Card title="Activity" actions={spans}>
      <Loaded live={live}>{({ buckets }) => <Bars buckets={buckets} span={span} />}</Loaded>
    </Card>
  );
}

/** Drawn in percentages and not in a viewBox, which would stretch the labels. */
function Bars({ buckets, span }: Activity & { span: Span }): VNode {
  const total = buckets.reduce((sum, { transfers }) => sum + transfers, 0);
  const peak = Math.max(...buckets.map(({ transfers }) => transfers));
  const step = 100 / buckets.length;
  const period = `in the last ${span.name}`;
  return (
    <figure class="chart">
      <figcaption>
        <span>
          <strong>{counted(total, 'transfer')}</strong> {period}
        </span>
        {peak > 0 && <span>Peak {integer(peak)}</span>}
      </figcaption>
      <svg role="img" aria-label={`A bar chart of transfers ${period}`}>
        {buckets.map(({ start, transfers }, index) => {
          const height = transfers === 0 ? 1.5 : Math.max(4, (transfers / peak) * 82);
          const when = span.format.format(new Date(start));
          return (
            <g key={start}>
              <title>{`${when}: ${counted(transfers, 'transfer')}`}</title>
              <rect
                class={transfers === 0 ? undefined : 'busy'}
                x={`${(index + 0.12) * step}%`}
                y={`${82 - height}%`}
                width={`${step * 0.76}%`}
                height={`${height}%`}
                rx="2"
              />
              {index % 5 === 2 && (
                <text x={`${(index + 0.5) * step}%`} y="98%">
                  {when}
                </text>
              )}
            </g>
          );
        })}
      </svg>
    </figure>
  );
}
