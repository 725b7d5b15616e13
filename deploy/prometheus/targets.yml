# The replicas of one collection. Prometheus sees a change here with no restart.
- targets: ["127.0.0.1:8081", "127.0.0.1:8082"]
