#!/bin/bash
# Shows, on an NVIDIA GPU, what --sanitize=bounds catches and what it costs.
# common.sh gives the arguments and settings.
#
# The OpenMP cases need LLVM 22's libomptarget. compute-sanitizer is timed too if it is on PATH.
# Exits 1 if a case goes wrong or a time is over its limit.
set -euo pipefail
source "$(dirname "$0")/common.sh"

MEAN_LIMIT=1.15
WORST_LIMIT=1.5
EXTRA_GLOBALS=1000
ROUNDS=3
BENCHES=(heap global heap-1000 global-1000)
LIBRARIES=(thrust cub libcudacxx cooperative_groups eigen)

build() {
  local checked=("$tool" exec --sanitize=bounds)

  "${checked[@]}" "${cxx[@]}" -O2 "$inputs/cuda/bugs.cu" "${libs[@]}" -o bugs-O2
  "${checked[@]}" "${cxx[@]}" -O0 -g "$inputs/cuda/bugs.cu" "${libs[@]}" -o bugs-O0
  "${checked[@]}" "${cxx[@]}" -O2 "${rdc[@]}" "$inputs/cuda/bugs.cu" "${libs[@]}" -o bugs-rdc
  "${checked[@]}" "${cxx[@]}" -O2 "$inputs/cuda/gaps.cu" "${libs[@]}" -o gaps
  "${checked[@]}" "${cxx[@]}" -O2 "$inputs/bounds/pointers.cu" "${libs[@]}" -o pointers
  local name
  for name in cuda/{large,operations,tiles} "${LIBRARIES[@]/#/libraries/}"; do
    "${checked[@]}" "${cxx[@]}" -O3 -std=c++17 -w -I/usr/include/eigen3 "$inputs/$name.cu" "${libs[@]}" -o "${name#*/}"
  done
  "${checked[@]}" "${cxx[@]}" -O2 "${rdc[@]}" "$inputs"/cuda/rdc_{main,table}.cu "${libs[@]}" -o two-files

  build_openmp "$clang" "$inputs/openmp/bugs.c" -o bugs-openmp

  {
    for ((n = 0; n < EXTRA_GLOBALS; n++)); do echo "__device__ int extra${n}[$((n % 97 + 1))];"; done
    echo "__global__ void touch_extras(int i) {"
    for ((n = 0; n < EXTRA_GLOBALS; n++)); do echo "  extra${n}[0] = i;"; done
    echo "}"
  } >extras.cu
  local bench flags plain_link
  for bench in "${BENCHES[@]}"; do
    flags=(-O3 "$inputs/cuda/bench.cu") plain_link=()
    [[ $bench != global* ]] || flags+=(-DGLOBAL_ARRAYS)
    [[ $bench != *-1000 ]] || {
      flags+=("${rdc[@]}" extras.cu)
      plain_link=("-Wl,--device-compiler=--cuda-path=$cuda")
    }
    "${cxx[@]}" "${flags[@]}" "${plain_link[@]}" "${libs[@]}" -o "$bench-plain"
    "${checked[@]}" "${cxx[@]}" "${flags[@]}" "${libs[@]}" -o "$bench-checked"
  done
}

