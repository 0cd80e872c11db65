#!/bin/bash
# Runs every check that needs an NVIDIA GPU. common.sh gives the arguments and settings.
set -uo pipefail
here=$(cd "$(dirname "$0")" && pwd)
failed=()
for name in bounds heap launches runtime nvcc pages; do
  echo "==> $name"
  "$here/$name.sh" "${1:-both}" "${2:-$here/../../target/gpu-check}/$name" || failed+=("$name")
done
((${#failed[@]} == 0)) || { echo "FAILED: ${failed[*]}" && exit 1; }
