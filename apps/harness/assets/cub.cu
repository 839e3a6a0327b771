// Times CUB on the inputs that `gridlaunch bench` uses, by the same method.
// Usage: cub REPEATS WARM_MS LOG2_LENGTH...    Prints one JSON object a line.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cub/cub.cuh>
#include <vector>

using Word = unsigned;

static int repeats;
static int warmMilliseconds;

static void require(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

// The keys are randomWords of @gridlaunch/testing, and the values their indices.
__global__ void generate(Word* keys, Word* values, Word length) {
  Word index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= length) return;
  Word x = index * 0x9e3779b9u + 1;
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  keys[index] = x ^ (x >> 16);
  values[index] = index;
}

// `call(scratch, bytes)` follows CUB's protocol: with no scratch, it only says how much it needs.
template <class Call> static void measure(const char* workload, int log2Length, Call call) {
  size_t bytes = 0;
  void* scratch = nullptr;
  require(call(scratch, bytes));
  require(cudaMalloc(&scratch, bytes + 1));
  auto warmUntil = std::chrono::steady_clock::now() + std::chrono::milliseconds(warmMilliseconds);
  do {
    require(call(scratch, bytes));
    require(cudaDeviceSynchronize());
  } while (std::chrono::steady_clock::now() < warmUntil);

  cudaEvent_t before, after;
  require(cudaEventCreate(&before));
  require(cudaEventCreate(&after));
  std::vector<float> times(repeats);
  for (float& time : times) {
    require(cudaEventRecord(before));
    require(call(scratch, bytes));
    require(cudaEventRecord(after));
    require(cudaEventSynchronize(after));
    require(cudaEventElapsedTime(&time, before, after));
  }
  std::sort(times.begin(), times.end());
  float median = (times[(repeats - 1) / 2] + times[repeats / 2]) / 2;
  std::printf("{\"workload\":\"%s\",\"log2Length\":%d,\"milliseconds\":%.6f}\n", workload, log2Length, median);
  require(cudaFree(scratch));
}

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  repeats = std::atoi(argv[1]);
  warmMilliseconds = std::atoi(argv[2]);
  cudaDeviceProp device;
  require(cudaGetDeviceProperties(&device, 0));
  std::printf("{\"version\":\"%d.%d.%d\",\"device\":\"%s\"}\n", CUB_MAJOR_VERSION, CUB_MINOR_VERSION, CUB_SUBMINOR_VERSION, device.name);

  for (int argument = 3; argument < argc; argument++) {
    int log2Length = std::atoi(argv[argument]);
    int length = 1 << log2Length;
    Word *keys, *values, *keysOut, *valuesOut;
    for (Word** array : {&keys, &values, &keysOut, &valuesOut}) require(cudaMalloc(array, sizeof(Word) * length));
    generate<<<(length + 255) / 256, 256>>>(keys, values, length);

    measure("copy", log2Length, [&](void* scratch, size_t&) {
      return scratch ? cudaMemcpyAsync(keysOut, keys, sizeof(Word) * length, cudaMemcpyDeviceToDevice) : cudaSuccess;
    });
    measure("reduce", log2Length, [&](void* scratch, size_t& bytes) {
      return cub::DeviceReduce::Sum(scratch, bytes, keys, keysOut, length);
    });
    measure("exclusive-sum", log2Length, [&](void* scratch, size_t& bytes) {
      return cub::DeviceScan::ExclusiveSum(scratch, bytes, keys, keysOut, length);
    });
    measure("sort-keys", log2Length, [&](void* scratch, size_t& bytes) {
      return cub::DeviceRadixSort::SortKeys(scratch, bytes, keys, keysOut, length);
    });
    measure("sort-pairs", log2Length, [&](void* scratch, size_t& bytes) {
      return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, keysOut, values, valuesOut, length);
    });
    for (Word* array : {keys, values, keysOut, valuesOut}) require(cudaFree(array));
  }
}