# Prints one case on each line: the variable that the report must name, or "clean", the
# run-time options or "-", and the command.
cases() {
  local build pair space variable length access
  for build in O2 O0 rdc; do
    for pair in device:g_middle odd:g_odd constant:c_middle shared:s_middle shared-alone:s_alone \
      local:l_middle local-alone:l_alone neighbour:g_middle member: heap:; do
      space=${pair%:*} variable=${pair#*:} length=64
      [[ $space != odd ]] || length=61
      for access in read write; do
        [[ $space$access != constantwrite ]] || continue
        if [[ $space == neighbour ]]; then
          echo "$variable - bugs-$build $space $access 0"
          continue
        fi
        printf "clean - bugs-$build $space $access %s\n" 0 5 $((length - 1))
        [[ -z $variable ]] || printf "$variable - bugs-$build $space $access %s\n" $length -1
      done
    done
  done
  for length in 1 3 10 61 64 100 1000 1024; do
    printf "mid$length - gaps $length %s\n" over under
  done
  for access in read write; do
    printf "clean - bugs-openmp $access %s\n" 0 5 63
    printf "middle - bugs-openmp $access %s\n" 64 -1 67 100000000
  done
  for pair in argument:first end:first memory:first sweep:first shared-call:tile local-call:scratch \
    crowd:second fault:second; do
    echo "clean - pointers ${pair%:*} 60"
    echo "${pair#*:} - pointers ${pair%:*} 61"
  done
  printf "clean - pointers %s 0\n" one-based heap-one-based other constant
  echo "first strict_roots=1 pointers other 0"
  echo "weights strict_roots=1 pointers constant 61"
  for pair in 0:tile 1:tile 2:table 3:bins 4:table 5:table; do
    echo "clean - operations ${pair%:*} 0"
    echo "${pair#*:} - operations ${pair%:*} 1"
  done
  printf "clean - %s\n" tiles "${LIBRARIES[@]}"
  echo "clean - large 0"
  echo "table - large 1"
  echo "clean - two-files 15"
  echo "table - two-files 16"
}

try_case() {
  local expected=$1 options=${2#-} output status=0
  output=$(DEVSAN_OPTIONS=$options timeout 60 "./$3" "${@:4}" 2>&1) || status=$?
  local report="ERROR: DeviceSanitizer: out-of-bounds-access on .*[':]$expected'"
  if [[ $expected == clean && $status == 0 && $output != *DeviceSanitizer* ]]; then
    echo "clean  ${*:3}"
  elif [[ $expected != clean && $status == 1 ]] && grep -q "$report" <<<"$output"; then
    echo "caught ${*:3}"
  else
    echo "WRONG  ${*:3}: expected $expected, got status $status: ${output//$'\n'/ | }"
  fi
}

detect() {
  export -f try_case
  cases | xargs -P "$(nproc)" -L 1 bash -c 'try_case "$@"' _ | sort >cases.txt
  grep ^WRONG cases.txt || true
  cut -d' ' -f1 cases.txt | uniq -c
  [[ $(grep -c '^clean\|^caught' cases.txt) == $(cases | wc -l) ]]
}

# Prints "BENCH LABEL KERNEL MILLISECONDS" for each kernel of one run.
time_once() {
  local output
  output=$("${@:3}") || { echo "$1, $2, failed: $output" >&2; return 1; }
  sed -n "/^empty/d; s/^\([a-z]*\) median_ms=\([0-9.]*\) .* ok$/$1 $2 \1 \2/p" <<<"$output"
}

measure() {
  local bench round
  : >times.txt
  for bench in "${BENCHES[@]}"; do
    for ((round = 0; round < ROUNDS; round++)); do
      time_once "$bench" plain "./$bench-plain" >>times.txt || return 1
      time_once "$bench" checked "./$bench-checked" >>times.txt || return 1
    done
    if command -v compute-sanitizer >/dev/null; then
      time_once "$bench" peer compute-sanitizer --tool memcheck "./$bench-plain" >>times.txt || true
    fi
  done
  sort -k1,3 -k4,4g times.txt | awk -v mean_limit=$MEAN_LIMIT -v worst_limit=$WORST_LIMIT -v benches="${BENCHES[*]}" '
    function median(key) { return times[key, int((count[key] + 1) / 2)] }
    { key = $1 " " $2 " " $3; times[key, ++count[key]] = $4 }
    END {
      split("histogram triad matmul stencil", kernels)
      printf "%-12s %-10s %9s %10s %7s %18s\n", "build", "kernel", "plain ms", "checked ms", "ratio", "compute-sanitizer"
      for (b = 1; b <= split(benches, names); b++) {
        product = 1
        for (k = 1; k <= 4; k++) {
          plain = median(names[b] " plain " kernels[k])
          checked = median(names[b] " checked " kernels[k])
          peer = median(names[b] " peer " kernels[k])
          product *= checked / plain
          if (!checked || checked / plain > worst_limit) failed = 1
          printf "%-12s %-10s %9.4f %10.4f %7.3f %18s\n", names[b], kernels[k], plain, checked, checked / plain,
            peer ? sprintf("%.1f", peer / plain) : "not measured"
        }
        printf "%-12s %-31s %7.3f\n", names[b], "geometric mean", product ^ 0.25
        if (product ^ 0.25 > mean_limit) failed = 1
      }
      exit failed
    }'
}

run() {
  local status=0
  export OMP_TARGET_OFFLOAD=mandatory
  detect || { status=1; echo "FAILED: some cases went wrong"; }
  measure || { status=1; echo "FAILED: the limits are $MEAN_LIMIT for each mean and $WORST_LIMIT for each kernel"; }
  return $status
}

main "$@"
