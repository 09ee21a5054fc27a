# Run with: promtool test rules deploy/prometheus/alerts.test.yaml
# Series have one sample a minute.
rule_files: [alerts.yaml]
evaluation_interval: 1m

tests:
  - name: one replica that is down is a warning, and all of them are critical
    interval: 1m
    input_series:
      - { series: 'up{job="asset-sync", instance="a"}', values: '0x20' }
      - { series: 'up{job="asset-sync", instance="b"}', values: '1x9 0x10' }
    alert_rule_test:
      - { alertname: AssetSyncReplicaDown, eval_time: 4m, exp_alerts: [] }
      - alertname: AssetSyncReplicaDown
        eval_time: 9m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a }
            exp_annotations: { summary: 'a cannot be scraped.' }
      - { alertname: AssetSyncDown, eval_time: 11m, exp_alerts: [] }
      - alertname: AssetSyncDown
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: 'No replica of asset-sync can be scraped.' }

  - name: a service with no targets at all is down
    interval: 1m
    input_series:
      - { series: 'up{job="other"}', values: '1x5' }
    alert_rule_test:
      - alertname: AssetSyncDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: critical, job: asset-sync }
            exp_annotations: { summary: 'No replica of asset-sync can be scraped.' }

  - name: the last worker is missed when it disappears
    interval: 1m
    input_series:
      - { series: 'up{job="asset-sync", role="api"}', values: '1x20' }
      - { series: 'up{job="asset-sync", role="worker"}', values: '1x9 stale' }
    alert_rule_test:
      - { alertname: AssetSyncNoWorker, eval_time: 14m, exp_alerts: [] }
      - alertname: AssetSyncNoWorker
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: 'The API is up, but no worker is.' }

  - name: a database outage is one alert, not one for each replica
    interval: 1m
    input_series:
      - { series: 'asset_sync_gauge_age_seconds{source="chains", instance="a"}', values: '2+60x20' }
      - { series: 'asset_sync_gauge_age_seconds{source="chains", instance="b"}', values: '2+60x20' }
    alert_rule_test:
      - { alertname: AssetSyncDatabaseUnreachable, eval_time: 1m, exp_alerts: [] }
      - alertname: AssetSyncDatabaseUnreachable
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: 'No replica can read the database.' }
      - { alertname: AssetSyncGaugesStale, eval_time: 20m, exp_alerts: [] }

  - name: the database is read-only once no replica can write to it
    interval: 1m
    input_series:
      - { series: 'asset_sync_database_writable{instance="a"}', values: '0x20' }
      - { series: 'asset_sync_database_writable{instance="b"}', values: '1x9 0x10' }
    alert_rule_test:
      - { alertname: AssetSyncDatabaseReadOnly, eval_time: 11m, exp_alerts: [] }
      - alertname: AssetSyncDatabaseReadOnly
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: 'The database takes no writes, so no deposit is stored.' }

  - name: one replica that is cut off is no database outage
    interval: 1m
    input_series:
      - { series: 'asset_sync_gauge_age_seconds{source="chains", instance="a"}', values: '2+60x20' }
      - { series: 'asset_sync_gauge_age_seconds{source="chains", instance="b"}', values: '2x20' }
    alert_rule_test:
      - { alertname: AssetSyncDatabaseUnreachable, eval_time: 20m, exp_alerts: [] }
      - { alertname: AssetSyncGaugesStale, eval_time: 9m, exp_alerts: [] }
      - alertname: AssetSyncGaugesStale
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a }
            exp_annotations: { summary: 'a exports old counts.' }

  - name: server errors of the API count, and refusals and failing probes do not
    interval: 1m
    input_series:
      - {
          series: 'asset_sync_http_request_duration_seconds_count{route="/api/v1/transfers", status="200"}',
          values: '0+50x40',
        }
      - {
          series: 'asset_sync_http_request_duration_seconds_count{route="/api/v1/transfers", status="401"}',
          values: '0+40x40',
        }
      - {
          series: 'asset_sync_http_request_duration_seconds_count{route="/api/v1/transfers", status="503"}',
          values: '0+1x20 30+10x19',
        }
      - {
          series: 'asset_sync_http_request_duration_seconds_count{route="/health/ready", status="503"}',
          values: '0+100x40',
        }
    alert_rule_test:
      - { alertname: AssetSyncApiErrors, eval_time: 20m, exp_alerts: [] }
      - alertname: AssetSyncApiErrors
        eval_time: 40m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: 'Over 5% of API requests fail.' }

  - name: a provider is down when no replica reaches it
    interval: 1m
    input_series:
      - { series: 'asset_sync_provider_up{chain="eth", instance="a"}', values: '0x20' }
      - { series: 'asset_sync_provider_up{chain="eth", instance="b"}', values: '1x9 0x10' }
    alert_rule_test:
      - { alertname: AssetSyncProviderDown, eval_time: 14m, exp_alerts: [] }
      - alertname: AssetSyncProviderDown
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: critical, chain: eth }
            exp_annotations: { summary: 'No endpoint of eth works.' }

  - name: failed calls of all kinds add up, for each chain
    interval: 1m
    input_series:
      - { series: 'asset_sync_provider_calls_total{chain="eth", result="ok"}', values: '0+70x20' }
      - { series: 'asset_sync_provider_calls_total{chain="eth", result="throttled"}', values: '0+15x20' }
      - { series: 'asset_sync_provider_calls_total{chain="eth", result="retryable"}', values: '0+15x20' }
      - { series: 'asset_sync_provider_calls_total{chain="base", result="ok"}', values: '0+80x20' }
      - { series: 'asset_sync_provider_calls_total{chain="base", result="retryable"}', values: '0+20x20' }
    alert_rule_test:
      - { alertname: AssetSyncProviderErrors, eval_time: 14m, exp_alerts: [] }
      - alertname: AssetSyncProviderErrors
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, chain: eth }
            exp_annotations: { summary: 'Over 25% of the calls for eth fail.' }

  - name: a stalled chain that halts is reported as halted only
    interval: 1m
    input_series:
      - { series: 'asset_sync_chain_idle_seconds{chain="eth", instance="a"}', values: '1+60x20' }
      - { series: 'asset_sync_chain_idle_seconds{chain="eth", instance="b"}', values: '1+60x20' }
      - { series: 'asset_sync_chain_stall_after_seconds{chain="eth", instance="a"}', values: '120x20' }
      - { series: 'asset_sync_chain_halted{chain="eth", instance="a"}', values: '0x14 1x5' }
      - { series: 'asset_sync_chain_halted{chain="eth", instance="b"}', values: '0x14 1x5' }
    alert_rule_test:
      - { alertname: AssetSyncChainStalled, eval_time: 9m, exp_alerts: [] }
      - alertname: AssetSyncChainStalled
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical, chain: eth }
            exp_annotations: { summary: 'No new block of eth is being read.' }
      - { alertname: AssetSyncChainHalted, eval_time: 14m, exp_alerts: [] }
      - alertname: AssetSyncChainHalted
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: critical, chain: eth }
            exp_annotations: { summary: 'eth is halted until somebody resumes it.' }
      - { alertname: AssetSyncChainStalled, eval_time: 15m, exp_alerts: [] }

  - name: a long wait for a Bitcoin block is no stall, until it passes stallAfter
    interval: 1m
    input_series:
      - { series: 'asset_sync_chain_idle_seconds{chain="btc"}', values: '1+60x130' }
      - { series: 'asset_sync_chain_stall_after_seconds{chain="btc"}', values: '7200x130' }
      - { series: 'asset_sync_chain_lag_blocks{chain="btc"}', values: '0x130' }
    alert_rule_test:
      - { alertname: AssetSyncChainStalled, eval_time: 124m, exp_alerts: [] }
      - alertname: AssetSyncChainStalled
        eval_time: 125m
        exp_alerts:
          - exp_labels: { severity: critical, chain: btc }
            exp_annotations: { summary: 'No new block of btc is being read.' }

  - name: a Bitcoin block that is mined and not read is a stall
    interval: 1m
    input_series:
      - { series: 'asset_sync_chain_idle_seconds{chain="btc"}', values: '1+60x30' }
      - { series: 'asset_sync_chain_stall_after_seconds{chain="btc"}', values: '7200x30' }
      - { series: 'asset_sync_chain_lag_blocks{chain="btc"}', values: '0x19 1x10' }
    alert_rule_test:
      - { alertname: AssetSyncChainStalled, eval_time: 24m, exp_alerts: [] }
      - alertname: AssetSyncChainStalled
        eval_time: 25m
        exp_alerts:
          - exp_labels: { severity: critical, chain: btc }
            exp_annotations: { summary: 'No new block of btc is being read.' }

  - name: lag is not summed over replicas, and a disabled chain has none
    interval: 1m
    input_series:
      - { series: 'asset_sync_chain_lag_blocks{chain="eth", instance="a"}', values: '100x19 101x20' }
      - { series: 'asset_sync_chain_lag_blocks{chain="eth", instance="b"}', values: '100x19 101x20' }
      - { series: 'asset_sync_provider_up{chain="eth", instance="a"}', values: '1x40' }
      - { series: 'asset_sync_chain_lag_blocks{chain="disabled", instance="a"}', values: '500x40' }
    alert_rule_test:
      - { alertname: AssetSyncChainLagging, eval_time: 34m, exp_alerts: [] }
      - alertname: AssetSyncChainLagging
        eval_time: 35m
        exp_alerts:
          - exp_labels: { severity: warning, chain: eth }
            exp_annotations: { summary: 'eth is read over 100 blocks behind its head.' }

  - name: a dispute alerts while it is open, and for a while if it was settled at once
    interval: 1m
    input_series:
      - { series: 'asset_sync_open_disputes{chain="open", subject="watch"}', values: '0 1x30 0' }
      - { series: 'asset_sync_disputes_total{chain="settled"}', values: '0 0 1x30' }
    alert_rule_test:
      - { alertname: AssetSyncDispute, eval_time: 0m, exp_alerts: [] }
      - alertname: AssetSyncDispute
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: critical, chain: open }
            exp_annotations: { summary: 'An endpoint of open has been contradicted.' }
          - exp_labels: { severity: critical, chain: settled }
            exp_annotations: { summary: 'An endpoint of settled has been contradicted.' }
      - { alertname: AssetSyncDispute, eval_time: 32m, exp_alerts: [] }

  - name: a missing quorum alerts after 15 minutes, and a large amount never
    interval: 1m
    input_series:
      - { series: 'asset_sync_held_transfers{chain="a", hold="AWAITING_QUORUM"}', values: '3x20' }
      - { series: 'asset_sync_held_transfers{chain="b", hold="AWAITING_CONFIRMATIONS"}', values: '3x20' }
      - { series: 'asset_sync_held_transfers{chain="c", hold="AWAITING_BALANCE"}', values: '3x20' }
    alert_rule_test:
      - { alertname: AssetSyncQuorumMissing, eval_time: 14m, exp_alerts: [] }
      - alertname: AssetSyncQuorumMissing
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning, chain: a }
            exp_annotations: { summary: 'Too few endpoints of a can verify its transfers.' }
          - exp_labels: { severity: warning, chain: c }
            exp_annotations: { summary: 'Too few endpoints of c can verify its transfers.' }

  - name: a gap alerts at once, until a rescan has covered it
    interval: 1m
    input_series:
      - { series: 'asset_sync_chain_gap_blocks{chain="stellar", instance="a"}', values: '0 40 40 0' }
      - { series: 'asset_sync_chain_gap_blocks{chain="stellar", instance="b"}', values: '0 40 40 0' }
    alert_rule_test:
      - { alertname: AssetSyncChainGap, eval_time: 0m, exp_alerts: [] }
      - alertname: AssetSyncChainGap
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: critical, chain: stellar }
            exp_annotations: { summary: '40 blocks of stellar could not be read.' }
      - { alertname: AssetSyncChainGap, eval_time: 3m, exp_alerts: [] }

  - name: unread blocks alert after an hour, until they are read
    interval: 1m
    input_series:
      - { series: 'asset_sync_chain_unread_age_seconds{chain="eth", instance="a"}', values: '0+60x62 0' }
    alert_rule_test:
      - { alertname: AssetSyncBlocksUnread, eval_time: 60m, exp_alerts: [] }
      - alertname: AssetSyncBlocksUnread
        eval_time: 61m
        exp_alerts:
          - exp_labels: { severity: warning, chain: eth }
            exp_annotations: { summary: 'Blocks of eth have been unread for over an hour.' }
      - { alertname: AssetSyncBlocksUnread, eval_time: 63m, exp_alerts: [] }

  - name: a deep reorg alerts for an hour, and shallow ones never
    interval: 1m
    input_series:
      - { series: 'asset_sync_chain_reorgs_total{chain="eth", depth="shallow"}', values: '0+1x80' }
      - { series: 'asset_sync_chain_reorgs_total{chain="eth", depth="deep"}', values: '0x9 1x70' }
    alert_rule_test:
      - { alertname: AssetSyncDeepReorg, eval_time: 9m, exp_alerts: [] }
      - alertname: AssetSyncDeepReorg
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical, chain: eth }
            exp_annotations: { summary: 'A reorg of eth replaced confirmed blocks.' }
      - { alertname: AssetSyncDeepReorg, eval_time: 71m, exp_alerts: [] }

  - name: a transfer that a bridge leaves SEEN alerts after two hours
    interval: 1m
    input_series:
      - {
          series: 'asset_sync_oldest_seen_transfer_age_seconds{chain="partner", instance="a"}',
          values: '0+60x130',
        }
      - {
          series: 'asset_sync_oldest_seen_transfer_age_seconds{chain="partner", instance="b"}',
          values: '0+60x130',
        }
    alert_rule_test:
      - { alertname: AssetSyncTransferUnconfirmed, eval_time: 125m, exp_alerts: [] }
      - alertname: AssetSyncTransferUnconfirmed
        eval_time: 126m
        exp_alerts:
          - exp_labels: { severity: warning, chain: partner }
            exp_annotations: { summary: 'A transfer on partner has been SEEN for over two hours.' }

  - name: a failed run alerts, and a cancelled one does not
    interval: 1m
    input_series:
      - { series: 'asset_sync_runs_finished_total{outcome="CANCELLED"}', values: '0+1x50' }
      - { series: 'asset_sync_runs_finished_total{outcome="FAILED"}', values: '0x9 1x40' }
    alert_rule_test:
      - { alertname: AssetSyncRunsFailed, eval_time: 9m, exp_alerts: [] }
      - alertname: AssetSyncRunsFailed
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: 'A sync run has failed.' }
      - { alertname: AssetSyncRunsFailed, eval_time: 41m, exp_alerts: [] }

  - name: only requested runs fill the queue
    interval: 1m
    input_series:
      - { series: 'asset_sync_run_queue_depth{origin="requested", instance="a"}', values: '80x19 81x10' }
      - { series: 'asset_sync_run_queue_depth{origin="requested", instance="b"}', values: '80x19 81x10' }
      - { series: 'asset_sync_run_queue_depth{origin="automatic", instance="a"}', values: '200x30' }
      - { series: 'asset_sync_run_queue_depth{origin="automatic", instance="b"}', values: '200x30' }
      - { series: 'asset_sync_run_queue_limit{instance="a"}', values: '100x30' }
      - { series: 'asset_sync_run_queue_limit{instance="b"}', values: '100x30' }
    alert_rule_test:
      - { alertname: AssetSyncRunQueueHigh, eval_time: 29m, exp_alerts: [] }
      - alertname: AssetSyncRunQueueHigh
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: 'The queue of sync runs is over 80% full.' }

  - name: a delivery that keeps waiting is late
    interval: 1m
    input_series:
      - { series: 'asset_sync_outbox_oldest_age_seconds{instance="a"}', values: '0+60x30' }
      - { series: 'asset_sync_outbox_oldest_age_seconds{instance="b"}', values: '0+60x30' }
    alert_rule_test:
      - { alertname: AssetSyncDeliveriesLate, eval_time: 20m, exp_alerts: [] }
      - alertname: AssetSyncDeliveriesLate
        eval_time: 21m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: 'A webhook delivery has waited for over 15 minutes.' }

  - name: dead deliveries are counted once, until they are dealt with
    interval: 1m
    input_series:
      - { series: 'asset_sync_outbox_dead{instance="a"}', values: '0 3 3 0' }
      - { series: 'asset_sync_outbox_dead{instance="b"}', values: '0 3 3 0' }
    alert_rule_test:
      - { alertname: AssetSyncDeliveriesDead, eval_time: 0m, exp_alerts: [] }
      - alertname: AssetSyncDeliveriesDead
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: '3 webhook deliveries ran out of tries.' }
      - { alertname: AssetSyncDeliveriesDead, eval_time: 3m, exp_alerts: [] }

  - name: an endpoint that disabled itself alerts
    interval: 1m
    input_series:
      - { series: 'asset_sync_webhooks_gone{instance="a"}', values: '0 1' }
      - { series: 'asset_sync_webhooks_gone{instance="b"}', values: '0 1' }
    alert_rule_test:
      - { alertname: AssetSyncWebhookGone, eval_time: 0m, exp_alerts: [] }
      - alertname: AssetSyncWebhookGone
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: 'A webhook endpoint answered 410 and was disabled.' }

  - name: deposits in review warn after a quarter of an hour, and those with no customer after a day
    interval: 1m
    input_series:
      - { series: 'asset_sync_deposits_in_review{chain="xlm", reason="OWN_FUNDS"}', values: '1x20' }
      - { series: 'asset_sync_deposits_in_review{chain="xlm", reason="SCREENING"}', values: '2x20' }
      - { series: 'asset_sync_deposits_without_customer{chain="xlm"}', values: '500x1450' }
    alert_rule_test:
      - { alertname: AssetSyncDepositNeedsReview, eval_time: 14m, exp_alerts: [] }
      - alertname: AssetSyncDepositNeedsReview
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, chain: xlm }
            exp_annotations: { summary: '3 deposits on xlm wait for a decision.' }
      - { alertname: AssetSyncDepositWithoutCustomer, eval_time: 23h, exp_alerts: [] }
      - alertname: AssetSyncDepositWithoutCustomer
        eval_time: 24h
        exp_alerts:
          - exp_labels: { severity: warning, chain: xlm }
            exp_annotations: { summary: '500 deposits on xlm have no customer.' }

  - name: a withdrawal warns when it has been pending for over four hours, and at once when it needs a review
    interval: 1m
    input_series:
      - { series: 'asset_sync_oldest_pending_withdrawal_age_seconds{chain="btc"}', values: '13860+60x20' }
      - { series: 'asset_sync_open_withdrawals{chain="btc", status="PENDING"}', values: '7x20' }
      - { series: 'asset_sync_open_withdrawals{chain="btc", status="NEEDS_REVIEW"}', values: '0x9 2x10' }
    alert_rule_test:
      - { alertname: AssetSyncWithdrawalPending, eval_time: 14m, exp_alerts: [] }
      - alertname: AssetSyncWithdrawalPending
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, chain: btc }
            exp_annotations: { summary: 'A withdrawal on btc has been pending for over four hours.' }
      - { alertname: AssetSyncWithdrawalNeedsReview, eval_time: 9m, exp_alerts: [] }
      - alertname: AssetSyncWithdrawalNeedsReview
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, chain: btc }
            exp_annotations: { summary: '2 withdrawals on btc wait for a person.' }

  - name: watches warn after five minutes over 80%, and not at 80%
    interval: 1m
    input_series:
      - { series: 'watched_tx_count', values: '8000x9 8100x10' }
      - { series: 'watched_tx_max_size', values: '10000x20' }
    alert_rule_test:
      - { alertname: WatchedTxCountHigh, eval_time: 14m, exp_alerts: [] }
      - alertname: WatchedTxCountHigh
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: 'Watched transactions fill 81% of their cap.' }
      - { alertname: WatchedTxCountCritical, eval_time: 20m, exp_alerts: [] }

  - name: watches are critical after a minute at a small cap, and not one below it
    interval: 1m
    input_series:
      - { series: 'watched_tx_count{instance="a"}', values: '49x9 50 50 49' }
      - { series: 'watched_tx_count{instance="b"}', values: '49x9 50 50 49' }
      - { series: 'watched_tx_max_size{instance="a"}', values: '50x12' }
      - { series: 'watched_tx_max_size{instance="b"}', values: '50x12' }
    alert_rule_test:
      - { alertname: WatchedTxCountCritical, eval_time: 10m, exp_alerts: [] }
      - alertname: WatchedTxCountCritical
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: 'Watched transactions are at their cap, and new ones are refused.' }
      - { alertname: WatchedTxCountCritical, eval_time: 12m, exp_alerts: [] }

  - name: replicas that each report 60% of the cap do not add up
    interval: 1m
    input_series:
      - { series: 'watched_tx_count{instance="a"}', values: '600000x10' }
      - { series: 'watched_tx_count{instance="b"}', values: '600000x10' }
      - { series: 'watched_tx_max_size{instance="a"}', values: '1000000x10' }
      - { series: 'watched_tx_max_size{instance="b"}', values: '1000000x10' }
    alert_rule_test:
      - { alertname: WatchedTxCountHigh, eval_time: 10m, exp_alerts: [] }
      - { alertname: WatchedTxCountCritical, eval_time: 10m, exp_alerts: [] }

  - name: in a rollout that raises the cap, the old replica still refuses
    interval: 1m
    input_series:
      - { series: 'watched_tx_count{instance="a"}', values: '50x5' }
      - { series: 'watched_tx_count{instance="b"}', values: '50x5' }
      - { series: 'watched_tx_max_size{instance="a"}', values: '50x5' }
      - { series: 'watched_tx_max_size{instance="b"}', values: '500x5' }
    alert_rule_test:
      - alertname: WatchedTxCountCritical
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: 'Watched transactions are at their cap, and new ones are refused.' }

  - name: one installation at its cap is told from another
    interval: 1m
    input_series:
      - { series: 'watched_tx_count{namespace="staging"}', values: '50x5' }
      - { series: 'watched_tx_max_size{namespace="staging"}', values: '50x5' }
      - { series: 'watched_tx_count{namespace="live"}', values: '50x5' }
      - { series: 'watched_tx_max_size{namespace="live"}', values: '10000x5' }
    alert_rule_test:
      - alertname: WatchedTxCountCritical
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: critical, namespace: staging }
            exp_annotations: { summary: 'Watched transactions are at their cap, and new ones are refused.' }

  - name: a reconciliation differs until that is accepted, and the next one fails
    interval: 1m
    input_series:
      - { series: 'asset_sync_balance_differences{chain="eth"}', values: '0 2 0 0' }
      - { series: 'asset_sync_reconciliation_failed{chain="eth"}', values: '0 0 0 1' }
    alert_rule_test:
      - alertname: AssetSyncBalancesDiffer
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: critical, chain: eth }
            exp_annotations: { summary: '2 balances on eth differ from the chain.' }
      - { alertname: AssetSyncBalancesDiffer, eval_time: 2m, exp_alerts: [] }
      - { alertname: AssetSyncReconciliationFailed, eval_time: 2m, exp_alerts: [] }
      - alertname: AssetSyncReconciliationFailed
        eval_time: 3m
        exp_alerts:
          - exp_labels: { severity: warning, chain: eth }
            exp_annotations: { summary: 'The last reconciliation of eth did not finish.' }
