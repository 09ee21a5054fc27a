apiVersion: apps/v1
kind: Deployment
metadata:
  name: asset-sync-worker
  labels:
    app.kubernetes.io/name: asset-sync
    app.kubernetes.io/component: worker
spec:
  # One worker follows a chain at a time, so a busy chain is no reason for more of them, and nothing autoscales here.
  replicas: 2
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels:
      app.kubernetes.io/name: asset-sync
      app.kubernetes.io/component: worker
  template:
    metadata:
      labels:
        app.kubernetes.io/name: asset-sync
        app.kubernetes.io/component: worker
    spec:
      # A shutdown takes at most 8 s more than the longer of its delay and the 20 s that work has to drain.
      terminationGracePeriodSeconds: 40
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: asset-sync
              app.kubernetes.io/component: worker
      containers:
        - name: asset-sync
          image: asset-sync
          args: [serve]
          envFrom:
            - configMapRef: { name: asset-sync-settings }
            - secretRef: { name: asset-sync }
          env:
            - { name: ASSET_SYNC_ROLE, value: worker }
          ports:
            - { name: http, containerPort: 8080 }
          # The port opens only after the migrations and the first probes of the providers.
          startupProbe:
            httpGet: { path: /health/live, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /health/live, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /health/ready, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 3
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 1Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: chains, mountPath: /etc/asset-sync, readOnly: true }
            - { name: database-ca, mountPath: /etc/database-ca, readOnly: true }
      volumes:
        - name: chains
          configMap: { name: asset-sync-chains }
        # For a PostgreSQL with a CA of its own: see docs/deployment.md.
        - name: database-ca
          configMap: { name: asset-sync-database-ca, optional: true }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: asset-sync-worker
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: asset-sync
      app.kubernetes.io/component: worker
