"""Runs a job file each hour, and retries only a transient failure."""

import json
import os
import subprocess
import tempfile
from datetime import timedelta
from pathlib import Path

from airflow.exceptions import AirflowException, AirflowFailException
from airflow.sdk import dag, task

COMMAND = os.environ.get("DATAX_HIVE", "/opt/datax-hive/bin/datax-hive")
JOB_FILE = os.environ.get("DATAX_HIVE_JOB", "/etc/datax/shop.json")
RETRYABLE_EXIT_CODE = 75


@dag(schedule="@hourly", catchup=False, max_active_runs=1)
def mirror_shop():
    @task(retries=3, retry_delay=timedelta(minutes=5))
    def run_job():
        with tempfile.TemporaryDirectory() as directory:
            report_file = Path(directory, "report.json")
            exit_code = subprocess.call([COMMAND, "run", JOB_FILE, "--report", report_file])
            report = json.loads(report_file.read_text("utf-8")) if report_file.exists() else {}
        if exit_code == 0:
            return {table["target"]: table["rows"] for table in report["tables"]}
        message = f"datax-hive exited with {exit_code}: {report.get('error')}"
        if exit_code == RETRYABLE_EXIT_CODE:
            raise AirflowException(message)
        raise AirflowFailException(message)

    run_job()


mirror_dag = mirror_shop()
