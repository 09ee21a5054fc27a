# Written by deploy/prometheus/copy-to-kubernetes. Edit deploy/prometheus/alerts.yaml, and run that again.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: asset-sync
spec:
  groups:
    - name: asset-sync.service
      rules:
        - alert: AssetSyncDown
          expr: max by (namespace) (up{job="asset-sync"}) == 0 or absent(up{job="asset-sync"})
          for: 2m
          labels: { severity: critical }
          annotations: { summary: No replica of asset-sync can be scraped. }
        - alert: AssetSyncReplicaDown
          expr: max by (namespace, instance) (up{job="asset-sync"}) == 0
          for: 5m
          labels: { severity: warning }
          annotations: { summary: '{{ $labels.instance }} cannot be scraped.' }
        - alert: AssetSyncNoWorker
          expr: >-
            max by (namespace) (up{job="asset-sync", role="api"}) == 1
            unless max by (namespace) (up{job="asset-sync", role=~"worker|all"}) == 1
          for: 5m
          labels: { severity: critical }
          annotations: { summary: 'The API is up, but no worker is.' }
        # The chains are read every few seconds, so the youngest reading dates the database's last answer.
        - alert: AssetSyncDatabaseUnreachable
          expr: min by (namespace) (asset_sync_gauge_age_seconds{source="chains"}) > 60
          for: 1m
          labels: { severity: critical }
          annotations: { summary: No replica can read the database. }
        - alert: AssetSyncDatabaseReadOnly
          expr: max by (namespace) (asset_sync_database_writable) == 0
          for: 2m
          labels: { severity: critical }
          annotations: { summary: 'The database takes no writes, so no deposit is stored.' }
        - alert: AssetSyncGaugesStale
          expr: >-
            max by (namespace, instance) (asset_sync_gauge_age_seconds) > 300
            and on (namespace) min by (namespace) (asset_sync_gauge_age_seconds{source="chains"}) <= 60
          for: 5m
          labels: { severity: warning }
          annotations: { summary: '{{ $labels.instance }} exports old counts.' }
        - alert: AssetSyncApiErrors
          expr: >-
            sum by (namespace) (rate(asset_sync_http_request_duration_seconds_count{route=~"/api/.*", status=~"5.."}[5m]))
            / sum by (namespace) (rate(asset_sync_http_request_duration_seconds_count{route=~"/api/.*"}[5m])) > 0.05
          for: 10m
          labels: { severity: warning }
          annotations: { summary: Over 5% of API requests fail. }

    - name: asset-sync.chains
      rules:
        - alert: AssetSyncProviderDown
          expr: max by (namespace, chain) (asset_sync_provider_up) == 0
          for: 5m
          labels: { severity: critical }
          annotations: { summary: 'No endpoint of {{ $labels.chain }} works.' }
        - alert: AssetSyncProviderErrors
          expr: >-
            sum by (namespace, chain) (rate(asset_sync_provider_calls_total{result!="ok"}[5m]))
            / sum by (namespace, chain) (rate(asset_sync_provider_calls_total[5m])) > 0.25
          for: 15m
          labels: { severity: warning }
          annotations: { summary: 'Over 25% of the calls for {{ $labels.chain }} fail.' }
        - alert: AssetSyncChainHalted
          expr: max by (namespace, chain) (asset_sync_chain_halted) == 1
          labels: { severity: critical }
          annotations: { summary: '{{ $labels.chain }} is halted until somebody resumes it.' }
        # Ten minutes without a block are ordinary on Bitcoin. So a block must be waiting, or stallAfter must have passed.
        - alert: AssetSyncChainStalled
          expr: >-
            max by (namespace, chain) (asset_sync_chain_idle_seconds) > 300
            and (max by (namespace, chain) (asset_sync_chain_lag_blocks) > 0
            or max by (namespace, chain) (asset_sync_chain_idle_seconds)
            > max by (namespace, chain) (asset_sync_chain_stall_after_seconds))
            unless max by (namespace, chain) (asset_sync_chain_halted) == 1
          for: 5m
          labels: { severity: critical }
          annotations: { summary: 'No new block of {{ $labels.chain }} is being read.' }
        # A disabled chain keeps its last lag, and has no asset_sync_provider_up.
        - alert: AssetSyncChainLagging
          expr: >-
            max by (namespace, chain) (asset_sync_chain_lag_blocks) > 100
            and on (namespace, chain) asset_sync_provider_up
          for: 15m
          labels: { severity: warning }
          annotations: { summary: '{{ $labels.chain }} is read over 100 blocks behind its head.' }
        - alert: AssetSyncChainGap
          expr: max by (namespace, chain) (asset_sync_chain_gap_blocks) > 0
          labels: { severity: critical }
          annotations: { summary: '{{ $value }} blocks of {{ $labels.chain }} could not be read.' }
        - alert: AssetSyncBlocksUnread
          expr: max by (namespace, chain) (asset_sync_chain_unread_age_seconds) > 3600
          labels: { severity: warning }
          annotations: { summary: 'Blocks of {{ $labels.chain }} have been unread for over an hour.' }
        - alert: AssetSyncDeepReorg
          expr: sum by (namespace, chain) (increase(asset_sync_chain_reorgs_total{depth="deep"}[1h])) > 0
          labels: { severity: critical }
          annotations: { summary: 'A reorg of {{ $labels.chain }} replaced confirmed blocks.' }
        - alert: AssetSyncDispute
          expr: >-
            max by (namespace, chain) (asset_sync_open_disputes) > 0
            or sum by (namespace, chain) (increase(asset_sync_disputes_total[15m])) > 0
          labels: { severity: critical }
          annotations: { summary: 'An endpoint of {{ $labels.chain }} has been contradicted.' }
        - alert: AssetSyncQuorumMissing
          expr: max by (namespace, chain) (asset_sync_held_transfers{hold=~"AWAITING_QUORUM|AWAITING_BALANCE"}) > 0
          for: 15m
          labels: { severity: warning }
          annotations: { summary: 'Too few endpoints of {{ $labels.chain }} can verify its transfers.' }
        - alert: AssetSyncTransferUnconfirmed
          expr: max by (namespace, chain) (asset_sync_oldest_seen_transfer_age_seconds) > 2 * 3600
          for: 5m
          labels: { severity: warning }
          annotations: { summary: 'A transfer on {{ $labels.chain }} has been SEEN for over two hours.' }

    - name: asset-sync.queues
      rules:
        - alert: AssetSyncRunsFailed
          expr: sum by (namespace) (increase(asset_sync_runs_finished_total{outcome="FAILED"}[30m])) > 0
          labels: { severity: warning }
          annotations: { summary: A sync run has failed. }
        - alert: AssetSyncBalancesDiffer
          expr: max by (namespace, chain) (asset_sync_balance_differences) > 0
          labels: { severity: critical }
          annotations: { summary: '{{ $value }} balances on {{ $labels.chain }} differ from the chain.' }
        - alert: AssetSyncReconciliationFailed
          expr: max by (namespace, chain) (asset_sync_reconciliation_failed) > 0
          labels: { severity: warning }
          annotations: { summary: 'The last reconciliation of {{ $labels.chain }} did not finish.' }
        - alert: AssetSyncRunQueueHigh
          expr: >-
            max by (namespace) (
            asset_sync_run_queue_depth{origin="requested"} / ignoring (origin) asset_sync_run_queue_limit
            ) > 0.8
          for: 10m
          labels: { severity: warning }
          annotations: { summary: The queue of sync runs is over 80% full. }
        - alert: AssetSyncDeliveriesLate
          expr: max by (namespace) (asset_sync_outbox_oldest_age_seconds) > 15 * 60
          for: 5m
          labels: { severity: warning }
          annotations: { summary: A webhook delivery has waited for over 15 minutes. }
        - alert: AssetSyncDeliveriesDead
          expr: max by (namespace) (asset_sync_outbox_dead) > 0
          labels: { severity: critical }
          annotations: { summary: '{{ $value }} webhook deliveries ran out of tries.' }
        - alert: AssetSyncWebhookGone
          expr: max by (namespace) (asset_sync_webhooks_gone) > 0
          labels: { severity: critical }
          annotations: { summary: A webhook endpoint answered 410 and was disabled. }
        - alert: AssetSyncDepositNeedsReview
          expr: sum by (namespace, chain) (max by (namespace, chain, reason) (asset_sync_deposits_in_review)) > 0
          for: 15m
          labels: { severity: warning }
          annotations: { summary: '{{ $value }} deposits on {{ $labels.chain }} wait for a decision.' }
        # Anyone can cause these, so they have an alert of their own, which is slower.
        - alert: AssetSyncDepositWithoutCustomer
          expr: max by (namespace, chain) (asset_sync_deposits_without_customer) > 0
          for: 24h
          labels: { severity: warning }
          annotations: { summary: '{{ $value }} deposits on {{ $labels.chain }} have no customer.' }
        - alert: AssetSyncWithdrawalPending
          expr: max by (namespace, chain) (asset_sync_oldest_pending_withdrawal_age_seconds) > 4 * 3600
          for: 5m
          labels: { severity: warning }
          annotations:
            { summary: 'A withdrawal on {{ $labels.chain }} has been pending for over four hours.' }
        - alert: AssetSyncWithdrawalNeedsReview
          expr: max by (namespace, chain) (asset_sync_open_withdrawals{status="NEEDS_REVIEW"}) > 0
          labels: { severity: warning }
          annotations: { summary: '{{ $value }} withdrawals on {{ $labels.chain }} wait for a person.' }
        # Divided on each replica, because each refuses at its own cap, and in a rollout they may differ.
        - alert: WatchedTxCountHigh
          expr: max by (namespace) (watched_tx_count / watched_tx_max_size) > 0.8
          for: 5m
          labels: { severity: warning }
          annotations:
            { summary: 'Watched transactions fill {{ $value | humanizePercentage }} of their cap.' }
        - alert: WatchedTxCountCritical
          expr: max by (namespace) (watched_tx_count / watched_tx_max_size) >= 1
          for: 1m
          labels: { severity: critical }
          annotations: { summary: 'Watched transactions are at their cap, and new ones are refused.' }
