#!/bin/bash
# Checks the loader, the layer and the tracer on an NVIDIA GPU, and measures what tracing costs.
#
#   runtime/gpu-check.sh build DIR   builds the programs; needs no GPU, but `cargo xtask dist`
#   runtime/gpu-check.sh run DIR     runs them; needs only the driver and CUPTI
#
# Settings for `build`: DEVICE_POST_LINK, CLANG, CUDA_PATH and GPU_ARCH.
set -u
[[ $# == 2 && $1 =~ ^(build|run)$ ]] || { sed -n '2,7s/^# \?//p' "$0" >&2; exit 1; }
root=$(cd "$(dirname "$0")/.." && pwd)
failures=0

build() {
  local tool=${DEVICE_POST_LINK:-$root/target/dist/device-post-link/bin/device-post-link}
  local cuda=${CUDA_PATH:-${XDG_CACHE_HOME:-$HOME/.cache}/device-post-link/cuda}
  local compile=("${CLANG:-clang++-22}" -O2 -w "--cuda-path=$cuda" "--offload-arch=${GPU_ARCH:-sm_90}")
  local link=("-L$cuda/lib64" -lcudart_static -ldl -lrt -lpthread)
  local launches=$root/test-inputs/runtime/launches.cu
  set -e
  mkdir -p "$1"
  "${compile[@]}" "$launches" -o "$1/plain" "${link[@]}"
  "$tool" exec --trace "${compile[@]}" "$launches" -o "$1/traced" "${link[@]}"
  "$tool" exec --sanitize=bounds "${compile[@]}" "$launches" -o "$1/sanitized" "${link[@]}"
  "$tool" exec --trace "${compile[@]}" "$root/test-inputs/cuda/bench.cu" -o "$1/bench" "${link[@]}"
}

verdict() {
  if [[ $2 == "$3" ]]; then echo "ok    $1"; else echo "FAIL  $1: got '$2', wanted '$3'"; ((++failures)); fi
}

# The exit status and the number of reports on `table`.
outcome() {
  local output
  output=$("$@" 2>&1)
  echo "$? $(grep -c "out-of-bounds-access on global variable 'table'" <<<"$output")"
}

check_reports() {
  for mode in plain forget thread reset extended capture graph; do
    verdict "$mode, in bounds" "$(outcome ./sanitized $mode 5)" "0 0"
    verdict "$mode, out of bounds" "$(outcome ./sanitized $mode 64)" "1 1"
  done
  verdict "a report survives a fault" "$(outcome ./sanitized fault 64)" "1 1"
  for halt in 0 1; do
    verdict "traced, halt_on_error=$halt" \
      "$(DEVSAN_OPTIONS=trace=report.json:halt_on_error=$halt outcome ./sanitized reset 64)" "1 1"
    verdict "that trace has 2 kernels, 1 mark and no copy" \
      "$(grep -c '"cat":"kernel"' report.json) $(grep -c '"cat":"sanitizer"' report.json) $(grep -c '"cat":"memcpy"' report.json)" "2 1 0"
  done
}

# The trace has one event on each line. bench launches each kernel 13 times, and times the last 11.
check_kernel_times() {
  DEVSAN_OPTIONS=trace=bench.json ./bench >bench.txt
  verdict "bench's exit status" $? 0
  verdict "launch calls in the trace" "$(grep -c '"name":"cuLaunchKernel"' bench.json)" 65
  while read -r name median _; do
    local times traced
    times=$(sed -n "s/.*\"cat\":\"kernel\",\"name\":\"${name/empty/nothing}\",\"dur\":\([0-9.]*\).*/\1/p" bench.json)
    traced=$(tail -n 11 <<<"$times" | sort -g | sed -n 6p)
    verdict "$name: kernels in the trace" "$(wc -l <<<"$times")" 13
    awk -v name="$name" -v events="${median#*=}" -v traced="$traced" 'BEGIN {
      off = (traced / 1000 / events - 1) * 100
      printf "      %s: events %.4f ms, trace %.4f ms, %+.1f%%\n", name, events, traced / 1000, off
      exit events > 0.4 && (off > 5 || off < -5) }'
    verdict "$name: within 5%, if longer than 0.4 ms" $? 0
  done <bench.txt
}

measure_cost() {
  for _ in 1 2 3; do
    echo "plain        $(./plain cost 0)"
    echo "trace off    $(./traced cost 0)"
    echo "sanitized    $(./sanitized cost 0)"
    echo "trace on     $(DEVSAN_OPTIONS=trace=cost.json ./traced cost 0)"
  done
  verdict "kernels in a long trace" "$(grep -c '"cat":"kernel"' cost.json)" 100001
  rm -f cost.json
}

if [[ $1 == build ]]; then
  build "$2"
else
  cd "$2" || exit 1
  nvidia-smi --query-gpu=name,driver_version --format=csv,noheader
  check_reports
  check_kernel_times
  measure_cost
  exit $((failures > 0))
fi
