# What the GPU checks share. A script defines `build` and `run`, and then calls `main "$@"`.
#
#   SCRIPT [build|run] [FOLDER]      (default: both, in target/gpu-check)
#
# `build` needs what `cargo xtask build` makes, and no GPU. `run` needs the folder and the driver, and for nvcc.sh the tool.
#
#   ARCH   the GPU to build for (default: the first GPU's, or sm_90)
#   TOOL   the device-post-link to use (default: target/debug's)
#   CLANG  clang 22 (default: /usr/lib/llvm-22/bin/clang)

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
inputs=$root/test-inputs
tool=$(realpath -m "${TOOL:-$root/target/debug/device-post-link}")
clang=${CLANG:-/usr/lib/llvm-22/bin/clang}
cache=${DEVICE_POST_LINK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/device-post-link}
cuda=$cache/cuda
arch=${ARCH:-}
if [[ -z $arch ]] && command -v nvidia-smi >/dev/null; then
  arch=sm_$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | sed -n '1s/\.//p')
fi
arch=${arch:-sm_90}
nvidia=(--cuda-path="$cuda" --offload-arch="$arch" -Wno-unknown-cuda-version)
cxx=("$clang++" "${nvidia[@]}")
libs=(-L"$cuda/lib64" -lcudart_static -ldl -lrt -lpthread)
rdc=(-fgpu-rdc --offload-new-driver -foffload-lto)

# Makes a checked OpenMP program: build_openmp DRIVER ARGUMENT...
# Debian's LLVM 22 has no OpenMP device runtime, so this borrows LLVM 19's.
build_openmp() {
  "$clang" --target=nvptx64-nvidia-cuda -march="$arch" --cuda-path="$cuda" -Wno-unknown-cuda-version \
    -O2 -nogpulib -fvisibility=hidden -emit-llvm -c "$inputs/openmp/shim60.c" -o shim60.bc
  "$tool" exec --sanitize=bounds "$@" "${nvidia[@]}" -O2 -fopenmp -nogpulib \
    -Xoffload-linker "$cache/llvm-19/usr/lib/llvm-19/lib/libomptarget-nvptx-$arch.bc" -Xoffload-linker shim60.bc
}

# Makes driver.so, to link with in place of libcuda.so.1.
make_driver() {
  local name
  for name in cuMemAlloc_v2 cuMemFree_v2 cuLaunchKernel; do echo "void $name(void) {}"; done |
    "$clang" -x c - -shared -fPIC -Wl,-soname,libcuda.so.1 -o driver.so
}

# Runs the control of a case, and then its bug.
try_listed() {
  local program=$1 name=$2 report=${*:3} options='' output status=0
  [[ $name != leak ]] || options=detect_leaks=1
  output=$(DEVSAN_OPTIONS=$options timeout 120 "./$program" "$name" 0 2>&1) || status=$?
  if [[ $status != 0 || -n $output ]]; then
    echo "WRONG  $program $name 0: status $status: ${output//$'\n'/ | }"
  elif [[ $report == clean ]]; then
    echo "clean  $program $name"
  else
    output=$(DEVSAN_OPTIONS=$options timeout 120 "./$program" "$name" 1 2>&1) || status=$?
    [[ $report != warning* ]] || status=$((1 - status))
    [[ $status == 1 && $output == *"$report"* ]] && echo "caught $program $name" ||
      echo "WRONG  $program $name 1: status $status: ${output//$'\n'/ | }"
  fi
}

# Runs all cases of some programs that list them, as `cases.h` does.
try_programs() {
  local program
  export -f try_listed
  for program; do "./$program" | sed "s/^/$program /"; done >all.txt
  # These need most of the device's memory, or of its time.
  local alone='nearly_all_memory\|wrapped_index\|several_threads'
  {
    grep -v "$alone" all.txt | xargs -d '\n' -P "$(nproc)" -n 1 bash -c 'try_listed $1' _
    grep "$alone" all.txt | xargs -d '\n' -n 1 bash -c 'try_listed $1' _
  } | sort >cases.txt
  grep ^WRONG cases.txt || true
  cut -d' ' -f1 cases.txt | uniq -c
  [[ $(grep -c '^clean\|^caught' cases.txt) == $(wc -l <all.txt) ]]
}

main() {
  local step=${1:-both} folder=${2:-$root/target/gpu-check} layer
  if [[ ! $step =~ ^(build|run|both)$ ]]; then
    echo "usage: $0 [build|run] [FOLDER]" >&2
    exit 1
  fi
  mkdir -p "$folder"
  cd "$folder"
  if [[ $step != run ]]; then
    build
    for layer in "$(dirname "$tool")"/{.,../lib}/libdevice_sanitizer_layer.so; do
      [[ ! -f $layer ]] || cp "$layer" .
    done
  fi
  if [[ $step != build ]]; then
    export DEVSAN_LAYER_PATH=$PWD
    nvidia-smi --query-gpu=name,driver_version --format=csv,noheader
    run
  fi
}
