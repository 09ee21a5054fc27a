const ABSOLUTE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'long' });
const RELATIVE = new Intl.RelativeTimeFormat('en', { style: 'short' });
const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** Groups the digits as text, since a float would round them. */
export function decimal(amount: string): string {
  return amount.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ',')).replace('-', '−');
}

export function integer(value: number): string {
  return decimal(String(value));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${integer(count)} ${count === 1 ? one : many}`;
}

export function blockRange({ fromBlock, toBlock }: { fromBlock: number; toBlock: number }): string {
  return `${integer(fromBlock)}–${integer(toBlock)}`;
}

/** `NOT_PAID` becomes `Not paid`. */
export function label(constant: string): string {
  return constant.charAt(0) + constant.slice(1).toLowerCase().replaceAll('_', ' ');
}

/** Keeps both ends, which are what people compare. */
export function shortened(text: string): string {
  return text.length > 20 ? `${text.slice(0, 8)}…${text.slice(-6)}` : text;
}

export function absoluteTime(time: string): string {
  return ABSOLUTE.format(new Date(time));
}

/** In the largest unit that fits, rounded down. */
function inUnits(seconds: number): [count: number, unit: Intl.RelativeTimeFormatUnit] {
  const [unit, size] = UNITS.find(([, each]) => Math.abs(seconds) >= each) ?? ['second', 1];
  return [Math.trunc(seconds / size), unit];
}

export function duration(seconds: number): string {
  return counted(...inUnits(seconds));
}

export function relativeTime(time: string): string {
  const seconds = Math.ceil((Date.parse(time) - Date.now()) / 1000);
  return seconds <= 0 && seconds > -5 ? 'just now' : RELATIVE.format(...inUnits(seconds));
}
