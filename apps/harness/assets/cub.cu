// Times CUB, and Thrust where CUB has no such algorithm, on the inputs that `gridlaunch bench` uses, by the
// same method.
// Usage: cub REPEATS WARM_MS WORKLOAD@LOG2_LENGTH,... LOG2_LENGTH...    Prints one JSON object a line.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cub/cub.cuh>
#include <string>
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/gather.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/sort.h>
#include <vector>

using Word = unsigned;

static int repeats;
static int warmMilliseconds;
static std::string wanted;

static void require(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

__host__ __device__ Word mixed(Word x) {
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}

__host__ __device__ Word keyAt(Word index) { return mixed(index * 0x9e3779b9u + 1); }

// The keys are randomWords of @gridlaunch/testing, and the values their indices.
__global__ void generate(Word* keys, Word* values, Word length) {
  Word index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= length) return;
  keys[index] = keyAt(index);
  values[index] = index;
}

using Wide = unsigned long long;
constexpr int SEGMENT = 256;

// What the other workloads read.
__global__ void derive(const Word* keys, Word* bits, int* samples, Wide* wide, int* offsets, Word length) {
  Word index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= length) return;
  bits[index] = keys[index] & 1;
  samples[index] = keys[index] & 0xffff;
  wide[index] = Wide(keys[index]) << 32 | ~index;
  if (index % SEGMENT == 0) offsets[index / SEGMENT] = index;
  if (index == length - 1) offsets[index / SEGMENT + 1] = length;
}

// A segment is longer than n with probability 1/n.
static std::vector<int> skewedOffsets(int length) {
  std::vector<int> offsets{0};
  while (offsets.back() < length) {
    Wide divisor = Wide(keyAt(offsets.back())) + 1;
    offsets.push_back(std::min<Wide>(length, offsets.back() + ((1ull << 32) + divisor - 1) / divisor));
  }
  return offsets;
}

struct SmallFloat {
  __device__ float operator()(Word x) const { return float(x & 15) * 2 - 15; }
};
struct UnitFloat {
  __device__ float operator()(Word x) const { return float(int(x)) / 0x80000000u; }
};
struct Anded {
  __device__ Word operator()(Word x) const { return x & mixed(x) & mixed(x + 1) & mixed(x + 2); }
};
struct IsOdd {
  __device__ bool operator()(Word x) const { return x & 1; }
};
struct Affine {
  __device__ Word operator()(Word x) const { return 3 * x + 1; }
};
// The 64-bit keys of src/bench/workloads/wide.ts, each from one random word.
struct UniformDouble {
  __device__ double operator()(Word x) const { return double(Wide(x) << 21 | mixed(x) >> 11) / double(1ull << 53); }
};
struct Timestamp {
  __device__ long long operator()(Word x) const { return 1700000000000ll + (long long)(UniformDouble{}(x) * 31536000000.0); }
};
__device__ Wide idOf(Word number) { return Wide(mixed(2 * number + 1)) << 32 | mixed(2 * number); }
struct ZipfId {
  __device__ Wide operator()(Word x) const { return idOf(x >> (mixed(x) % 32)); }
};
struct FewIds {
  __device__ Wide operator()(Word x) const { return idOf(x % 100); }
};
struct SharedPrefix {
  __device__ Wide operator()(Word x) const { return Wide(mixed(x % 1000)) << 32 | mixed(x); }
};
struct WholeDouble {
  __device__ double operator()(Word x) const { return x >> 12; }
};
// The tables of src/bench/workloads/tables.ts.
struct GroupKey {
  Word groups;
  __device__ Word operator()(Word x) const { return x % groups * 0x9e3779b1u; }
};
struct SkewedKey {
  __device__ Word operator()(Word x) const { return x % 10 ? 0 : GroupKey{1000000}(x >> 4); }
};
struct Totals {
  Wide sum;
  Word rows;
};
struct TotalsOf {
  __host__ __device__ Totals operator()(Word x) const { return {x, 1}; }
};
struct AddTotals {
  __host__ __device__ Totals operator()(Totals a, Totals b) const { return {a.sum + b.sum, a.rows + b.rows}; }
};
struct Product {
  const Word *a, *b;
  __host__ __device__ Word operator()(int index) const { return a[index] * b[index]; }
};

static bool isWanted(const char* workload, int log2Length) {
  return wanted.find(std::string(",") + workload + "@" + std::to_string(log2Length) + ",") != std::string::npos;
}

