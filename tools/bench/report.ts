export interface Measure {
  name: string;
  unit: string;
  ours: number;
  /** With it, the measure is judged as a ratio. */
  against?: number;
  must?: number;
  aim?: number;
  /** Rates to draw, by contender. */
  chart?: Record<string, number>;
}

function show(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

/** Rates and shares must reach their target, and everything else must stay within it. */
export function meets({ unit, ours, against = 1 }: Measure, target: number | undefined): boolean {
  return (
    target === undefined || (['/s', '%'].includes(unit) ? ours / against >= target : ours / against <= target)
  );
}

export function table(measures: Measure[]): string {
  const rows = measures.map((measure) => {
    const { name, unit, ours, against, must, aim } = measure;
    const target = (value?: number) =>
      value === undefined
        ? ''
        : `${value}${against === undefined ? unit : '×'} ${meets(measure, value) ? 'met' : '**missed**'}`;
    const comparison =
      against === undefined ? ['', ''] : [show(against) + unit, `${(ours / against).toFixed(2)}×`];
    return `| ${[name, show(ours) + unit, ...comparison, target(must), target(aim)].join(' | ')} |`;
  });
  return [
    '| Measure | asset-sync | Compared with | Ratio | Must | Aim |',
    `|${' --- |'.repeat(6)}`,
    ...rows,
  ].join('\n');
}

export function barChart(rates: Record<string, number>): string {
  const longest = Math.max(...Object.values(rates));
  const bars = Object.entries(rates).map(([name, rate], index) => {
    const [y, width] = [44 + 36 * index, Math.round((420 * rate) / longest)];
    return `  <text x="104" y="${y + 17}" text-anchor="end">${name}</text>
  <rect x="114" y="${y}" width="${width}" height="24" rx="3" fill="${index === 0 ? '#2952cc' : '#a3abbb'}"/>
  <text x="${122 + width}" y="${y + 17}">${show(rate)}</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="620" height="124" font-family="sans-serif" font-size="14" fill="#1b2130">
  <rect width="620" height="124" rx="8" fill="#fff"/>
  <text x="16" y="26" font-weight="bold">Logs read a second</text>
${bars.join('\n')}
</svg>\n`;
}
