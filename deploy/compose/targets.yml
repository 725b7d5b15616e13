# Inside compose, this takes the place of prometheus/targets.yml.
- targets: ["replica-a:8080", "replica-b:8080"]
