"""Compiles the kernels for an H100, with no GPU."""

import kernels
import triton
from triton.backends.compiler import GPUTarget

for kernel, types, tile in [
    (kernels.scale, "*fp32 *fp32 i32", 1024),
    (kernels.pick, "*fp32 *i64 *fp32", 32),
    (kernels.product, "*fp16 *fp16 *fp32 i32 i32", 64),
]:
    *names, constant = kernel.arg_names
    signature = dict(zip(names, types.split()), **{constant: "constexpr"})
    aligned = {(at,): [["tt.divisibility", 16]] for at in range(len(names))}
    source = triton.compiler.ASTSource(kernel, signature, {constant: tile}, aligned)
    triton.compile(source, target=GPUTarget("cuda", 90, 32))
