# Pods and not the Service, which leaves out the workers.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: asset-sync
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: asset-sync
  podMetricsEndpoints:
    - port: http
      path: /metrics
      interval: 15s
      # An API key with the scope metrics.
      authorization:
        credentials: { name: asset-sync-metrics, key: key }
      # The alert rules select by these two labels.
      relabelings:
        - { targetLabel: job, replacement: asset-sync }
        - { targetLabel: role, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component] }
