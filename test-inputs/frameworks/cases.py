#!/usr/bin/env python3
"""Bugs in kernels that are compiled at run time. Usage: cases.py NAME 0|1

Without arguments it lists each name with what the bug's report must say.
"""

import ctypes
import multiprocessing
import pathlib
import sys
import tempfile
import threading

OUTSIDE = "out-of-bounds-access on a block of a pool"
CASES = {}


def case(report):
    return lambda function: CASES.setdefault(function.__name__, (report, function))[1]


def ones(*shape, **options):
    import torch

    return torch.ones(*shape, device="cuda", **options)


def scale(source, target, count):
    import kernels

    kernels.scale[(9,)](source, target, count, 128)


@case(OUTSIDE)
def into_the_next_tensor(bad):
    source, target, _ = ones(1024), ones(1024), ones(1024)
    scale(source, target, 1024 + 16 * bad)
    assert target.sum().item() == 2048


@case("(4000 bytes")
def into_the_rounding(bad):
    scale(ones(1024), ones(1000), 992 + 16 * bad)


@case("use-after-free")
def freed_tensor(bad):
    source, target = ones(1024), ones(1024)

    class Pointer:
        dtype, start = target.dtype, target.data_ptr()

        def data_ptr(self):
            return self.start

    if bad:
        del target
    scale(source, Pointer(), 1024)


@case("kernels.py:17")
def bad_key(bad):
    import kernels
    import torch

    keys = torch.arange(32, device="cuda") + bad
    kernels.pick[(1,)](ones(32), keys, ones(32), 32)


@case(OUTSIDE)
def replayed_graph(bad):
    import torch

    source, target, graph = ones(1024), ones(1024), torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        scale(source, target, 1024 + 16 * bad)
    graph.replay()
    assert target.sum().item() == 2048


@case("READ of size 16 in kernel product")
def short_operand(bad):
    import kernels
    import torch

    left, target = ones(208, 272, dtype=torch.half), ones(208, 208)
    right = ones(272 - 16 * bad, 208, dtype=torch.half)
    kernels.product[(4, 4)](left, right, target, 208, 272, 64)
    assert target.eq(272).all()


@case("(400 bytes")
def extension(bad):
    from torch.utils.cpp_extension import load

    source = str(pathlib.Path(__file__).with_name("extension.cu"))
    with tempfile.TemporaryDirectory() as folder:
        load("extension", source, build_directory=folder, is_python_module=False)
        launch = ctypes.CDLL(f"{folder}/extension.so").launch
    target = ones(100)
    launch(ctypes.c_void_p(target.data_ptr()), 100 + bad)
    assert target[99].item() == 99


@case(OUTSIDE)
def raw_kernel(bad):
    import cupy

    source = 'extern "C" __global__ void poke(float *p, int i) { p[i] = 1; }'
    first, _ = cupy.zeros(128, "f"), cupy.zeros(128, "f")
    cupy.RawKernel(source, "poke")((1,), (1,), (first, cupy.int32(127 + 3 * bad)))
    assert first.sum() == 1


@case(OUTSIDE)
def in_a_child_and_a_thread(bad):
    child = multiprocessing.get_context("spawn").Process(target=in_thread, args=(bad,))
    child.start()
    child.join()


def in_thread(bad):
    import cupy

    cupy.zeros(10)
    thread = threading.Thread(target=raw_kernel, args=(bad,))
    thread.start()
    thread.join()


if __name__ == "__main__":
    if len(sys.argv) < 3:
        for name, (report, _) in CASES.items():
            print(name, report)
    else:
        CASES[sys.argv[1]][1](int(sys.argv[2]))
