# Needs a file .env beside it with HOST, DATABASE_PASSWORD and SECRET_KEY. See ../administration.md.
name: sumtiles

x-sumtiles: &sumtiles
  build:
    context: ../..
    dockerfile: docs/deploy/Dockerfile
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgresql://sumtiles:${DATABASE_PASSWORD:?}@database/sumtiles
    REDIS_URL: redis://redis:6379/0
    SUMTILES_PUBLIC_URL: https://${HOST:?}
    SUMTILES_SECRET_KEY: ${SECRET_KEY:?}
    # Only the proxy publishes a port, so every private address here is the proxy's.
    SUMTILES_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  volumes:
    - data:/home/sumtiles
  depends_on:
    database:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *sumtiles
    command: serve --host 0.0.0.0
  worker:
    <<: *sumtiles
    command: worker
  beat:
    <<: *sumtiles
    command: beat

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: sumtiles
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username sumtiles
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${HOST:?} --to web:8000
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data

volumes:
  data:
  database:
  certificates:
