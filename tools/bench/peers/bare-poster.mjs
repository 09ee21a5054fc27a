import { Agent } from 'undici';

const [url, count, body] = process.argv.slice(2);
const agent = new Agent();
let left = Number(count);

async function post() {
  while (left-- > 0) {
    const answer = await agent.request({
      origin: url,
      path: '/',
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    await answer.body.dump();
  }
}

await Promise.all(Array.from({ length: 16 }, post));
await agent.close();
