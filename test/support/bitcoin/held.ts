import { until } from '../../../tools/devkit/wait';
import type { Service } from '../service';

/** Waits until the job that releases held transfers has seen today's head. */
export async function lookedAtAgain(service: Service): Promise<void> {
  const [{ now }] = await service.sql('SELECT now()');
  const query =
    "SELECT FROM transfers WHERE hold IS NOT NULL AND next_check_at < $1::timestamptz + interval '400 ms'";
  await until(async () => (await service.sql(query, [now])).length === 0);
}
