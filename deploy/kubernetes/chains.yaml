# Every pod probes the same providers. If a chain were required, one provider's outage would fail the readiness of
# all pods at once and keep new ones from starting, and so take the API away from the other chains too.
# The alert AssetSyncProviderDown reports the outage instead. Stellar chains are required unless they say otherwise.
chains:
  eth-mainnet:
    rpc: ${ETH_RPC_URLS}
    required: false
  base-mainnet:
    rpc: ${BASE_RPC_URLS}
    required: false
  stellar-pubnet:
    rpc: ${STELLAR_RPC_URLS}
    required: false
