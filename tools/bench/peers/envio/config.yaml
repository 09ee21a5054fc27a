# The fastest settings that we found for this work: fixed ranges at the provider's cap, and no rollback.
name: deposits
rollback_on_reorg: false
address_format: lowercase
chains:
  - id: 777
    start_block: 1
    end_block: ${ENVIO_LAST_BLOCK}
    rpc:
      - url: ${ENVIO_BENCH_RPC}
        for: sync
        initial_block_interval: 100
        interval_ceiling: 100
        acceleration_additive: 0
    contracts:
      - name: Token
        address: '0x7070707070707070707070707070707070707070'
        handler: handlers.mjs
        events:
          - event: Transfer(address indexed from, address indexed to, uint256 value)
