import ipaddr from 'ipaddr.js';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
/** Azure's host agent, which sits in a public range. */
const CLOUD_HOST_AGENT = '168.63.129.16';

/** Whether a webhook may connect to an IP address: it is public, or in one of the allowed networks. */
export function mayReach(ip: string, allowedNetworks: string[]): boolean {
  if (!ipaddr.isValid(ip)) return false;
  // An IPv4 address that is written as IPv6 is checked as IPv4.
  const address = ipaddr.process(ip);
  const isIn = (network: [ipaddr.IPv4 | ipaddr.IPv6, number]): boolean =>
    network[0].kind() === address.kind() && address.match(network);
  if (allowedNetworks.some((cidr) => isIn(ipaddr.parseCIDR(cidr)))) return true;
  return (
    address.range() === 'unicast' &&
    (address.kind() === 'ipv4' ? address.toString() !== CLOUD_HOST_AGENT : isIn(GLOBAL_IPV6))
  );
}
