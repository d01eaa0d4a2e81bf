# Alerts for Prometheus. Name this file under rule_files, and tune the thresholds to your traffic.
groups:
  - name: ratelimit
    rules:
      - alert: RateLimitRefusesMuch
        expr: >
          sum without (outcome) (rate(ratelimit_calls_total{outcome="rejected", dry_run="false"}[5m]))
          / sum without (outcome) (rate(ratelimit_calls_total{dry_run="false"}[5m])) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.rule }} refuses {{ $value | humanizePercentage }} of its calls"

      - alert: RateLimitDelaysLong
        expr: histogram_quantile(0.95, rate(ratelimit_wait_seconds_bucket{dry_run="false"}[5m])) > 5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Calls delayed by {{ $labels.rule }} wait over 5 s"

      - alert: RateLimitRuleHooksNothing
        expr: ratelimit_hooks == 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.rule }} has hooked no method, so it limits nothing"

      - alert: RateLimitForgetsKeys
        expr: increase(ratelimit_forgotten_keys_total[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.rule }} sees more keys than its max-keys"

      - alert: RateLimitFileInvalid
        expr: ratelimit_file_problems > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: The rules file has errors, which would stop the JVM at its next start

      - alert: RateLimitAgentFaults
        expr: increase(ratelimit_faults_total[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: The agent has faults, and calls may pass unlimited
