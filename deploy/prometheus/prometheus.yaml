# For a Prometheus outside Kubernetes. The alert rules rely on the job's name.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: asset-sync
    authorization:
      # An API key with the scope metrics.
      credentials_file: /etc/prometheus/asset-sync-key
    static_configs:
      # List every replica, not a load balancer: counters are each replica's own.
      - targets: ['127.0.0.1:8080']
        labels: { role: all }