// `call(scratch, bytes)` follows CUB's protocol: with no scratch, it only says how much it needs.
template <class Call> static void measure(const char* workload, int log2Length, Call call) {
  if (!isWanted(workload, log2Length)) return;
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
  if (argc < 5) return 2;
  repeats = std::atoi(argv[1]);
  warmMilliseconds = std::atoi(argv[2]);
  wanted = std::string(",") + argv[3] + ",";
  cudaDeviceProp device;
  require(cudaGetDeviceProperties(&device, 0));
  std::printf("{\"version\":\"%d.%d.%d\",\"device\":\"%s\"}\n", CUB_MAJOR_VERSION, CUB_MINOR_VERSION, CUB_SUBMINOR_VERSION, device.name);

  for (int argument = 4; argument < argc; argument++) {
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

    if (isWanted("sort-columns", log2Length)) {
      uint4* columns[4];
      for (uint4*& column : columns) require(cudaMalloc(&column, sizeof(uint4) * length));
      measure("sort-columns", log2Length, [&](void* scratch, size_t& bytes) {
        require(cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, keysOut, values, valuesOut, length));
        for (int column = 0; scratch && column < 2; column++) {
          thrust::gather(thrust::cuda::par_nosync, valuesOut, valuesOut + length, columns[column], columns[2 + column]);
        }
        return cudaGetLastError();
      });
      for (uint4* column : columns) require(cudaFree(column));
    }

    int segments = (length + SEGMENT - 1) / SEGMENT, half = length / 2;
    Word *bits, *counts;
    int *samples, *offsets;
    Wide *wide, *wideOut;
    require(cudaMalloc(&bits, sizeof(Word) * length));
    require(cudaMalloc(&counts, sizeof(Word) * 256));
    require(cudaMalloc(&samples, sizeof(int) * (length + 1)));
    require(cudaMalloc(&offsets, sizeof(int) * (segments + 1)));
    for (Wide** array : {&wide, &wideOut}) require(cudaMalloc(array, sizeof(Wide) * length));
    derive<<<(length + 255) / 256, 256>>>(keys, bits, samples, wide, offsets, length);
    auto products = thrust::make_transform_iterator(thrust::make_counting_iterator(0), Product{keys, values});
    cuda::std::less<Word> less;

#define MEASURE(workload, call) measure(workload, log2Length, [&](void* scratch, size_t& bytes) { return call; })
    MEASURE("fused-dot", cub::DeviceReduce::Sum(scratch, bytes, products, keysOut, length));
    MEASURE("transform", scratch ? cub::DeviceTransform::Transform(keys, keysOut, length, Affine{}) : cudaSuccess);
    MEASURE("sum-by-key", cub::DeviceScan::InclusiveSumByKey(scratch, bytes, bits, keys, keysOut, length));
    MEASURE("sort-keys-64", cub::DeviceRadixSort::SortKeys(scratch, bytes, wide, wideOut, length));
    MEASURE("sort-pairs-64", cub::DeviceRadixSort::SortPairs(scratch, bytes, wide, wideOut, values, valuesOut, length));
    auto sortDerived = [&](const char* workload, auto* typed, auto derive) {
      require(cub::DeviceTransform::Transform(keys, typed, length, derive));
      MEASURE(workload, cub::DeviceRadixSort::SortKeys(scratch, bytes, typed, decltype(typed)(wideOut), length));
    };
    double *doubles = reinterpret_cast<double*>(wide), *doublesOut = reinterpret_cast<double*>(wideOut);
    require(cub::DeviceTransform::Transform(keys, doubles, length, WholeDouble{}));
    MEASURE("reduce-doubles-64", cub::DeviceReduce::Sum(scratch, bytes, doubles, doublesOut, length));
    sortDerived("sort-doubles-64", doubles, UniformDouble{});
    sortDerived("sort-timestamps-64", reinterpret_cast<long long*>(wide), Timestamp{});
    sortDerived("sort-zipf-64", wide, ZipfId{});
    sortDerived("sort-few-64", wide, FewIds{});
    sortDerived("sort-prefixed-64", wide, SharedPrefix{});
    MEASURE("merge-sort", cub::DeviceMergeSort::SortKeysCopy(scratch, bytes, keys, keysOut, length, less));
    MEASURE("select-half", cub::DeviceSelect::If(scratch, bytes, keys, keysOut, counts, length, IsOdd{}));
    MEASURE("run-length-encode", cub::DeviceRunLengthEncode::Encode(scratch, bytes, bits, keysOut, valuesOut, counts, length));
    MEASURE("reduce-by-key", cub::DeviceReduce::ReduceByKey(scratch, bytes, bits, keysOut, keys, valuesOut, counts, cuda::std::plus<Word>{}, length));
    MEASURE("histogram-256", cub::DeviceHistogram::HistogramEven(scratch, bytes, samples, counts, 257, 0, 65536, length));
    MEASURE("segmented-reduce", cub::DeviceSegmentedReduce::Sum(scratch, bytes, keys, keysOut, segments, offsets, offsets + 1));
    MEASURE("segmented-reduce-rows", cub::DeviceSegmentedReduce::Sum(scratch, bytes, keys, keysOut, segments, offsets, offsets + 1));
    MEASURE("segmented-sort", cub::DeviceSegmentedSort::SortKeys(scratch, bytes, keys, keysOut, length, segments, offsets, offsets + 1));
    MEASURE("partition-half", cub::DevicePartition::If(scratch, bytes, keys, keysOut, counts, length, IsOdd{}));

    // From here on, bits and samples are reused.
    std::vector<int> skewed = skewedOffsets(length);
    int skewedCount = skewed.size() - 1;
    require(cudaMemcpy(samples, skewed.data(), sizeof(int) * skewed.size(), cudaMemcpyHostToDevice));
    MEASURE("segmented-reduce-skewed", cub::DeviceSegmentedReduce::Sum(scratch, bytes, keys, keysOut, skewedCount, samples, samples + 1));
    MEASURE("segmented-sort-skewed", cub::DeviceSegmentedSort::SortKeys(scratch, bytes, keys, keysOut, length, skewedCount, samples, samples + 1));
    float *floats = reinterpret_cast<float*>(bits), *floatsOut = reinterpret_cast<float*>(keysOut);
    require(cub::DeviceTransform::Transform(keys, floats, length, SmallFloat{}));
    MEASURE("reduce-f32", cub::DeviceReduce::Sum(scratch, bytes, floats, floatsOut, length));
    MEASURE("exclusive-sum-f32", cub::DeviceScan::ExclusiveSum(scratch, bytes, floats, floatsOut, length));
    require(cub::DeviceTransform::Transform(keys, floats, length, UnitFloat{}));
    MEASURE("sort-keys-f32", cub::DeviceRadixSort::SortKeys(scratch, bytes, floats, floatsOut, length));
    MEASURE("argsort-f32", cub::DeviceRadixSort::SortPairs(scratch, bytes, floats, floatsOut, values, valuesOut, length));
    require(cub::DeviceTransform::Transform(keys, bits, length, Anded{}));
    MEASURE("sort-keys-anded", cub::DeviceRadixSort::SortKeys(scratch, bytes, bits, keysOut, length));
    thrust::fill_n(thrust::device, bits, length, 0x12345678u);
    MEASURE("sort-keys-equal", cub::DeviceRadixSort::SortKeys(scratch, bytes, bits, keysOut, length));

    // Each of these is two calls, which share the scratch.
    auto groupBy = [&](const char* workload, const Word* source, auto keyOf) {
      if (!isWanted(workload, log2Length)) return;
      Totals* totals;
      require(cudaMalloc(&totals, sizeof(Totals) * length));
      require(cub::DeviceTransform::Transform(source, bits, length, keyOf));
      measure(workload, log2Length, [&](void* scratch, size_t& bytes) {
        size_t forSort = bytes;
        require(cub::DeviceRadixSort::SortPairs(scratch, forSort, bits, keysOut, values, valuesOut, length));
        auto rows = thrust::make_transform_iterator(valuesOut, TotalsOf{});
        cudaError_t status = cub::DeviceReduce::ReduceByKey(scratch, bytes, keysOut, reinterpret_cast<Word*>(wide), rows, totals, counts, AddTotals{}, length);
        bytes = std::max(bytes, forSort);
        return status;
      });
      require(cudaFree(totals));
    };
    groupBy("group-by-thousand", keys, GroupKey{1000});
    groupBy("group-by-million", keys, GroupKey{1000000});
    groupBy("group-by-distinct", values, GroupKey{Word(length)});
    groupBy("group-by-skewed", keys, SkewedKey{});
    int rightRows = std::min(length, 1 << 20);
    Word *right = reinterpret_cast<Word*>(samples), *sortedRight = reinterpret_cast<Word*>(wide);
    require(cub::DeviceTransform::Transform(keys, bits, length, GroupKey{Word(rightRows)}));
    require(cub::DeviceTransform::Transform(values, right, rightRows, GroupKey{Word(rightRows)}));
    measure("join-unique", log2Length, [&](void* scratch, size_t& bytes) {
      require(cub::DeviceRadixSort::SortPairs(scratch, bytes, right, sortedRight, values, valuesOut, rightRows));
      if (scratch) thrust::lower_bound(thrust::cuda::par_nosync, sortedRight, sortedRight + rightRows, bits, bits + length, keysOut);
      return cudaGetLastError();
    });

    require(cudaMemcpy(bits, keys, sizeof(Word) * length, cudaMemcpyDeviceToDevice));
    thrust::sort(thrust::device, bits, bits + length);
    MEASURE("sort-keys-sorted", cub::DeviceRadixSort::SortKeys(scratch, bytes, bits, keysOut, length));
    MEASURE("lower-bound", (scratch ? (void)thrust::lower_bound(thrust::cuda::par_nosync, bits, bits + length, keys, keys + length, keysOut) : (void)0, cudaGetLastError()));

    thrust::sort(thrust::device, keys, keys + half);
    thrust::sort(thrust::device, keys + half, keys + length);
    MEASURE("merge-halves", cub::DeviceMerge::MergeKeys(scratch, bytes, keys, half, keys + half, length - half, keysOut, less));
    for (void* array : std::initializer_list<void*>{keys, values, keysOut, valuesOut, bits, counts, samples, offsets, wide, wideOut}) {
      require(cudaFree(array));
    }
  }
}
