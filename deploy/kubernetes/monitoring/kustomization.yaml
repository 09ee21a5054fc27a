# Apart from the service, because it needs the Prometheus Operator. Apply it to the same namespace.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - pod-monitor.yaml
  - prometheus-rule.yaml
