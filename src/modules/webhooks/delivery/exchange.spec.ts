import type { Dispatcher } from 'undici';
import { Exchange } from './exchange';

describe('an exchange', () => {
  const reason = new Error('Too late.');
  let abort: jest.Mock;
  let controller: Dispatcher.DispatchController;
  let exchange: Exchange;

  beforeEach(() => {
    abort = jest.fn();
    controller = { aborted: false, paused: false, reason: null, abort, pause: jest.fn(), resume: jest.fn() };
    exchange = new Exchange();
  });

  it('that is cancelled while it connects fails at once, and is never sent', async () => {
    exchange.cancel(reason);
    await expect(exchange.answer).rejects.toBe(reason);
    exchange.onRequestStart(controller);
    expect(abort).toHaveBeenCalledWith(reason);
  });

  it('takes no interim status for the answer', async () => {
    exchange.onRequestStart(controller);
    exchange.onResponseStart(controller, 103, {});
    exchange.onResponseError(controller, reason);
    await expect(exchange.answer).rejects.toBe(reason);
  });

  it('keeps its status when the body stalls', async () => {
    exchange.onRequestStart(controller);
    exchange.onResponseStart(controller, 200, {});
    exchange.onResponseData(controller, Buffer.from('Tha'));
    exchange.cancel(reason);
    expect(await exchange.answer).toMatchObject({ status: 200, text: 'Tha' });
    expect(abort).toHaveBeenCalledWith(reason);
  });
});
