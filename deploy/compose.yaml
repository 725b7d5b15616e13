# Kafka, an intake worker, two replicas, Prometheus and Grafana. docs/deploy.md has the steps.

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # unlike the default, it rotates

x-snaps-rt: &snaps-rt
  <<: *confined
  image: snaps-rt
  pull_policy: never # it is built here, from the Dockerfile
  init: true
  read_only: true
  tmpfs: [/tmp]

x-on-kafka: &on-kafka
  <<: *snaps-rt
  stop_grace_period: 90s # requests drain for up to 30 s, and then the workers stop
  depends_on:
    kafka:
      condition: service_healthy

x-replica: &replica
  <<: *on-kafka
  command: [serve]
  environment:
    SNAPS_RT_DATA: /store
    SNAPS_RT_HOST: 0.0.0.0
    SNAPS_RT_TOKENS: /tokens/tokens.json
    SNAPS_RT_KAFKA: kafka:9092
  networks: [kafka, monitoring]
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request; urllib.request.urlopen('http://127.0.0.1:8080/readyz')
    interval: 15s
    start_period: 1m

services:
  # It has no authentication, so it publishes no port. A sender joins its network.
  kafka:
    <<: *confined
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      # With one broker there is no second copy, so a message must be on disk when acknowledged.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: "1"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
    volumes: ["kafka:/var/lib/kafka/data"]
    networks: [kafka]
    stop_grace_period: 1m
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/9092"]
      interval: 5s
      start_period: 1m

  intake:
    <<: *on-kafka
    command: [intake]
    environment:
      SNAPS_RT_KAFKA: kafka:9092
    networks: [kafka]

  # The tokens file is replaced by a rename, which a mount of the file alone would not show.
  replica-a:
    <<: *replica
    ports: ["127.0.0.1:8081:8080"]
    volumes: ["store-a:/store", "backups:/backups", "tokens:/tokens:ro"]

  replica-b:
    <<: *replica
    ports: ["127.0.0.1:8082:8080"]
    volumes: ["store-b:/store", "backups:/backups", "tokens:/tokens:ro"]

  # Not started by `up`. For example: docker compose run --rm token list
  token:
    <<: *snaps-rt
    profiles: [tools]
    restart: "no"
    entrypoint: [snaps-rt, token]
    command: [list]
    environment:
      SNAPS_RT_TOKENS: /tokens/tokens.json
    volumes: ["tokens:/tokens"]
    network_mode: none
    logging:
      driver: none # it prints new tokens

  prometheus:
    <<: *confined
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./prometheus/alerts.yml:/etc/prometheus/alerts.yml:ro
      - ./compose/targets.yml:/etc/prometheus/targets.yml:ro
      - prometheus:/prometheus
    secrets:
      - source: monitor-token
        target: /etc/prometheus/monitor.token
    networks: [monitoring]

  grafana:
    <<: *confined
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set GRAFANA_PASSWORD in deploy/.env}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      PROMETHEUS_URL: http://prometheus:9090
    volumes:
      - ./grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    networks: [monitoring]

networks:
  kafka:
    name: snaps-rt-kafka
    internal: true
  monitoring: {}

secrets:
  monitor-token:
    file: ./secrets/monitor.token

volumes:
  kafka: {}
  store-a: {}
  store-b: {}
  backups: {}
  tokens: {}
  prometheus: {}
  grafana: {}
