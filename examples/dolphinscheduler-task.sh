#!/bin/bash
# The script of a DolphinScheduler shell task. It needs jq. Give the task no retries of its own,
# as those would also repeat a permanent failure.
command=$(printenv DATAX_HIVE || echo /opt/datax-hive/bin/datax-hive)
job_file=$(printenv DATAX_HIVE_JOB || echo /etc/datax/shop.json)

for delay_seconds in 0 60 300; do
  sleep "$delay_seconds"
  exit_code=0
  "$command" run "$job_file" --report report.json || exit_code=$?
  [ "$exit_code" -eq 75 ] || break
done

# Passes the row count to later tasks, if this task has an OUT parameter named rows.
echo "#{setValue(rows=$(jq '[.tables[].rows] | add // 0' report.json))}"
exit "$exit_code"
