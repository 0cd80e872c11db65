#!/bin/bash
# Follows the manual's pages that need an NVIDIA GPU. common.sh gives the arguments and settings.
#
# It needs nvcc, PyTorch and Triton, and a TOOL that is named device-post-link.
set -euo pipefail
source "$(dirname "$0")/common.sh"

build() { :; }

run() {
  PATH=$(dirname "$tool"):$PATH python3 "$root/xtask/follow.py" --gpu "$root"/docs/start-{cuda,triton}.md
}

main "$@"
