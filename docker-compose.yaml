# Sourcebook on Celery, PostgreSQL, Redis, Qdrant and Neo4j: `make .env && docker compose up -d`. See docs/cluster.md.
name: sourcebook

x-environment: &environment
  AIRFLOW__CORE__EXECUTOR: CeleryExecutor
  AIRFLOW__CORE__AUTH_MANAGER: ${AUTH_MANAGER:-sourcebook.orchestration.fab.FabAuthManager}
  AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://api-server:8080/execution/
  AIRFLOW__CORE__FERNET_KEY: ${FERNET_KEY:?run make .env}
  AIRFLOW__CORE__LOAD_EXAMPLES: "false"
  AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION: "false"
  AIRFLOW__CORE__PARALLELISM: "1024" # The pools are the limit.
  AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg2://sourcebook:${POSTGRES_PASSWORD:?run make .env}@postgres:5432/airflow
  AIRFLOW__CELERY__BROKER_URL: redis://:${REDIS_PASSWORD:?run make .env}@redis:6379/0
  AIRFLOW__CELERY__RESULT_BACKEND: db+postgresql+psycopg2://sourcebook:${POSTGRES_PASSWORD}@postgres:5432/airflow
  AIRFLOW__CELERY__WORKER_CONCURRENCY: "8"
  AIRFLOW__API__BASE_URL: ${PUBLIC_URL:-http://localhost:8080}
  AIRFLOW__API__SECRET_KEY: ${API_KEY:?run make .env}
  AIRFLOW__API__INSTANCE_NAME: Sourcebook
  AIRFLOW__API__ENABLE_SWAGGER_UI: "false" # Its page loads scripts from an outside host.
  AIRFLOW__API_AUTH__JWT_SECRET: ${JWT_KEY:?run make .env}
  AIRFLOW__SCHEDULER__SCHEDULER_IDLE_SLEEP_TIME: "0.3"
  AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT: "120" # Then a dead worker's tasks run again.
  AIRFLOW__WORKERS__EXECUTION_API_TIMEOUT: "30"
  AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL: "600"
  # A proxy on the host arrives from Docker's gateway. Unless it is believed, redirects and cookies are those of http://.
  FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
  AIRFLOW__SOURCEBOOK__WORKERS: ${WORKERS:-2}
  SOURCEBOOK_CATALOG_URL: postgresql+psycopg://sourcebook:${POSTGRES_PASSWORD}@postgres:5432/sourcebook
  SOURCEBOOK_INDEX__QDRANT_URL: http://qdrant:6333
  SOURCEBOOK_INDEX__QDRANT_API_KEY: ${QDRANT_KEY:?run make .env}
  SOURCEBOOK_GRAPH__NEO4J_URL: bolt://neo4j:7687
  SOURCEBOOK_GRAPH__NEO4J_PASSWORD: ${NEO4J_PASSWORD:?run make .env}

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # It rotates.

x-sourcebook: &sourcebook
  <<: *service
  image: sourcebook:0.1.0
  pull_policy: never
  init: true
  env_file: .env # For keys, proxies and whatever else you add there.
  environment: *environment
  volumes:
    - home:/data
    - models:/cache
  depends_on:
    init: {condition: service_completed_successfully}

x-probe: &probe
  interval: 30s
  timeout: 30s
  retries: 5
  start_period: 120s

services:
  postgres:
    <<: *service
    image: postgres:15.12-bookworm
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: sourcebook
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
      POSTGRES_DB: sourcebook
    configs:
      - {source: airflow-database, target: /docker-entrypoint-initdb.d/airflow.sql}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *probe
      # Over TCP, since the server that sets the databases up listens on its socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, sourcebook]

  redis:
    <<: *service
    image: redis:7.2.7-bookworm
    command: [redis-server, --requirepass, "${REDIS_PASSWORD}", --appendonly, "yes"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes:
      - redis:/data
    healthcheck:
      <<: *probe
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]

  qdrant:
    <<: *service
    image: qdrant/qdrant:v1.21.0
    environment:
      QDRANT__SERVICE__API_KEY: ${QDRANT_KEY}
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes:
      - qdrant:/qdrant/storage
    healthcheck:
      <<: *probe
      test: [CMD, bash, -c, ": > /dev/tcp/127.0.0.1/6333"] # The image has no HTTP client.

  neo4j:
    <<: *service
    image: neo4j:5.26.30-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD}
      NEO4J_dbms_usage__report_enabled: "false"
    volumes:
      - neo4j:/data
    healthcheck:
      <<: *probe
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:7474"]

  init:
    <<: *sourcebook
    build: .
    restart: "no"
    command: [python, -m, sourcebook.orchestration.cluster, "http://api-server:8080"]
    environment:
      <<: *environment
      ADMIN_PASSWORD: ${ADMIN_PASSWORD:?run make .env}
      SERVICE_PASSWORD: ${SERVICE_PASSWORD:?run make .env}
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
      qdrant: {condition: service_healthy}
      neo4j: {condition: service_healthy}

  api-server:
    <<: *sourcebook
    command: [airflow, api-server, --proxy-headers]
    ports:
      - ${LISTEN:-127.0.0.1:8080}:8080
    healthcheck:
      <<: *probe
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/api/v2/version')"]

  scheduler:
    <<: *sourcebook
    command: [airflow, scheduler, --skip-serve-logs]
    healthcheck:
      <<: *probe
      test: [CMD, airflow, jobs, check, --job-type, SchedulerJob, --local]

  dag-processor:
    <<: *sourcebook
    command: [airflow, dag-processor]
    healthcheck:
      <<: *probe
      test: [CMD, airflow, jobs, check, --job-type, DagProcessorJob, --local]

  triggerer:
    <<: *sourcebook
    command: [airflow, triggerer, --skip-serve-logs]
    healthcheck:
      <<: *probe
      test: [CMD, airflow, jobs, check, --job-type, TriggererJob, --local]

  upkeep:
    <<: *sourcebook
    command: [python, -m, sourcebook.orchestration.upkeep, --trim]

  worker:
    <<: *sourcebook
    command: [airflow, celery, worker, --skip-serve-logs]
    deploy:
      replicas: ${WORKERS:-2}
    stop_grace_period: 1m
    healthcheck:
      <<: *probe
      test:
        - CMD-SHELL
        - celery --app airflow.providers.celery.executors.celery_executor.app inspect ping -d "celery@$$(hostname)"
    depends_on:
      api-server: {condition: service_healthy}

configs:
  airflow-database:
    content: CREATE DATABASE airflow;

volumes:
  home:
  models:
  postgres:
  redis:
  qdrant:
  neo4j:
