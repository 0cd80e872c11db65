#!/bin/bash
# Shows, on an NVIDIA GPU, what --sanitize=bounds catches in the heap, and what that costs the host.
# common.sh gives the arguments and settings. `build` also needs a libcuda.so.1 to link with, so it makes one.
#
# The OpenMP cases need LLVM 22's libomptarget. Exits 1 if a case goes wrong or a cost is over its limit.
set -euo pipefail
source "$(dirname "$0")/common.sh"

# In microseconds more than the plain build takes, with few live blocks. With many, they are twice that.
LAUNCH_LIMIT=1
ALLOCATION_LIMIT=5
FREE_LIMIT=10
GROWTH_LIMIT_KIB=1024

build() {
  local checked=("$tool" exec --sanitize=bounds) flags=(-std=c++17 -w -I"$root/runtime-abi/include")
  make_driver
  "${checked[@]}" "${cxx[@]}" "${flags[@]}" -O2 -g "$inputs/heap/cuda.cu" "${libs[@]}" driver.so -o cuda-O2
  "${checked[@]}" "${cxx[@]}" "${flags[@]}" -O0 "$inputs/heap/cuda.cu" "${libs[@]}" driver.so -o cuda-O0
  "${checked[@]}" "${cxx[@]}" "${flags[@]}" -O2 "${rdc[@]}" -fgpu-default-stream=per-thread \
    "$inputs/heap/cuda.cu" "${libs[@]}" driver.so -o cuda-rdc
  build_openmp "$clang++" "${flags[@]}" "$inputs/heap/openmp.cpp" -o openmp
  "${cxx[@]}" -O2 "$inputs/heap/costs.cu" "${libs[@]}" -o costs-plain
  "${checked[@]}" "${cxx[@]}" -O2 "$inputs/heap/costs.cu" "${libs[@]}" -o costs-checked
}

# Seeded sequences, with a quarantine and without.
follow_model() {
  local seed options status=0
  for seed in {0..7}; do
    options=halt_on_error=0:quarantine_size_mb=$((seed % 4 < 2 ? 256 : 0))
    DEVSAN_OPTIONS=$options ./cuda-O2 model "$seed" >model.txt 2>reports.txt || ((seed % 2)) || status=1
    [[ $(<model.txt) == done ]] || { status=1; echo "seed $seed: $(head -n 5 model.txt)"; }
  done
  return $status
}

# A launch that is not proved asks the driver about each block, whose time no limit is set for if those are cold.
measure() {
  ./costs-plain >plain.txt
  ./costs-checked growth >checked.txt
  awk -v launch=$LAUNCH_LIMIT -v allocation=$ALLOCATION_LIMIT -v free=$FREE_LIMIT -v growth=$GROWTH_LIMIT_KIB '
    NR == FNR { plain[$1, $2] = $3; next }
    {
      limit = $1 ~ /^growth/ ? growth : ($1 ~ /^launch/ ? launch : $1 ~ /^free/ ? free : allocation) * ($2 > 10 ? 2 : 1)
      more = $3 - plain[$1, $2]
      printf "%-22s %7d  plain %6.2f  checked %7.2f  more %7.2f  limit %d\n", $1, $2, plain[$1, $2], $3, more, limit
      if (more > limit && $1 != "scattered-unproved") failed = 1
    }
    END { exit failed || FNR != 17 }' plain.txt checked.txt
}

run() {
  local status=0
  export OMP_TARGET_OFFLOAD=mandatory
  try_programs cuda-{O2,O0,rdc} openmp || { status=1; echo "FAILED: some cases went wrong"; }
  follow_model || { status=1; echo "FAILED: a sequence differs from the model"; }
  measure || { status=1; echo "FAILED: a cost is over its limit"; }
  return $status
}

main "$@"
