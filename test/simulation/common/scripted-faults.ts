import type { HttpServer } from '../../../tools/devkit/http-server';
import { until } from '../../../tools/devkit/wait';
import { started } from '../../support/cleanup';
import { Service } from '../../support/service';
import { judgedDatabase } from '../judged-database';
import { calmWorld } from '../random';
import type { ScriptedFault } from '../scripted-faults';
import { solanaModel } from '../solana/model';
import { tronModel } from '../tron/model';
import type { TrueBlock } from './account-truth';
import type { Model } from './model';

/** One service that reads a model from one sound node, and has all of its customers registered. */
async function setStage<Node extends HttpServer>({ traffic, truth, endpoints }: Model<TrueBlock, Node>) {
  const node = await started(endpoints.sound().listen());
  const { databaseUrl, oracle } = await judgedDatabase(truth);
  const chains = { model: endpoints.settings(node, {}) };
  const service = await Service.start({ chains, database: { DATABASE_URL: databaseUrl } });
  await service.chainWhere('model', { scannedHeight: traffic.chain.height });
  await service.watchAll('model', traffic.customers);
  for (const address of traffic.customers)
    oracle.registrations.set(address, { minedBefore: traffic.chain.mined, fromBlock: undefined });
  await until(async () => (await service.sql('SELECT FROM unread_blocks')).length === 0);

  const concernsCustomer = (block: TrueBlock) =>
    truth.transfersOn([block], true).some(({ address }) => traffic.customers.includes(address));
  return {
    node,
    service,
    concernsCustomer,
    confirmedUpTo: (height: number) => until(async () => (await oracle.confirmedHeight()) >= height),
    complaints: () => oracle.checkInvariants([truth.blocks()]),
  };
}

/** A reorg drops blocks above Tron's solidified one, once the service has read them. */
export const reorgDropsUnsolidBlocks: ScriptedFault = async () => {
  const model = tronModel(calmWorld());
  const { traffic, truth } = model;
  const { service, concernsCustomer, confirmedUpTo, complaints } = await setStage(model);
  const { solidDepth } = traffic.model;

  // The blocks appear at once and fit one page, so a service that confirms them all does it in the first one's commit.
  const first = traffic.chain.height + 1;
  while (traffic.solidHeight < first) traffic.step();
  expect(truth.blocks().slice(-solidDepth).some(concernsCustomer)).toBe(true);
  await confirmedUpTo(first);
  // A replica checks the blocks that it has read itself in the node's solidified view, and would only hold their transfers.
  const successor = await service.restart();
  await until(async () => (await successor.sql('SELECT FROM transfers WHERE hold IS NOT NULL')).length === 0);

  traffic.model.rewind(solidDepth);
  traffic.mineEmpty(solidDepth + 1);
  await confirmedUpTo(traffic.solidHeight);
  return complaints();
};

/** A Solana node leaves a block with a customer's transfer out of its lists. */
export const nodeDoesNotListABlock: ScriptedFault = async () => {
  const model = await solanaModel(calmWorld());
  const { traffic, truth } = model;
  const { node, concernsCustomer, confirmedUpTo, complaints } = await setStage(model);

  // The node shows no new block until it knows which one to leave out.
  const shown = [...node.view()];
  node.view = () => shown;
  do await traffic.step();
  while (!concernsCustomer(truth.blocks().at(-1)!));
  const unlisted = traffic.chain.height;
  traffic.mineEmpty(1);
  node.onCall = async ({ method }, honest) =>
    method === 'getBlocks' ? (await honest()).filter((slot: number) => slot !== unlisted) : honest();
  node.view = () => node.model.blocks;

  await confirmedUpTo(traffic.chain.height);
  return complaints();
};
