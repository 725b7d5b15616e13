# The paths are relative to this file, so the folder can be copied anywhere.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: snaps-rt
    authorization:
      credentials_file: monitor.token # from `snaps-rt token add prometheus --role monitor`
    file_sd_configs:
      - files: [targets.yml]
