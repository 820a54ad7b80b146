# Midnight on PostgreSQL and Redis. It reads its secrets from .env: see docs/hosting.md.
services:
  midnight:
    build: .
    restart: unless-stopped
    # On loopback only, for a proxy on this machine. Docker hides that the proxy is local.
    ports: ["127.0.0.1:8001:8000"]
    env_file: .env
    environment:
      MIDNIGHT_PROXIES: ${MIDNIGHT_PROXIES:-1}
      DATABASE_URL: postgres://midnight:${POSTGRES_PASSWORD:?}@postgres/midnight
      REDIS_URL: redis://redis:6379/0
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started

  postgres:
    image: docker.io/library/postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: midnight
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which stays shut while a new database is being set up.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "midnight"]
      interval: 2s
      retries: 30

  redis:
    image: docker.io/library/redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

volumes:
  postgres:
