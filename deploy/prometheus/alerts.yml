# A job is one collection, and its instances are the replicas. docs/deploy.md says what to do.
groups:
  - name: snaps-rt replicas
    rules:
      - alert: SnapsReplicaDown
        expr: up{job="snaps-rt"} == 0 or absent(up{job="snaps-rt"})
        for: 2m
        labels: {severity: critical}
        annotations: {summary: A replica cannot be scraped.}
      - alert: SnapsReplicaNotReady
        expr: snaps_ready == 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: A replica is running but takes no writes.}
      # More states than command counts. A state packs both figures into a float's 53 bits.
      - alert: SnapsReplicasDisagree
        expr: >-
          count by (job) (count_values by (job)
            ("state", snaps_commands_total * 2^20 + snaps_checksum % 2^20))
          > count by (job) (count_values by (job) ("commands", snaps_commands_total))
        labels: {severity: critical}
        annotations: {summary: Replicas that applied the same commands hold different people.}

  - name: snaps-rt streams
    rules:
      - alert: SnapsJournalLag
        expr: snaps_journal_lag > 5000
        for: 10m
        labels: {severity: warning}
        annotations: {summary: A replica is far behind the journal.}
      # Intake holds a backfill back on purpose, so a lag that is shrinking is no fault.
      - alert: SnapsIntakeLag
        expr: max by (job) (snaps_intake_lag > 0 and deriv(snaps_intake_lag[10m]) >= 0) > 100
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "Certificates wait on the input topics, and are not getting fewer."}
      - alert: SnapsFeedLag
        expr: max by (job) (snaps_feed_lag and snaps_publisher == 1) > 1000
        for: 10m
        labels: {severity: warning}
        annotations: {summary: The changes topic is far behind the store.}
      - alert: SnapsNoPublisher
        expr: max by (job) (snaps_publisher) == 0
        for: 5m
        labels: {severity: critical}
        annotations: {summary: No replica publishes changes and receipts.}
      - alert: SnapsKafkaRejects
        expr: max by (job) (increase(snaps_kafka_rejected_total[1h])) > 0
        labels: {severity: warning}
        annotations: {summary: Messages have gone to the rejected topic.}

  - name: snaps-rt linking
    rules:
      - alert: SnapsUnlinkedCommands
        expr: max by (job) (snaps_unlinked) > 0
        labels: {severity: warning}
        annotations: {summary: "The linker failed on commands, which are stored unlinked."}
      - alert: SnapsManyRejects
        expr: >-
          sum by (job, instance)
          (increase(snaps_certificates_total{status=~"rejected|conflict"}[1h]))
          > 20 + 0.05 * sum by (job, instance) (increase(snaps_certificates_total[1h]))
        for: 5m
        labels: {severity: warning}
        annotations: {summary: Over a twentieth of certificates are rejected or in conflict.}
      # The usual rate depends on the registers, so the store's own history is the measure.
      - alert: SnapsMergeRateUnusual
        expr: >-
          max by (job) (
            abs(log2(
              (increase(snaps_merges_total[1h]) / (increase(snaps_commands_total[1h]) > 1000))
              / (snaps_merges_total / snaps_commands_total)
            ))
          ) > 1
        for: 15m
        labels: {severity: warning}
        annotations: {summary: Merges for each command are over twice or under half the usual.}
      - alert: SnapsSplitRateHigh
        expr: >-
          max by (job) (
            increase(snaps_splits_total[1h]) / (increase(snaps_commands_total[1h]) > 1000)
          ) > 0.1
        for: 15m
        labels: {severity: warning}
        annotations: {summary: There is over one split for every ten commands.}
      - alert: SnapsRunawayPerson
        expr: max by (job) (snaps_largest_person) > 200
        labels: {severity: warning}
        annotations: {summary: One person holds more mentions than a life could leave.}

  - name: snaps-rt service
    rules:
      - alert: SnapsSlowQueries
        expr: >-
          histogram_quantile(0.95, sum by (job, instance, le)
            (rate(snaps_request_seconds_bucket{route=~"GET /v1/(search|people).*"}[5m]))) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations: {summary: Over a twentieth of queries take more than half a second.}
      - alert: SnapsSlowCommits
        expr: histogram_quantile(0.95, rate(snaps_commit_seconds_bucket[5m])) > 2.5
        for: 10m
        labels: {severity: warning}
        annotations: {summary: Over a twentieth of commits take more than 2.5 seconds.}
      # The series of a route's first failure starts at 1, which `increase` cannot see.
      - alert: SnapsServerErrors
        expr: >-
          sum by (job, instance) (
            increase(snaps_responses_total{status="500"}[10m]) > 0
            or (snaps_responses_total{status="500"} unless snaps_responses_total offset 10m)
          )
        labels: {severity: warning}
        annotations: {summary: Requests are failing inside the service.}
      # A relink or an erasure writes a second copy of the store.
      - alert: SnapsDiskLow
        expr: >-
          snaps_disk_free_bytes < 2 * snaps_store_bytes
          or snaps_disk_free_bytes < 0.1 * snaps_disk_bytes
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Free space is under a tenth of the volume, or twice the store."}
      - alert: SnapsDiskFilling
        expr: predict_linear(snaps_disk_free_bytes[1h], 4 * 3600) < 0
        for: 15m
        labels: {severity: critical}
        annotations: {summary: At this rate the store's volume is full within four hours.}
      # A backup of any replica serves them all. 26 hours allow for the nightly timer's spread.
      - alert: SnapsBackupOverdue
        expr: time() - max by (job) (snaps_last_backup_timestamp_seconds) > 26 * 3600
        for: 15m
        labels: {severity: warning}
        annotations: {summary: No replica has been backed up in the last 26 hours.}
