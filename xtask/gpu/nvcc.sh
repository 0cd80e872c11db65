#!/bin/bash
# Shows, on an NVIDIA GPU, what is caught in code from nvcc, Triton and NVRTC.
# common.sh gives the arguments and settings. NVCC names nvcc of CUDA 13.
#
# The Python cases need PyTorch, Triton, CuPy and an nvcc on PATH. Exits 1 if a case goes wrong.
set -euo pipefail
source "$(dirname "$0")/common.sh"

LIBRARIES=(thrust cub libcudacxx cooperative_groups)

build() {
  local nvcc=("$tool" exec --sanitize=bounds "${NVCC:-$cache/cuda-13/nvidia/cu13/bin/nvcc}" -arch="$arch"
    -std=c++17 -w --extended-lambda -I"$root/runtime-abi/include") name rmm=$cache/rmm
  make_driver
  "${nvcc[@]}" -lineinfo "$inputs/heap/cuda.cu" driver.so -o heap
  "${nvcc[@]}" -lineinfo "$inputs/nvcc/cases.cu" -o whole
  "${nvcc[@]}" -rdc=true -default-stream per-thread "$inputs"/nvcc/{cases,other}.cu -o linked
  for name in "${LIBRARIES[@]}"; do "${nvcc[@]}" "$inputs/libraries/$name.cu" -o "$name"; done
  cp "$rmm"/{librmm,rapids_logger}/lib64/lib*.so .
  "${nvcc[@]}" -I"$rmm"/{librmm/include{/rapids,},rapids_logger/include} "$inputs/nvcc/rmm_pool.cu" \
    -L. -lrmm -lrapids_logger -o rmm
}

run() {
  local status=0 name
  export PYTHONDONTWRITEBYTECODE=1 DEVICE_POST_LINK_KERNEL_CACHE=$PWD/kernels
  export LD_LIBRARY_PATH=$PWD${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  export PYTORCH_NVCC="$tool exec --sanitize=bounds nvcc"
  # `run` always prints its count, which a control must not.
  printf '#!/bin/bash\nset -o pipefail\n%q run --sanitize=bounds %q "$@" 2>&1 | { grep -v "note: kernel launches" || true; }\n' \
    "$tool" "$inputs/frameworks/cases.py" >frameworks
  chmod +x frameworks
  try_programs heap whole linked rmm frameworks || status=1
  for name in "${LIBRARIES[@]}"; do
    "$tool" run --sanitize=bounds "./$name" >library.txt 2>&1 && ! grep -q DeviceSanitizer library.txt || status=1
    tail -n 3 library.txt | sed "s/^/$name: /"
  done
  return $status
}

main "$@"
