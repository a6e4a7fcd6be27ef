# The stack of `npm start`, in containers: `docker compose up --build`.
# For trying shootkeeper on your own machine only: Gardener is simulated, and the default token is no secret.
name: shootkeeper

x-shootkeeper: &shootkeeper
  build: { context: ., target: shootkeeper }
  read_only: true
  cap_drop: [ALL]

x-settings: &settings
  DATABASE_URL: postgresql://shootkeeper:shootkeeper@postgres:5432/shootkeeper
  REDIS_URL: redis://redis:6379
  KUBECONFIG: /access/shootkeeper.kubeconfig

x-service: &service
  <<: *shootkeeper
  restart: unless-stopped
  # The dev garden listens on loopback only, so its clients share its network.
  network_mode: service:garden
  volumes: [garden-access:/access:ro]
  depends_on:
    garden: { condition: service_healthy, restart: true }
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
  healthcheck:
    test: [CMD, node, -e, 'fetch("http://127.0.0.1:" + process.env.PORT + "/readyz").then((r) => process.exit(+!r.ok))']
    interval: 5s
    start_period: 60s

services:
  postgres:
    image: postgres:18
    environment: { POSTGRES_USER: shootkeeper, POSTGRES_PASSWORD: shootkeeper }
    volumes: [postgres:/var/lib/postgresql]
    healthcheck:
      # Over TCP, since the server that initialises the data listens on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=shootkeeper]
      interval: 2s
      start_period: 60s

  redis:
    image: redis:8
    command: [redis-server, --save, '', --maxmemory-policy, noeviction]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s

  garden:
    build: { context: ., target: dev-garden }
    init: true
    # The api's port: it shares this network.
    ports: ['127.0.0.1:${PORT:-3000}:3000']
    volumes: [garden:/data, garden-access:/data/access]
    healthcheck:
      test: [CMD, test, -s, /data/access/shootkeeper.kubeconfig]
      interval: 2s
      start_period: 120s

  migrate:
    <<: *shootkeeper
    command: [migrate]
    environment: *settings
    depends_on:
      postgres: { condition: service_healthy }

  api:
    <<: *service
    command: [api]
    environment:
      <<: *settings
      PORT: 3000
      SHOOTKEEPER_ADMIN_TOKEN: ${SHOOTKEEPER_ADMIN_TOKEN:-local-admin-token-not-a-secret}

  worker:
    <<: *service
    command: [worker]
    environment:
      <<: *settings
      PORT: 3001

volumes:
  postgres:
  garden:
  garden-access:
