apiVersion: 1
providers:
  - name: snaps-rt
    type: file
    options:
      path: /etc/grafana/dashboards
