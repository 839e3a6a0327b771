"""Times torch.topk on the inputs that `gridlaunch bench` uses, by the same method as cub.cu, with the same lines of output.

Usage: python3 torch_topk.py REPEATS WARM_MS WORKLOAD@LOG2_LENGTH,...
"""
import json
import statistics
import sys
import time

import torch

# For each workload, k and the length of a row.
SHAPES = {"top-50-of-rows": (50, 131072), "top-8-of-rows": (8, 256)}
WORD = 0xFFFFFFFF


def unit_floats(length):
    """The random words of cub.cu, as floats from -1 to 1."""
    x = (torch.arange(length, device="cuda") * 0x9E3779B9 + 1) & WORD
    x = ((x ^ (x >> 16)) * 0x7FEB352D) & WORD
    x = ((x ^ (x >> 15)) * 0x846CA68B) & WORD
    return (x ^ (x >> 16)).to(torch.int32).to(torch.float32) / 2**31


def median_milliseconds(call, repeats, warm_milliseconds):
    # A graph leaves out Python's time between the kernels.
    call()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        call()
    warm_until = time.monotonic() + warm_milliseconds / 1000
    while time.monotonic() < warm_until:
        graph.replay()
        torch.cuda.synchronize()
    times = []
    for _ in range(repeats):
        before, after = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        before.record()
        graph.replay()
        after.record()
        after.synchronize()
        times.append(before.elapsed_time(after))
    return statistics.median(times)


print(json.dumps({"version": torch.__version__, "device": torch.cuda.get_device_name()}))
for cell in sys.argv[3].split(","):
    workload, log2_length = cell.split("@")
    length = 2 ** int(log2_length)
    k, row = SHAPES[workload]
    rows = unit_floats(length).view(-1, min(row, length))
    milliseconds = median_milliseconds(lambda: torch.topk(rows, min(k, length)), int(sys.argv[1]), int(sys.argv[2]))
    print(json.dumps({"workload": workload, "log2Length": int(log2_length), "milliseconds": milliseconds}))
