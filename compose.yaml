# docs/deployment.md explains this file. It reads POSTGRES_PASSWORD and DELEARN_PUBLIC_URL from .env.
name: delearn

x-delearn: &delearn
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://delearn:${POSTGRES_PASSWORD:?set it in .env}@postgres/delearn
    DELEARN_BROKER_URL: redis://redis/0
    DELEARN_PUBLIC_URL: ${DELEARN_PUBLIC_URL:-}
  volumes:
    - data:/data

services:
  web:
    <<: *delearn
    command: [start, --host, 0.0.0.0, --no-browser, --no-worker]
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    healthcheck:
      # Not /healthz, which wants a worker: workers start only once this has migrated the database.
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/sign-in/')"]
      interval: 10s
      start_period: 5m

  worker:
    <<: *delearn
    command: [worker]
    depends_on:
      web: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: delearn
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, delearn]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # it holds nothing that the database does not

volumes:
  data:
  postgres:
