// Checks the rendered manifests on standard input against the schemas of Kubernetes and the Prometheus Operator.
import { text } from 'node:stream/consumers';
import { parseAllDocuments } from 'yaml';

/** The schemas let unknown fields pass. But a validator reads each field that it knows, so the unread are unknown. */
function trackReads(value, path, unread) {
  if (typeof value !== 'object' || value === null) return value;
  const copy = Array.isArray(value) ? [] : {};
  for (const [key, child] of Object.entries(value)) {
    unread.add(`${path}/${key}`);
    copy[key] = trackReads(child, `${path}/${key}`, unread);
  }
  return new Proxy(copy, {
    get(target, key) {
      unread.delete(`${path}/${String(key)}`);
      return target[key];
    },
  });
}

async function faultsOf(manifest) {
  const { apiVersion, kind } = manifest;
  const models = apiVersion.startsWith('monitoring.coreos.com/')
    ? '@kubernetes-models/prometheus-operator'
    : 'kubernetes-models';
  const unread = new Set();
  try {
    const model = (await import(`${models}/${apiVersion}/${kind}`))[kind];
    model.prototype.validate.call(trackReads(manifest, '', unread));
  } catch (error) {
    return [error.message];
  }
  return [...unread].map((path) => `${path} is no known field`);
}

const manifests = parseAllDocuments(await text(process.stdin)).map((document) => document.toJS());
if (manifests.length === 0) throw new Error('No manifest came on standard input.');
for (const manifest of manifests) {
  const faults = await faultsOf(manifest);
  console.log(`${manifest.kind}/${manifest.metadata.name}: ${faults.join('; ') || 'valid'}`);
  if (faults.length > 0) process.exitCode = 1;
}
