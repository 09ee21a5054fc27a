import { bech32, bech32m } from '@scure/base';
import { base58check } from '../../spelling/base58check';
import { type Network, NETWORK_NAMES, type NetworkName, NETWORKS } from '../networks';

interface DecodedAddress {
  /** In the one spelling that nodes give. */
  address: string;
  /** The test networks share some of their spellings. */
  networks: NetworkName[];
}

/** Every address fits this, and it bounds the time that decoding takes. */
const PLAUSIBLE = /^[0-9A-Za-z]{14,90}$/;
const HASH_BYTES = 20;
const HIGHEST_WITNESS_VERSION = 16;

const PAYS_KEY_HASH = /^76a914([0-9a-f]{40})88ac$/;
const PAYS_SCRIPT_HASH = /^a914([0-9a-f]{40})87$/;
/** Version 0 is pushed as the opcode 0, and versions 1 to 16 as this plus the version. */
const VERSION_OPCODE_BASE = 0x50;

/** Undefined unless the text is an address of some network. */
export function decodeAddress(text: string): DecodedAddress | undefined {
  const decoded = PLAUSIBLE.test(text) ? (decodeSegwit(text) ?? decodeBase58(text)) : undefined;
  return decoded?.networks.length ? decoded : undefined;
}

/** The address that an output's script pays. Null for the scripts that have none, such as data, a bare key or a bare multisig. */
export function addressOfScript(hex: string, { prefix, versions }: Network): string | null {
  const [, keyHash] = PAYS_KEY_HASH.exec(hex) ?? [];
  if (keyHash) return encodeBase58(versions.keyHash, keyHash);
  const [, scriptHash] = PAYS_SCRIPT_HASH.exec(hex) ?? [];
  if (scriptHash) return encodeBase58(versions.scriptHash, scriptHash);

  const script = Buffer.from(hex, 'hex');
  const [opcode = -1, length] = script;
  const program = script.subarray(2);
  const version = opcode === 0 ? 0 : opcode > VERSION_OPCODE_BASE ? opcode - VERSION_OPCODE_BASE : -1;
  if (length !== program.length || !isWitnessProgram(version, program)) return null;
  return codecOf(version).encode(prefix, [version, ...bech32.toWords(program)]);
}

/** Bech32 may be all capitals, as in QR codes. The library refuses mixed case. */
function decodeSegwit(text: string): DecodedAddress | undefined {
  for (const codec of [bech32, bech32m]) {
    const decoded = codec.decodeUnsafe(text);
    if (!decoded) continue;
    const [version = -1, ...words] = decoded.words;
    const program = codec.fromWordsUnsafe(words);
    if (!program || codec !== codecOf(version) || !isWitnessProgram(version, program)) return undefined;
    return { address: text.toLowerCase(), networks: networksWith(({ prefix }) => prefix === decoded.prefix) };
  }
  return undefined;
}

function decodeBase58(text: string): DecodedAddress | undefined {
  try {
    const [version, ...hash] = base58check.decode(text);
    if (hash.length !== HASH_BYTES) return undefined;
    const networks = networksWith(({ versions }) => Object.values(versions).some((each) => each === version));
    return { address: text, networks };
  } catch {
    return undefined;
  }
}

function encodeBase58(version: number, hash: string): string {
  return base58check.encode(Uint8Array.of(version, ...Buffer.from(hash, 'hex')));
}

/** The rules of BIP 141. Versions that have no meaning yet can be paid too. */
function isWitnessProgram(version: number, { length }: Uint8Array): boolean {
  if (version === 0) return length === 20 || length === 32;
  return version > 0 && version <= HIGHEST_WITNESS_VERSION && length >= 2 && length <= 40;
}

/** BIP 350 gave all versions after the first another checksum. */
function codecOf(version: number): typeof bech32 {
  return version === 0 ? bech32 : bech32m;
}

function networksWith(fits: (network: Network) => boolean): NetworkName[] {
  return NETWORK_NAMES.filter((name) => fits(NETWORKS[name]));
}
