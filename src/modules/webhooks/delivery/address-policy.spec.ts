import { mayReach } from './address-policy';

describe('a webhook', () => {
  it.each([
    ...[
      '0.0.0.0',
      '10.1.2.3',
      '100.64.0.1',
      '127.0.0.1',
      '169.254.169.254',
      '172.31.0.1',
      '192.168.1.1',
      '192.0.0.8',
      '198.18.0.1',
    ],
    ...[
      '224.0.0.1',
      '255.255.255.255',
      '168.63.129.16',
      '::',
      '::1',
      'fe80::1',
      'fd00:ec2::254',
      'fec0::1',
      'ff02::1',
    ],
    ...[
      '::ffff:127.0.0.1',
      '::ffff:a9fe:a9fe',
      '::7f00:1',
      '64:ff9b::a00:1',
      '2002:a00:1::',
      '2001::1',
      '2001:db8::1',
      'no address',
    ],
  ])('may not reach %s', (ip) => {
    expect(mayReach(ip, [])).toBe(false);
  });

  it.each(['93.184.216.34', '172.32.0.1', '::ffff:93.184.216.34', '2606:4700::1111'])(
    'may reach %s',
    (ip) => {
      expect(mayReach(ip, [])).toBe(true);
    },
  );

  it('may reach the allowed networks, and nothing beside them', () => {
    const allowed = ['10.1.0.0/16', 'fd00::/64'];
    expect(
      ['10.1.9.9', '::ffff:10.1.9.9', 'fd00::5', '10.2.0.1', 'fd01::5'].map((ip) => mayReach(ip, allowed)),
    ).toEqual([true, true, true, false, false]);
  });
});
