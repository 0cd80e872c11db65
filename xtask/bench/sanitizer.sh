#!/bin/bash
# Measures what --sanitize=bounds costs without a GPU, in CPU seconds.
#
#   sanitizer.sh compile [SHAPE:SIZE...]   builds of large generated kernels, for the OpenMP host target
#   sanitizer.sh sycl                      a search on the SYCL CPU device, beside Intel's sanitizer
#
#   TOOL   the device-post-link to use (default: that of `cargo xtask dist`)
#   CLANG  clang 22 (default: /usr/lib/llvm-22/bin/clang)
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
checked=("$(realpath "${TOOL:-$root/target/dist/device-post-link/bin/device-post-link}")" exec --sanitize=bounds)
clang=${CLANG:-/usr/lib/llvm-22/bin/clang}
oneapi=${DEVICE_POST_LINK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/device-post-link}/oneapi
SIZES=({funcs,straight,indexed}:{250,2500} {loops,ploops,locals}:250 nest:{20,40})

# Prints the body of a kernel of $2 statements. `A` and `B` are variables; `p`, `q` and `x` are not.
body() {
  local n=$2 i sum=0
  [[ $1 != locals ]] || echo "double L[$n]; for (int i = 0; i < $n; i++) L[i] = q[i];"
  for ((i = 0; i < n; i++)); do
    case $1 in
    funcs) echo "f$i(A, n);" ;;
    straight) echo "p[$i] = q[$((i * 7 % n))] * q[$((i * 13 % n))] + $i;" ;;
    indexed) echo "A[x[$i]] += B[x[$i] + n];" ;;
    loops) echo "for (int i = 0; i < n; i++) A[i + $((i % 50))] += B[i] * $i;" ;;
    ploops) echo "for (int i = 0; i < n; i++) p[i + $((i % 50))] += q[i] * $i;" ;;
    locals) echo "L[(n + $i) % $n] += L[$((i * 7 % n))];" ;;
    nest) echo "for (int i$i = 0; i$i < x[$i]; i$i++) { A[i$i + n] += 1;" && sum+="+ i$i" ;;
    *) echo "no shape is called $1" >&2 && exit 1 ;;
    esac
  done
  [[ $1 != locals ]] || echo "p[0] = L[n];"
  [[ $1 != nest ]] || echo "B[$sum] += 1; $(printf '}%.0s' $(seq "$n"))"
}

program() {
  local i
  printf '#pragma omp begin declare target\ndouble A[4096], B[4096], *volatile keep = A;\n'
  for ((i = 0; i < $2; i++)); do
    [[ $1 != funcs ]] || echo "__attribute__((noinline)) void f$i(double *p, int i) { p[i] += $i; }"
  done
  echo "void run(double *p, double *q, int *x, int n) {"
  body "$@"
  printf '}\n#pragma omp end declare target\nint main(int n, char **v) { double *p = 0, *q = 0; int *x = 0;\n'
  printf '#pragma omp target is_device_ptr(p, q, x)\nrun(p, q, x, n); }\n'
}

cpu_seconds() {
  local TIMEFORMAT='%U + %S' times
  times=$({ time "$@" >log 2>&1; } 2>&1) || { cat log >&2 && return 1; }
  awk "BEGIN { print $times }"
}

compile() {
  local size plain with build=("$clang" -O2 -fopenmp -fopenmp-targets=x86_64-pc-linux-gnu kernel.c)
  (($#)) || set -- "${SIZES[@]}"
  printf '| Shape | Size | Plain | Checked | Ratio |\n|---|---:|---:|---:|---:|\n'
  for size; do
    program "${size%:*}" "${size#*:}" >kernel.c
    plain=$(cpu_seconds "${build[@]}")
    with=$(cpu_seconds "${checked[@]}" "${build[@]}")
    awk "BEGIN { printf \"| %s | %d | %.1f | %.1f | %.1f |\n\", \"${size%:*}\", ${size#*:}, $plain, $with, $with / $plain }"
  done
}

sycl() {
  local name build=(icpx -fsycl -O2 "$root/test-inputs/bench/search.cpp")
  export PATH=$oneapi/bin:$PATH LD_LIBRARY_PATH=$oneapi/lib OCL_ICD_FILENAMES=$oneapi/lib/libintelocl.so
  "${build[@]}" -o plain
  "${checked[@]}" "${build[@]}" -o checked
  "${build[@]}" -Xarch_device -fsanitize=address -o intel
  for name in plain checked intel; do
    # The median of five.
    echo "$name: $(for _ in 1 2 3 4 5; do "./$name" 2>/dev/null; done | sort -k3,3g | sed -n 3p)"
  done
}

if [[ ! ${1:-} =~ ^(compile|sycl)$ ]]; then
  sed -n '4,5s/^# *//p' "$0" >&2
  exit 1
fi
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
"$@"
