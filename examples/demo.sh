#!/usr/bin/env bash
# Starts Airflow on a temporary home, ingests the example collection, asks through the research DAG, and stops.
set -euo pipefail

collection=$(dirname "$0")/collection
SOURCEBOOK_HOME=$(mktemp -d)
export SOURCEBOOK_HOME

exec 3< <(exec sourcebook up --port 0)
airflow=$!
stop() {
  kill "$airflow" 2>/dev/null || true
  cat <&3 >/dev/null # Ends when `up` has.
  rm -rf "$SOURCEBOOK_HOME"
}
trap stop EXIT

sourcebook models # The demo needs all of them, and they are prepared sooner together.
echo "Ingesting $collection."
sourcebook ingest "$collection/official" --tier authoritative
sourcebook ingest "$collection/press" --tier press
read -r _ <&3 # The line that starts with Ready.

ask() {
  printf '\n%s\n\n' "------------------------------------------------------------------------"
  sourcebook ask --airflow "$@"
}
ask "When does the Eastmere Central Library close on Saturdays?"
ask "When does the Eastmere Central Library close on Saturdays?" --as-of 2023-06-01
ask "What is the annual capacity of the Corvane Cells plant in Eastmere?"
ask "青岚市图书馆每位读者每次最多可以借多少册图书？"
ask "Who designed the Eastmere opera house?"

printf '\n%s\n\n' "------------------------------------------------------------------------"
sourcebook study --airflow "How have the opening hours of the Eastmere Central Library changed?"
