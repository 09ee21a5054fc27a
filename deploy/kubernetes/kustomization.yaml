# docs/deployment.md has the steps. The Secret asset-sync is yours to create: see secret.example.env.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - api.yaml
  - worker.yaml

images:
  - name: asset-sync
    newName: registry.example.com/asset-sync
    newTag: 0.2.0

# A generated name holds a hash of the content, so a change here rolls the pods.
configMapGenerator:
  - name: asset-sync-chains
    files:
      - chains.yaml
  - name: asset-sync-settings
    literals:
      - ASSET_SYNC_CONFIG=/etc/asset-sync/chains.yaml
      # Eight pods at most, and two more in a rollout: 160 connections.
      - ASSET_SYNC_DATABASE_POOL_SIZE=16
      # The ranges of your ingress, such as 10.0.0.0/16. Without them, the audit log shows the ingress's address.
      - ASSET_SYNC_TRUSTED_PROXIES=
      # The ranges of your webhook receivers, if they are inside the cluster.
      - ASSET_SYNC_WEBHOOK_ALLOWED_NETWORKS=
