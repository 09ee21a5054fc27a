# Settings come from .env beside this file. docs/deployment.md shows one.
services:
  asset-sync:
    build: .
    restart: unless-stopped
    depends_on:
      postgres: { condition: service_healthy }
    env_file: .env
    environment:
      DATABASE_URL: postgres://asset_sync:${POSTGRES_PASSWORD:?set it in .env}@postgres/asset_sync
      ASSET_SYNC_ADMIN_PASSWORD: ${ASSET_SYNC_ADMIN_PASSWORD:?set it in .env}
    # For chains that are not presets:
    # volumes: ['./asset-sync.yaml:/app/asset-sync.yaml:ro']
    # Loopback only, because HTTP Basic needs TLS in front of it.
    ports: ['127.0.0.1:8080:8080']
    read_only: true
    cap_drop: [ALL]
    # The default of 10 s would cut a shutdown short.
    stop_grace_period: 40s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: asset_sync
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ['postgres:/var/lib/postgresql/data']
    shm_size: 256mb
    healthcheck:
      # Over TCP, because the temporary server of the first start listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=asset_sync]
      interval: 2s
      retries: 30

volumes:
  postgres:
